//! Decides which slots of a shelf are drawn, with what odds and under what key.

use super::fill::Deal;
use super::table::{Hand, Scales, Table};
use crate::base::dice::hash;
use crate::base::fraction::Fraction;
use crate::catalog::{Bucket, MAX_SLOTS, Shelf, ShelfOdds, Vendor};
use crate::formula::{Memo, Name};
use crate::state::context::{Context, Subject};
use crate::state::memory::{ShelfState, Slot, Stock};

/// Deals one vendor's offers for one command.
pub(crate) struct Dealer<'a> {
    hand: Hand<'a>,
    scales: &'a mut Scales,
    /// The key of the odds that this dealer has found `scales` to be right for.
    weighed: usize,
    beside: &'a mut Vec<Slot>,
}

impl<'a> Dealer<'a> {
    #[inline(always)]
    pub(crate) fn new(context: &'a Context<'a>, vendor: &Vendor, table: &'a mut Table) -> Self {
        let Table { tally, scales, beside } = table;
        let Context { catalog, state, .. } = context;
        if vendor.counts_offers && tally.seen.as_slice().is_empty() {
            tally.seen.copy(&state.seen, catalog.items.len());
        }
        let rolls_traits = !catalog.traits.is_empty() && !state.skips_traits;
        let hand =
            Hand { context, memo: Memo::default(), tally, grades: &catalog.grades, rolls_traits };

        Self { hand, scales, weighed: 0, beside }
    }

    /// Returns a shelf's pooled copies before it is drawn again, but for those that are locked.
    pub(crate) fn release(&mut self, old: &ShelfState) {
        let Hand { context, tally, .. } = &mut self.hand;
        for slot in old.slots() {
            if slot.locked.is_none() && context.catalog.items[slot.good.item].copies.is_some() {
                tally.drawn.add(slot.good.item, -slot.left.unwrap_or(0));
            }
        }
    }

    /// Draws a whole shelf for a stock's period, over whatever it holds.
    #[inline(always)]
    pub(crate) fn stock(
        &mut self,
        shelf: &Shelf,
        old: &ShelfState,
        rerolls: u64,
        stock: &mut Stock,
    ) {
        if stock.has_old_offers {
            stock.empty();
        }
        let (count, dice) = (self.count(shelf), old.dice_for(stock.period, rerolls));
        (stock.rerolls, stock.dice) = (rerolls, dice);
        self.deal(shelf, Deal { dice, kept: 0, first: 1, count }, &mut stock.slots);
    }

    /// The same, but offers that were locked stay where they are.
    #[inline(never)]
    pub(crate) fn restock(
        &mut self,
        shelf: &Shelf,
        old: &ShelfState,
        rerolls: u64,
        stock: &mut Stock,
    ) {
        let locked = || old.slots().iter().filter(|slot| slot.locked.is_some());
        if locked().next().is_none() {
            return self.stock(shelf, old, rerolls, stock);
        }
        let (end, dice) = (self.count(shelf) + 1, old.dice_for(stock.period, rerolls));
        (stock.rerolls, stock.dice) = (rerolls, dice);
        stock.slots.clear();
        stock.slots.extend(locked().cloned());
        stock.has_old_offers = true;
        let mut first = 1;
        for to in locked().map(|slot| slot.number.min(end)).chain([end]) {
            let (kept, count) = (stock.slots.len(), to.saturating_sub(first));
            self.deal(shelf, Deal { dice, kept, first, count }, &mut stock.slots);
            if shelf.slots.is_some() && stock.slots.len() < kept + count {
                break;
            }
            first = to + 1;
        }
        stock.slots.sort_unstable_by_key(|slot| slot.number);
    }

    /// What takes the place of an offer that has been bought, beside these others.
    pub(crate) fn refill<'s>(
        &mut self,
        shelf: &Shelf,
        old: &Slot,
        beside: impl Iterator<Item = &'s Slot>,
    ) -> Option<Slot> {
        let (refills, stock) = (old.refills.wrapping_add(1), self.hand.context.stock(shelf.at)?);
        let dice = stock.dice.with(const { hash("refill") }).with(refills);
        let mut slots = std::mem::take(self.beside);
        slots.extend(beside.cloned());
        let kept = slots.len();
        self.deal(shelf, Deal { dice, kept, first: old.number, count: 1 }, &mut slots);
        let slot = slots.drain(..).nth(kept);
        *self.beside = slots;
        Some(Slot { refills, ..slot? })
    }

    #[inline(always)]
    fn count(&self, shelf: &Shelf) -> usize {
        shelf.fixed_count.unwrap_or_else(|| self.work_out_count(shelf))
    }

    #[inline(never)]
    fn work_out_count(&self, shelf: &Shelf) -> usize {
        let Hand { context, memo, .. } = &self.hand;
        let count = |slots| context.whole(slots, &Subject::on(shelf.at), memo);
        shelf.slots.as_ref().map_or(0, count).clamp(0, MAX_SLOTS) as usize
    }

    #[inline(always)]
    fn deal(&mut self, shelf: &Shelf, deal: Deal, slots: &mut Vec<Slot>) {
        let odds = match &shelf.odds {
            ShelfOdds::Fixed(odds) => odds,
            ShelfOdds::Following { key, names } => {
                if self.weighed != *key {
                    self.weigh(shelf, *key, names);
                }
                &self.scales.odds
            }
        };
        self.hand.deal(shelf, odds, deal, slots);
    }

    /// Works a shelf's odds out, unless its formulas and all that they read are as they last were.
    #[inline(always)]
    fn weigh(&mut self, shelf: &Shelf, key: usize, names: &[Name]) {
        let (context, Scales { key: last_key, values, .. }) = (self.hand.context, &*self.scales);
        let is_same = |(name, last): (&Name, &Option<Fraction>)| {
            last.is_some() && context.read_on(shelf.at, name) == *last
        };
        if *last_key != key || !names.iter().zip(values).all(is_same) {
            self.weigh_afresh(shelf, key, names);
        }
        self.weighed = key;
    }

    #[cold]
    fn weigh_afresh(&mut self, shelf: &Shelf, key: usize, names: &[Name]) {
        let (Hand { context, memo, .. }, scales) = (&self.hand, &mut *self.scales);
        let weight = |bucket: &Bucket| context.weight(&bucket.weight, &Subject::on(shelf.at), memo);
        scales.odds.set(shelf.buckets.iter().map(weight));
        scales.values.clear();
        scales.values.extend(names.iter().map(|name| context.read_on(shelf.at, name)));
        scales.key = key;
    }
}
