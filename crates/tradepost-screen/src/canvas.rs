//! Writes shapes and text into a frame.

use tradepost_core::Id;
use unicode_width::UnicodeWidthChar;

use crate::color::Color;
use crate::frame::{Align, Content, Draw, Frame, Text, Vertex, Viewport};
use crate::geometry::{Outline, Point, Rect, Transform, point};

/// A colour for each point.
pub(crate) trait Ink: Copy {
    fn at(self, at: Point) -> Color;
}

impl Ink for Color {
    fn at(self, _: Point) -> Color {
        self
    }
}

/// From the first colour at a box's top to the second at its bottom.
#[derive(Clone, Copy)]
pub(crate) struct Fade(pub(crate) Rect, pub(crate) Color, pub(crate) Color);

impl Ink for Fade {
    fn at(self, at: Point) -> Color {
        self.1.mix(self.2, (at.y - self.0.y) / self.0.h)
    }
}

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
        let (vertices, indices) = (Vec::with_capacity(12_000), Vec::with_capacity(60_000));
        let frame = Frame { vertices, indices, draws: Vec::with_capacity(400), ..Frame::default() };
        let visible = viewport.visible();
        let pen = Pen { transform: Transform::IDENTITY, zoom: 1.0, opacity: 1.0, clip: visible };
        Self {
            frame,
            pen,
            visible,
            part: "",
            continues: false,
            pixel: viewport.scale().recip(),
            text_scale,
        }
    }

    /// Names what is drawn next.
    pub(crate) fn part(&mut self, name: &'static str) -> &mut Self {
        (self.part, self.continues) = (name, false);
        self
    }

    pub(crate) fn fill(&mut self, outline: &[Point], ink: impl Ink) {
        let edge = self.pixel / 2.0;
        self.rings(outline, [(-edge, 1.0), (edge, 0.0)], true, ink);
    }

    /// A line just inside an outline.
    pub(crate) fn stroke(&mut self, outline: &[Point], width: f32, ink: impl Ink) {
        let (edge, width) = (self.pixel / 2.0, (width * self.pen.zoom).max(self.pixel));
        self.rings(
            outline,
            [(-width - edge, 0.0), (edge - width, 1.0), (-edge, 1.0), (edge, 0.0)],
            false,
            ink,
        );
    }

    /// A soft shadow or glow that spreads out from a filled outline.
    pub(crate) fn halo(&mut self, outline: &[Point], spread: f32, color: Color) {
        self.rings(outline, [(0.0, 1.0), (spread * 0.4, 0.35), (spread, 0.0)], true, color);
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
        let side = (to - from).across() * (width / 2.0 / (to - from).length().max(0.01));
        self.fill(&[from + side, to + side, to - side, from - side], color);
    }

    /// Copies of an outline at several distances from it, each with its opacity, joined by triangles.
    fn rings<const N: usize>(
        &mut self,
        outline: &[Point],
        rings: [(f32, f32); N],
        filled: bool,
        ink: impl Ink,
    ) {
        let (count, Pen { transform, opacity, .. }) = (outline.len(), self.pen);
        if opacity <= 0.0 || count < 3 {
            return;
        }
        let place = |at: usize| transform.apply(outline[at]);
        let (first, last) = (place(0), place(count - 1));
        let winding = (place(1) - first).across().dot(first - place(count * 2 / 3)).signum();
        let normal = |edge: Point| edge.across() * (winding / edge.length().max(1e-4));
        let shares = rings.map(|(_, share)| (share * opacity * 65_536.0) as u32);
        let Frame { vertices, indices, .. } = &mut self.frame;
        let (base, start) = (vertices.len() as u32, indices.len());
        let (mut here, mut before) = (first, normal(first - last));
        for (at, &corner) in outline.iter().enumerate() {
            let next = if at + 1 == count { 0 } else { at + 1 };
            let (there, Color([red, green, blue, alpha])) = (place(next), ink.at(corner));
            let after = normal(there - here);
            // The limit keeps a sharp corner from growing a long spike.
            let miter = (before + after) * (1.0 + before.dot(after)).max(0.3).recip();
            vertices.extend((0..N).map(|ring| Vertex {
                at: here + miter * rings[ring].0,
                color: Color([
                    red,
                    green,
                    blue,
                    ((u32::from(alpha) * shares[ring] + 32_800) >> 16) as u8,
                ]),
            }));
            let (a, b) = (base + (at * N) as u32, base + (next * N) as u32);
            for (a, b) in (a..).zip(b..).take(N - 1) {
                indices.extend_from_slice(&[a, a + 1, b, b, a + 1, b + 1]);
            }
            if filled && at > 0 && next > 0 {
                indices.extend_from_slice(&[base, a, b]);
            }
            (here, before) = (there, after);
        }
        self.add_triangles(start);
    }

    /// A box whose colour is sampled on a grid and blended between.
    pub(crate) fn field(
        &mut self,
        rect: Rect,
        [columns, rows]: [u32; 2],
        color: impl Fn(Point) -> Color,
    ) {
        let (base, start) = (self.frame.vertices.len() as u32, self.frame.indices.len());
        for row in 0..=rows {
            for column in 0..=columns {
                let at = rect.at(column as f32 / columns as f32, row as f32 / rows as f32);
                self.frame.vertices.push(Vertex {
                    at: self.pen.transform.apply(at),
                    color: color(at).faded(self.pen.opacity),
                });
                if row < rows && column < columns {
                    let (a, b) = (
                        base + row * (columns + 1) + column,
                        base + (row + 1) * (columns + 1) + column,
                    );
                    self.frame.indices.extend_from_slice(&[a, a + 1, b, b, a + 1, b + 1]);
                }
            }
        }
        self.add_triangles(start);
    }

    fn add_triangles(&mut self, start: usize) {
        let end = self.frame.indices.len();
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

    fn add(&mut self, content: Content) {
        if self.pen.opacity > 0.0 {
            self.frame.draws.push(Draw { part: self.part, clip: self.pen.clip, content });
        }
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
        self.add(Content::Image {
            path: path.clone(),
            rect,
            transform: self.pen.transform,
            opacity: self.pen.opacity,
        });
    }
}
