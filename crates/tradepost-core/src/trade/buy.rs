use super::draft::{Draft, Drafted, check_quantity};
use crate::base::list::PushWith;
use crate::counter::offer::Offer;
use crate::formula::Memo;
use crate::game::instance::InstanceId;
use crate::game::ports::Change;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::state::effect::Effect;
use crate::state::memory::{OfferId, Sale};
use crate::stocking::Dealer;

impl<'a> Draft<'a> {
    pub(super) fn buy_item(&mut self, item: &str, quantity: i64) -> Drafted {
        let item = self.context.catalog.find_item(item);
        let offers = item.map_or_else(Default::default, |item| Offer::of_item(self.context, item));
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
    fn buy(&mut self, offers: &[Offer<'a>], quantity: i64, if_none: Refusal) -> Drafted {
        let vendor = self.context.vendor()?;
        check_quantity(quantity)?;
        offers.first().ok_or(if_none)?;
        if offers.iter().map(|offer| offer.stock().unwrap_or(quantity)).fold(0, i64::saturating_add)
            < quantity
        {
            return Err(Refusal::SoldOut);
        }
        let (mut done, mut emptied) = (0, 0);

        for offer in offers {
            let units = offer.stock().unwrap_or(quantity).min(quantity - done);
            if units == 0 {
                break;
            }
            self.take(offer, units, done)?;
            done += units;
            emptied += usize::from(offer.stock() == Some(units) && !self.refill(offer));
        }
        if self.context.slots().filter(|(_, slot)| slot.left != Some(0)).nth(emptied).is_none() {
            self.events.push(Event::SoldOut { vendor: vendor.id.clone() });
        }
        Ok(())
    }

    /// `before` is how many of the item this command has bought already.
    fn take(&mut self, offer: &Offer, quantity: i64, before: i64) -> Drafted {
        let (id, good, item) = (offer.id(), offer.contents.good, offer.item());
        let total = offer.sum(None, quantity, before)?;
        self.gain_from_vendor(-total)?;
        for (at, (what, _)) in item.costs().iter().enumerate() {
            self.hand_over(what, offer.sum(Some(at), quantity, before)?)?;
        }
        let minted = self.minted;
        match item.gives() {
            Some(goods) => self.receive(goods, quantity)?,
            None => self.put(good, Some(&offer.contents.traits), quantity)?,
        }
        self.effects.push_with(|| Effect::Take { shelf: id.shelf, slot: id.slot, quantity });
        self.count_trade(good.item, quantity);
        let (vendor, catalog) = (self.context.vendor()?, self.context.catalog);
        self.events.push_with(|| Event::Bought {
            vendor: vendor.id.clone(),
            offer: id,
            shelf: offer.shelf().id.clone(),
            slot: id.slot,
            item: item.id.clone(),
            rarity: catalog.rarity_id(good),
            instance: self.minted.filter(|_| self.minted != minted).map(InstanceId),
            quantity,
            total,
        });
        Ok(())
    }

    /// Whether a slot that has been emptied gets a new offer.
    fn refill(&mut self, offer: &Offer) -> bool {
        let (shelf, at) = (offer.shelf(), offer.shelf().at);
        let is_due = shelf.refill.as_ref().is_some_and(|rule| {
            self.context.weight(rule, &offer.subject(0, 0), &Memo::default()) > 0
        });
        let (Some(stock), Ok(vendor), true) =
            (self.context.stock(at), self.context.vendor(), is_due)
        else {
            return false;
        };
        let refilled = self.effects.iter().filter_map(|effect| match effect {
            Effect::Refill { shelf, slot } if *shelf == at => Some(slot),
            _ => None,
        });
        let beside = stock.slots.iter().chain(refilled);
        let slot =
            Dealer::new(&self.context, vendor, self.table).refill(shelf, offer.contents, beside);
        let Some(slot) = slot else { return false };
        self.events.push(Event::Refilled {
            vendor: vendor.id.clone(),
            shelf: shelf.id.clone(),
            slot: slot.number,
        });
        self.effects.push(Effect::Refill { shelf: at, slot });
        true
    }

    /// `number` counts back from 1 for the latest sale.
    pub(super) fn buy_back(&mut self, number: usize) -> Drafted {
        let (vendor, at) = (self.context.vendor()?, number.wrapping_sub(1));
        let Sale { item, instance, quantity, total } =
            self.context.sales().get(at).ok_or(Refusal::NotOffered)?.clone();
        if let Some(item) = self.context.catalog.find_item(&item) {
            self.check_pool(item, quantity)?;
            self.count_trade(item, quantity);
        }
        self.gain_from_vendor(-total)?;
        self.changes.push(
            instance.map_or(Change::Items { item: item.clone(), count: quantity }, Change::Store),
        );
        self.effects.push(Effect::ForgetSale(at));
        self.events.push(Event::BoughtBack { vendor: vendor.id.clone(), item, quantity, total });
        Ok(())
    }
}
