//! Lays the shelves out: each in its own bay, or all in one list.

use tradepost_core::Refusal;

use super::slot::Slot;
use super::sold::{empty_pose, since_empty};
use super::widgets::{Button, badge, heading, pips};
use crate::draw::frame::Role;
use crate::draw::geometry::{Rect, point, rect};
use crate::draw::lettering::Type;
use crate::draw::outline::Shape;
use crate::input::control::{Control, List};
use crate::model::scene::Scene;
use crate::model::state::Beat;
use crate::model::view::{Chance, Row, View};
use crate::theme::{Bay, Keys, Style};
use crate::ui::flow::Flow;
use crate::ui::{Cause, Emitter, Ui};

/// Cards shrink by these steps to fit, and scroll rather than get any smaller.
const ZOOMS: [f32; 4] = [1.0, 0.93, 0.86, 0.8];
const HEADING: f32 = 46.0;
/// Room at the ends of a list for a card to lift and glow.
const MARGIN: f32 = 12.0;
/// Later cards share the last turn, so that a long list does not keep the player waiting.
const LAST_TURN: usize = 11;

/// The room that one offer takes, its price tag included.
fn footprint(bay: &Bay) -> crate::Point {
    point(bay.size[0], bay.size[1].max(bay.price.bottom()))
}

fn flow(bay: &Bay, row: &Row, zoom: f32, width: f32) -> Flow {
    match bay.style {
        Style::Row => Flow::rows(row.cards.len(), footprint(bay), bay.gap, width),
        _ => Flow::cards(row.cards.len(), footprint(bay) * zoom, bay.gap * zoom, width),
    }
}

/// The width of the buttons beside a shelf's name.
fn buttons(row: &Row) -> f32 {
    166.0 * f32::from(row.reroll.is_some()) + 136.0 * f32::from(row.is_locked.is_some())
}

/// Each shelf's box, heading included. Short shelves of cards share a line, and stretch to fill it.
fn blocks(bay: &Bay, rows: &[Row], zoom: f32, width: f32, head: f32) -> Vec<Rect> {
    let step = (footprint(bay).x + bay.gap) * zoom;
    let need = |row: &Row| {
        if bay.style == Style::Row {
            width
        } else {
            (row.cards.len().max(1) as f32 * step).max(buttons(row) + 110.0).min(width)
        }
    };
    let (mut blocks, mut rest, mut y) = (Vec::with_capacity(rows.len()), rows, 0.0);
    while !rest.is_empty() {
        let fits = |count: &usize| rest[..*count].iter().map(need).sum::<f32>() <= width;
        let (line, after) = rest.split_at((1..=rest.len()).take_while(fits).last().unwrap_or(1));
        let (stretch, mut x) = (width / line.iter().map(need).sum::<f32>().max(1.0), 0.0);
        let height = line
            .iter()
            .map(|row| flow(bay, row, zoom, need(row) * stretch).height())
            .fold(0.0, f32::max)
            + head
            + MARGIN;
        for row in line {
            x += blocks.push_mut(rect(x, y, need(row) * stretch, height)).w;
        }
        (rest, y) = (after, y + height);
    }
    blocks
}

/// Bays take the room of the side panel, so they are used only where that has no controls.
pub(super) fn uses_bays(theme: &Keys, view: &View) -> bool {
    let bays = &theme.layout.bays;
    let fits =
        |(bay, row): (&Bay, &Row)| flow(bay, row, 1.0, bay.rect.w).height() <= bay.rect.h + 0.5;
    let needs_side =
        view.world.as_ref().is_some_and(|world| world.vendors.len() > 1 || !world.dials.is_empty());
    !bays.is_empty()
        && bays.len() == view.shelves.len()
        && bays.iter().zip(&view.shelves).all(fits)
        && !needs_side
        && view.news.is_empty()
        && view.purse.is_empty()
}

/// Returns how long an unaffordable offer has been hot, if one is.
pub(super) fn shelves(ui: &mut Ui, scene: &Scene, view: &View) -> Option<f32> {
    let (layout, mut painter) =
        (&ui.theme.layout, Painter { scene, view, slots: Vec::new(), shown: 0 });
    if uses_bays(ui.theme, view) {
        for (at, (bay, row)) in layout.bays.iter().zip(&view.shelves).enumerate() {
            heading(ui, bay.title, &row.name);
            odds(ui, bay.odds, row);
            painter.shelf(ui, at, bay, flow(bay, row, 1.0, bay.rect.w), bay.rect, 1.0);
            reroll(ui, view, at, bay.reroll);
        }
        painter.above(ui);
    } else {
        painter.list(ui, &layout.area);
    }
    empty_state(ui, view, layout.area.rect);
    painter
        .slots
        .iter()
        .filter(|slot| slot.is_too_dear())
        .find_map(|slot| ui.hot_for(Control::Offer(slot.spot)))
}

struct Painter<'s> {
    scene: &'s Scene,
    view: &'s View,
    slots: Vec<Slot<'s>>,
    shown: usize,
}

impl<'s> Painter<'s> {
    fn list(&mut self, ui: &mut Ui, bay: &'s Bay) {
        let (rows, area) = (&self.view.shelves, bay.rect);
        let titled =
            bay.style == Style::Row || rows.len() > 1 || rows.iter().any(|row| buttons(row) > 0.0);
        let head = f32::from(titled)
            * if rows.iter().any(|row| buttons(row) > 0.0) {
                HEADING + 6.0
            } else {
                HEADING - 12.0
            };
        let width = area.w - 14.0 * f32::from(bay.style == Style::Row);
        let lay_out = |zoom| {
            let blocks = blocks(bay, rows, zoom, width, head);
            let height =
                blocks.last().map_or(0.0, |last| last.bottom()) + MARGIN * f32::from(!titled);
            (zoom, height, blocks)
        };
        let (smallest, larger) = match (bay.style, &ZOOMS) {
            (Style::Row, _) => (1.0, &[][..]),
            (_, [larger @ .., smallest]) => (*smallest, &larger[..]),
        };
        let fitting = larger.iter().map(|&zoom| lay_out(zoom)).find(|laid| laid.1 <= area.h);
        let (zoom, height, blocks) = fitting.unwrap_or_else(|| lay_out(smallest));
        ui.list(List::Shelves, area, height, |ui, whole| {
            let spare = if bay.style == Style::Row { 0.0 } else { (area.h - whole.h).max(0.0) };
            let down = spare / 2.0 + MARGIN * f32::from(!titled);
            for (at, (row, block)) in rows.iter().zip(blocks).enumerate() {
                let mut block = block.moved(whole.x, whole.y + down);
                let mut top = block.cut_top(head).inset(0.0, 5.0).moved(0.0, -2.0);
                let mut button = |shown: bool, width: f32, after: f32| {
                    if shown {
                        top.cut_right(width + after).cut_left(width).inset(0.0, 3.0).moved(0.0, 2.0)
                    } else {
                        Rect::default()
                    }
                };
                let (for_reroll, for_lock) = (
                    button(row.reroll.is_some(), 150.0, 16.0),
                    button(row.is_locked.is_some(), 96.0, 40.0),
                );
                if titled {
                    heading(ui, top.inset(4.0, 0.0), &row.name);
                }
                self.shelf(ui, at, bay, flow(bay, row, zoom, block.w), block, zoom);
                if let Some(is_locked) = row.is_locked {
                    let lock = Button::new(Control::LockShelf(at), ui.words.get("lock-all"));
                    lock.size(13.0).toggle(is_locked).show(ui, for_lock);
                }
                reroll(ui, self.view, at, for_reroll);
            }
            self.above(ui);
        });
    }

    fn shelf(
        &mut self,
        ui: &mut Ui,
        shelf: usize,
        bay: &'s Bay,
        flow: Flow,
        place: Rect,
        zoom: f32,
    ) {
        let (corner, cards) = (place.at(0.0, 0.0), &self.view.shelves[shelf].cards);
        let count =
            self.view.shelves.iter().map(|row| row.cards.len()).sum::<usize>().min(LAST_TURN + 1);
        for at in flow.near(corner, ui.pen.clip) {
            let cell = Rect { h: bay.size[1] * zoom, ..flow.cell(corner, at) };
            let turn = self.shown.min(count - 1);
            self.shown += usize::from(!ui.is_clipped_away(cell));
            let (scene, view, turns) = (self.scene, self.view, [turn, count - 1 - turn]);
            self.slots
                .push_mut(Slot {
                    scene,
                    view,
                    bay,
                    card: &cards[at],
                    spot: (shelf, at),
                    cell,
                    zoom,
                    turns,
                })
                .draw(ui);
        }
    }

    fn above(&self, ui: &mut Ui) {
        self.slots.iter().for_each(|slot| slot.draw_above(ui));
        self.slots.iter().for_each(|slot| slot.draw_bought(ui));
    }
}

fn reroll(ui: &mut Ui, view: &View, shelf: usize, place: Rect) {
    let row = &view.shelves[shelf];
    let Some(price) = row.reroll else { return };
    let label = ui.words.with("reroll", [("price", view.show(price).into())]);
    let spoken = format!("{label}, {}", row.name);
    let obstacle = (price > view.spendable).then(|| ui.words.refusal(Refusal::CannotAfford));
    let button =
        Button::new(Control::Reroll(shelf), label).spoken(spoken).unless(obstacle).with_coin();
    // A button in a bay has no heading beside it, so it names its shelf.
    let is_apart = place.h >= 44.0;
    let button = if is_apart { button.size(17.0).lowered() } else { button.size(13.0) };
    button.show_with(ui, place, |ui| {
        if is_apart {
            let (name, soft) = (row.name.to_uppercase(), ui.theme.color.soft);
            ui.part("reroll.shelf").text(
                { place }.cut_top(21.0).inset(12.0, 4.0).moved(0.0, 1.0),
                name,
                Type::caption(9.5).centered(),
                soft,
            );
        }
        if price == 0 {
            let free = ui.words.get("free");
            let right = if is_apart {
                place.at(1.0, 0.5) + point(ui.width(&free, Type::figure(11.0)) + 8.0, 0.0)
            } else {
                place.at(0.0, 0.5) + point(8.0, 0.0)
            };
            badge(ui, right, free, ui.theme.color.good);
        }
    });
}

/// A bar and a line for each rarity that a shelf draws.
pub(super) fn odds(ui: &mut Ui, mut place: Rect, row: &Row) {
    let (color, step) = (&ui.theme.color, (place.h / row.odds.len().max(1) as f32).min(24.0));
    for Chance { rank, name, share, percent } in row.odds.iter().filter(|_| step > 10.0) {
        let (mut line, tone) = (place.cut_top(step), ui.theme.rank(*rank).color);
        ui.describe(("odds", &row.id, name), line, Role::Label, [&**name, percent].join(" "));
        let bar = rect(line.x, line.bottom() - 4.0, line.w, 2.0);
        ui.part("odds").block(bar, 0.0, color.line.faded(0.6));
        ui.block(Rect { w: (bar.w * share).max(2.0), ..bar }, 0.0, tone);
        line.cut_bottom(4.0);
        ui.text(line.cut_right(50.0), percent, Type::figure(13.0).right(), color.ink);
        let width = pips(ui, line.at(0.0, 0.5), *rank);
        line.cut_left(
            width.max(9.0 * row.odds.last().map_or(0, |rarest| rarest.rank) as f32 + 5.0),
        );
        ui.text(line, name, Type::bold(12.5), tone);
    }
}

fn empty_state(ui: &mut Ui, view: &View, area: Rect) {
    if !view.cards().all(|(_, card)| card.is_sold()) {
        return;
    }
    let (theme, center) = (ui.theme, area.center());
    let since = since_empty(ui);
    let fading = empty_pose(ui).and(ui.after(Beat::Left, &theme.motion.card_out));
    if ui.during(&theme.motion.empty_pulse, since).is_some() {
        ui.emitters.push(Emitter {
            cause: Cause::Emptied,
            burst: None,
            age_ms: 0.0,
            rect: area,
            rank: 0,
            color: theme.color.ink,
        });
    }
    let message =
        ui.words.get(if view.cards().next().is_some() { "all-sold" } else { "nothing-for-sale" });
    ui.describe("empty", Rect::around(center, 240.0, 60.0), Role::Label, &message);
    ui.in_pose(fading, center, |ui| {
        ui.part("empty.backdrop").fill(&Shape::Diamond.at(center, 170.0), theme.color.empty);
        let pulse = ui.pose(&theme.motion.empty_pulse, since, 0);
        ui.in_pose(pulse, center, |ui| {
            ui.part("empty.pulse").stroke(
                &Shape::Diamond.at(center, 186.0),
                2.0,
                theme.color.ink.faded(0.6),
            )
        });
        ui.part("empty.message").text(
            Rect::around(center, 250.0, 44.0),
            message,
            Type::figure(28.0).centered(),
            theme.color.ink,
        );
    });
}
