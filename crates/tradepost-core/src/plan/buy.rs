use super::draft::{Draft, Drafted, check_quantity, times};
use crate::event::Event;
use crate::offer::Offer;
use crate::refusal::Refusal;
use crate::state::{Effect, OfferId};

impl Draft<'_> {
    pub(super) fn buy_item(&mut self, item: &str, quantity: i64) -> Drafted {
        let item = self.context.catalog.find_item(item);
        let offers = item.map_or_else(Vec::new, |item| Offer::of_item(self.context, item));
        self.buy(&offers, quantity, Refusal::NotOffered)
    }

    pub(super) fn buy_slot(&mut self, shelf: &str, slot: usize, quantity: i64) -> Drafted {
        let shelf = self.context.vendor()?.find_shelf(shelf);
        let offer = shelf.and_then(|shelf| Offer::in_slot(self.context, shelf, slot));
        self.buy(offer.as_slice(), quantity, Refusal::NotOffered)
    }

    pub(super) fn buy_offer(&mut self, id: OfferId, quantity: i64) -> Drafted {
        self.buy(Offer::find(self.context, id).as_slice(), quantity, Refusal::OfferGone)
    }

    /// Takes `quantity` units from the offers in turn.
    fn buy(&mut self, offers: &[Offer], quantity: i64, if_none: Refusal) -> Drafted {
        let vendor = &self.context.vendor()?.id;
        check_quantity(quantity)?;
        offers.first().ok_or(if_none)?;
        let on_offer = offers
            .iter()
            .map(|offer| offer.stock().unwrap_or(quantity))
            .fold(0, i64::saturating_add);
        if on_offer < quantity {
            return Err(Refusal::SoldOut);
        }
        let (mut wanted, mut emptied) = (quantity, 0);
        for offer in offers {
            let quantity = offer.stock().map_or(wanted, |left| left.min(wanted));
            if quantity == 0 {
                break;
            }
            wanted -= quantity;
            emptied += usize::from(offer.stock() == Some(quantity));
            let (id, good, total) =
                (offer.id(), offer.contents.good, times(offer.ask()?.amount(), quantity)?);
            self.gain_from_vendor(-total)?;
            self.put(good, Some(offer.traits()), quantity)?;
            self.effects.push(Effect::Take { shelf: id.shelf, slot: id.slot, quantity });
            let (item, rarity) = (offer.item().id.clone(), self.context.catalog.rarity_id(good));
            self.events.push(Event::Bought {
                vendor: vendor.clone(),
                offer: id,
                item,
                rarity,
                quantity,
                total,
            });
        }
        if Offer::all(self.context).filter(|offer| !offer.is_sold_out()).nth(emptied).is_none() {
            self.events.push(Event::SoldOut { vendor: vendor.clone() });
        }
        Ok(())
    }
}
