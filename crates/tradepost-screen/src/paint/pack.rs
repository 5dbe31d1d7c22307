//! What the player holds, and all that can be done with it.

use tradepost_core::{InstanceId, Number, Refusal};

use super::backdrop::scrim;
use super::card::{plain_row, row};
use super::details::details;
use super::emblem::emblem;
use super::money::money;
use super::widgets::{self, Button, focus_ring, heading, pips};
use crate::draw::frame::Role;
use crate::draw::geometry::{Rect, point, rect};
use crate::draw::lettering::Type;
use crate::draw::outline::Shape;
use crate::input::control::{Control, Held, List};
use crate::model::scene::Scene;
use crate::model::state::Beat;
use crate::model::view::{Entry, Job, Task, View};
use crate::ui::Ui;
use crate::ui::flow::Flow;

const ROW: f32 = 56.0;
const ASSEMBLY: f32 = 100.0;
const HEADING: f32 = 34.0;
const BUTTON: f32 = 118.0;

/// The pack as a panel over the page.
pub(super) fn panel(ui: &mut Ui, scene: &Scene) {
    let theme = ui.theme;
    let (whole, pose) =
        (rect(150.0, 92.0, 980.0, 608.0), ui.after(Beat::PanelOpened, &ui.theme.motion.panel_in));
    scrim(ui, pose.opacity);
    money(ui, scene, &scene.view, None);
    ui.in_pose(pose, whole.center(), |ui| {
        widgets::panel(ui, whole);
        let mut inner = whole.inset(22.0, 16.0);
        let (mut top, bottom) = (inner.cut_top(44.0), inner.cut_bottom(136.0));
        let (close, name) = (top.cut_right(120.0).inset(0.0, 3.0), ui.words.get("pack"));
        ui.describe("pack", top, Role::Heading, &name);
        ui.part("title").text(top, name, Type::figure(24.0), theme.color.ink);
        inner.cut_bottom(8.0);
        contents(ui, scene, &scene.view, inner);
        details(ui, scene, &scene.view, bottom);
        Button::new(Control::ClosePanel, ui.words.get("close")).show(ui, close);
    });
}

pub(super) fn contents(ui: &mut Ui, scene: &Scene, view: &View, mut place: Rect) {
    let (theme, words) = (ui.theme, ui.words);
    let batch = if scene.picked.is_empty() { Rect::default() } else { place.cut_bottom(44.0) };
    let (assemblies, goods) =
        view.pack.split_at(view.pack.partition_point(|entry| !entry.parts.is_empty()));
    let flow = |count, height| Flow::rows(count, point(400.0, height), 6.0, place.w - 12.0);
    let flows =
        [flow(assemblies.len(), ASSEMBLY), flow(goods.len(), ROW), flow(view.jobs.len(), ROW)];
    let held = match view.world.as_ref().and_then(|world| world.slots) {
        Some(slots) => {
            ui.words.with("held-of", [("count", view.pack.len().into()), ("slots", slots.into())])
        }
        None => ui.words.get("held"),
    };
    let titles = [
        ui.words.get("assemblies"),
        held,
        ui.words.get(if view.jobs.iter().all(|job| matches!(job.task, Task::BuyBack(..))) {
            "just-sold"
        } else {
            "workshop"
        }),
    ];
    // The goods' section is always there, if only to say that it is empty.
    let heights =
        [0, 1, 2].map(|at| if at == 1 { flows[1].height().max(40.0) } else { flows[at].height() });
    let heights = heights.map(|height| if height > 0.0 { HEADING + height + 8.0 } else { 0.0 });
    ui.list(List::Pack, place, heights.iter().sum(), |ui, mut rest| {
        rest.w -= 12.0;
        let order = if view.has_assemblies() { [2, 0, 1] } else { [0, 1, 2] };
        for section in order.into_iter().filter(|&section| heights[section] > 0.0) {
            let (mut body, flow) = (rest.cut_top(heights[section]), flows[section]);
            heading(ui, body.cut_top(HEADING), &titles[section]);
            if section == 1 && goods.is_empty() {
                ui.text(
                    body,
                    words.get("nothing-held"),
                    Type::body(14.0).centered(),
                    theme.color.soft,
                );
            }
            for at in flow.near(body.at(0.0, 0.0), ui.pen.clip) {
                let cell = flow.cell(body.at(0.0, 0.0), at);
                // A row just out of view is there for the focus to move to, and needs no drawing.
                ui.faded(f32::from(!ui.is_clipped_away(cell)), |ui| match section {
                    2 => job(ui, at, &view.jobs[at], cell),
                    _ => entry(ui, scene, view, &[assemblies, goods][section][at], cell),
                });
            }
        }
    });
    let total = view.show(scene.picked_total());
    let label = match scene.confirming {
        Some(Control::SellPicked) => ui.words.get("confirm"),
        _ => ui
            .words
            .with("sell-picked", [("count", scene.picked.len().into()), ("price", total.into())]),
    };
    let obstacle = scene.picked_obstacle().map(|refusal| words.refusal(refusal));
    Button::new(Control::SellPicked, label).unless(obstacle).show(
        ui,
        Rect::around(batch.center() + point(0.0, 3.0), batch.w.min(320.0), batch.h.min(34.0)),
    );
}

fn entry(ui: &mut Ui, scene: &Scene, view: &View, entry: &Entry, cell: Rect) {
    let (color, look, sell) = (&ui.theme.color, &entry.look, Control::Sell(entry.held));
    let id = if let Held::Copy(id) = entry.held { Some(id) } else { None };
    let picked = id.is_some_and(|id| scene.picked.contains(&id));
    let is_hot = ui.hot_for(sell).or(id.and_then(|id| ui.hot_for(Control::Pick(id)))).is_some();
    plain_row(ui, look, cell, if picked { 1.0 } else { 0.4 * f32::from(is_hot) });

    let mut whole = cell;
    let (mut top, lower) = (whole.cut_top(ROW).inset(6.0, 6.0), whole);
    let button = top.cut_right(if view.can_sell { BUTTON } else { 0.0 }).inset(2.0, 5.0);
    let pointer = top.cut_right(16.0).center();
    if let Some(id) = id {
        let body = rect(cell.x, cell.y, pointer.x - cell.x, ROW);
        ui.control(
            Control::Pick(id),
            body,
            Role::Toggle(picked),
            format!("{}. {}", look.name, look.facts()),
            true,
        );
        let center = top.cut_left(26.0).at(0.42, 0.5);
        let mark = Rect::around(center, 16.0, 16.0);
        ui.part("pick").block(mark, 0.0, if picked { color.accent } else { color.art });
        ui.border(mark, 0.0, 1.25, if picked { color.accent } else { color.soft });
        for tip in [point(-4.5, -0.5), point(5.0, -4.5)].into_iter().filter(|_| picked) {
            ui.line(center + point(-1.5, 3.5), center + tip, 2.2, color.art);
        }
        focus_ring(ui, Control::Pick(id), body.inset(4.0, 4.0));
    }
    let mark = match (entry.on_roster, entry.demand.cmp(&Number::ONE)) {
        (true, _) => Some((ui.words.get("on-roster"), color.accent)),
        _ if scene.choices.in_basket(sell) > 0 => Some((
            ui.words.with("in-basket", [("count", scene.choices.in_basket(sell).into())]),
            color.good,
        )),
        _ if !view.can_sell => (entry.count > 1)
            .then(|| (format!("×{}", ui.words.number(entry.count)), color.card_ink)),
        (_, std::cmp::Ordering::Greater) => Some((ui.words.get("wanted"), color.good)),
        (_, std::cmp::Ordering::Less) => Some((ui.words.get("glut"), color.bad)),
        _ => None,
    };
    let note = match id {
        Some(_) if entry.parts.is_empty() => look.facts().into(),
        Some(_) => {
            Vec::from_iter(entry.parts.iter().map(|part| part.name.as_str())).join(" + ").into()
        }
        None if !view.can_sell && !look.description.is_empty() => look.description.clone(),
        None => ui.words.with("count-held", [("count", entry.count.into())]).into(),
    };
    ui.faded(
        if entry.bid.amount.is_ok() || id.is_some() || !view.can_sell { 1.0 } else { 0.6 },
        |ui| row(ui, look, top, mark, note),
    );
    if view.can_sell {
        sell_button(ui, scene, entry, button);
    } else if id.is_none() {
        // The row can still be focused, to be read and inspected.
        ui.control(
            sell,
            cell,
            Role::Label,
            format!("{} {}. {}", entry.count, look.name, look.description),
            true,
        )
        .trigger = Rect::default();
        focus_ring(ui, sell, cell);
    }
    if let Some(target) = ui.targets.last_mut().filter(|_| id.is_none()) {
        target.rect = cell;
    }
    if is_hot && entry.bid.amount.is_ok() {
        ui.part("sale.pointer")
            .fill(&Shape::Triangle.pointing(pointer, point(6.0, 0.0)), color.good);
    }
    if let Some(id) = id.filter(|_| !entry.parts.is_empty()) {
        assembly(ui, id, entry, lower.inset(8.0, 6.0).moved(0.0, -2.0));
    }
}

fn sell_button(ui: &mut Ui, scene: &Scene, entry: &Entry, place: Rect) {
    let (control, [shown, spoken]) = (Control::Sell(entry.held), entry.labels.clone());
    let button = match entry.deal.obstacle {
        _ if scene.confirming == Some(control) => {
            Button::new(control, ui.words.get("confirm")).primary()
        }
        None => Button::new(control, shown).spoken(spoken).with_coin(),
        Some(why) => Button::new(control, shown).spoken(spoken).unless(Some(ui.words.refusal(why))),
    };
    button.size(13.0).show(ui, place);
}

/// An assembly's parts, and its two buttons.
fn assembly(ui: &mut Ui, id: InstanceId, entry: &Entry, mut line: Rect) {
    let (apart, _, roster) =
        (line.cut_right(BUTTON - 4.0), line.cut_right(8.0), line.cut_right(BUTTON));
    line.cut_left(22.0);
    for part in entry.parts.iter().take((line.w / 34.0) as usize) {
        emblem(ui, part, line.cut_left(34.0).center(), 15.0);
    }
    Button::new(
        Control::Roster(id),
        ui.words.get(if entry.on_roster { "roster-off" } else { "roster" }),
    )
    .size(12.0)
    .toggle(entry.on_roster)
    .show(ui, roster);
    let obstacle = entry.on_roster.then(|| ui.words.refusal(Refusal::OnRoster));
    Button::new(Control::TakeApart(id), ui.words.get("take-apart"))
        .size(12.0)
        .unless(obstacle)
        .show(ui, apart);
}

fn job(ui: &mut Ui, at: usize, job: &Job, cell: Rect) {
    plain_row(ui, &job.look, cell, 0.0);
    let mut inner = cell.inset(6.0, 6.0);
    let button = inner.cut_right(BUTTON).inset(2.0, 5.0);
    let note = match job.ready {
        Ok(()) if job.task == Task::Assemble => ui.words.get("assemble-hint").into(),
        _ => job.look.description.clone(),
    };
    row(ui, &job.look, inner, None, note);
    let label = ui.words.get(match job.task {
        Task::Assemble => "assemble",
        Task::Craft => "craft",
        Task::BuyBack(..) => "buy-back",
    });
    let (spoken, obstacle) = (
        format!("{label}: {}", job.look.name),
        job.ready.err().map(|refusal| ui.words.refusal(refusal)),
    );
    Button::new(Control::Job(at), label)
        .size(13.0)
        .primary()
        .spoken(spoken)
        .unless(obstacle)
        .show(ui, button);
}

/// The first few things held, to glance at while shopping.
pub(super) fn summary(ui: &mut Ui, view: &View, place: Rect) {
    let words = ui.words;
    widgets::panel(ui, place);
    let (mut rest, color) = (place.inset(14.0, 8.0), &ui.theme.color);
    heading(ui, rest.cut_top(32.0), &ui.words.get("held"));
    if view.pack.is_empty() {
        ui.part("summary").stroke(
            &Shape::Hexagon.at(rest.center() - point(0.0, 44.0), 30.0),
            1.5,
            color.line,
        );
        ui.text(
            Rect::around(rest.center() + point(0.0, 18.0), rest.w, 50.0),
            words.get("nothing-held"),
            Type::body(13.0).centered().lines(3),
            color.soft,
        );
    }
    let room = ((rest.h - 20.0) / 46.0) as usize;
    for entry in view.pack.iter().take(room) {
        let (mut line, look) = (rest.cut_top(46.0).inset(0.0, 4.0), &entry.look);
        emblem(ui, look, line.cut_left(36.0).center(), 17.0);
        line.cut_left(8.0);
        ui.part("summary").text(line.cut_top(20.0), &look.name, Type::bold(13.0), color.ink);
        let width = pips(ui, line.at(0.0, 0.5), look.rank);
        line.cut_left(width);
        let note = match entry.held {
            _ if entry.on_roster => ui.words.get("on-roster"),
            Held::Stack(_) => format!("×{}", words.number(entry.count)),
            Held::Copy(_) => look.kind.clone(),
        };
        ui.text(
            line,
            note,
            Type::body(11.5),
            if entry.on_roster { color.accent } else { color.soft },
        );
    }
    if let Some(more @ 1..) = view.pack.len().checked_sub(room) {
        ui.text(
            rest.cut_top(20.0),
            words.with("and-more", [("count", more.into())]),
            Type::body(12.0).centered(),
            color.soft,
        );
    }
}
