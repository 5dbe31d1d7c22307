//! The thing last pointed at, how its price comes about, and the quantity to trade.

use tradepost_core::{Number, Refusal, Step, StepKind};

use super::card::window;
use super::widgets::{Button, heading, panel};
use crate::draw::frame::Role;
use crate::draw::geometry::Rect;
use crate::draw::lettering::Type;
use crate::input::control::{Control, Held};
use crate::model::reader::Reader;
use crate::model::scene::Scene;
use crate::model::view::{Look, Price, View};
use crate::theme::Style;
use crate::ui::Ui;

/// Names that multiply a price. One that is 1 says nothing, and is left out.
const FACTORS: [&str; 5] = ["ask_curve", "bid_curve", "shortage", "demand", "fraction"];

pub(super) fn details(ui: &mut Ui, scene: &Scene, view: &View, place: Rect) {
    let words = ui.words;
    panel(ui, place);
    let (mut inner, color) = (place.inset(14.0, 12.0), &ui.theme.color);
    let has_stacks = view.can_sell && view.pack.iter().any(|entry| entry.count > 1);
    if has_stacks || (ui.theme.layout.area.style == Style::Row && view.vendor.is_some()) {
        quantities(ui, scene, inner.cut_right(150.0));
        inner.cut_right(24.0);
    }
    if let Some(Control::Job(at)) = scene.inspected
        && let Some(job) = view.jobs.get(at)
    {
        if let Err(refusal) = job.ready {
            reason(ui, refusal, inner.cut_right(270.0));
        }
        return about(ui, &job.look, inner);
    }
    let offer = |spot| view.card(spot).map(|card| (&card.look, &card.price, "you-pay"));
    let holding = |held| view.entry(held).map(|entry| (&entry.look, &entry.bid, "you-get"));
    let inspected = match scene.inspected {
        Some(Control::Offer(spot)) if ui.state.panel.is_none() => offer(spot),
        Some(Control::Sell(held)) => holding(held),
        Some(Control::Pick(id) | Control::Roster(id) | Control::TakeApart(id)) => {
            holding(Held::Copy(id))
        }
        _ => None,
    };
    let first = || {
        offer((0, 0))
            .filter(|_| ui.state.panel.is_none())
            .or_else(|| holding(view.pack.first()?.held))
    };
    let Some((look, price, total)) = inspected.or_else(first) else {
        return ui.text(inner, words.get("no-details"), Type::body(14.0).centered(), color.soft);
    };
    if view.can_sell || total == "you-pay" {
        breakdown(ui, view, price, total, inner.cut_right(270.0));
        inner.cut_right(24.0);
    }
    about(ui, look, inner);
}

fn about(ui: &mut Ui, look: &Look, mut place: Rect) {
    let (color, art) = (&ui.theme.color, place.cut_left(place.h));
    window(ui, look, art, art.center(), art.h * 0.42);
    place.cut_left(16.0);
    ui.part("details").text(place.cut_top(32.0), &look.name, Type::bold(21.0), color.ink);
    let tone = if look.rank > 0 { ui.theme.rank(look.rank).color } else { color.accent };
    ui.text(place.cut_top(22.0), look.facts(), Type::bold(12.5), tone);
    ui.text(place, &look.description, Type::body(14.0).lines(3), color.soft.lit(0.2));
}

fn line(ui: &Ui, view: &View, step: &Step) -> Option<(String, String)> {
    let reader = Reader::new(&view.catalog, ui.state);
    let is_factor = FACTORS.contains(&step.label.as_str());
    let name = match step.kind {
        StepKind::Input if step.value == if is_factor { Number::ONE } else { Number::ZERO } => {
            return None;
        }
        StepKind::Input => {
            let own = || {
                let last = step.label.rsplit('.').next().unwrap_or_default();
                reader.label(view.catalog.item(last).map_or(last, |item| item.name()))
            };
            ui.words.find(&format!("name-{}", step.label), None).unwrap_or_else(own)
        }
        StepKind::Part => reader.text(&step.label),
        StepKind::Locked => ui.words.get("locked"),
        StepKind::Guard => ui.words.get("guard"),
        _ => return None,
    };
    Some((name, format!("{}{}", if is_factor { "× " } else { "" }, ui.words.number(&step.value))))
}

fn reason(ui: &mut Ui, refusal: Refusal, place: Rect) {
    let (text, ink) = (ui.words.refusal(refusal), ui.theme.color.bad);
    ui.part("reason").text(place, text, Type::bold(14.0).centered().lines(4), ink);
}

fn breakdown(ui: &mut Ui, view: &View, price: &Price, total: &str, mut place: Rect) {
    let (words, color) = (ui.words, &ui.theme.color);
    let amount = match price.amount {
        Ok(amount) => view.show(amount),
        Err(refusal) => return reason(ui, refusal, place),
    };
    let lines = Vec::from_iter(price.steps.iter().filter_map(|step| line(ui, view, step)));
    let spoken =
        Vec::from_iter(lines.iter().map(|(name, value)| format!("{name} {value}"))).join(", ");
    ui.describe(
        "breakdown",
        place,
        Role::Label,
        format!("{spoken}. {} {amount}", ui.words.get(total)),
    );
    let mut sum = place.cut_bottom(28.0);
    place.cut_bottom(4.0);
    let step = (place.h / lines.len().max(1) as f32).min(21.0);
    ui.part("breakdown");
    for (name, value) in lines {
        let mut line = place.cut_top(step);
        ui.text(line.cut_right(90.0), value, Type::bold(13.0).right().shrinking(), color.ink);
        ui.text(line, name, Type::body(13.0), color.soft);
    }
    ui.line(sum.at(0.0, 0.0), sum.at(1.0, 0.0), 1.0, color.line);
    sum.cut_top(4.0);
    ui.text(sum.cut_right(120.0), amount, Type::figure(19.0).right(), color.accent);
    ui.text(sum, words.get(total), Type::bold(13.5), color.ink);
}

fn quantities(ui: &mut Ui, scene: &Scene, mut place: Rect) {
    heading(ui, place.cut_top(22.0), &ui.words.get("quantity"));
    let height = place.h / 2.0;
    for pair in [[1, 5], [10, i64::MAX]] {
        let line = place.cut_top(height).cut_bottom(height - 8.0);
        for (at, quantity) in pair.into_iter().enumerate() {
            let label =
                if quantity == i64::MAX { ui.words.get("most") } else { format!("×{quantity}") };
            let button = Button::new(Control::Quantity(quantity), label)
                .toggle(scene.choices.quantity == quantity);
            button.show(ui, line.column(at, 2, 8.0));
        }
    }
}
