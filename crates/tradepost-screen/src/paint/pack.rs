//! What the player holds, and all that can be done with it.

use tradepost_core::JobKind;

use super::button::Button;
use super::details::details;
use super::holding::{self, entry, job};
use super::money::money;
use super::owned;
use super::sheet::sheet;
use super::widgets::heading;
use crate::draw::geometry::{Rect, point};
use crate::draw::lettering::Type;
use crate::input::control::{Control, List};
use crate::model::scene::Scene;
use crate::model::state::Beat;
use crate::model::view::View;
use crate::ui::Ui;
use crate::ui::flow::Flow;

const HEADING: f32 = 34.0;

/// The pack as a panel over the page, under the money.
pub(super) fn panel(ui: &mut Ui, scene: &Scene) {
    let (mut whole, view) = (ui.page.middle(980.0, 4000.0), &scene.view);
    let covered = ui.layout.money.bottom() + 6.0 - whole.y;
    whole.cut_top(if covered < whole.h / 3.0 { covered.max(0.0) } else { 0.0 });
    if !ui.page.is_compact {
        whole = Rect::around(whole.center(), whole.w, whole.h.min(608.0));
    }
    let close = Button::new(Control::ClosePanel, ui.words.get("close"));
    sheet(ui, (Beat::PanelOpened, whole), ui.words.get("pack"), close, |ui, mut body| {
        let about = match ui.page.is_compact {
            true if body.w > body.h => {
                body.cut_right(body.w * 0.38 + 4.0).inset(2.0, 0.0).moved(2.0, 0.0)
            }
            true => body.cut_bottom(216.0).cut_bottom(208.0),
            false => body.cut_bottom(140.0).cut_bottom(132.0),
        };
        contents(ui, scene, view, body);
        details(ui, scene, view, about);
    });
    money(ui, scene, view, None);
}

pub(super) fn contents(ui: &mut Ui, scene: &Scene, view: &View, mut place: Rect) {
    let (theme, words, all) = (ui.theme, ui.words, &view.pack.entries);
    let (batch, side) = (batch(ui, scene, view), ui.page.touchable(36.0));
    let bar = if batch.is_some() {
        place.cut_bottom(side + 6.0).cut_bottom(side)
    } else {
        Rect::default()
    };
    let (assemblies, goods) = all.split_at(all.partition_point(|entry| !entry.parts.is_empty()));
    let (row, width) = (holding::height(ui), place.w - 14.0);
    let flow = |count, height| Flow::rows(count, point(400.0, height), 6.0, width);
    let flows = [
        flow(assemblies.len(), 2.0 * row - 8.0),
        flow(goods.len(), row),
        flow(view.jobs.len(), row),
    ];
    let only_buys_back = view.jobs.last().is_some_and(|job| job.kind == JobKind::BuyBack);
    let title = |ui: &Ui, section| match section {
        0 => words.get("assemblies"),
        1 => owned::title(ui, view),
        _ => words.get(if only_buys_back { "just-sold" } else { "workshop" }),
    };
    // The goods' section is always there, if only to say that it is empty.
    let heights =
        [0, 1, 2].map(|at| if at == 1 { flows[1].height().max(40.0) } else { flows[at].height() });
    let heights = heights.map(|height| if height > 0.0 { HEADING + height + 8.0 } else { 0.0 });
    ui.list(List::Pack, place, heights.iter().sum(), |ui, mut rest| {
        rest.w = width;
        let order = if view.has_assemblies { [2, 0, 1] } else { [0, 1, 2] };
        for section in order.into_iter().filter(|&section| heights[section] > 0.0) {
            let (mut body, flow) = (rest.cut_top(heights[section]), flows[section]);
            heading(ui, body.cut_top(HEADING), &title(ui, section));
            if section == 1 && goods.is_empty() {
                let style = Type::body(14.0).centered().lines(2);
                ui.text(body, words.get("nothing-held"), style, theme.color.soft);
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
    if let Some(button) = batch {
        button.show(ui, Rect::around(bar.center(), bar.w.min(320.0), bar.h));
    }
}

/// The button that sells what is ticked, or else the junk.
fn batch(ui: &Ui, scene: &Scene, view: &View) -> Option<Button> {
    let (control, key, count, total, obstacle) = match &view.junk {
        _ if scene.choices.basket.is_some() => return None,
        _ if !scene.picked.is_empty() => {
            let count = scene.picked.len() as i64;
            (
                Control::SellPicked,
                "sell-picked",
                count,
                scene.picked_total(),
                scene.picked_obstacle(),
            )
        }
        Some(deal) => {
            (Control::SellJunk, "sell-junk", deal.quantity, deal.total.unwrap_or(0), deal.obstacle)
        }
        _ => return None,
    };
    let label = ui.words.with(key, [("count", count.into()), ("price", view.show(total).into())]);
    Some(Button::new(control, label).unless(obstacle.map(|refusal| ui.words.refusal(refusal))))
}
