//! What a loot has given, or shows for the player to keep one of.

use super::backdrop::scrim;
use super::card::{art, card, face, frame, window};
use super::widgets::{Button, focus_ring, panel};
use crate::draw::frame::Role;
use crate::draw::geometry::{Rect, point};
use crate::draw::lettering::Type;
use crate::input::control::Control;
use crate::model::scene::Scene;
use crate::model::state::Beat;
use crate::model::view::Look;
use crate::ui::Ui;
use crate::ui::flow::Flow;

/// More than this are told as a number.
const MOST_SHOWN: usize = 12;
const GAP: f32 = 14.0;

pub(super) fn loot(ui: &mut Ui, scene: &Scene) {
    let (is_choice, words, theme) = (scene.drawn.is_empty(), ui.words, ui.theme);
    let all = if is_choice { &scene.view.choice } else { &scene.drawn };
    let looks = &all[..all.len().min(MOST_SHOWN)];
    if looks.is_empty() {
        return;
    }
    let size = if looks.len() <= 4 { point(200.0, 270.0) } else { point(150.0, 170.0) };
    let columns = if looks.len() <= 6 { looks.len() } else { looks.len().div_ceil(2) };
    let width = (columns as f32 * (size.x + GAP) - GAP).max(340.0);
    let flow = Flow::cards(looks.len(), size, GAP, width + 1.0);
    let whole = Rect::around(Rect::SCREEN.center(), width + 64.0, flow.height() + 170.0);
    let pose = ui.after(Beat::Drawn, &theme.motion.panel_in);
    scrim(ui, pose.opacity);
    ui.in_pose(pose, whole.center(), |ui| {
        panel(ui, whole);
        let mut inner = whole.inset(32.0, 22.0);
        let (top, bottom) = (inner.cut_top(58.0), inner.cut_bottom(44.0));
        let title = match all.len() - looks.len() {
            _ if is_choice => words.get("keep-one"),
            0 => words.get("you-got"),
            more => words.with("you-got-more", [("count", more.into())]),
        };
        ui.describe("loot", top, Role::Heading, &title);
        ui.part("title").text(
            top.inset(0.0, 8.0).moved(0.0, -8.0),
            title,
            Type::figure(26.0).centered(),
            theme.color.ink,
        );
        for (at, look) in looks.iter().enumerate() {
            prize(ui, look, flow.cell(inner.at(0.0, 0.0), at), at, is_choice);
        }
        let button = match is_choice {
            true => Button::new(Control::Keep(None), words.get("keep-none")),
            false => Button::new(Control::Dismiss, words.get("close")).primary(),
        };
        button.show(ui, Rect::around(bottom.center(), 200.0, bottom.h));
    });
}

fn prize(ui: &mut Ui, look: &Look, place: Rect, at: usize, is_choice: bool) {
    let (control, spoken) = (
        Control::Keep(Some(at + 1)),
        format!("{}. {} {}", look.name, look.facts(), look.description),
    );
    if is_choice {
        ui.control(control, place, Role::Button, spoken, true).sounds = true;
    } else {
        ui.describe(("prize", at), place, Role::Label, spoken);
    }
    let theme = ui.theme;
    let lit = ui.hover(control, &theme.motion.button_hover);
    face(ui, look, place);
    let mut inner = place.inset(10.0, 10.0);
    if place.h > 200.0 {
        art(ui, look, place);
        card(ui, look, inner, 1.0, 1.0);
    } else {
        let (ink, rarity, name) =
            (theme.color.card_ink, inner.cut_bottom(18.0), inner.cut_bottom(34.0));
        window(ui, look, inner, inner.center(), inner.h / 2.0 - 8.0);
        ui.text(name, &look.name, Type::bold(14.0).centered().lines(2), ink);
        ui.text(rarity, &look.rarity, Type::body(12.0).centered(), ink);
    }
    let tone = theme.rank(look.rank).color.mix(theme.color.accent, lit);
    if !frame(ui, look, place) || lit > 0.0 {
        ui.border(place, theme.layout.radius, 2.0 + 2.0 * lit, tone);
    }
    focus_ring(ui, control, place);
}
