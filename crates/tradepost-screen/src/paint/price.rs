//! An offer's price and buy button.

use super::card::PRICE_HEIGHT;
use super::emblem::emblem;
use super::slot::{ROW_BUTTON, Slot};
use super::widgets::{Plate, beside_icon, coin, lock, plate};
use crate::draw::color::Fade;
use crate::draw::geometry::Rect;
use crate::draw::lettering::Type;
use crate::model::state::Beat;
use crate::model::view::Card;
use crate::theme::Style;
use crate::ui::Ui;

impl Slot<'_> {
    fn price_box(&self) -> Rect {
        let mut inner = self.local().inset(8.0, 8.0);
        match self.bay.style {
            Style::Card if !self.bay.price.is_empty() => self.bay.price,
            Style::Card => inner.inset(2.0, 2.0).cut_bottom(PRICE_HEIGHT),
            Style::Tile => inner.cut_right(inner.w - 52.0).cut_bottom(24.0),
            Style::Row => inner.cut_right(ROW_BUTTON).inset(0.0, 2.0),
        }
    }

    pub(super) fn price(&self, ui: &mut Ui, card: &Card) {
        let (theme, control, mut place) = (ui.theme, self.control(), self.price_box());
        let dear = card.deal.obstacle.is_some();
        let text = match (&card.paid_in, card.price.amount, card.deal.total) {
            (Some(_), Ok(count), _) => ui.words.number(count),
            (_, _, Some(total)) => self.view.show(total),
            _ => "–".to_owned(),
        };
        let (color, radius) = (&theme.color, theme.layout.radius * 0.7);
        let shake = ui.pose(&theme.motion.dear_price, ui.hot_for(control).filter(|_| dear), 0);
        let press = ui.after(Beat::Pressed(control), &theme.motion.press);
        ui.in_pose(shake, place.center(), |ui| {
            if !ui.part("price").skin(&theme.image.price, place) {
                ui.block(place, radius, color.art.mix(color.bad, if dear { 0.14 } else { 0.0 }));
                ui.part("price.border").border(
                    place,
                    radius,
                    1.25,
                    if dear { color.off_line } else { color.trim },
                );
            }
            if place.w > 100.0 {
                let button = place.cut_right(64.0);
                let tone = if card.look.rank > 0 {
                    theme.rank(card.look.rank).color
                } else {
                    color.accent
                };
                let (tone, ink) = if dear {
                    (tone.faded(0.4), color.ink.faded(0.75))
                } else {
                    (tone, tone.lit(-0.88))
                };
                ui.in_pose(press, button.center(), |ui| {
                    let skinned = plate(ui, button, if dear { Plate::Off } else { Plate::On }, 0.0);
                    let ink = skinned.unwrap_or_else(|| {
                        ui.part("buy").block(button, radius, Fade(button, tone, tone.lit(-0.2)));
                        ink
                    });
                    let label = match card.deal.quantity {
                        quantity @ 2.. => ui.words.with("buy-many", [("count", quantity.into())]),
                        _ => ui.words.get("buy"),
                    };
                    ui.text(button.inset(4.0, 0.0), label, Type::figure(13.0).centered(), ink);
                });
            }
            let (size, ink) =
                ((place.h * 0.56).min(17.0), if dear { color.bad } else { color.money });
            let icon = beside_icon(ui.part("price.amount"), place.inset(4.0, 0.0), text, size, ink);
            match &card.paid_in {
                Some(look) if !dear => emblem(ui, look, icon, size * 0.65),
                _ if dear => lock(ui.part("price.lock"), icon, size / 2.0, ink),
                _ => coin(ui, icon, size / 2.0),
            }
        });
    }
}
