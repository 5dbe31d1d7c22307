//! Shapes a frame's text with egui's fonts.

use std::sync::Arc;

use egui::epaint::text::{
    FontInsert, FontPriority, InsertFontFamily, LayoutJob, TextFormat, VariationCoords,
};
use egui::epaint::{Galley, TextShape};
use egui::{Color32, Context, FontData, FontFamily, FontId, Pos2, Rect, vec2};
use egui_system_font_provider::SystemFontProvider;
use tradepost_screen::{Align, Color, Point, Text};

const FAMILY: &str = "tradepost";

/// Adds our typeface under a family of its own, so that the rest of an app keeps its look.
pub(crate) fn install(context: &Context) {
    // Chinese and Japanese share letters but draw them differently, and the interface is in Chinese.
    context.add_font_provider(Arc::new(SystemFontProvider::new().with_locale(Some("zh-Hans"))));
    let family = InsertFontFamily {
        family: FontFamily::Name(FAMILY.into()),
        priority: FontPriority::Highest,
    };
    context.add_font(FontInsert::new(
        "Inter",
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE),
        vec![family],
    ));
}

/// A font that was added during a pass can be used only from the next.
pub(crate) fn family(context: &Context) -> FontFamily {
    let ours = FontFamily::Name(FAMILY.into());
    if context.fonts(|fonts| fonts.definitions().families.contains_key(&ours)) {
        ours
    } else {
        FontFamily::Proportional
    }
}

pub(crate) fn color(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

fn lay_out(
    context: &Context,
    text: &Text,
    family: &FontFamily,
    size: f32,
    scale: f32,
    wraps: bool,
) -> Arc<Galley> {
    // Steps of a quarter point keep the glyph atlas small while a window is resized.
    let size = ((size * scale * 4.0).floor() / 4.0).clamp(1.0, 400.0);
    let format = TextFormat {
        font_id: FontId::new(
            size,
            if text.monospace { FontFamily::Monospace } else { family.clone() },
        ),
        extra_letter_spacing: text.tracking * scale,
        line_height: (text.lines > 1).then_some(size * Text::LEADING),
        color: Color32::PLACEHOLDER,
        coords: VariationCoords::new([(b"wght", f32::from(text.weight))]),
        ..TextFormat::default()
    };
    let mut job = LayoutJob::single_section(text.text.clone(), format);
    job.halign = match text.align {
        Align::Left => egui::Align::Min,
        Align::Center => egui::Align::Center,
        Align::Right => egui::Align::Max,
    };
    if wraps {
        (job.wrap.max_width, job.wrap.max_rows, job.wrap.break_anywhere) =
            (text.rect.w * scale, text.lines, text.lines == 1);
    }
    context.fonts_mut(|fonts| fonts.layout_job(job))
}

/// `place` takes the screen's units to egui's points, of which there are `scale` in a unit.
pub(crate) fn shape(
    context: &Context,
    text: &Text,
    family: &FontFamily,
    scale: f32,
    place: impl Fn(Point) -> Pos2,
) -> TextShape {
    let mut galley = lay_out(context, text, family, text.size, scale, !text.shrinks);
    let room = text.rect.w * scale / galley.size().x;
    if text.shrinks && room < 1.0 {
        galley = lay_out(context, text, family, text.size * room, scale, false);
    }
    let x = match text.align {
        Align::Left => text.rect.x,
        Align::Center => text.rect.center().x,
        Align::Right => text.rect.right(),
    };
    let anchor = Point { x, y: text.rect.center().y - galley.size().y / scale / 2.0 };
    let (origin, transform) = (place(text.transform.apply(anchor)), text.transform);
    let (right, down) = (vec2(transform.x.x, transform.x.y), vec2(transform.y.x, transform.y.y));
    if (right - vec2(1.0, 0.0)).length() + (down - vec2(0.0, 1.0)).length() > 1e-3 {
        // egui can only move and turn text, so a flip or a bounce is applied to its triangles.
        let galley = Arc::make_mut(&mut galley);
        galley.mesh_bounds = Rect::NOTHING;
        for placed in &mut galley.rows {
            let (offset, visuals) = (
                std::mem::take(&mut placed.pos).to_vec2(),
                &mut Arc::make_mut(&mut placed.row).visuals,
            );
            for vertex in &mut visuals.mesh.vertices {
                let at = vertex.pos + offset;
                vertex.pos = (right * at.x + down * at.y).to_pos2();
            }
            visuals.mesh_bounds = visuals.mesh.calc_bounds();
            galley.mesh_bounds |= visuals.mesh_bounds;
        }
    }
    TextShape::new(origin, galley, color(text.color))
}
