//! Commands that change what a vendor offers or wants.

use super::draft::{Draft, Drafted};
use crate::catalog::Vendor;
use crate::context::Context;
use crate::dice::hash;
use crate::effect::Effect;
use crate::event::Event;
use crate::id::Id;
use crate::number::MAX_AMOUNT;
use crate::offer::Offer;
use crate::quote::{Priced, Quote};
use crate::refusal::Refusal;
use crate::state::VendorState;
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
        let (context, day) = (
            Context { at: Some(at), visit, ..self.context },
            if vendor.follows_days { self.context.day() } else { 1 },
        );
        self.effects.push(Effect::Enter { vendor: at, visit, day });
        self.stock_shelves(context, vendor, memory, day)
    }

    /// Stocks those shelves whose present period is new to them.
    fn stock_shelves(
        &mut self,
        context: Context,
        vendor: &Vendor,
        memory: &VendorState,
        day: i64,
    ) -> Drafted {
        // One bit for each shelf; a vendor has at most 100.
        let (mut dealer, mut due) = (Dealer::new(context, vendor, self.table), 0_u128);
        for (at, (shelf, memory)) in vendor.shelves.iter().zip(&memory.shelves).enumerate() {
            let period = shelf.restock.period(context.visit, day);
            if !memory.stocks.admits(period, vendor.remembers) {
                return Err(Refusal::VisitForgotten);
            }
            if memory.can_carry && period != memory.period {
                dealer.release(memory);
            }
            if memory.stocks.get(period).is_none() {
                due |= 1 << at;
                self.events
                    .push(Event::Stocked { vendor: vendor.id.clone(), shelf: shelf.id.clone() });
            }
        }
        if self.drawn.len() < vendor.shelves.len() {
            self.drawn.resize_with(vendor.shelves.len(), Vec::new);
        }
        let (mut sale_dice, mut on_offer) = (None, 0);
        // Shelves can share a pool, so they are dealt in an order that the file's does not change.
        let due = vendor.dealing_order.iter().copied().filter(|at| due >> at & 1 == 1);
        for at in due.clone() {
            let (shelf, slots) = (&vendor.shelves[at], &mut self.drawn[at]);
            let dice = dealer.stock(
                at,
                &memory.shelves[at],
                shelf.restock.period(context.visit, day),
                0,
                slots,
            );
            self.effects.push(Effect::Stock { shelf: at, rerolls: 0, dice });
            if shelf.has_sale {
                on_offer += slots.iter().filter(|slot| slot.locked.is_none()).count() as u64;
                sale_dice = sale_dice.or((on_offer > 0).then_some(dice));
            }
        }
        if let Some(dice) = sale_dice {
            let mut skipped = dice.to_roll(const { hash("sale") }).below(on_offer);
            for at in due.filter(|&at| vendor.shelves[at].has_sale) {
                for slot in self.drawn[at].iter_mut().filter(|slot| slot.locked.is_none()) {
                    if skipped == 0 {
                        slot.sale = true;
                        return Ok(());
                    }
                    skipped -= 1;
                }
            }
        }
        Ok(())
    }

    pub(super) fn lock(&mut self, id: &Id, slot: Option<usize>, on: bool) -> Drafted {
        let vendor = self.context.vendor()?;
        let shelf =
            vendor.find_shelf(id).filter(|&at| vendor.shelves[at].lock).ok_or(Refusal::NoLock)?;
        let is_meant =
            |offer: &Offer| offer.shelf().id == *id && slot.is_none_or(|slot| offer.slot() == slot);
        for offer in
            Offer::all(self.context, None).filter(|offer| is_meant(offer) && !offer.is_sold_out())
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
        let (shelf, memory, rerolls) =
            (&vendor.shelves[at], &memory.shelves[at], old.rerolls.wrapping_add(1));
        self.drawn.resize_with(self.drawn.len().max(at + 1), Vec::new);
        let mut dealer = Dealer::new(self.context, vendor, self.table);
        dealer.release(memory);
        let dice = dealer.stock(at, memory, memory.period, rerolls, &mut self.drawn[at]);
        if self.drawn[at].iter().all(|slot| slot.locked.is_some()) {
            return Err(Refusal::NoReroll);
        }
        self.effects.extend([
            Effect::Stock { shelf: at, rerolls, dice },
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
