use smallvec::SmallVec;

use super::draft::{Draft, Drafted, check_quantity, times};
use super::plan::{Outcome, Scratch};
use crate::base::id::Id;
use crate::catalog::{Item, Shelf};
use crate::counter::offer::Offer;
use crate::game::instance::InstanceId;
use crate::protocol::event::Event;
use crate::protocol::offer_id::OfferId;
use crate::protocol::refusal::{Refusal, within_limit};

use crate::state::{Sale, Slot, Subject};

/// A shelf's position, and a slot's number.
type Place = (usize, usize);

/// What one unit of an offer costs as things stand. It outlasts changes to them.
struct Unit<'a> {
    id: OfferId,
    shelf: &'a Shelf,
    item: &'a Item,
    slot: Slot,
    ask: i64,
    costs: SmallVec<[(&'a Id, i64); 8]>,
}

impl<'a> Draft<'a> {
    pub(super) fn buy_item(&mut self, item: &str, quantity: i64) -> Drafted {
        let item = self.catalog.find_item(item);
        let is_it = |slot: &Slot| Some(slot.good.item) == item;
        let slots = self.now().slots().filter(|(_, slot)| is_it(slot));
        let places = SmallVec::<[_; 16]>::from_iter(slots.map(|(at, slot)| (at, slot.number)));
        self.buy(&places, quantity, |offer| is_it(offer.contents), Refusal::NotOffered)
    }

    pub(super) fn buy_slot(&mut self, shelf: &str, slot: usize, quantity: i64) -> Drafted {
        let place = self.shop.vendor()?.find_shelf(shelf).map(|shelf| (shelf, slot));
        self.buy(place.as_slice(), quantity, |_| true, Refusal::NotOffered)
    }

    pub(super) fn buy_offer(&mut self, id: OfferId, quantity: i64) -> Drafted {
        let place = Offer::find(self.now(), id).map(|offer| (offer.shelf().at, offer.slot()));
        self.buy(place.as_slice(), quantity, |offer| offer.id() == id, Refusal::OfferGone)
    }

    /// Takes each unit from whichever of the offers that are meant is the cheapest then.
    fn buy(
        &mut self,
        places: &[Place],
        quantity: i64,
        is_meant: impl Fn(&Offer) -> bool,
        if_none: Refusal,
    ) -> Drafted {
        let vendor = self.shop.vendor()?;
        check_quantity(quantity)?;
        let stocks = places.iter().filter_map(|&(shelf, slot)| {
            let left = self.now().slot(shelf, slot)?.left;
            Some(left.filter(|_| vendor.shelves[shelf].refill.is_none()).unwrap_or(quantity))
        });
        if stocks.reduce(i64::saturating_add).ok_or(if_none)? < quantity {
            return Err(Refusal::SoldOut);
        }
        self.repeat(quantity, |draft, most| {
            let offers =
                places.iter().filter_map(|&(at, slot)| Offer::in_slot(draft.now(), at, slot));
            let offer = Offer::cheapest(offers.filter(&is_meant)).filter(|it| !it.is_sold_out());
            let unit = draft.price(&offer.ok_or(Refusal::SoldOut)?)?;
            // An offer's last unit goes singly as well, since its refill is drawn just before.
            let most = most.min(unit.slot.left.map_or(most, |left| (left - 1).max(1)));
            let units = if most > 1 { most.min(draft.most_of(&unit, places)?) } else { 1 };
            draft.purchase(unit, units).map(|()| units)
        })?;
        if self.now().slots().all(|(_, slot)| slot.left == Some(0)) {
            self.events.push(Event::SoldOut { vendor: vendor.id.clone() });
        }
        Ok(())
    }

    fn price(&self, offer: &Offer) -> Drafted<Unit<'a>> {
        let (item, ask) = (&self.catalog.items[offer.good().item], offer.ask()?.amount());
        let (shelf, mut costs) = (&self.shop.vendor()?.shelves[offer.shelf().at], SmallVec::new());
        for ((id, _), (_, cost)) in item.costs().iter().zip(offer.costs()) {
            costs.push((id, cost?.amount()));
        }
        Ok(Unit { id: offer.id(), shelf, item, slot: offer.contents.clone(), ask, costs })
    }

    /// How many units would go just as this one does, stock aside.
    fn most_of(&self, Unit { item, costs, .. }: &Unit, rivals: &[Place]) -> Drafted<i64> {
        let makes =
            |id: &Id| item.gives().map_or(*id == item.id, |all| all.iter().any(|it| it.0 == *id));
        let touches = |other: usize| {
            let id = &self.catalog.items[other].id;
            *id == item.id || makes(id) || costs.iter().any(|cost| cost.0 == id)
        };
        let shelves = &self.shop.vendor()?.shelves;
        let asks = rivals.iter().map(|&(shelf, _)| &shelves[shelf].ask.formula);
        let moves = asks.chain(item.costs().iter().map(|it| &it.1)).any(|it| it.moves(&touches));
        Ok(if moves { 1 } else { self.most_at_once(costs.iter().copied(), makes, &touches) })
    }

    fn purchase(&mut self, unit: Unit, units: i64) -> Drafted {
        let (&Unit { id, shelf, item, ref slot, .. }, vendor) = (&unit, self.shop.vendor()?);
        let is_due = |rule| self.now().weight(rule, &Subject::offered(shelf.at, slot)) > 0;
        let is_refilled = slot.left == Some(units) && shelf.refill.as_ref().is_some_and(is_due);
        let refill = is_refilled.then(|| self.dealer().refill(shelf, slot)).flatten();

        let (total, minted) = (times(unit.ask, units)?, self.shop.minted());
        self.shop.gain_from_vendor(-total)?;
        self.exchange(&unit, units)?;
        let made = self.shop.minted().filter(|_| self.shop.minted() != minted).map(InstanceId);
        // All of a line's units from one offer are one event.
        let earlier = self.events[self.first_event..].iter_mut().find_map(|event| match event {
            Event::Bought { offer, quantity, total, instance, .. } if *offer == id => {
                Some((quantity, total, instance))
            }
            _ => None,
        });
        match earlier {
            Some((quantity, sum, instance)) => {
                (*quantity, *sum) = (*quantity + units, within_limit(*sum + total)?);
                *instance = made.or(*instance);
            }
            None => self.events.push(Event::Bought {
                vendor: vendor.id.clone(),
                offer: id,
                shelf: shelf.id.clone(),
                slot: slot.number,
                item: item.id.clone(),
                rarity: self.catalog.rarity_id(slot.good),
                instance: made,
                quantity: units,
                total,
            }),
        }
        if let Some(new) = refill {
            let (vendor, slot) = (vendor.id.clone(), new.number);
            self.events.push(Event::Refilled { vendor, shelf: shelf.id.clone(), slot });
            self.shop.put_slot(shelf.at, new);
        }
        Ok(())
    }

    /// All of a purchase but its money. It goes on past a refusal, for [`Offer::total`].
    fn exchange(&mut self, Unit { shelf, item, slot, costs, .. }: &Unit, units: i64) -> Drafted {
        self.shop.take(shelf.at, slot.clone(), units);
        let paid =
            costs.iter().try_for_each(|(id, count)| self.hand_over(id, times(*count, units)?));
        paid.and(match item.gives() {
            Some(goods) => self.receive(goods, units),
            None => self.put(slot.good, Some(&slot.traits), units),
        })
    }

    /// `number` counts back from 1 for the latest sale.
    pub(super) fn buy_back(&mut self, number: usize) -> Drafted {
        let (vendor, at) = (self.shop.vendor()?.id.clone(), number.wrapping_sub(1));
        self.now().sales().get(at).ok_or(Refusal::NotOffered)?;
        let Sale { item, instance, quantity, total } = self.shop.sales().remove(at);
        if let Some(item) = self.catalog.find_item(&item) {
            self.check_pool(item, quantity)?;
            self.shop.trade(item, quantity);
        }
        match instance {
            Some(instance) => self.shop.store(instance),
            None => self.shop.add_items(&item, quantity),
        }
        self.events.push(Event::BoughtBack { vendor, item, quantity, total });
        self.shop.gain_from_vendor(-total)
    }
}

impl Offer<'_> {
    /// The money that several units cost: the sum of their prices, which may move with each.
    ///
    /// # Errors
    /// If there is no price, the total is past the limit, or a moving price is over 1,000 units.
    pub fn total(&self, quantity: i64) -> Result<i64, Refusal> {
        if quantity <= 1 || !self.shelf().ask.formula.moves(&|_| true) {
            return times(self.ask()?.amount(), quantity.max(0));
        }
        let (mut outcome, mut scratch) = (Outcome::default(), Scratch::default());
        let mut draft = Draft::new(self.context, &mut outcome, &mut scratch);
        let (place, mut total) = ((self.shelf().at, self.slot()), 0);
        draft.settles_once = true;
        draft.repeat(quantity, |draft, most| {
            let offer = Offer::in_slot(draft.now(), place.0, place.1).ok_or(Refusal::OfferGone)?;
            let unit = draft.price(&offer)?;
            let units = most.min(draft.most_of(&unit, &[place])?);
            total = within_limit(total + times(unit.ask, units)?)?;
            // The question is the price, not whether the player can pay it.
            let _ = (draft.shop.gain_from_vendor(-unit.ask * units), draft.exchange(&unit, units));
            Ok(units)
        })?;
        Ok(total)
    }
}
