//! Commands that change what a vendor offers or wants.

use super::draft::{Draft, Drafted};
use crate::catalog::Vendor;
use crate::context::Context;
use crate::dice::hash;
use crate::event::Event;
use crate::id::Id;
use crate::number::MAX_AMOUNT;
use crate::offer::Offer;
use crate::quote::{Priced, Quote};
use crate::refusal::Refusal;
use crate::state::{Effect, VendorState};
use crate::stocking::Dealer;

impl Draft<'_> {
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
        if state.at != Some(at) || memory.visit != visit {
            self.leave()?;
            self.events.push(Event::Entered { vendor: vendor.id.clone(), visit });
        }
        self.effects.push(Effect::Enter { vendor: at, visit });
        self.open_shelves(Context { at: Some(at), visit, ..self.context }, vendor, memory)
    }

    /// Turns each shelf to its present period, and stocks those that are new to it.
    fn open_shelves(&mut self, context: Context, vendor: &Vendor, memory: &VendorState) -> Drafted {
        let (mut dealer, mut due) = (Dealer::new(context, vendor), Vec::new());
        for (at, (shelf, memory)) in vendor.shelves.iter().zip(&memory.shelves).enumerate() {
            let period = context.period(shelf.restock);
            if !memory.stocks.admits(period, vendor.remembers) {
                return Err(Refusal::VisitForgotten);
            }
            if period != memory.period {
                dealer.release(at);
            }
            self.effects.push(Effect::Open { shelf: at, period });
            if !memory.stocks.kept.contains_key(&period) {
                due.push((at, period));
                self.events
                    .push(Event::Stocked { vendor: vendor.id.clone(), shelf: shelf.id.clone() });
            }
        }
        // Shelves can share a pool, so they are dealt in an order that the file's does not change.
        due.sort_by_key(|&(at, _)| &vendor.shelves[at].id);
        let mut stocks =
            Vec::from_iter(due.into_iter().map(|(at, period)| (at, dealer.stock(at, period, 0))));
        let shared = stocks.iter_mut().filter(|(at, _)| vendor.sale.contains(at));
        let mut candidates = Vec::from_iter(shared.flat_map(|(_, stock)| {
            let dice = stock.dice;
            stock
                .slots
                .iter_mut()
                .filter(|slot| slot.locked.is_none())
                .map(move |slot| (dice, slot))
        }));
        if let Some(&(dice, _)) = candidates.first() {
            let at = dice.to_roll(const { hash("sale") }).below(candidates.len() as u64);
            candidates[at as usize].1.sale = true;
        }
        self.effects
            .extend(stocks.into_iter().map(|(shelf, stock)| Effect::Stock { shelf, stock }));
        Ok(())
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
            self.events.push(Event::Left { vendor: vendor.id.clone() });
        }
        Ok(())
    }

    pub(super) fn reroll(&mut self, id: &str) -> Drafted {
        let vendor = self.context.vendor()?;
        let at = vendor.find_shelf(id).ok_or(Refusal::NoReroll)?;
        let price = Quote::new(self.context, Priced::Reroll(at))?.amount();
        let (old, memory) =
            self.context.stock(at).zip(self.context.memory()).ok_or(Refusal::NoReroll)?;
        let (shelf, period) = (&vendor.shelves[at], memory.shelves[at].period);
        let mut dealer = Dealer::new(self.context, vendor);
        dealer.release(at);
        let stock = dealer.stock(at, period, old.rerolls.wrapping_add(1));
        if stock.slots.iter().all(|slot| slot.locked.is_some()) {
            return Err(Refusal::NoReroll);
        }
        self.effects.extend([
            Effect::Stock { shelf: at, stock },
            Effect::CountReroll { shelf: shelf.id.clone() },
        ]);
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
