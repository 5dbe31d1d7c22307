use smallvec::SmallVec;

use super::draft::{Draft, Drafted, check_quantity, times};
use super::pace::MAX_STEPS;
use super::plan::{Outcome, Scratch};
use crate::base::id::Id;
use crate::catalog::{Buying, Goods, Item, Occasion, Shelf};
use crate::counter::offer::Offer;
use crate::formula::Formula;
use crate::game::instance::InstanceId;
use crate::names::Name;
use crate::protocol::event::Event;
use crate::protocol::offer_id::OfferId;
use crate::protocol::refusal::{Refusal, within_limit};

use crate::state::{Amounts, Sale, Slot, Subject};

/// A shelf's position, and a slot's number.
type Place = (usize, usize);

/// What one unit of an offer costs as things stand. It outlasts changes to them.
struct Unit<'a> {
    id: OfferId,
    shelf: &'a Shelf,
    item: &'a Item,
    slot: Slot,
    ask: i64,
    costs: Amounts<'a>,
    /// What it gives in place of itself.
    gives: Amounts<'a>,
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
        let vendor = self.trader()?;
        check_quantity(quantity)?;
        let stocks = places.iter().filter_map(|&(shelf, slot)| {
            let left = self.now().slot(shelf, slot)?.left;
            Some(left.filter(|_| vendor.shelves[shelf].refill.is_none()).unwrap_or(quantity))
        });
        if stocks.reduce(i64::saturating_add).ok_or(if_none)? < quantity {
            return Err(Refusal::SoldOut);
        }
        self.repeat(quantity, |draft, most| {
            draft.trader()?;
            for &(shelf, slot) in places.iter().filter(|_| draft.has_drawn()) {
                let item = draft.now().slot(shelf, slot).map_or(0, |slot| slot.good.item);
                draft.keep_secret(
                    formulas(&vendor.shelves[shelf], &draft.catalog.items[item]),
                    Some(item),
                )?;
            }
            let offers =
                places.iter().filter_map(|&(at, slot)| Offer::in_slot(draft.now(), at, slot));
            let offer = Offer::cheapest(offers.filter(&is_meant)).filter(|it| !it.is_sold_out());
            let offer = offer.ok_or(Refusal::SoldOut)?;
            let unit = if offer.is_available() {
                draft.price(&offer)
            } else {
                Err(Refusal::NotAvailable)
            }?;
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
        let gives = item
            .goods()
            .map(|goods| self.now().amounts(goods, &offer.subject()))
            .transpose()?
            .unwrap_or_default();
        Ok(Unit { id: offer.id(), shelf, item, slot: offer.contents.clone(), ask, costs, gives })
    }

    /// How many units would go just as this one does, stock aside.
    fn most_of(&self, Unit { item, slot, costs, .. }: &Unit<'a>, rivals: &[Place]) -> Drafted<i64> {
        let makes = |id: &Id| item.goods().map_or(*id == item.id, |goods| goods.has(id));
        let touches = |other: usize| {
            let id = &self.catalog.items[other].id;
            *id == item.id || makes(id) || costs.iter().any(|cost| cost.0 == id)
        };
        if self.catalog.is_counted(Occasion::Buy, Some(slot.good)) {
            return Ok(1);
        }
        let vendor = self.shop.vendor()?;
        let own = rivals.iter().flat_map(|&(shelf, _)| formulas(&vendor.shelves[shelf], item));
        let own = own.chain(vendor.gate.iter().map(|gate| &gate.when));
        Ok(self.most_at_once(costs.iter().copied(), makes, own, &touches))
    }

    fn purchase(&mut self, unit: Unit, units: i64) -> Drafted {
        let (&Unit { id, shelf, item, ref slot, .. }, vendor) = (&unit, self.shop.vendor()?);
        let is_due = |rule| self.now().weight(rule, &Subject::offered(shelf.at, slot)) > 0;
        let is_refilled =
            slot.left == Some(units) && !slot.resold && shelf.refill.as_ref().is_some_and(is_due);
        let refill = is_refilled.then(|| self.dealer().refill(shelf, slot)).flatten();

        let (total, minted) = (times(unit.ask, units)?, self.shop.minted());
        let told = self.events.len();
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
            // What its loot has given is told after it.
            None => self.events.insert(
                told,
                Event::Bought {
                    vendor: vendor.id.clone(),
                    offer: id,
                    shelf: shelf.id.clone(),
                    slot: slot.number,
                    item: item.id.clone(),
                    rarity: self.catalog.rarity_id(slot.good),
                    instance: made,
                    quantity: units,
                    total,
                },
            ),
        }
        if let Some(new) = refill {
            let (vendor, slot) = (vendor.id.clone(), new.number);
            self.events.push(Event::Refilled { vendor, shelf: shelf.id.clone(), slot });
            self.shop.put_slot(shelf.at, new);
        }
        Ok(())
    }

    /// It goes on past a refusal, for [`Offer::total`].
    fn exchange(
        &mut self,
        Unit { shelf, item, slot, ask, costs, gives, .. }: &Unit,
        units: i64,
    ) -> Drafted {
        let mut fulfil = |clause| {
            match clause {
                // `Offer::is_available` has read these.
                Buying::When(_) => {}
                Buying::Counters(occasion) => {
                    self.shop.count(occasion, &[Subject::offered(shelf.at, slot)])
                }
                Buying::Stock => self.shop.take(shelf.at, slot.clone(), units),
                Buying::Ask => self.gain_from_vendor(-times(*ask, units)?)?,
                Buying::Costs(_) => costs
                    .iter()
                    .try_for_each(|(id, count)| self.hand_over(id, times(*count, units)?))?,
                Buying::Gives(_) => self.receive(gives, units)?,
                Buying::Copy => self.put(slot.good, Some(&slot.traits), units)?,
            }
            Ok(())
        };
        Buying::clauses(shelf, item).map(&mut fulfil).fold(Ok(()), Drafted::and)
    }

    /// `number` counts back from 1 for the latest sale.
    pub(super) fn buy_back(&mut self, number: usize) -> Drafted {
        let (vendor, at) = (self.trader()?.id.clone(), number.wrapping_sub(1));
        self.now().sales().get(at).ok_or(Refusal::NotOffered)?;
        let Sale { item, instance, quantity, total } = self.shop.sales().remove(at);
        // A game may have given the copy back by itself.
        if instance.as_ref().is_some_and(|copy| self.held(copy.id).is_ok()) {
            return Err(Refusal::NotOffered);
        }
        let (rarity, traits) =
            instance.as_ref().map(|it| (it.rarity.as_ref(), it.traits.clone())).unzip();
        if let Some(good) = self.catalog.good(&item, rarity.flatten()) {
            let traits = traits.unwrap_or_default();
            self.unsell(good, &traits, quantity)?;
            self.check_pool(good.item, quantity)?;
            let counted =
                if self.catalog.is_counted(Occasion::Buy, Some(good)) { quantity } else { 0 };
            if counted > MAX_STEPS as i64 {
                return Err(Refusal::TooLarge);
            }
            for _ in 0..counted {
                self.shop.count(Occasion::Buy, &[Subject::selling(good, &traits).unsold()]);
            }
            self.shop.trade(good.item, quantity);
            for &(pooled, copies) in self.catalog.items[good.item].returns() {
                self.check_pool(pooled, times(copies, quantity)?)?;
                self.shop.withdraw(pooled, copies * quantity);
            }
        }
        match instance {
            Some(instance) => self.shop.store(instance),
            None => self.shop.add_items(&item, quantity),
        }
        self.events.push(Event::BoughtBack { vendor, item, quantity, total });
        self.gain_from_vendor(-total)
    }
}

/// All that a purchase reads, but for counters and its vendor's `when`.
fn formulas<'a>(shelf: &'a Shelf, item: &'a Item) -> impl Iterator<Item = &'a Formula> {
    let gates = Buying::gates(shelf, item).map(|gate| &gate.when);
    let costs = item.costs().iter().map(|(_, cost)| cost);
    gates
        .chain(costs)
        .chain(item.goods().into_iter().flat_map(Goods::formulas))
        .chain([&shelf.ask.formula])
}

impl Offer<'_> {
    /// The money that several units cost: the sum of their prices, which may move with each.
    ///
    /// # Errors
    /// If there is no price, the total is past the limit, or a moving price is over 1,000 units.
    pub fn total(&self, quantity: i64) -> Result<i64, Refusal> {
        let ask = &self.shelf().ask.formula;
        if quantity <= 1
            || !(ask.moves(&|_| true)
                || ask.names.iter().any(|it| matches!(it.1, Name::Counter(_))))
        {
            return times(self.ask()?.amount(), quantity.max(0));
        }
        let (mut outcome, mut scratch) = (Outcome::default(), Scratch::default());
        let mut draft = Draft::new(self.context, &mut outcome, &mut scratch);
        let (place, mut total) = ((self.shelf().at, self.slot()), 0);
        draft.settles_once = true;
        draft.repeat(quantity, |draft, most| {
            let offer = Offer::in_slot(draft.now(), place.0, place.1).ok_or(Refusal::OfferGone)?;
            draft.keep_secret([ask].into_iter(), Some(self.good().item))?;
            let unit = draft.price(&offer)?;
            let units = most.min(draft.most_of(&unit, &[place])?);
            total = within_limit(total + times(unit.ask, units)?)?;
            // The question is the price, not whether the player can pay it.
            let _ = draft.exchange(&unit, units);
            Ok(units)
        })?;
        Ok(total)
    }
}
