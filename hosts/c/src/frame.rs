//! One instant of the screen. Every place in it is in the screen's units: 1280 x 720, y downward.

use tradepost::screen::{
    Align, Content, Draw, Frame, Node, Rect, Request, Role, Settings, Transform, Viewport,
};

use crate::memory::{Kept, TradepostText};

/// A box.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TradepostRect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

/// A corner of a triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostVertex {
    /// Across.
    pub x: f32,
    /// Down.
    pub y: f32,
    /// Red, green, blue and alpha: sRGB, not premultiplied, and to be blended as they are.
    pub color: [u8; 4],
}

/// What a draw shows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TradepostDrawKind {
    /// The triangles of `index_count` indices from `first_index`. They may wind either way.
    #[default]
    Triangles = 1,
    /// `text` in `rect`. Lines are 1.25 times `size` apart and centred from top to bottom, each with
    /// its baseline 0.36 times `size` below its middle.
    Text,
    /// The item's picture whose path is `text`, scaled to fit `rect`, at `color`'s alpha.
    Image,
}

/// One entry of the draw list.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TradepostDraw {
    /// What it shows.
    pub kind: TradepostDrawKind,
    /// Nothing of it is drawn outside this.
    pub clip: TradepostRect,
    /// Its first place in the frame's indices.
    pub first_index: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// The box of a text or a picture, before `transform`.
    pub rect: TradepostRect,
    /// With these as a, b, c, d, e and f, (x, y) goes to (ax + cy + e, bx + dy + f).
    pub transform: [f32; 6],
    /// As a vertex's.
    pub color: [u8; 4],
    /// The font's size.
    pub size: f32,
    /// Extra space between letters.
    pub tracking: f32,
    /// The font's weight, from 400 to 900.
    pub weight: u32,
    /// The most lines that the text may wrap to.
    pub lines: u32,
    /// 0 left, 1 centre, 2 right.
    pub align: u8,
    /// 1 if it needs a font whose letters are equally wide.
    pub monospace: u8,
    /// If it is too long: 1 to make it smaller, 0 to end it with an ellipsis.
    pub shrinks: u8,
    /// The words, or the picture's path.
    pub text: TradepostText,
}

/// What a node is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TradepostRole {
    /// Only informs.
    Label = 1,
    /// Does something.
    Button,
    /// A switch that is off.
    ToggleOff,
    /// A switch that is on.
    ToggleOn,
    /// Titles what follows.
    Heading,
    /// News, to be read out whenever it changes.
    Status,
}

/// Something on the screen that has a meaning, for screen readers and tests.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostNode {
    /// The same from frame to frame.
    pub id: u64,
    /// What a screen reader says.
    pub label: TradepostText,
    /// Where it rests.
    pub rect: TradepostRect,
    /// What it is.
    pub role: TradepostRole,
    /// 1 if working it would be refused.
    pub disabled: u8,
    /// 1 if it has the focus.
    pub focused: u8,
}

/// A sound to play once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostSound {
    /// When it begins, on the screen's clock. That can be a little later than the frame.
    pub at_ms: f64,
    /// Its name in the theme, for a game that has sounds of its own.
    pub name: TradepostText,
    /// Mono samples from -1 to 1, at the rate that the screen was opened with.
    pub samples: *const f32,
    /// How many there are.
    pub sample_count: usize,
}

/// One instant. `tradepost_screen_paint` turns its draws into textured triangles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostFrame {
    /// What to draw, back to front. There is nothing once the player has left and all has faded.
    pub draws: *const TradepostDraw,
    /// How many there are.
    pub draw_count: usize,
    /// The corners of all triangles. Edges are feathered, and need no other anti-aliasing.
    pub vertices: *const TradepostVertex,
    /// How many there are.
    pub vertex_count: usize,
    /// Places in `vertices`.
    pub indices: *const u32,
    /// How many there are.
    pub index_count: usize,
    /// What is on the screen, in reading order.
    pub nodes: *const TradepostNode,
    /// How many there are.
    pub node_count: usize,
    /// Sounds that are new since the frame before.
    pub sounds: *const TradepostSound,
    /// How many there are.
    pub sound_count: usize,
    /// The player's preferences as JSON, to open the next screen with.
    pub settings: TradepostText,
    /// The part of the screen's plane that fills the host's surface.
    pub visible: TradepostRect,
    /// When the picture next changes by itself: 0 while anything moves, -1 when all is still.
    pub repaint_in_ms: f32,
    /// 1 if the pointer is on something that a click would work.
    pub points_at_control: u8,
    /// 1 if the player has asked for something, which `tradepost_screen_plan` gives.
    pub has_requests: u8,
    /// 1 if the search has the focus, so that letters are for it.
    pub wants_text: u8,
}

impl From<Rect> for TradepostRect {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { x, y, width: w, height: h }
    }
}

impl TradepostDraw {
    fn new(draw: &Draw, kept: &mut Kept) -> Self {
        let plain = Self { clip: draw.clip.into(), ..Self::default() };
        let boxed = |kind, rect: Rect, Transform { x, y, origin }| Self {
            kind,
            rect: rect.into(),
            transform: [x.x, x.y, y.x, y.y, origin.x, origin.y],
            ..plain
        };
        match &draw.content {
            Content::Triangles(range) => {
                Self { first_index: range.start as u32, index_count: range.len() as u32, ..plain }
            }
            Content::Text(text) => Self {
                text: kept.text(&text.text),
                color: text.color.0,
                size: text.size,
                tracking: text.tracking,
                weight: text.weight.into(),
                lines: text.lines as u32,
                align: match text.align {
                    Align::Left => 0,
                    Align::Center => 1,
                    Align::Right => 2,
                },
                monospace: text.monospace.into(),
                shrinks: text.shrinks.into(),
                ..boxed(TradepostDrawKind::Text, text.rect, text.transform)
            },
            Content::Image { path, rect, transform, opacity } => Self {
                text: kept.text(path),
                color: [255, 255, 255, (opacity * 255.0) as u8],
                ..boxed(TradepostDrawKind::Image, *rect, *transform)
            },
        }
    }
}

impl TradepostNode {
    fn new(node: &Node, kept: &mut Kept) -> Self {
        let role = match node.role {
            Role::Button => TradepostRole::Button,
            Role::Toggle(false) => TradepostRole::ToggleOff,
            Role::Toggle(true) => TradepostRole::ToggleOn,
            Role::Heading => TradepostRole::Heading,
            Role::Status => TradepostRole::Status,
            _ => TradepostRole::Label,
        };
        Self {
            id: node.id,
            label: kept.text(&node.label),
            rect: node.rect.into(),
            role,
            disabled: node.disabled.into(),
            focused: node.focused.into(),
        }
    }
}

impl TradepostFrame {
    pub(crate) fn new(
        frame: &Frame,
        viewport: Viewport,
        settings: &Settings,
        rate: u32,
        kept: &mut Kept,
    ) -> Self {
        let draws = Vec::from_iter(frame.draws.iter().map(|draw| TradepostDraw::new(draw, kept)));
        let nodes = Vec::from_iter(frame.nodes.iter().map(|node| TradepostNode::new(node, kept)));
        let vertices = frame.vertices.iter().map(|it| TradepostVertex {
            x: it.at.x,
            y: it.at.y,
            color: it.color.0,
        });
        let sounds = Vec::from_iter(frame.sounds.iter().map(|cue| {
            let (samples, sample_count) =
                kept.list(if rate > 0 { cue.samples(rate) } else { Vec::new() });
            TradepostSound {
                at_ms: cue.at_ms(),
                name: kept.text(cue.name()),
                samples,
                sample_count,
            }
        }));
        let ((draws, draw_count), (nodes, node_count), (sounds, sound_count)) =
            (kept.list(draws), kept.list(nodes), kept.list(sounds));
        let ((vertices, vertex_count), (indices, index_count)) =
            (kept.list(vertices.collect()), kept.list(frame.indices.clone()));
        Self {
            draws,
            draw_count,
            vertices,
            vertex_count,
            indices,
            index_count,
            nodes,
            node_count,
            sounds,
            sound_count,
            settings: kept.text(&serde_json::to_string(settings).unwrap_or_default()),
            visible: viewport.visible().into(),
            repaint_in_ms: frame.repaint_in_ms.unwrap_or(-1.0),
            points_at_control: frame.points_at_control.into(),
            wants_text: frame.wants_text.into(),
            has_requests: frame.requests.iter().any(|it| matches!(it, Request::Command(_))).into(),
        }
    }
}
