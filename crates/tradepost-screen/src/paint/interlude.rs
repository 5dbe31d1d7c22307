//! The stand-in game's page between counters: the run so far, and the way on.

use super::card::window;
use super::money::money;
use super::side::{track, vendor};
use super::widgets::{Button, amount, heading, panel, settings_button};
use crate::draw::frame::Role;
use crate::draw::geometry::{Rect, point, rect};
use crate::draw::lettering::Type;
use crate::input::control::{Control, Panel};
use crate::model::scene::Scene;
use crate::model::view::{View, World};
use crate::ui::Ui;
use crate::ui::flow::Flow;

pub(super) fn interlude(ui: &mut Ui, scene: &Scene, world: &World) {
    let (view, color, words) = (&scene.view, &ui.theme.color, ui.words);
    let whole = rect(270.0, 112.0, 740.0, 520.0);
    panel(ui, whole);
    let mut inner = whole.inset(44.0, 28.0);
    ui.part("interlude").text(
        inner.cut_top(22.0),
        view.title.to_uppercase(),
        Type::caption(13.0).centered(),
        color.accent,
    );
    let title = match (world.run, world.reward) {
        (Some((0, _)), _) | (None, _) => words.get("away"),
        (Some((stage, _)), Some(_)) => words.with("stage-done", [("stage", stage.into())]),
        (Some(_), None) => words.get("run-over"),
    };
    let place = inner.cut_top(58.0);
    ui.describe("title", place, Role::Heading, &title);
    ui.text(place, title, Type::figure(40.0).centered(), color.ink);
    if let Some((stage, visits)) = world.run {
        track(ui, inner.cut_top(46.0).inset(90.0, 4.0), stage, visits);
    }
    let mut lesser = inner.cut_bottom(38.0);
    inner.cut_bottom(14.0);
    let onward = inner.cut_bottom(54.0).inset(170.0, 0.0);
    inner.cut_bottom(14.0);
    if let Some(reward) = world.reward.filter(|&reward| reward > 0) {
        let mut line = inner.cut_top(66.0);
        ui.text(
            line.cut_bottom(20.0),
            words.get("reward-note"),
            Type::body(13.0).centered(),
            color.soft,
        );
        ui.describe(
            "reward",
            line,
            Role::Label,
            format!("{} {}", words.get("next-reward"), view.show(reward)),
        );
        amount(ui, line, format!("+{}", view.show(reward)), 30.0, color.good);
    }
    if world.run.is_none() && world.vendors.len() > 1 {
        heading(ui, inner.cut_top(44.0), &words.get("vendors"));
        let flow = Flow::rows(world.vendors.len().min(8), point(300.0, 50.0), 8.0, inner.w);
        for (at, (_, look)) in world.vendors.iter().enumerate().take(8) {
            vendor(ui, flow.cell(inner.at(0.0, 0.0), at), at, look, false);
        }
    } else {
        showcase(ui, view, inner);
    }

    let button = match (world.run, world.reward) {
        (Some(_), Some(_)) => Button::new(Control::NextVisit, words.get("continue")),
        (None, _) if !world.vendors.is_empty() => {
            Button::new(Control::GoBack, words.get("go-back"))
        }
        _ => Button::new(Control::Restart, words.get("new-run")),
    };
    button.primary().size(18.0).show(ui, onward);
    lesser = lesser.inset(170.0, 0.0);
    Button::new(Control::Open(Panel::Pack), words.get("pack").to_uppercase())
        .size(13.0)
        .show(ui, lesser.column(0, 2, 12.0));
    Button::new(Control::Close, words.get("menu")).size(13.0).show(ui, lesser.column(1, 2, 12.0));
    settings_button(ui, ui.theme.layout.settings);
    let seed = words.with("seed", [("seed", world.seed.to_string().into())]);
    ui.part("seed").text(
        rect(whole.x, whole.bottom() + 10.0, whole.w, 22.0),
        seed,
        Type::body(13.0).centered(),
        color.soft,
    );
    if ui.state.panel != Some(Panel::Pack) {
        money(ui, scene, view, None);
    }
}

/// What the run has come to: the roster, in a shop of assemblies, and else all that is held.
fn showcase(ui: &mut Ui, view: &View, place: Rect) {
    let theme = ui.theme;

    let builds = view.has_assemblies();
    let shown = Vec::from_iter(view.pack.iter().filter(|entry| entry.on_roster || !builds));
    let strength: usize =
        shown.iter().flat_map(|entry| &entry.parts).map(|part| part.rank.max(1)).sum();
    let title = if builds {
        ui.words.with("strength", [("strength", strength.into())])
    } else {
        format!("{} · {}", ui.words.get("held"), shown.len())
    };
    let mut place = Rect::around(place.center(), place.w, place.h.min(136.0));
    heading(ui, place.cut_top(30.0), &title);
    let is_over =
        view.world.as_ref().is_some_and(|world| world.run.is_some() && world.reward.is_none());
    if shown.is_empty() && !is_over {
        let hint = ui.words.get(if builds { "no-roster" } else { "nothing-held" });
        ui.text(
            place.inset(60.0, 0.0),
            hint,
            Type::body(15.0).centered().lines(3),
            theme.color.soft,
        );
    }
    let width = if builds { 152.0 } else { 80.0 };
    let count = shown.len().min(((place.w + 12.0) / (width + 12.0)) as usize);
    let row = Rect::around(place.center(), count as f32 * (width + 12.0) - 12.0, place.h);
    for (at, entry) in shown.into_iter().take(count).enumerate() {
        let mut cell = row.column(at, count, 12.0);
        let looks =
            if entry.parts.is_empty() { std::slice::from_ref(&entry.look) } else { &entry.parts };
        let art = cell.cut_top(76.0);
        for (at, look) in looks.iter().enumerate() {
            let art = art.column(at, looks.len(), 2.0);
            window(ui, look, art, art.center(), (art.w / 2.0 - 2.0).min(33.0));
        }
        ui.text(
            cell.inset(-5.0, 0.0),
            &entry.look.name,
            Type::bold(11.0).centered().lines(2),
            theme.color.ink,
        );
    }
}
