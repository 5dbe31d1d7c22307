//! Beside the thing pointed at: its stats against what is equipped, and what its keywords mean.

use tradepost_core::Number;

use super::widgets::panel;
use crate::draw::frame::Role;
use crate::draw::geometry::{Rect, point, rect};
use crate::draw::lettering::Type;
use crate::draw::outline::Shape;
use crate::model::look::{Look, Stat};
use crate::model::scene::Scene;
use crate::ui::Ui;

const WIDTH: f32 = 256.0;
const PADDING: f32 = 14.0;
const GAP: f32 = 8.0;
const TEXT: Type = Type::body(13.0).lines(12);

pub(super) fn tooltip(ui: &mut Ui, scene: &Scene) {
    let Some((hot, _)) = ui.state.focus.hot else { return };
    let target = ui.targets.iter().find(|target| target.control == hot);
    let Some((beside, look)) = target.map(|it| it.rect).zip(scene.view.look_at(hot)) else {
        return;
    };
    if look.rows.is_empty() && look.keywords.is_empty() {
        return;
    }
    let (theme, line) = (ui.theme, 22.0 * ui.state.settings.text_scale());
    let heights = Vec::from_iter(
        look.keywords.iter().map(|it| ui.height(&it.text, TEXT, WIDTH - 2.0 * PADDING)),
    );
    let sections = heights.len() + usize::from(!look.rows.is_empty());
    let height = line * (look.rows.len() + heights.len()) as f32 + heights.iter().sum::<f32>();
    let room = ui.page.safe.inset(GAP, GAP);
    let height = (height + GAP * (sections - 1) as f32 + 2.0 * PADDING - 4.0).min(room.h);
    let top = beside.y.min(room.bottom() - height).max(room.y);
    let [left, right] =
        [beside.x - GAP - WIDTH, beside.right() + GAP].map(|x| rect(x, top, WIDTH, height));
    let [above, below] = [beside.y - GAP - height, beside.bottom() + GAP]
        .map(|y| rect(beside.x.min(room.right() - WIDTH), y, WIDTH, height));
    // A row's button is at its right, and so is the pack.
    let places =
        if beside.w > 2.0 * beside.h { [left, right, above] } else { [right, left, above] };
    let fits =
        |place: &Rect| place.x >= room.x && place.right() <= room.right() && place.y >= room.y;
    let place = places.into_iter().find(fits).unwrap_or(below);

    let shown = ui.hover(hot, &theme.motion.button_hover);
    ui.faded(shown, |ui| {
        ui.cover(place);
        panel(ui, place);
        let (mut rest, mut spoken) = (place.inset(PADDING, PADDING - 2.0), Vec::new());
        spoken.extend(look.rows.iter().map(|row| stat(ui, look, row, rest.cut_top(line))));
        rest.cut_top(GAP * f32::from(!look.rows.is_empty()));
        for (keyword, height) in look.keywords.iter().zip(heights) {
            ui.part("keyword").text(
                rest.cut_top(line).within(place),
                &keyword.name,
                Type::bold(14.0),
                keyword.color,
            );
            ui.text(rest.cut_top(height).within(place), &keyword.text, TEXT, theme.color.ink);
            rest.cut_top(GAP);
            spoken.push(format!("{}: {}", keyword.name, keyword.text));
        }
        ui.describe("tooltip", place, Role::Status, spoken.join(". "));
    });
}

/// Returns it in words.
fn stat(ui: &mut Ui, look: &Look, stat: &Stat, mut line: Rect) -> String {
    let (theme, words, state) = (ui.theme, ui.words, ui.state);
    let equipped = state.equipped.get(&look.kind_id).or(theme.equipped.get(&look.kind_id));
    let change = equipped.zip(stat.number.as_ref()).map(|(equipped, number)| {
        equipped.get(&stat.column).map_or(number.clone(), |old| number - old)
    });
    let mut spoken = format!("{} {}", stat.name, stat.value);
    if equipped.is_some() {
        let mut place = line.cut_right(66.0);
        if let Some(change) = change.filter(|change| *change != Number::ZERO) {
            let is_more = change > Number::ZERO;
            let is_better = is_more != theme.less_is_better.contains(&stat.column);
            let tone = if is_better { theme.color.good } else { theme.color.bad };
            let change = words.number(format!("{}{change}", if is_more { "+" } else { "" }));
            // The arrow tells better from worse, so that colour is not alone in that.
            let tip = point(0.0, if is_better { -5.5 } else { 5.5 });
            ui.part("stat.arrow")
                .fill(&Shape::Triangle.pointing(place.cut_right(14.0).at(0.6, 0.5), tip), tone);
            ui.part("stat.change").text(
                place.inset(3.0, 0.0),
                &change,
                Type::figure(13.0).right(),
                tone,
            );
            spoken += &format!(
                ", {}",
                words.with(if is_better { "better" } else { "worse" }, [("change", change.into())])
            );
        }
    }
    let style = Type::figure(14.0).right();
    let value = line.cut_right(ui.width(&stat.value, style).min(line.w * 0.6));
    ui.part("stat.value").text(value, &stat.value, style, theme.color.ink);
    ui.part("stat").text(line, &stat.name, Type::body(13.0), theme.color.soft);
    spoken
}
