use std::ops::Range;

use super::pick::{ByWeight, Evenly, Listed, Pick, Place};
use super::table::Table;
use super::traits::roll_traits;
use crate::catalog::{Band, Good, MAX_SLOTS, Shelf, Vendor};
use crate::context::{Context, Subject};
use crate::dice::{Dice, hash, position};
use crate::formula::Memo;
use crate::state::{ShelfState, Slot, Stock};

const RARITY: u64 = hash("rarity");
const ITEM: u64 = hash("item");
const PRICE: u64 = hash("price");

#[inline]
pub(crate) fn vendor_dice(seed: u64, vendor: &Vendor) -> Dice {
    Dice::new(seed).with(vendor.key)
}

#[inline]
pub(crate) fn shelf_dice(vendor: Dice, shelf: &Shelf, period: u64, rerolls: u64) -> Dice {
    vendor.with(shelf.key).with(period).with(rerolls)
}

/// Deals offers for one command, and counts them so that later draws know of earlier ones.
pub(crate) struct Dealer<'a> {
    context: &'a Context<'a>,
    dice: Dice,
    memo: Memo,
    table: &'a mut Table,
}

impl<'a> Dealer<'a> {
    #[inline(always)]
    pub(crate) fn new(context: &'a Context<'a>, vendor: &Vendor, table: &'a mut Table) -> Self {
        let dice = vendor_dice(context.state.seed, vendor);
        Self { context, dice, memo: Memo::default(), table }
    }

    /// Returns a shelf's pooled copies before it is drawn again, but for those that are locked.
    pub(crate) fn release(&mut self, old: &ShelfState) {
        for slot in old.slots() {
            if slot.locked.is_none() && self.context.catalog.items[slot.good.item].copies.is_some()
            {
                self.table.drawn.add(slot.good.item, -slot.left.unwrap_or(0));
            }
        }
    }

    /// Empties a stock that is to be drawn into.
    #[inline(always)]
    pub(crate) fn clear(&mut self, stock: &mut Stock) {
        if !self.context.catalog.traits.is_empty() {
            let traits = stock.slots.iter_mut().map(|slot| std::mem::take(&mut slot.traits));
            self.table.spare_traits.extend(traits);
            // No shelf needs more, and locked offers leave lists without taking any.
            self.table.spare_traits.truncate(MAX_SLOTS as usize);
        }
        stock.slots.clear();
    }

    /// Draws a whole shelf into an empty stock. Offers that were locked stay where they are.
    #[inline(always)]
    pub(crate) fn stock(&mut self, shelf: &Shelf, old: &[Slot], period: u64, stock: &mut Stock) {
        let count = match &shelf.slots {
            Some(slots) => {
                self.context.whole(slots, || Subject::on(shelf.at), &self.memo).clamp(0, MAX_SLOTS)
                    as usize
            }
            None => shelf.listed.len(),
        };
        self.weigh_buckets(shelf);
        stock.dice = shelf_dice(self.dice, shelf, period, stock.rerolls);
        if old.is_empty() {
            self.deal(shelf, stock.dice, 1..count + 1, &mut stock.slots);
        } else {
            self.deal_around_locks(shelf, old, count, stock);
        }
    }

    #[inline(never)]
    fn deal_around_locks(&mut self, shelf: &Shelf, old: &[Slot], count: usize, stock: &mut Stock) {
        let locked = || old.iter().filter(|slot| slot.locked.is_some());
        stock.slots.extend(locked().cloned());
        let mut from = 1;
        for to in locked().map(|slot| slot.number.min(count + 1)).chain([count + 1]) {
            if !self.deal(shelf, stock.dice, from..to, &mut stock.slots) {
                break;
            }
            from = to + 1;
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
        let refills = old.refills.wrapping_add(1);
        let dice = self.context.stock(shelf.at)?.dice.with(const { hash("refill") }).with(refills);
        let mut slots = std::mem::take(&mut self.table.beside);
        slots.extend(beside.cloned());
        let before = slots.len();
        self.weigh_buckets(shelf);
        self.deal(shelf, dice, old.number..old.number.saturating_add(1), &mut slots);
        let slot = slots.drain(..).nth(before);
        self.table.beside = slots;
        Some(Slot { refills, ..slot? })
    }

    #[inline(always)]
    fn weigh_buckets(&mut self, shelf: &Shelf) {
        let mut total = 0;
        for (bucket, weight) in shelf.buckets.iter().zip(&mut self.table.odds.weights) {
            *weight = self.context.weight(&bucket.weight, || Subject::on(shelf.at), &self.memo);
            total += *weight;
        }
        self.table.odds.total = total;
    }

    /// Adds an offer for each of these slots. False if a drawn shelf ran out of goods.
    #[inline(always)]
    fn deal(
        &mut self,
        shelf: &Shelf,
        dice: Dice,
        numbers: Range<usize>,
        slots: &mut Vec<Slot>,
    ) -> bool {
        match (&shelf.slots, shelf.is_weighted) {
            (None, _) => self.deal_by::<Listed>(shelf, dice, numbers, slots),
            (_, false) => self.deal_by::<Evenly>(shelf, dice, numbers, slots),
            (_, true) => self.deal_by::<ByWeight>(shelf, dice, numbers, slots),
        }
    }

    #[inline(never)]
    fn deal_by<P: Pick>(
        &mut self,
        shelf: &Shelf,
        dice: Dice,
        numbers: Range<usize>,
        slots: &mut Vec<Slot>,
    ) -> bool {
        let (context, catalog) = (self.context, self.context.catalog);
        let bought = if shelf.skip_bought { context.state.bought.as_slice() } else { &[] };
        for number in numbers {
            let beside = if shelf.distinct { &slots[..] } else { &[] };
            let place = Place { context, memo: &self.memo, shelf, number, beside, bought };
            let dice = dice.with(P::key(place));
            let good = draw::<P>(place, self.table, dice);
            let Some(good) =
                good.or_else(|| self.draw_bought_too::<P>(shelf, number, beside, dice))
            else {
                if shelf.slots.is_some() { return false } else { continue }
            };
            // A bucket holds only goods that have a band.
            let Band(low, high) = catalog.band(good).unwrap_or(Band::FREE);
            let price = dice.to_roll(PRICE).between(low, high);
            // Unlike `push`, this writes the slot in place.
            slots.extend((0..1).map(|_| Slot::new(number, good, price, shelf.stock)));
            if shelf.has_extras
                && let Some(slot) = slots.last_mut()
            {
                self.finish(shelf, slot, dice);
            }
        }
        true
    }

    /// A shelf that skips what has been bought offers it after all, sooner than nothing.
    #[cold]
    fn draw_bought_too<P: Pick>(
        &mut self,
        shelf: &Shelf,
        number: usize,
        beside: &[Slot],
        dice: Dice,
    ) -> Option<Good> {
        let place =
            Place { context: self.context, memo: &self.memo, shelf, number, beside, bought: &[] };
        shelf.skip_bought.then(|| draw::<P>(place, self.table, dice))?
    }

    /// Counts an offer, takes its stock from its pool, and rolls its traits.
    #[inline(never)]
    fn finish(&mut self, shelf: &Shelf, slot: &mut Slot, dice: Dice) {
        let item = slot.good.item;
        if shelf.has_counted_items {
            self.table.seen.add(item, 1);
            if let Some(copies) = self.context.copies(item) {
                let left = shelf.stock.unwrap_or(i64::MAX).min(copies - self.table.drawn.get(item));
                self.table.drawn.add(item, left);
                slot.left = Some(left);
            }
        }
        if !self.context.catalog.traits.is_empty() {
            slot.traits = self.table.spare_traits.pop().unwrap_or_default();
            slot.traits
                .rewrite(|traits| roll_traits(self.context, slot.good, dice, &self.memo, traits));
        }
    }
}

/// A bucket by weight, then an item of it. A bucket with no item to give drops out of the draw.
#[inline(always)]
fn draw<P: Pick>(place: Place, table: &mut Table, dice: Dice) -> Option<Good> {
    let (mut for_bucket, mut for_item) = (dice.to_roll(RARITY), dice.to_roll(ITEM));
    // One bit for each bucket.
    let (mut spent, mut total) = (0_u64, table.odds.total);
    while total > 0 {
        let (mark, odds) = (for_bucket.below(total), table.odds.weights.iter().copied());
        let at = match spent {
            0 => position(mark, odds),
            _ => position(mark, odds.zip(0..64).map(|(weight, at)| weight * (!spent >> at & 1))),
        };
        let bucket = &place.shelf.buckets[at];
        match P::pick(place, table, bucket, &mut for_item) {
            Some(item) => return Some(place.context.catalog.dealt(item, bucket)),
            None => (spent, total) = (spent | 1 << at, total - table.odds.weights[at]),
        }
    }
    None
}
