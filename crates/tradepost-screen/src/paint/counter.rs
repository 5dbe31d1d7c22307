//! The page at a vendor's counter.

use tradepost_core::Refusal;

use super::button::{Button, settings_button};
use super::widgets::{amount, badge, panel};
use super::{backdrop, details, hints, money, owned, pack, shelves, side, vendor};
use crate::draw::color::Fade;
use crate::draw::geometry::{Rect, point};
use crate::draw::lettering::Type;
use crate::draw::outline::Shape;
use crate::input::control::{Control, Panel};
use crate::model::scene::Scene;
use crate::model::state::Beat;
use crate::model::view::View;
use crate::theme::Motion;
use crate::ui::Ui;

pub(super) fn counter(ui: &mut Ui, scene: &Scene, view: &View) {
    let (layout, motion) = (ui.layout, &ui.theme.motion);
    backdrop::case(ui);
    ring(ui, Beat::Entered, &motion.ring_in);
    vendor::vendor(ui, scene, view);
    reroll_cost(ui, view);
    hints::at_counter(ui, scene, view);
    // The offers come first for the keyboard, but are drawn last so that a bought one flies over all.
    let (drawn, covered) = (ui.frame.list.draws.len(), ui.frame.covers.len());
    let too_dear = shelves::shelves(ui, scene, view);
    let offers = ui.frame.list.draws.split_off(drawn);
    let covers = ui.frame.covers.split_off(covered);
    if !layout.summary.is_empty() {
        owned::summary(ui, view, layout.summary);
    }
    if !layout.pack.is_empty() {
        panel(ui, layout.pack);
        pack::contents(ui, scene, view, layout.pack.inset(12.0, 8.0));
    }
    if !layout.details.is_empty() {
        details::details(ui, scene, view, layout.details);
    }
    side::side(ui, view);
    pack_button(ui, scene, view);
    Button::new(Control::Leave, ui.words.get("leave")).size(16.0).show(ui, layout.leave);
    settings_button(ui, layout.settings);
    basket(ui, scene, view);
    let later = ui.frame.list.draws.len() - drawn;
    ui.frame.covers.extend(covers.into_iter().map(|(depth, rect)| (depth + later, rect)));
    ui.frame.list.draws.extend(offers);
    if ui.state.panel != Some(Panel::Pack) {
        money::money(ui, scene, view, too_dear);
    }
    ring(ui, Beat::Left, &motion.ring_out);
}

/// A hexagon that opens out to the case's edges, or closes from them.
fn ring(ui: &mut Ui, beat: Beat, motion: &Motion) {
    let (case, color) = (ui.layout.case, ui.theme.color.ink);
    if let Some(pose) =
        ui.during(motion, ui.since(beat)).filter(|_| !ui.state.settings.reduced_motion)
    {
        let outline =
            Shape::Hexagon.pointing(case.center(), point(case.w / 2.0 * pose.scale.max(0.03), 0.0));
        ui.with(
            |pen| pen.clip = case,
            |ui| ui.part("ring").stroke(&outline, 8.0, color.faded(pose.opacity)),
        );
    }
}

fn reroll_cost(ui: &mut Ui, view: &View) {
    let words = ui.words;
    let (mut place, color) = (ui.layout.reroll_cost, &ui.theme.color);
    let focused = match ui.state.focus.hot {
        Some((Control::Offer((shelf, _)) | Control::Reroll(shelf), _)) => {
            view.shelves.get(shelf).and_then(|row| row.reroll)
        }
        _ => None,
    };
    let price = focused.or_else(|| view.shelves.iter().filter_map(|row| row.reroll).min());
    let Some((price, _)) = price.filter(|_| !place.is_empty()) else { return };
    panel(ui, place);
    place = place.inset(8.0, 2.0);
    ui.part("reroll_cost").text(
        place.cut_left(70.0),
        words.get("reroll-cost"),
        Type::bold(11.0).shrinking(),
        color.soft,
    );
    amount(ui, place, view.show(price), 17.0, color.money);
}

/// A labelled button where there is room for one, else a little deck of cards.
fn pack_button(ui: &mut Ui, scene: &Scene, view: &View) {
    let (theme, place) = (ui.theme, ui.layout.pack_button);
    let count = view.pack.units;
    let (name, is_small) = (ui.words.get("pack"), place.w < 100.0);
    let button = Button::new(
        Control::Open(Panel::Pack),
        if is_small { String::new() } else { name.to_uppercase() },
    );
    button.size(16.0).spoken(format!("{name}, {count}")).show_with(ui, place, |ui| {
        for at in (0..3).filter(|_| is_small) {
            let card =
                Rect::around(place.center() + point(5.0, -3.0) * (at as f32 - 1.0), 21.0, 28.0);
            ui.part("deck").block(
                card,
                3.0,
                Fade(
                    card,
                    theme.color.card.lit(0.25 * at as f32 - 0.5),
                    theme.color.card.lit(-0.35),
                ),
            );
            ui.border(card, 3.0, 1.0, theme.color.art);
            ui.fill(&Shape::Diamond.at(card.center(), 5.5), theme.color.case);
        }
        if is_small {
            badge(
                ui,
                place.at(1.0, 0.0) + point(8.0, 2.0),
                ui.words.number(count),
                theme.color.accent,
            );
        }
    });
    if let Some(pose) = ui.during(&theme.motion.gained, ui.since(Beat::Gained)) {
        let center = place.at(0.0, 0.5) + point(if is_small { 0.0 } else { 22.0 }, 0.0);
        ui.in_pose(pose, center, |ui| {
            ui.part("gained")
                .fill(&Shape::Diamond.at(center, 9.0), theme.rank(scene.gained_rank).color)
        });
    }
}

/// It keeps its place while there is nothing to take back.
fn undo_button(ui: &mut Ui, view: &View, place: Rect) {
    let (label, latest) = (ui.words.get("undo"), view.undo());
    let spoken = latest.map_or(label.clone(), |job| format!("{label}: {}", job.look.name));
    let obstacle = latest.map_or(Some(Refusal::NoUndo), |job| job.deal.obstacle);
    let obstacle = obstacle.map(|it| ui.words.refusal(it));
    Button::new(Control::TakeBack, label).spoken(spoken).unless(obstacle).show(ui, place);
}

/// While a basket is open, trades gather in it and nothing changes until it is settled.
fn basket(ui: &mut Ui, scene: &Scene, view: &View) {
    let mut place = ui.layout.basket;
    let toggle = Button::new(Control::Basket, ui.words.get("basket")).toggle(false);
    let Some(lines) = scene.choices.basket.as_ref().filter(|_| !place.is_empty()) else {
        if view.trader().is_some_and(|vendor| vendor.undo > 0) {
            let width = if view.can_sell { place.w / 2.0 - 3.0 } else { place.w };
            undo_button(ui, view, place.cut_right(width));
            place.cut_right(6.0);
        }
        return toggle.show(ui, if view.can_sell { place } else { Rect::default() });
    };
    let net = view.basket.map_or_else(
        |_| String::new(),
        |net| format!("{}{}", if net > 0 { "+" } else { "" }, view.show(net)),
    );
    let label = ui.words.with("settle", [("count", lines.len().into()), ("price", net.into())]);
    let (cancel, obstacle) =
        (place.cut_right(place.h), view.basket.err().map(|refusal| ui.words.refusal(refusal)));
    place.cut_right(6.0);
    Button::new(Control::Settle, label).primary().unless(obstacle).show(ui, place);
    Button::new(Control::Basket, "×".into())
        .size(20.0)
        .spoken(ui.words.get("empty-basket"))
        .show(ui, cancel);
}
