//! All that a host needs to show one instant.

use std::ops::Range;
use std::sync::Arc;

use tradepost_core::{Command, Id, Number};

use crate::draw::color::Color;
use crate::draw::geometry::{Point, Rect, Transform, point};
use crate::draw::sprite::{Fit, Sprite};
use crate::sound::Cue;
use crate::text::typesetter::Shaped;

/// The size of the host's surface in pixels. It sets the screen's units: [`Rect::SCREEN`] just fits
/// in its middle. The layout fills the surface, whatever its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In pixels.
    pub width: f32,
    /// In pixels.
    pub height: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { width: Rect::SCREEN.w, height: Rect::SCREEN.h }
    }
}

impl Viewport {
    /// Pixels in one unit of the screen.
    pub fn scale(self) -> f32 {
        (self.width / Rect::SCREEN.w).min(self.height / Rect::SCREEN.h).max(0.01)
    }

    /// The whole surface in the screen's units: [`Rect::SCREEN`], and any margins around it.
    pub fn visible(self) -> Rect {
        Rect::around(Rect::SCREEN.center(), self.width / self.scale(), self.height / self.scale())
    }

    /// The place on the screen under a pixel.
    pub fn to_screen(self, x: f32, y: f32) -> Point {
        self.visible().at(0.0, 0.0) + point(x, y) * self.scale().recip()
    }
}

/// One instant of the screen. Every place in it is in the screen's units.
///
/// A [`Painter`](crate::Painter) turns its draws into textured triangles. A host can also draw them
/// itself, with fonts of its own and without a skin.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// What to draw, back to front.
    pub draws: Vec<Draw>,
    /// The corners of all triangles. Edges are feathered, so no other anti-aliasing is needed.
    pub vertices: Vec<Vertex>,
    /// Three places in `vertices` for each triangle. They may wind either way.
    pub indices: Vec<u32>,
    /// What is on the screen, in reading order, for screen readers and tests.
    pub nodes: Vec<Node>,
    /// Sounds that have begun since the frame before.
    pub sounds: Vec<Cue>,
    /// What the player has asked for since the frame before.
    pub requests: Vec<Request>,
    /// When the picture next changes by itself: 0 while anything moves, `None` when all is still.
    pub repaint_in_ms: Option<f32>,
    /// Whether the pointer is on something that a click would work.
    pub points_at_control: bool,
    /// Whether the search has the focus, so that a host can bring up a keyboard.
    pub wants_text: bool,
    /// The screen's units in one of the layout's.
    pub(crate) unit: f32,
    /// Boxes that hide this many of the first draws.
    pub(crate) covers: Vec<(usize, Rect)>,
}

impl Frame {
    /// All boxes that no draw's transform applies to.
    pub(crate) fn boxes(&mut self) -> impl Iterator<Item = &mut Rect> {
        let nodes = self.nodes.iter_mut().flat_map(|node| [&mut node.rect, &mut node.pressable]);
        let covers = self.covers.iter_mut().map(|(_, rect)| rect);
        self.draws.iter_mut().map(|draw| &mut draw.clip).chain(nodes).chain(covers)
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub at: Point,
    /// Its colour. Interpolate and blend these as sRGB values, not as linear light.
    pub color: Color,
}

/// One entry of the draw list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// Which part of the screen this is, for debugging and tests. The names may change.
    pub part: &'static str,
    /// Nothing of it is drawn outside this.
    pub clip: Rect,
    /// What it is.
    pub content: Content,
    pub(crate) detail: Detail,
}

/// What a painter needs besides a draw's content.
#[derive(Clone, Debug)]
pub(crate) enum Detail {
    Vertices(Range<usize>),
    Glyphs(Arc<Shaped>),
    /// With the colour that it is multiplied by.
    Picture(Option<Arc<Sprite>>, Fit, Color),
}

/// What a [`Draw`] shows.
#[derive(Clone, Debug)]
pub enum Content {
    /// A range of [`Frame::indices`].
    Triangles(Range<usize>),
    /// Some text.
    Text(Text),
    /// A picture, scaled to fit a box.
    Image {
        /// The item's or the vendor's `image`, or a skin's path.
        path: Id,
        /// The box, before `transform`.
        rect: Rect,
        /// Moves the box.
        transform: Transform,
        /// From 0 to 1.
        opacity: f32,
    },
}

/// Text within a box. It is centred from top to bottom, and never leaves the box.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// The box, before `transform`.
    pub rect: Rect,
    /// Moves the shaped text.
    pub transform: Transform,
    /// The font's size. Lines are [`Text::LEADING`] times this apart.
    pub size: f32,
    /// The font's weight, from 400 (regular) to 900.
    pub weight: u16,
    /// Extra space between letters.
    pub tracking: f32,
    /// Whether it needs a font whose letters are equally wide.
    pub monospace: bool,
    /// Its colour.
    pub color: Color,
    /// Where each line sits in the box.
    pub align: Align,
    /// The most lines that it may wrap to.
    pub lines: usize,
    /// If it is too long: true to make it smaller, false to end it with an ellipsis.
    pub shrinks: bool,
}

impl Text {
    /// The distance between lines, as a factor on `size`.
    pub const LEADING: f32 = 1.25;

    /// Where the first line's letters stand, before `transform`, once it has wrapped to `lines`.
    /// Text engines centre a line each in their own way, and this makes them agree.
    pub fn baseline(&self, lines: usize) -> f32 {
        self.rect.center().y
            + self.size * (0.36 - Self::LEADING * lines.saturating_sub(1) as f32 / 2.0)
    }

    /// The factor that makes it fit its box.
    pub(crate) fn squeeze(&self, shaped: &Shaped) -> f32 {
        if self.shrinks { (self.rect.w / shaped.width()).min(1.0) } else { 1.0 }
    }

    /// The left end of a line's baseline, before `transform`.
    pub(crate) fn start(&self, shaped: &Shaped, line: usize) -> Point {
        let (squeeze, middle) = (self.squeeze(shaped), self.rect.center().y);
        let spare = self.rect.w - shaped.widths[line] * squeeze;
        let down =
            self.baseline(shaped.widths.len()) - middle + self.size * Self::LEADING * line as f32;
        point(self.rect.x + spare * f32::from(self.align as u8) / 2.0, middle + down * squeeze)
    }
}

/// Where a line of text sits in its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Align {
    Left,
    Center,
    Right,
}

/// Something on the screen that has a meaning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// The same from frame to frame.
    pub id: u64,
    /// What it is.
    pub role: Role,
    /// What a screen reader says, including why a control is disabled.
    pub label: String,
    /// Where it rests.
    pub rect: Rect,
    /// Whether working it would be refused. It can still be focused.
    pub disabled: bool,
    /// Whether it has the keyboard's focus.
    pub focused: bool,
    /// The part of a control that shows.
    pub(crate) pressable: Rect,
}

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Does something.
    Button,
    /// Is on or off.
    Toggle(bool),
    /// Titles what follows.
    Heading,
    /// Only informs.
    Label,
    /// News, to be read out whenever it changes.
    Status,
}

/// What the player asks of the host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Execute this on the shop.
    Command(Command),
    /// Call [`Screen::update`](crate::Screen::update), as a choice on the screen has changed.
    Refresh,
    /// Set a variable. This and all below come only from the stand-in game.
    Set(Id, Number),
    /// Go to this vendor.
    Visit(Id),
    /// Go on to the run's next visit.
    NextVisit,
    /// Start a new run.
    Restart,
    /// Go back to whatever came before this screen.
    Close,
    /// Open the shop at this place in the [`Menu`](crate::Menu).
    Open(usize),
}
