//! Shapes a frame's text with Bevy's own text pipeline, and hands out the glyphs as boxes.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::{
    ComputedTextBlock, FontAtlasSet, FontCx, FontHinting, LayoutCx, LetterSpacing, LineHeight,
    ScaleCx, TextBounds, TextLayoutInfo, TextPipeline,
};
use tradepost::screen::{Align, Text, Viewport};

/// How many shaped texts are kept before all are forgotten.
const MOST_KEPT: usize = 4_000;

#[derive(Resource)]
pub(super) struct Fonts(Handle<Font>);

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(Font::from_bytes(damascene_fonts_inter::INTER_VARIABLE.to_vec())))
    }
}

pub(super) struct Glyph {
    pub(super) texture: AssetId<Image>,
    /// In the screen's units, before the text's transform.
    pub(super) rect: Rect,
    pub(super) uv: Rect,
}

/// All that shaping depends on: the words, sizes in pixels, and the style.
type Key = (String, [u32; 3], u16, usize, [bool; 2], u8);

#[derive(SystemParam)]
pub(super) struct Lettering<'w, 's> {
    pub(super) images: ResMut<'w, Assets<Image>>,
    ours: Res<'w, Fonts>,
    fonts: Res<'w, Assets<Font>>,
    pipeline: ResMut<'w, TextPipeline>,
    atlases: ResMut<'w, FontAtlasSet>,
    contexts: (ResMut<'w, FontCx>, ResMut<'w, LayoutCx>, ResMut<'w, ScaleCx>),
    shaped: Local<'s, HashMap<Key, TextLayoutInfo>>,
}

impl Lettering<'_, '_> {
    /// There are no glyphs until the font is ready, which takes one update.
    pub(super) fn place(&mut self, text: &Text, viewport: Viewport) -> impl Iterator<Item = Glyph> {
        let scale = viewport.scale();
        let sizes = [text.size, text.tracking, text.rect.w].map(|size| (size * scale * 2.0) as u32);
        let key = (
            text.text.clone(),
            sizes,
            text.weight,
            text.lines,
            [text.monospace, text.shrinks],
            text.align as u8,
        );
        if !self.shaped.contains_key(&key)
            && let Some(layout) = self.fit(text, scale)
        {
            if self.shaped.len() >= MOST_KEPT {
                self.shaped.clear();
            }
            self.shaped.insert(key.clone(), layout);
        }
        let (layout, images) = (self.shaped.get(&key), &self.images);
        let lines =
            layout.and_then(|layout| layout.glyphs.last()).map_or(1, |last| last.line_index + 1);
        // A baseline on a whole pixel keeps letters sharp.
        let top = viewport.visible().y;
        let origin =
            Vec2::new(text.rect.x, top + ((text.baseline(lines) - top) * scale).round() / scale);
        layout.into_iter().flat_map(|layout| &layout.glyphs).filter_map(move |glyph| {
            let (source, atlas) =
                (glyph.atlas_info.rect, images.get(glyph.atlas_info.texture)?.size_f32());
            let min = origin + (glyph.position - source.half_size()) / scale;
            let uv = Rect { min: source.min / atlas, max: source.max / atlas };
            Some(Glyph {
                texture: glyph.atlas_info.texture,
                rect: Rect { min, max: min + source.size() / scale },
                uv,
            })
        })
    }

    /// Makes it smaller or shorter, until it keeps within its box.
    fn fit(&mut self, text: &Text, scale: f32) -> Option<TextLayoutInfo> {
        let (size, room) = (text.size * scale, text.rect.w * scale);
        let width = |layout: &TextLayoutInfo| {
            layout.run_geometry.iter().map(|run| run.bounds.width()).sum::<f32>()
        };
        let fits = |layout: &TextLayoutInfo| match text.lines {
            1 => width(layout) <= room + 1.0,
            lines => layout.glyphs.last().is_none_or(|last| last.line_index < lines),
        };
        let whole = self.shape(&text.text, text, size, scale)?;
        if fits(&whole) {
            return Some(whole);
        } else if text.shrinks {
            return self.shape(&text.text, text, size * room / width(&whole), scale);
        }
        let ends = Vec::from_iter(text.text.char_indices().map(|(at, _)| at));
        let mut cut = |end: usize| {
            self.shape(&format!("{}…", text.text[..end].trim_end()), text, size, scale)
        };
        let fitting = ends.partition_point(|&end| cut(end).is_some_and(|layout| fits(&layout)));
        cut(*ends.get(fitting.saturating_sub(1))?)
    }

    /// Its glyphs are placed from the first baseline.
    fn shape(&mut self, words: &str, text: &Text, size: f32, scale: f32) -> Option<TextLayoutInfo> {
        let font = TextFont {
            font: if text.monospace { default() } else { self.ours.0.clone().into() },
            // Each size has an atlas of its own, so there must not be many.
            font_size: ((size * 2.0).floor() / 2.0).clamp(1.0, 400.0).into(),
            weight: FontWeight(text.weight),
            ..default()
        };
        let justify = match text.align {
            Align::Left => Justify::Left,
            Align::Center => Justify::Center,
            Align::Right => Justify::Right,
        };
        let (leading, tracking) =
            (LineHeight::RelativeToFont(Text::LEADING), LetterSpacing::Px(text.tracking * scale));
        let span = std::iter::once((
            Entity::PLACEHOLDER,
            0,
            words,
            &font,
            Color::WHITE,
            leading,
            tracking,
        ));
        let breaks = if text.lines > 1 { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
        let (bounds, (font_cx, layout_cx, scale_cx)) =
            (TextBounds::new_horizontal(text.rect.w * scale), &mut self.contexts);
        let (mut block, mut layout) = (ComputedTextBlock::default(), TextLayoutInfo::default());
        self.fonts.get(&self.ours.0).filter(|font| !font.alias.is_empty())?;
        self.pipeline
            .update_buffer(
                &self.fonts,
                span,
                breaks,
                justify,
                bounds,
                1.0,
                &mut block,
                font_cx,
                layout_cx,
                Vec2::ONE,
                1.0,
            )
            .ok()?;
        let (atlases, images) = (&mut self.atlases, &mut self.images);
        self.pipeline
            .update_text_layout_info(
                &mut layout,
                atlases,
                images,
                &mut block,
                scale_cx,
                bounds,
                justify,
                FontHinting::Enabled,
            )
            .ok()?;
        let baseline = block.buffer().lines().next().map_or(0.0, |line| line.metrics().baseline);
        layout.glyphs.iter_mut().for_each(|glyph| glyph.position.y -= baseline);
        Some(layout)
    }
}
