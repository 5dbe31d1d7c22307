//! Draws slots: a bucket by weight, an item of it, a price and traits.

use super::pick::{Barred, ByWeight, Evenly, Listed, Pick};
use super::table::Hand;
use super::traits::roll_traits;
use crate::base::dice::{Dice, hash, position};
use crate::catalog::{Band, Entry, Grade, Odds, Shelf, Way};
use crate::state::memory::Slot;

const RARITY: u64 = hash("rarity");
const ITEM: u64 = hash("item");
const PRICE: u64 = hash("price");

/// Slots in a row that are to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Deal {
    pub(super) dice: Dice,
    /// How many offers they come after. Any beyond those are written over.
    pub(super) kept: usize,
    /// The number of the first.
    pub(super) first: usize,
    pub(super) count: usize,
}

impl Hand<'_> {
    /// A drawn shelf stops where it runs out of goods.
    #[inline(always)]
    pub(super) fn deal(&mut self, shelf: &Shelf, odds: &Odds, deal: Deal, slots: &mut Vec<Slot>) {
        if slots.len() != deal.kept + deal.count {
            resize(slots, deal.kept + deal.count);
        }
        match shelf.way {
            Way::Evenly => self.draw_all::<Evenly>(shelf, odds, deal, slots),
            Way::ByWeight => self.draw_all::<ByWeight>(shelf, odds, deal, slots),
            Way::Listed => self.list(shelf, odds, deal, slots),
        }
    }

    #[inline(always)]
    fn draw_all<P: Pick + Default>(
        &mut self,
        shelf: &Shelf,
        odds: &Odds,
        deal: Deal,
        list: &mut Vec<Slot>,
    ) {
        let slots = &mut list[..];
        let mut suspects = if shelf.skip_bought || deal.kept > 0 { u64::MAX } else { 0 };
        for at in deal.kept..slots.len() {
            let number = deal.first.wrapping_add(at - deal.kept);
            let dice = deal.dice.with(number as u64);
            let Some(entry) = self.draw(P::default(), shelf, odds, &slots[..at], suspects, dice)
            else {
                return resize(list, at);
            };
            suspects |= 1 << (entry.item() % 64);
            self.offer(shelf, &mut slots[at], number, entry, dice);
        }
    }

    /// A listed slot is keyed by its item, so that listing another changes no price.
    #[inline(always)]
    fn list(&mut self, shelf: &Shelf, odds: &Odds, deal: Deal, list: &mut Vec<Slot>) {
        let (mut filled, slots) = (deal.kept, &mut list[..]);
        let listed = shelf.listed.get(deal.first.wrapping_sub(1)..).unwrap_or_default();
        for (at, &(item, key)) in listed.iter().take(deal.count).enumerate() {
            let mut dice = deal.dice.with(key);
            let entry = match &shelf.buckets[..] {
                [only] if odds.total() > 0 => {
                    Listed(item).pick(self, shelf, only, Barred::default(), &mut dice)
                }
                _ => self.draw(Listed(item), shelf, odds, &[], 0, dice),
            };
            if let Some(entry) = entry {
                self.offer(shelf, &mut slots[filled], deal.first + at, entry, dice);
                filled += 1;
            }
        }
        if filled < slots.len() {
            resize(list, filled);
        }
    }

    #[inline(always)]
    fn draw(
        &mut self,
        way: impl Pick,
        shelf: &Shelf,
        odds: &Odds,
        beside: &[Slot],
        suspects: u64,
        dice: Dice,
    ) -> Option<Entry> {
        let at = odds.find(dice.to_roll(RARITY).below(odds.total()));
        let (barred, mut for_item) =
            (Barred { suspects, beside, spares_bought: false }, dice.to_roll(ITEM));
        match way.pick(self, shelf, shelf.buckets.get(at)?, barred, &mut for_item) {
            None => self.draw_again(way, shelf, odds, beside, suspects, [dice, for_item]),
            found => found,
        }
    }

    /// A bucket with no item to give drops out of the draw. A shelf that skips what has been bought
    /// offers it after all, sooner than nothing.
    #[cold]
    fn draw_again(
        &mut self,
        way: impl Pick,
        shelf: &Shelf,
        odds: &Odds,
        beside: &[Slot],
        suspects: u64,
        [dice, mut for_item]: [Dice; 2],
    ) -> Option<Entry> {
        let (mut barred, mut for_bucket) =
            (Barred { suspects, beside, spares_bought: false }, dice.to_roll(RARITY));
        // One bit for each bucket.
        let (mut spent, mut total) = (0_u64, odds.total());
        let mut at = odds.find(for_bucket.below(total));
        loop {
            (spent, total) = (spent | 1 << at, total - odds.weight(at));
            if total == 0 {
                if !shelf.skip_bought || std::mem::replace(&mut barred.spares_bought, true) {
                    return None;
                }
                (spent, total) = (0, odds.total());
                (for_bucket, for_item) = (dice.to_roll(RARITY), dice.to_roll(ITEM));
            }
            let left = (0..64).map(|at| odds.weight(at) * (!spent >> at & 1));
            at = position(for_bucket.below(total), left);
            if let found @ Some(_) =
                way.pick(self, shelf, &shelf.buckets[at], barred, &mut for_item)
            {
                return found;
            }
        }
    }

    /// Writes an offer, counts it, takes its stock from its pool, and rolls its traits.
    #[inline(always)]
    fn offer(&mut self, shelf: &Shelf, slot: &mut Slot, number: usize, entry: Entry, dice: Dice) {
        let Grade { rarity, band: Band(low, high) } = self.grades[entry.grade()];
        slot.renew(number, entry.item(), rarity, shelf.stock);
        slot.price = dice.to_roll(PRICE).between(low, high);
        if !shelf.has_extras {
            return;
        }
        if shelf.has_counted_items {
            self.tally.seen.add(entry.item(), 1);
            if shelf.has_pools {
                self.take_from_pool(shelf, slot);
            }
        }
        if self.rolls_traits || slot.traits.has_memory() {
            roll_traits(self.context, slot.good, dice, &self.memo, &mut slot.traits);
        }
    }

    #[inline(never)]
    fn take_from_pool(&mut self, shelf: &Shelf, slot: &mut Slot) {
        let (item, drawn) = (slot.good.item, &mut self.tally.drawn);
        if let Some(copies) = self.context.copies(item) {
            let left = shelf.stock.unwrap_or(i64::MAX).min(copies - drawn.get(item));
            drawn.add(item, left);
            slot.left = Some(left);
        }
    }
}

#[cold]
fn resize(slots: &mut Vec<Slot>, length: usize) {
    slots.resize_with(length, Slot::default);
}
