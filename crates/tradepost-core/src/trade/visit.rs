//! Commands that change what a vendor offers or wants.

use super::draft::{Draft, Drafted};
use crate::base::dice::{Dice, hash};
use crate::base::id::Id;
use crate::base::list::PushWith;
use crate::base::number::MAX_AMOUNT;
use crate::catalog::Vendor;
use crate::counter::offer::Offer;
use crate::price::quote::{Priced, Quote};
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::state::context::Context;
use crate::state::effect::Effect;
use crate::state::memory::{Slot, Stock, VendorState};
use crate::stocking::Dealer;

impl Draft<'_> {
    #[inline(never)]
    pub(super) fn visit(&mut self, id: &str, visit: u64) -> Drafted {
        let Context { catalog, state, .. } = self.context;
        let at = catalog.find_vendor(id).ok_or(Refusal::NoVendor)?;
        let (vendor, memory) = (&catalog.vendors[at], &state.vendors[at]);
        if visit > MAX_AMOUNT.unsigned_abs() {
            return Err(Refusal::TooLarge);
        }
        if !memory.visits.admits(visit, vendor.remembers) {
            return Err(Refusal::VisitForgotten);
        }
        let is_arriving = state.at != Some(at) || memory.visit != visit;
        let left = self.context.vendor();
        let day = if vendor.follows_days { self.context.day() } else { 1 };
        (self.context.at, self.context.visit) = (Some(at), visit);
        let stocked = self.stock_shelves(vendor, memory, day)?;
        if is_arriving {
            if let Ok(left) = left {
                self.events.push_with(|| Event::Left { vendor: left.id.clone() });
            }
            self.events.push_with(|| Event::Entered { vendor: vendor.id.clone(), visit, stocked });
        } else {
            self.announce_stocking(vendor, memory);
        }
        self.effects.push_with(|| Effect::Enter { vendor: at, visit });
        Ok(())
    }

    /// Stocks those shelves whose present period is new to them, and tells whether there were any.
    fn stock_shelves(
        &mut self,
        vendor: &Vendor,
        memory: &VendorState,
        day: i64,
    ) -> Result<bool, Refusal> {
        self.make_room(vendor);
        let (mut dealer, visit) =
            (Dealer::new(&self.context, vendor, self.table), self.context.visit);
        if memory.can_carry {
            let shelves = vendor.shelves.iter().zip(&memory.shelves);
            shelves
                .filter(|(shelf, old)| shelf.restock.period(visit, day) != old.period)
                .for_each(|(_, old)| dealer.release(old));
        }
        let (can_carry, count) = (memory.can_carry, vendor.shelves.len());
        // How many are due; `None` once one is found to be forgotten.
        let mut due = Some(count);
        let (shelves, olds, drawn) =
            (&vendor.shelves[..count], &memory.shelves[..count], &mut self.drawn[..count]);
        // Shelves can share a pool, so they are dealt in an order that the file's does not change.
        for &at in &vendor.dealing_order {
            let (shelf, old, stock) = (&shelves[at], &olds[at], &mut drawn[at]);
            let period = shelf.restock.period(visit, day);
            stock.period = period;
            let is_new = old.stocks.is_new(period, vendor.remembers);
            if is_new != Some(true) {
                due = is_new.and(due).map(|due| due - 1);
                stock.slots.clear();
            } else if can_carry {
                std::hint::cold_path();
                dealer.restock(shelf, old, 0, stock);
            } else {
                dealer.stock(shelf, old, 0, stock);
            }
        }
        put_on_sale(&vendor.sale, drawn, can_carry);
        due.map(|due| due > 0).ok_or(Refusal::VisitForgotten)
    }

    #[cold]
    fn announce_stocking(&mut self, vendor: &Vendor, memory: &VendorState) {
        for &at in &vendor.dealing_order {
            if memory.shelves[at].stocks.get(self.drawn[at].period).is_none() {
                let shelf = vendor.shelves[at].id.clone();
                self.events.push(Event::Stocked { vendor: vendor.id.clone(), shelf });
            }
        }
    }

    pub(super) fn lock(&mut self, id: &Id, slot: Option<usize>, on: bool) -> Drafted {
        let vendor = self.context.vendor()?;
        let shelf =
            vendor.find_shelf(id).filter(|&at| vendor.shelves[at].lock).ok_or(Refusal::NoLock)?;
        let is_meant =
            |offer: &Offer| offer.shelf().id == *id && slot.is_none_or(|slot| offer.slot() == slot);
        for offer in
            Offer::all(self.context).filter(|offer| is_meant(offer) && !offer.is_sold_out())
        {
            let ask = if on { Some(offer.ask()?.amount()) } else { None };
            self.effects.push(Effect::Lock { shelf, slot: offer.slot(), ask });
            self.events.push(Event::Locked {
                vendor: vendor.id.clone(),
                shelf: id.clone(),
                slot: offer.slot(),
                on,
            });
        }
        if self.effects.is_empty() { Err(Refusal::NotOffered) } else { Ok(()) }
    }

    pub(super) fn leave(&mut self) -> Drafted {
        if let Ok(vendor) = self.context.vendor() {
            self.effects.push(Effect::Leave);
            self.events.push_with(|| Event::Left { vendor: vendor.id.clone() });
        }
        Ok(())
    }

    pub(super) fn reroll(&mut self, id: &str) -> Drafted {
        let vendor = self.context.vendor()?;
        let at = vendor.find_shelf(id).ok_or(Refusal::NoReroll)?;
        let price = Quote::new(self.context, Priced::Reroll(at))?.amount();
        let (old, memory) =
            self.context.stock(at).zip(self.context.memory()).ok_or(Refusal::NoReroll)?;
        let (shelf, memory, rerolls) =
            (&vendor.shelves[at], &memory.shelves[at], old.rerolls.wrapping_add(1));
        self.make_room(vendor);
        let (mut dealer, stock) =
            (Dealer::new(&self.context, vendor, self.table), &mut self.drawn[at]);
        dealer.release(memory);
        stock.period = memory.period;
        dealer.restock(shelf, memory, rerolls, stock);
        if stock.slots.iter().all(|slot| slot.locked.is_some()) {
            return Err(Refusal::NoReroll);
        }
        self.effects.push(Effect::Reroll { shelf: at });
        self.events.push(Event::Rerolled {
            vendor: vendor.id.clone(),
            shelf: shelf.id.clone(),
            price,
        });
        self.gain(-price)
    }

    pub(super) fn want(&mut self, vendor: &str, item: &str) -> Drafted {
        let catalog = self.context.catalog;
        let at = catalog.find_vendor(vendor).ok_or(Refusal::NoVendor)?;
        let seller = &catalog.vendors[at];
        let good = catalog.good(item, None).filter(|&good| seller.can_want(good));
        let (good, demand) = good.zip(seller.pricing.demand.as_ref()).ok_or(Refusal::NotBought)?;
        self.effects.push(Effect::Want {
            vendor: at,
            item: good.item,
            week: demand.week_of(self.context.day()),
        });
        self.events.push(Event::Wanted { vendor: vendor.into(), item: item.into() });
        Ok(())
    }
}

/// Marks one of the offers just drawn for these shelves. A shelf that was not due has none here.
fn put_on_sale(shelves: &[usize], drawn: &mut [Box<Stock>], may_have_locks: bool) {
    let is_open = |slot: &Slot| slot.locked.is_none();
    let open = |stock: &Stock| match may_have_locks {
        true => stock.slots.iter().filter(|slot| is_open(slot)).count(),
        false => stock.slots.len(),
    };
    let (mut dice, mut count) = (Dice::default(), 0);
    for stock in shelves.iter().map(|&at| &drawn[at]) {
        dice = if count == 0 { stock.dice } else { dice };
        count += open(stock);
    }
    let mut mark = dice.to_roll(const { hash("sale") }).below(count as u64) as usize;
    for &at in shelves {
        let Some(rest) = mark.checked_sub(open(&drawn[at])) else {
            let slot = drawn[at].slots.iter_mut().filter(|slot| is_open(slot)).nth(mark);
            return slot.into_iter().for_each(|slot| slot.sale = true);
        };
        mark = rest;
    }
}
