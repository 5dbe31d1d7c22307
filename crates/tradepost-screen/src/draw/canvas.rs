//! Writes shapes and text into a frame.

use tradepost_core::Id;
use unicode_width::UnicodeWidthChar;

use crate::draw::color::{Color, Ink};
use crate::draw::frame::{Align, Content, Draw, Frame, Text, Viewport};
use crate::draw::geometry::{Point, Rect, Transform, point};
use crate::draw::mesh::{Mesh, Relief, Ring};
use crate::draw::outline::Outline;

/// How text is set.
#[derive(Clone, Copy)]
pub(crate) struct Type {
    size: f32,
    weight: u16,
    tracking: f32,
    monospace: bool,
    align: Align,
    lines: usize,
    shrinks: bool,
}

impl Type {
    pub(crate) const fn body(size: f32) -> Self {
        Self {
            size,
            weight: 450,
            tracking: 0.0,
            monospace: false,
            align: Align::Left,
            lines: 1,
            shrinks: false,
        }
    }

    pub(crate) const fn bold(size: f32) -> Self {
        Self { weight: 700, ..Self::body(size) }
    }

    /// For numbers and buttons, which must show whole.
    pub(crate) const fn figure(size: f32) -> Self {
        Self { weight: 800, shrinks: true, ..Self::body(size) }
    }

    /// For small capitals.
    pub(crate) const fn caption(size: f32) -> Self {
        Self { tracking: size * 0.1, ..Self::bold(size) }
    }

    pub(crate) const fn code(size: f32) -> Self {
        Self { monospace: true, ..Self::body(size) }
    }

    pub(crate) const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub(crate) const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub(crate) const fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    pub(crate) const fn shrinking(self) -> Self {
        Self { shrinks: true, ..self }
    }
}

/// What applies to everything drawn for a while.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) transform: Transform,
    /// The part of `transform` that is layout rather than motion. Text is shaped at that size.
    pub(crate) zoom: f32,
    pub(crate) opacity: f32,
    pub(crate) clip: Rect,
}

pub(crate) struct Canvas {
    pub(crate) frame: Frame,
    mesh: Mesh,
    pub(crate) pen: Pen,
    pub(crate) visible: Rect,
    part: &'static str,
    /// Whether the last draw can take more triangles.
    continues: bool,
    pixel: f32,
    text_scale: f32,
}

impl Canvas {
    pub(crate) fn new(viewport: Viewport, text_scale: f32) -> Self {
        let (draws, nodes) = (Vec::with_capacity(400), Vec::with_capacity(64));
        let frame = Frame { draws, nodes, ..Frame::default() };
        let visible = viewport.visible();
        let pen = Pen { transform: Transform::IDENTITY, zoom: 1.0, opacity: 1.0, clip: visible };
        Self {
            frame,
            mesh: Mesh::new(),
            pen,
            visible,
            part: "",
            continues: false,
            pixel: viewport.scale().recip(),
            text_scale,
        }
    }

    pub(crate) fn finish(self) -> Frame {
        let (vertices, indices) = self.mesh.finish();
        Frame { vertices, indices, ..self.frame }
    }

    /// Names what is drawn next.
    pub(crate) fn part(&mut self, name: &'static str) -> &mut Self {
        (self.part, self.continues) = (name, false);
        self
    }

    #[inline(never)]
    pub(crate) fn fill(&mut self, outline: &Outline, ink: impl Ink) {
        let edge = self.pixel / 2.0;
        self.rings(outline, [(-edge, 256), (edge, 0)], ink);
    }

    /// Draws a relief with its unit circle at a place.
    pub(crate) fn relief(&mut self, relief: &Relief, center: Point, radius: f32) {
        let placed =
            Transform::shift(center).after(Transform::scale(Point::default(), radius, radius));
        let edge = self.pixel / 2.0;
        self.triangles(|mesh, pen| {
            mesh.relief(relief, pen.transform.after(placed), edge, (pen.opacity * 256.0) as u16)
        });
    }

    /// A line just inside an outline.
    #[inline(never)]
    pub(crate) fn stroke(&mut self, outline: &Outline, width: f32, ink: impl Ink) {
        let (edge, width) = (self.pixel / 2.0, (width * self.pen.zoom).max(self.pixel));
        self.rings(
            outline,
            [(-width - edge, 0), (edge - width, 256), (-edge, 256), (edge, 0)],
            ink,
        );
    }

    /// A soft shadow or glow that spreads out from a filled outline.
    #[inline(never)]
    pub(crate) fn halo(&mut self, outline: &Outline, spread: f32, color: Color) {
        self.rings(outline, [(0.0, 256), (spread * 0.4, 90), (spread, 0)], color);
    }

    /// A round pool of light.
    pub(crate) fn light(&mut self, center: Point, radius: f32, color: Color) {
        self.halo(&Outline::rounded(Rect::around(center, 2.2, 2.2), 1.05), radius, color);
    }

    pub(crate) fn block(&mut self, rect: Rect, radius: f32, ink: impl Ink) {
        self.fill(&Outline::rounded(rect, radius), ink);
    }

    pub(crate) fn border(&mut self, rect: Rect, radius: f32, width: f32, ink: impl Ink) {
        self.stroke(&Outline::rounded(rect, radius), width, ink);
    }

    pub(crate) fn line(&mut self, from: Point, to: Point, width: f32, color: Color) {
        self.fill(&Outline::line(from, to, width), color);
    }

    #[inline(always)]
    fn rings<const N: usize>(&mut self, outline: &Outline, rings: [Ring; N], ink: impl Ink) {
        self.triangles(
            #[inline(always)]
            |mesh, pen| mesh.rings(outline, pen.transform, rings, ink.faded(pen.opacity)),
        );
    }

    /// A box whose colour is sampled at `ACROSS` by `down` points, and blended between.
    pub(crate) fn field<const ACROSS: usize>(
        &mut self,
        rect: Rect,
        down: usize,
        color: impl Fn(Point) -> Color,
    ) {
        self.triangles(|mesh, pen| {
            mesh.grid::<ACROSS>(rect, down, pen.transform, |at| color(at).faded(pen.opacity))
        });
    }

    #[inline(always)]
    fn triangles(&mut self, write: impl FnOnce(&mut Mesh, &Pen)) {
        if self.pen.opacity <= 0.0 {
            return;
        }
        let start = self.mesh.used_indices;
        write(&mut self.mesh, &self.pen);
        let end = self.mesh.used_indices;
        match self.frame.draws.last_mut() {
            Some(Draw { content: Content::Triangles(range), clip, .. })
                if self.continues && *clip == self.pen.clip =>
            {
                range.end = end
            }
            _ => self.add(Content::Triangles(start..end)),
        }
        self.continues = true;
    }

    #[inline(always)]
    fn add(&mut self, content: Content) {
        self.frame.draws.push(Draw { part: self.part, clip: self.pen.clip, content });
    }

    /// The player's text size applies as far as the box allows.
    pub(crate) fn text(&mut self, rect: Rect, text: impl Into<String>, style: Type, color: Color) {
        let Pen { transform, zoom, opacity, .. } = self.pen;
        let Some(text) = (opacity > 0.0 && !rect.is_empty())
            .then(|| text.into())
            .filter(|text| !text.is_empty())
        else {
            return;
        };
        let size = (style.size * self.text_scale).min(rect.h / 1.1);
        let Type { weight, tracking, monospace, align, shrinks, .. } = style;
        self.add(Content::Text(Text {
            text,
            rect: Rect { x: rect.x * zoom, y: rect.y * zoom, w: rect.w * zoom, h: rect.h * zoom },
            transform: transform.after(Transform::scale(
                point(0.0, 0.0),
                zoom.recip(),
                zoom.recip(),
            )),
            size: size * zoom,
            lines: ((rect.h / (size * Text::LEADING) + 0.1) as usize).clamp(1, style.lines),
            color: color.faded(opacity),
            weight,
            tracking,
            monospace,
            align,
            shrinks,
        }));
    }

    /// A generous guess at a line's width, for placing things beside it. Only the host has fonts.
    pub(crate) fn guess_width(&self, text: &str, style: Type) -> f32 {
        let ems = |letter: char| match letter {
            ' ' | 'i' | 'l' | 't' | 'f' | 'r' | '.' | ',' | '(' | ')' | '!' => 0.33,
            'I' | '1' => 0.46,
            'A'..='Z' | '0'..='9' | 'm' | '%' => 0.7,
            '\0'..='~' => 0.57,
            _ => 0.57 * letter.width().unwrap_or(0) as f32,
        };
        text.chars()
            .map(|letter| ems(letter) * style.size * self.text_scale + style.tracking)
            .sum::<f32>()
            + 2.0
    }

    pub(crate) fn image(&mut self, rect: Rect, path: &Id) {
        let Pen { transform, opacity, .. } = self.pen;
        if opacity > 0.0 {
            self.add(Content::Image { path: path.clone(), rect, transform, opacity });
        }
    }
}
