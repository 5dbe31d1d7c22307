//! The only ways in which a shop's state changes.

use std::collections::BTreeMap;

use crate::base::counts::Counts;
use crate::base::id::Id;
use crate::catalog::Contents;
use crate::state::memory::{Sale, ShelfState, Slot, State, Stock};

/// One change that a plan makes to the state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Effect {
    /// Also turns each shelf to the period drawn for. One that is new to it gets what was drawn.
    Enter {
        vendor: usize,
        visit: u64,
    },
    Leave,
    Want {
        vendor: usize,
        item: usize,
        week: i64,
    },
    Mint {
        up_to: u64,
    },
    Withdraw {
        item: usize,
        copies: i64,
    },
    // The rest are about the vendor at the counter.
    /// The shelf gets what was drawn for it.
    Reroll {
        shelf: usize,
    },
    Refill {
        shelf: usize,
        slot: Slot,
    },
    Lock {
        shelf: usize,
        slot: usize,
        ask: Option<i64>,
    },

    Take {
        shelf: usize,
        slot: usize,
        quantity: i64,
    },
    Trade {
        item: usize,
        units: i64,
    },
    UseQuota {
        period: u64,
        item: Id,
        units: i64,
    },
    RememberSale(Sale),
    ForgetSale(usize),
    Takings(i64),
}

fn add<K: Ord>(counts: &mut BTreeMap<K, i64>, key: K, more: i64) {
    let count = counts.entry(key).or_default();
    *count = count.saturating_add(more);
}

impl State {
    /// Planning has checked all that could make this return `None`. `drawn` holds offers by shelf.
    #[inline(always)]
    pub(crate) fn apply(
        &mut self,
        catalog: &Contents,
        effect: &Effect,
        drawn: &mut [Box<Stock>],
    ) -> Option<()> {
        match *effect {
            Effect::Enter { vendor, visit } => self.enter(catalog, vendor, visit, drawn),
            Effect::Leave => self.at = None,
            Effect::Want { vendor, item, week } => {
                _ = self.vendors[vendor].forced.insert(item, week)
            }
            Effect::Mint { up_to } => self.minted = up_to,
            Effect::Withdraw { item, copies } => {
                self.withdrawn.add(item, copies.max(-self.withdrawn.get(item)))
            }
            Effect::Reroll { shelf } => {
                let (vendor, seller) = (&mut self.vendors[self.at?], &catalog.vendors[self.at?]);
                let id = &seller.shelves[shelf].id;
                add(&mut vendor.visits.get_mut(vendor.visit)?.rerolls, id.clone(), 1);
                see(&mut self.seen, catalog, &drawn[shelf].slots);
                let memory = &mut vendor.shelves[shelf];
                std::mem::swap(memory.stocks.get_mut(memory.period)?, &mut drawn[shelf]);
                vendor.forget_old_prices(catalog, seller);
            }
            _ => self.apply_trade(catalog, effect)?,
        }
        Some(())
    }

    fn apply_trade(&mut self, catalog: &Contents, effect: &Effect) -> Option<()> {
        let (vendor, seller) = (&mut self.vendors[self.at?], &catalog.vendors[self.at?]);
        match *effect {
            Effect::Refill { shelf, ref slot } => {
                *vendor.shelves[shelf].slot(slot.number)? = slot.clone();
                see(&mut self.seen, catalog, std::slice::from_ref(slot));
                vendor.forget_old_prices(catalog, seller);
            }
            Effect::Lock { shelf, slot, ask } => {
                vendor.can_carry = true;
                vendor.shelves[shelf].slot(slot)?.locked = ask;
            }
            Effect::Take { shelf, slot, quantity } => {
                let slot = vendor.shelves[shelf].slot(slot)?;
                (slot.left, slot.taken) =
                    (slot.left.map(|left| left - quantity), slot.taken.saturating_add(quantity));
                slot.locked = slot.locked.filter(|_| slot.left != Some(0));
                self.bought.add(slot.good.item, quantity);
                self.just_bought = true;
            }
            Effect::Trade { item, units } => add(&mut vendor.traded, item, units),
            Effect::UseQuota { period, ref item, units } => {
                if let Some(sold) = vendor.quotas.add(period, seller.remembers) {
                    sold.clear();
                }
                add(vendor.quotas.get_mut(period)?, item.clone(), units);
            }
            Effect::RememberSale(ref sale) => {
                vendor.sales.insert(0, sale.clone());
                vendor.sales.truncate(seller.buyback);
            }
            Effect::ForgetSale(at) => _ = vendor.sales.remove(at),
            Effect::Takings(amount) => vendor.takings = vendor.takings.saturating_add(amount),
            _ => {}
        }
        Some(())
    }

    #[inline(never)]
    fn enter(&mut self, catalog: &Contents, at: usize, visit: u64, drawn: &mut [Box<Stock>]) {
        let (memory, vendor) = (&mut self.vendors[at], &catalog.vendors[at]);
        let (shelves, room) = (&vendor.shelves, vendor.remembers);
        (self.at, memory.visit) = (Some(at), visit);
        if let Some(record) = memory.visits.add(visit, room)
            && !record.rerolls.is_empty()
        {
            record.rerolls.clear();
        }
        if memory.can_carry {
            let turning = memory
                .shelves
                .iter_mut()
                .zip(&*drawn)
                .filter(|(old, new)| old.period != new.period);
            turning.for_each(|(old, _)| old.empty_what_moves_on(catalog));
        }

        for ((shelf, memory), drawn) in shelves.iter().zip(&mut memory.shelves).zip(drawn) {
            memory.period = drawn.period;
            let Some(stock) = memory.stocks.add(drawn.period, room) else { continue };
            memory.stockings += 1;
            std::mem::swap(stock, drawn);
            if shelf.has_counted_items {
                see(&mut self.seen, catalog, &stock.slots);
            }
        }
        memory.forget_old_prices(catalog, vendor);
    }
}

#[inline]
fn see(seen: &mut Counts, catalog: &Contents, slots: &[Slot]) {
    for slot in slots
        .iter()
        .filter(|slot| slot.locked.is_none() && catalog.items[slot.good.item].counts_seen)
    {
        seen.add(slot.good.item, 1);
    }
}

impl ShelfState {
    /// Locked offers move on and pooled copies go back, so neither is there to return to.
    fn empty_what_moves_on(&mut self, catalog: &Contents) {
        let slots = self.stocks.get_mut(self.period).into_iter().flat_map(|stock| &mut stock.slots);
        for slot in slots
            .filter(|slot| slot.locked.is_some() || catalog.items[slot.good.item].copies.is_some())
        {
            (slot.left, slot.locked) = (Some(0), None);
        }
    }
}
