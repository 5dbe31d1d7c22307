//! Rasterises glyphs into the atlas.

use foldhash::HashMap;
use image::{Rgba, RgbaImage};
use swash::FontRef;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::Vector;

use super::atlas::{Atlas, Patch};
use crate::draw::geometry::{Point, point};
use crate::text::typesetter::Run;

/// A glyph starts at one of so many places within a pixel.
pub(super) const PHASES: f32 = 4.0;
/// Larger letters are stretched from this size in pixels.
pub(super) const LARGEST: f32 = 256.0;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) patch: Patch,
    /// From its place on the baseline to its patch's corner.
    pub(super) corner: Point,
    /// Whether it has colours of its own, as an emoji does.
    pub(super) is_colored: bool,
}

#[derive(Default)]
pub(super) struct Glyphs {
    scratch: ScaleContext,
    known: HashMap<(u64, u64), Option<Glyph>>,
}

impl Glyphs {
    /// `None` for one that is blank.
    pub(super) fn get(
        &mut self,
        atlas: &mut Atlas,
        run: &Run,
        id: u16,
        size: f32,
        phase: u8,
    ) -> Option<Glyph> {
        let key =
            (run.face, u64::from(size.to_bits()) << 32 | u64::from(id) << 8 | u64::from(phase));
        *self
            .known
            .entry(key)
            .or_insert_with(|| rasterize(&mut self.scratch, atlas, run, id, size, phase))
    }
}

#[cold]
fn rasterize(
    scratch: &mut ScaleContext,
    atlas: &mut Atlas,
    run: &Run,
    id: u16,
    size: f32,
    phase: u8,
) -> Option<Glyph> {
    let font = FontRef::from_index(run.font.data.as_ref(), run.font.index as usize)?;
    let scaler = scratch.builder_with_id(font, [run.font.data.id(), run.font.index.into()]);
    let mut scaler = scaler.size(size).normalized_coords(&run.variation).build();
    // A damaged font can claim any size for a glyph.
    let is_too_large = |side: f32| side > LARGEST * 8.0;
    let bounds = scaler.scale_outline(id).map(|outline| outline.bounds());
    if bounds.is_some_and(|it| is_too_large(it.width().max(it.height()))) {
        return None;
    }
    let sources =
        [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
    let offset = Vector::new(f32::from(phase) / PHASES, 0.0);
    let image = Render::new(&sources).offset(offset).render(&mut scaler, id)?;
    let (place, is_colored) = (image.placement, image.content == Content::Color);
    if image.data.is_empty() || is_too_large(place.width.max(place.height) as f32) {
        return None;
    }
    // The clear margin keeps its edges soft while it moves.
    let mut padded =
        RgbaImage::from_pixel(place.width + 2, place.height + 2, Rgba([255, 255, 255, 0]));
    for (at, texel) in (0..).zip(image.data.chunks_exact(if is_colored { 4 } else { 1 })) {
        // Blending as sRGB thins light letters, and this makes up for it.
        let covered = || (255.0 * (f32::from(texel[0]) / 255.0).powf(0.8)).round() as u8;
        let pixel = texel.try_into().unwrap_or_else(|_| [255, 255, 255, covered()]);
        padded.put_pixel(at % place.width + 1, at / place.width + 1, Rgba(pixel));
    }
    let corner = point(place.left as f32 - 1.0, -place.top as f32 - 1.0);
    Some(Glyph { patch: atlas.add(&padded), corner, is_colored })
}
