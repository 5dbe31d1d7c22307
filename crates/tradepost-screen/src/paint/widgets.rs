//! Small pieces that every page uses.

use crate::draw::canvas::Canvas;
use crate::draw::color::{Color, Fade};
use crate::draw::frame::Role;
use crate::draw::geometry::{Point, Rect, point, rect};
use crate::draw::lettering::Type;
use crate::draw::outline::{Outline, Shape};
use crate::draw::sprite::Fit;
use crate::input::control::{Control, Panel};
use crate::model::state::Beat;
use crate::theme::Pose;
use crate::ui::Ui;

pub(super) fn panel(ui: &mut Ui, rect: Rect) {
    let theme = ui.theme;
    if ui.part("panel").skin(&theme.image.panel, rect) {
        return;
    }
    let (color, outline) = (&theme.color, Outline::rounded(rect, theme.layout.radius));
    ui.part("panel.shadow").halo(&outline, 14.0, Color::BLACK.faded(0.3));
    ui.part("panel").fill(&outline, Fade(rect, color.panel.lit(0.025), color.panel.lit(-0.16)));
    ui.stroke(&outline, 1.0, Fade(rect, color.line, color.line.faded(0.5)));
}

/// Small capitals, with a rule to the end of the box.
pub(super) fn heading(ui: &mut Ui, mut rect: Rect, text: &str) {
    if rect.is_empty() {
        return;
    }
    let (color, style, capitals) = (&ui.theme.color, Type::caption(12.0), text.to_uppercase());
    ui.describe(("heading", text, rect.x as i32), rect, Role::Heading, text);
    let width = ui.width(&capitals, style) + 10.0;
    ui.part("heading").text(rect, capitals, style, color.soft);
    rect.cut_left(width);
    if rect.w > 12.0 {
        ui.line(rect.at(0.0, 0.5), rect.at(1.0, 0.5), 1.0, color.line);
    }
}

pub(super) fn coin(ui: &mut Ui, center: Point, radius: f32) {
    ui.canvas.icon(&ui.coin, center, radius);
}

/// Takes a coin's place, so that a price out of reach is not told by colour alone.
pub(super) fn lock(canvas: &mut Canvas, center: Point, radius: f32, color: Color) {
    canvas.stroke(
        &Shape::Hexagon.at(center - point(0.0, radius * 0.3), radius * 0.68),
        radius * 0.24,
        color,
    );
    canvas.block(
        Rect::around(center + point(0.0, radius * 0.4), radius * 1.6, radius * 1.1),
        0.0,
        color,
    );
}

/// Centres an amount together with an icon, and returns the icon's place. It shrinks rather than be cut.
pub(super) fn beside_icon(
    canvas: &mut Canvas,
    rect: Rect,
    text: String,
    size: f32,
    color: Color,
) -> Point {
    let width = (canvas.width(&text, Type::figure(size)) + size + 4.0).min(rect.w);
    let mut together = Rect::around(rect.center(), width, rect.h);
    let icon = together.cut_left(size + 4.0).center() - point(2.0, 0.0);
    canvas.text(together, text, Type::figure(size), color);
    icon
}

pub(super) fn amount(ui: &mut Ui, rect: Rect, text: String, size: f32, color: Color) {
    let icon = beside_icon(ui, rect, text, size, color);
    coin(ui, icon, size / 2.0);
}

/// One diamond for each rank, so that rarity is never told by colour alone. Returns their width.
pub(super) fn pips(ui: &mut Ui, start: Point, rank: usize) -> f32 {
    let color = ui.theme.rank(rank).color;
    for at in 0..rank {
        ui.fill(&Shape::Diamond.at(start + point(4.0 + 9.0 * at as f32, 0.0), 4.0), color);
    }
    if rank == 0 { 0.0 } else { 9.0 * rank as f32 + 5.0 }
}

/// A small label with its right edge at a point.
pub(super) fn badge(ui: &mut Ui, right: Point, text: String, fill: Color) {
    let style = Type::figure(11.0).centered();
    let width = ui.width(&text, style) + 14.0;
    let rect = Rect::around(right - point(width / 2.0, 0.0), width, 19.0);
    let (image, outline) = (&ui.theme.image.badge, Outline::rounded(rect, ui.theme.layout.radius));
    if !ui.part("badge").image(image, rect, Fit::Stretch, fill) {
        ui.halo(&outline, 5.0, Color::BLACK.faded(0.4));
        ui.fill(&outline, Fade(rect, fill.lit(0.2), fill));
    }
    ui.text(rect.inset(3.0, 0.0), text, style, fill.lit(-0.88));
}

pub(crate) fn focus_ring(ui: &mut Ui, control: Control, rect: Rect) {
    let focus = &ui.state.focus;
    if focus.keyboard && focus.focused.is_some_and(|target| target.control == control) {
        let (radius, color) = (ui.theme.layout.radius * 1.4, ui.theme.color.focus);
        let gap = if rect.h > 100.0 { 6.0 } else { 4.0 };
        let (image, ring) = (&ui.theme.image.focus, rect.inset(-gap, -gap));
        if !ui.part("focus").skin(image, ring) {
            ui.border(ring, radius, 2.5, color);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plate {
    Plain,
    Pressed,
    On,
    Off,
}

/// A button in the skin's images, if it has any. Returns the ink for its label.
pub(super) fn plate(ui: &mut Ui, rect: Rect, state: Plate, warmth: f32) -> Option<Color> {
    let (image, color) = (&ui.theme.image, &ui.theme.color);
    let (own, shade) = match state {
        Plate::Plain => (&image.button, Color::WHITE),
        Plate::Pressed => (&image.button_pressed, Color::WHITE.lit(-0.2)),
        Plate::On => (&image.button_on, color.accent),
        Plate::Off => (&image.button_off, Color::WHITE.lit(-0.5)),
    };
    if !ui.part("button").skin(own, rect) && !ui.image(&image.button, rect, Fit::Stretch, shade) {
        return None;
    }
    if state == Plate::Plain {
        ui.faded(warmth, |ui| _ = ui.skin(&image.button_hover, rect));
    }
    Some(match state {
        Plate::Off => color.off_ink,
        Plate::On if own.is_set() => color.accent.lit(-0.86),
        _ => color.button_ink,
    })
}

pub(crate) struct Button {
    control: Control,
    label: String,
    /// What a screen reader says instead of the label.
    spoken: Option<String>,
    /// Why it is disabled.
    obstacle: Option<String>,
    role: Role,
    size: f32,
    filled: bool,
    coin: bool,
    /// How far the label lies below the middle.
    drop: f32,
}

impl Button {
    pub(crate) fn new(control: Control, label: String) -> Self {
        Self {
            control,
            label,
            spoken: None,
            obstacle: None,
            role: Role::Button,
            size: 14.0,
            filled: false,
            coin: false,
            drop: 0.0,
        }
    }

    pub(crate) fn spoken(self, spoken: String) -> Self {
        Self { spoken: Some(spoken), ..self }
    }

    pub(crate) fn unless(self, obstacle: Option<String>) -> Self {
        Self { obstacle, ..self }
    }

    pub(crate) fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { filled: true, ..self }
    }

    pub(crate) fn toggle(self, on: bool) -> Self {
        Self { role: Role::Toggle(on), filled: on, ..self }
    }

    /// Leaves room for a caption above the label.
    pub(crate) fn lowered(self) -> Self {
        Self { drop: 6.0, ..self }
    }

    pub(crate) fn with_coin(self) -> Self {
        Self { coin: true, ..self }
    }

    pub(crate) fn show(self, ui: &mut Ui, rect: Rect) {
        self.show_with(ui, rect, |_| {});
    }

    /// `extra` draws on the button, and moves with it.
    pub(crate) fn show_with(mut self, ui: &mut Ui, rect: Rect, extra: impl FnOnce(&mut Ui)) {
        if rect.is_empty() {
            return;
        }
        let (control, motion, enabled) = (self.control, &ui.theme.motion, self.obstacle.is_none());
        let mut spoken = self.spoken.take().unwrap_or_else(|| self.label.clone());
        spoken.extend(self.obstacle.iter().flat_map(|why| [". ", why]));
        ui.control(control, rect, self.role, spoken, enabled);
        if ui.is_clipped_away(rect) {
            return;
        }
        let warmth = ui.hover(control, &motion.button_hover);
        let mut pose = if enabled { ui.posed(&motion.button_hover, warmth) } else { Pose::REST };
        let press = if control == Control::Leave { &motion.leave_press } else { &motion.press };
        pose = pose
            .and(ui.after(Beat::Pressed(control), press))
            .and(ui.after(Beat::Denied(control), &motion.deny));
        if control == Control::Leave {
            pose = pose.and(ui.pose(&motion.leave_idle, Some(ui.idle(&motion.leave_idle)), 0));
        }
        let is_down = ui.since(Beat::Pressed(control)).is_some_and(|since| since < press.end(0));
        ui.in_pose(pose, rect.center(), |ui| {
            let state = match () {
                () if !enabled => Plate::Off,
                () if is_down => Plate::Pressed,
                () if self.filled => Plate::On,
                () => Plate::Plain,
            };
            let ink =
                plate(ui, rect, state, warmth).unwrap_or_else(|| self.face(ui, rect, pose.glow));
            self.label(ui, rect, ink);
            extra(ui);
            focus_ring(ui, control, rect);
        });
    }

    /// Returns the ink for its label.
    fn face(&self, ui: &mut Ui, rect: Rect, glow: f32) -> Color {
        let (color, outline) = (&ui.theme.color, Outline::rounded(rect, ui.theme.layout.radius));
        let (fill, line, ink) = match (&self.obstacle, self.filled) {
            (Some(_), _) => (color.button.lit(-0.4), color.off_line, color.off_ink),
            (None, true) => (color.accent, color.accent.lit(0.3), color.accent.lit(-0.86)),
            (None, false) => (color.button, color.button_line, color.button_ink),
        };
        if glow > 0.0 {
            ui.part("button.glow").halo(
                &outline,
                12.0,
                line.faded(0.3 * glow * f32::from(fill.0[3]).max(90.0) / 255.0),
            );
        }
        ui.part("button").fill(&outline, Fade(rect, fill.lit(0.08 + 0.08 * glow), fill.lit(-0.16)));
        ui.part("button.border").stroke(
            &outline,
            if rect.h < 40.0 { 1.25 } else { 2.0 },
            line.mix(Color::WHITE, 0.6 * glow),
        );
        ink
    }

    fn label(self, ui: &mut Ui, rect: Rect, ink: Color) {
        let (mut words, style) =
            (rect.inset(8.0, 2.0).moved(0.0, self.drop), Type::figure(self.size).centered());
        ui.part("button.label");
        if self.coin {
            words = Rect::around(
                words.center(),
                (ui.width(&self.label, style) + self.size + 6.0).min(words.w),
                words.h,
            );
            let center =
                words.cut_right(self.size + 6.0).at(1.0, 0.5) - point(self.size / 2.0, 0.0);
            ui.faded(if self.obstacle.is_some() { 0.4 } else { 1.0 }, |ui| {
                coin(ui, center, self.size * 0.62)
            });
        }
        ui.text(words, self.label, style, ink);
    }
}

/// A name, a value, and a button on each side of the value.
pub(super) fn stepper(
    ui: &mut Ui,
    mut rect: Rect,
    name: &str,
    value: String,
    control: impl Fn(bool) -> Control,
    can: [bool; 2],
) {
    let color = &ui.theme.color;
    let (more, shown, less) = (
        rect.cut_right(rect.h),
        rect.cut_right((rect.w * 0.2).clamp(44.0, 68.0)),
        rect.cut_right(rect.h),
    );
    ui.part("stepper").text(rect, name, Type::body(14.0).shrinking(), color.ink);
    for (up, place, sign, key) in [(false, less, "−", "less"), (true, more, "+", "more")] {
        let spoken = ui.words.with(key, [("name", name.into()), ("value", value.as_str().into())]);
        let obstacle = (!can[usize::from(up)]).then(|| ui.words.get("at-limit"));
        Button::new(control(up), sign.into())
            .size(17.0)
            .spoken(spoken)
            .unless(obstacle)
            .show(ui, place);
    }
    ui.part("stepper.value").text(
        shown.inset(3.0, 0.0),
        value,
        Type::figure(16.0).centered(),
        color.ink,
    );
}

pub(crate) fn settings_button(ui: &mut Ui, place: Rect) {
    let button =
        Button::new(Control::Open(Panel::Settings), String::new()).spoken(ui.words.get("settings"));
    button.show_with(ui, place, |ui| {
        let ink = ui.theme.color.button_ink;
        for (y, knob) in [(-7.0, -4.0), (0.0, 5.0), (7.0, -2.0)] {
            let center = place.center() + point(0.0, y);
            ui.line(center - point(10.0, 0.0), center + point(10.0, 0.0), 1.5, ink.faded(0.6));
            ui.fill(&Shape::Diamond.at(center + point(knob, 0.0), 4.0), ink);
        }
    });
}

/// Keys and what they do, centred in a box.
pub(crate) fn hints(ui: &mut Ui, within: Rect, hints: &[(&str, &str)]) {
    let (color, radius, key_style, style) = (
        &ui.theme.color,
        ui.theme.layout.radius.min(4.0),
        Type::bold(11.0).centered(),
        Type::body(12.0),
    );
    let hints = Vec::from_iter(hints.iter().map(|&(key, action)| {
        let (key, action) = (ui.words.get(key), ui.words.get(action));
        ([ui.width(&key, key_style) + 14.0, ui.width(&action, style) + 26.0], key, action)
    }));
    let total: f32 = hints.iter().map(|([key, action], ..)| key + action).sum();
    let mut row =
        rect(within.center().x - total / 2.0 + 10.0, within.center().y - 10.0, total, 20.0);
    for ([key_width, width], key, action) in hints.into_iter().filter(|_| total <= within.w + 20.0)
    {
        let cap = row.cut_left(key_width);
        ui.part("hint").block(cap, radius, color.line.faded(0.7));
        ui.text(cap, key, key_style, color.soft.lit(0.3));
        ui.text(row.cut_left(width).moved(7.0, 0.0), action, style, color.soft);
    }
}
