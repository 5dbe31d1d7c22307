use std::collections::BTreeMap;
use std::time::Duration;

use egui::epaint::{Mesh, Vertex};
use egui::{Color32, Context, CursorIcon, Pos2, TextureHandle, TextureOptions, Ui, pos2, vec2};
use tradepost_screen::{Content, Frame, Intent, Point, Rect, Transform, Viewport};

use crate::images::Images;
use crate::{access, input, lettering};

/// Joins a screen to an egui [`Ui`], all of which it fills.
pub struct Surface {
    context: Context,
    textures: BTreeMap<String, TextureHandle>,
    /// The nodes of the latest frame.
    nodes: Vec<u64>,
}

/// Takes the screen's units to egui's points.
#[derive(Clone, Copy)]
struct Placement {
    origin: Pos2,
    scale: f32,
}

impl Placement {
    fn of(ui: &Ui) -> Self {
        let (viewport, corner) = (Surface::viewport(ui), ui.max_rect().min);
        let scale = viewport.scale() / ui.pixels_per_point();
        Self { origin: corner - vec2(viewport.visible().x, viewport.visible().y) * scale, scale }
    }

    fn point(self, at: Point) -> Pos2 {
        self.origin + vec2(at.x, at.y) * self.scale
    }

    fn rect(self, rect: Rect) -> egui::Rect {
        egui::Rect::from_min_size(
            self.point(Point { x: rect.x, y: rect.y }),
            vec2(rect.w, rect.h) * self.scale,
        )
    }
}

impl Surface {
    /// Adds the screen's typeface to the context. Letters that it lacks come from the system's fonts.
    pub fn new(context: &Context) -> Self {
        lettering::install(context);
        Self { context: context.clone(), textures: BTreeMap::new(), nodes: Vec::new() }
    }

    /// Replaces the items' pictures. Small ones are taken for pixel art, and stay sharp.
    pub fn set_images(&mut self, images: &Images) {
        let textures = images.0.iter().map(|(path, image)| {
            let options =
                if image.width() <= 64 { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
            (path.clone(), self.context.load_texture(path, image.clone(), options))
        });
        self.textures = textures.collect();
    }

    /// The size to ask frames for.
    pub fn viewport(ui: &Ui) -> Viewport {
        let size = ui.max_rect().size() * ui.pixels_per_point();
        Viewport { width: size.x, height: size.y }
    }

    /// What the player has done in this pass, by mouse, keyboard or screen reader.
    pub fn intents(&self, ui: &Ui) -> Vec<Intent> {
        let Placement { origin, scale } = Placement::of(ui);
        let to_screen =
            |at: Pos2| Point { x: (at.x - origin.x) / scale, y: (at.y - origin.y) / scale };
        let mut intents = access::intents(ui, &self.nodes);
        ui.input(|state| {
            intents.extend(state.events.iter().filter_map(|event| input::intent(event, to_screen)));
            let scrolled = state.smooth_scroll_delta.y;
            intents.extend((scrolled != 0.0).then_some(Intent::Scroll(-scrolled / scale)));
        });
        intents
    }

    /// Draws a frame, publishes its nodes, and asks for the next repaint when it is due.
    pub fn show(&mut self, ui: &Ui, frame: &Frame) {
        let (place, family) = (Placement::of(ui), lettering::family(ui.ctx()));
        for draw in &frame.draws {
            let painter = ui.painter().with_clip_rect(place.rect(draw.clip));
            painter.add(match &draw.content {
                Content::Triangles(range) => {
                    triangles(frame, &frame.indices[range.clone()], place).into()
                }
                Content::Text(text) => {
                    lettering::shape(ui.ctx(), text, &family, place.scale, |at| place.point(at))
                        .into()
                }
                Content::Image { path, rect, transform, opacity } => match self
                    .textures
                    .get(path.as_str())
                {
                    Some(texture) => picture(texture, *rect, *transform, *opacity, place).into(),
                    None => egui::Shape::Noop,
                },
            });
        }
        frame.nodes.iter().for_each(|node| access::publish(ui, node, place.rect(node.rect)));
        self.nodes = frame.nodes.iter().map(|node| node.id).collect();
        if frame.points_at_control {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        if let Some(ms) = frame.repaint_in_ms {
            ui.ctx().request_repaint_after(Duration::from_secs_f32(ms / 1000.0));
        }
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Surface").finish_non_exhaustive()
    }
}

fn triangles(frame: &Frame, indices: &[u32], place: Placement) -> Mesh {
    let Some((&first, &last)) = indices.iter().min().zip(indices.iter().max()) else {
        return Mesh::default();
    };
    let vertices = frame.vertices[first as usize..=last as usize].iter();
    Mesh {
        indices: indices.iter().map(|index| index - first).collect(),
        vertices: vertices
            .map(|vertex| {
                Vertex::untextured(place.point(vertex.at), lettering::color(vertex.color))
            })
            .collect(),
        ..Mesh::default()
    }
}

fn picture(
    texture: &TextureHandle,
    rect: Rect,
    transform: Transform,
    opacity: f32,
    place: Placement,
) -> Mesh {
    let (size, center) = (texture.resolution_vec2(), rect.center());
    let fitted = egui::Rect::from_center_size(
        pos2(center.x, center.y),
        size * (rect.w / size.x).min(rect.h / size.y),
    );
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(
        fitted,
        egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE.gamma_multiply(opacity),
    );
    for vertex in &mut mesh.vertices {
        vertex.pos = place.point(transform.apply(Point { x: vertex.pos.x, y: vertex.pos.y }));
    }
    mesh
}
