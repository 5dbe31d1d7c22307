use godot::prelude::*;
use serde_json::json;
use tradepost::screen::{
    Cue, Direction, Frame, Intent, PadButton, Painter, Request, Role, Screen, Stream, Viewport,
};
use tradepost::{Event, Number, Refusal, Session};

use crate::core::TradepostCore;
use crate::variant::{read, variant};

const SAMPLE_RATE: u32 = 44_100;

/// The ready-made screen as triangles. Games use [TradepostScreen].
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub(crate) struct TradepostCanvas {
    core: Gd<TradepostCore>,
    screen: Screen,
    painter: Painter,
    frame: Frame,
    viewport: Viewport,
}

#[godot_api]
impl TradepostCanvas {
    /// `settings` are in JSON. Whatever they lack has its default.
    #[func]
    fn create(core: Gd<TradepostCore>, settings: String) -> Gd<Self> {
        let settings = read(&settings).unwrap_or_else(|error| {
            godot_error!("Tradepost: these are not the screen's settings: {error}");
            Default::default()
        });
        let screen = {
            let TradepostCore { host, theme } = &*core.bind();
            let session = host.session();
            Screen::new(&session.shop, &session.player, theme.clone(), settings)
        };
        let (painter, frame, viewport) = Default::default();
        Gd::from_object(Self { core, screen, painter, frame, viewport })
    }

    /// Reads the shop again, and animates these events, which are in JSON.
    #[func]
    fn update(&mut self, events: String, now: f64) {
        let events: Vec<Event> = serde_json::from_str(&events).unwrap_or_default();
        let core = self.core.bind();
        let Session { shop, player, .. } = core.host.session();
        self.screen.update(shop, player, &events, now);
    }

    /// Shows a refusal by its code.
    #[func]
    fn refused(&mut self, code: String, now: f64) {
        self.screen.refused(serde_json::from_value(code.into()).unwrap_or(Refusal::StalePlan), now);
    }

    /// The numbers that the stat rows of a kind are compared with.
    #[func]
    fn set_equipped(
        &mut self,
        kind: String,
        columns: PackedStringArray,
        values: PackedFloat64Array,
    ) {
        let columns = Vec::from_iter(columns.as_slice().iter().map(GString::to_string));
        let values =
            values.as_slice().iter().map(|it| Number::from_millionths((it * 1e6).round() as i64));
        self.screen.set_equipped(&kind, columns.iter().map(String::as_str).zip(values));
    }

    /// `point`, `press`, `touch` or `release`, at a pixel.
    #[func]
    fn pointer(&mut self, action: String, at: Vector2, now: f64) {
        let at = self.viewport.to_screen(at.x, at.y);
        let intent = match action.as_str() {
            "point" => Intent::Point(Some(at)),
            "press" => Intent::Press(at),
            "touch" => Intent::Touch(at),
            "release" => Intent::Release(at),
            _ => Intent::Point(None),
        };
        self.screen.input(intent, now);
    }

    /// One of Godot's `ui_` actions, or `scroll`, `type` or `focus` with its pixels, character or node.
    #[func]
    fn key(&mut self, action: String, number: i64, now: f64) {
        let intent = match action.as_str() {
            "ui_up" => Intent::Move(Direction::Up),
            "ui_down" => Intent::Move(Direction::Down),
            "ui_left" => Intent::Move(Direction::Left),
            "ui_right" => Intent::Move(Direction::Right),
            "ui_focus_next" => Intent::Next,
            "ui_focus_prev" => Intent::Previous,
            "ui_accept" => Intent::Confirm,
            "ui_cancel" => Intent::Cancel,
            "ui_home" => Intent::Home,
            "ui_end" => Intent::End,
            "scroll" => Intent::Scroll(number as f32 / self.viewport.scale()),
            "focus" => Intent::Focus(number.cast_unsigned()),
            _ => Intent::Type(char::from_u32(number as u32).unwrap_or_default()),
        };
        self.screen.input(intent, now);
    }

    /// A pad's button, by its place in the list that the add-on's `controls.gd` has too.
    #[func]
    fn pad(&mut self, button: u32, is_down: bool, now: f64) {
        if let Some(&button) = PadButton::ALL.get(button as usize) {
            self.screen.input(Intent::Pad(button, is_down), now);
        }
    }

    /// Makes the frame for a surface of this many pixels, and returns all of it but its looks.
    #[func]
    fn advance(
        &mut self,
        size: Vector2,
        pixels_per_point: f32,
        margins: Vector4,
        now: f64,
    ) -> Variant {
        self.viewport =
            Viewport { width: size.x.clamp(1.0, 16_384.0), height: size.y.clamp(1.0, 16_384.0) };
        self.screen.set_display(pixels_per_point, margins.to_array());
        self.frame = self.screen.frame(self.viewport, now);
        let Frame { draws, requests, repaint_in_ms, points_at_control, wants_text, .. } =
            &self.frame;
        let commands = requests.iter().filter_map(|request| match request {
            Request::Command(command) => Some(command),
            _ => None,
        });
        variant(&json!({
            "is_showing": !draws.is_empty(),
            "commands": Vec::from_iter(commands),
            "is_stale": requests.contains(&Request::Refresh),
            "repaint_in_ms": repaint_in_ms,
            "points_at_control": points_at_control,
            "wants_text": wants_text,
            "settings": self.screen.settings(),
        }))
    }

    /// That frame's `uploads` and `batches`, in pixels.
    #[func]
    fn paint(&mut self) -> VarDictionary {
        let stream = self.painter.paint(&self.frame, self.viewport);
        vdict! { "uploads" => &uploads(stream), "batches" => &batches(stream) }
    }

    /// Its sounds, each with its time `at_ms`, and 16-bit `samples` at its `rate`.
    #[func]
    fn get_sounds(&self) -> Array<VarDictionary> {
        let sound = |cue: &Cue| {
            let samples =
                cue.samples(SAMPLE_RATE).into_iter().map(|it| (it * f32::from(i16::MAX)) as i16);
            let samples = PackedByteArray::from(Vec::from_iter(samples.flat_map(i16::to_le_bytes)));
            vdict! { "at_ms" => cue.at_ms(), "rate" => SAMPLE_RATE, "samples" => &samples }
        };
        self.frame.sounds.iter().map(sound).collect()
    }

    /// Its nodes for screen readers, with their boxes in pixels.
    #[func]
    fn get_nodes(&self) -> Array<VarDictionary> {
        let (corner, scale) = (self.viewport.visible(), self.viewport.scale());
        let nodes = self.frame.nodes.iter().map(|node| {
            let (it, role) = (node.rect, match node.role {
                Role::Button => "button",
                Role::Toggle(_) => "toggle",
                Role::Status => "status",
                _ => "label",
            });
            let place = Rect2::new(Vector2::new(it.x - corner.x, it.y - corner.y) * scale, Vector2::new(it.w, it.h) * scale);
            vdict! {
                "id" => node.id.cast_signed(), "role" => role, "label" => node.label.as_str(), "box" => place,
                "is_on" => node.role == Role::Toggle(true), "is_focused" => node.focused,
            }
        });
        nodes.collect()
    }
}

fn area(sides: [u32; 4]) -> Rect2i {
    let [x, y, width, height] = sides.map(u32::cast_signed);
    Rect2i::from_components(x, y, width, height)
}

fn uploads(stream: &Stream) -> Array<VarDictionary> {
    let uploads = stream.uploads.iter().map(|it| {
        let pixels = PackedByteArray::from(it.pixels.as_slice());
        vdict! { "texture" => it.texture as i64, "is_new" => it.is_new, "area" => area(it.area), "pixels" => &pixels }
    });
    uploads.collect()
}

fn batches(stream: &Stream) -> Array<VarDictionary> {
    let batches = stream.batches.iter().map(|batch| {
        let corners = || stream.corners[batch.corners.clone()].iter();
        let points = Vec::from_iter(corners().map(|it| Vector2::from_array(it.at)));
        let uvs = Vec::from_iter(corners().map(|it| Vector2::from_array(it.uv)));
        let colors = Vec::from_iter(corners().map(|it| it.color).map(|[r, g, b, a]| Color::from_rgba8(r, g, b, a)));
        let indices = Vec::from_iter(stream.indices[batch.indices.clone()].iter().map(|it| it.cast_signed()));
        vdict! {
            "texture" => batch.texture as i64, "clip" => area(batch.clip),
            "points" => &PackedVector2Array::from(points), "uvs" => &PackedVector2Array::from(uvs),
            "colors" => &PackedColorArray::from(colors), "indices" => &PackedInt32Array::from(indices),
        }
    });
    batches.collect()
}
