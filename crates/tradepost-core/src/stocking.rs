//! Draws a shelf's offers. What a seed rolls is a promise, so the keys and their order are fixed.

use crate::catalog::{Band, Bucket, Good, MAX_SLOTS, Shelf, Vendor};
use crate::context::{Context, Subject, millionths};
use crate::counts::Counts;
use crate::dice::{Dice, hash, position};
use crate::formula::Memo;

use crate::list::List;
use crate::number::MILLION;
use crate::state::{ShelfState, Slot};
use crate::traits::roll_traits;
use crate::weights::{pick_by_sums, running_weights};

const RARITY: u64 = hash("rarity");
const ITEM: u64 = hash("item");
const PRICE: u64 = hash("price");

pub(crate) fn vendor_dice(seed: u64, vendor: &Vendor) -> Dice {
    Dice::new(seed).with(vendor.key)
}

pub(crate) fn shelf_dice(vendor: Dice, shelf: &Shelf, period: u64, rerolls: u64) -> Dice {
    vendor.with(shelf.key).with(period).with(rerolls)
}

/// A dealer's working memory, kept from one command to the next so that none allocates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// By item: offers made, and copies taken from its pool.
    seen: Counts,
    drawn: Counts,
    /// The weights of one shelf's buckets, and of one bucket's items.
    odds: Odds,
    weights: Vec<u64>,
}

/// A shelf has at most 64 buckets.
#[derive(Clone, Debug)]
struct Odds([u64; 64]);

impl Default for Odds {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl Table {
    /// Begins a command.
    pub(crate) fn clear(&mut self) {
        self.seen.clear();
        self.drawn.clear();
    }
}

/// Deals offers for one command, and counts them so that later draws know of earlier ones.
pub(crate) struct Dealer<'a> {
    context: Context<'a>,
    vendor: &'a Vendor,
    dice: Dice,
    memo: Memo,
    table: &'a mut Table,
}

/// One shelf, as it is being drawn.
struct Row<'a> {
    at: usize,
    shelf: &'a Shelf,
    /// The sum of its odds.
    total: u64,
}

impl<'a> Dealer<'a> {
    #[inline]
    pub(crate) fn new(context: Context<'a>, vendor: &'a Vendor, table: &'a mut Table) -> Self {
        Self {
            context,
            vendor,
            dice: vendor_dice(context.state.seed, vendor),
            memo: Memo::default(),
            table,
        }
    }

    /// Returns a shelf's pooled copies before it is drawn again, but for those that are locked.
    pub(crate) fn release(&mut self, old: &ShelfState) {
        let slots = old.stock().into_iter().flat_map(|stock| &stock.slots);
        let items = &self.context.catalog.items;
        for slot in
            slots.filter(|slot| slot.locked.is_none() && items[slot.good.item].copies.is_some())
        {
            self.table.drawn.add(slot.good.item, -slot.left.unwrap_or(0));
        }
    }

    /// Draws a whole shelf into `slots`, and tells its key. Locked offers stay where they are.
    #[inline(never)]
    pub(crate) fn stock(
        &mut self,
        at: usize,
        old: &ShelfState,
        period: u64,
        rerolls: u64,
        slots: &mut Vec<Slot>,
    ) -> Dice {
        let row = self.row(at);
        let dice = shelf_dice(self.dice, row.shelf, period, rerolls);
        let count = match &row.shelf.slots {
            Some(slots) => {
                self.context.whole(slots, &Subject::on(at), &self.memo).clamp(0, MAX_SLOTS) as usize
            }
            None => row.shelf.listed.len(),
        };
        slots.clear();
        if old.can_carry
            && let Some(old) = old.stock()
        {
            slots.extend(old.slots.iter().filter(|slot| slot.locked.is_some()).cloned());
        }
        let locked = slots.len();
        for number in 1..count + 1 {
            if locked == 0 || slots[..locked].iter().all(|slot| slot.number != number) {
                match self.good(&row, dice, number, slots.iter().map(|slot| slot.good.item)) {
                    Some((good, dice)) => slots.push(self.slot(row.shelf, number, good, dice)),
                    None if row.shelf.slots.is_some() => break,
                    None => {}
                }
            }
        }
        if locked > 0 {
            slots.sort_unstable_by_key(|slot| slot.number);
        }
        dice
    }

    /// What takes the place of an offer that has been bought, beside these items.
    pub(crate) fn refill(
        &mut self,
        at: usize,
        old: &Slot,
        beside: impl Iterator<Item = usize> + Clone,
    ) -> Option<Slot> {
        let (row, refills) = (self.row(at), old.refills.wrapping_add(1));
        let dice = self.context.stock(at)?.dice.with(const { hash("refill") }).with(refills);
        let (good, dice) = self.good(&row, dice, old.number, beside)?;
        Some(Slot { refills, ..self.slot(row.shelf, old.number, good, dice) })
    }

    #[inline(always)]
    fn row(&mut self, at: usize) -> Row<'a> {
        let (shelf, subject, mut total) = (&self.vendor.shelves[at], Subject::on(at), 0);
        for (bucket, weight) in shelf.buckets.iter().zip(&mut self.table.odds.0) {
            *weight = self.context.weight(&bucket.weight, &subject, &self.memo);
            total += *weight;
        }
        Row { at, shelf, total }
    }

    #[inline(always)]
    fn good(
        &mut self,
        row: &Row,
        dice: Dice,
        number: usize,
        beside: impl Iterator<Item = usize> + Clone,
    ) -> Option<(Good, Dice)> {
        let (catalog, shelf) = (self.context.catalog, row.shelf);
        let listed = shelf.listed.get(number.wrapping_sub(1)).copied();
        // A listed offer is keyed by its item, so that listing another changes no price.
        let dice = dice.with(listed.map_or(number as u64, |item| hash(&catalog.items[item].id)));
        let mut skips_bought = shelf.skip_bought;
        loop {
            match self.draw(row, dice, listed, skips_bought, beside.clone()) {
                None if skips_bought => skips_bought = false,
                good => return Some((good?, dice)),
            }
        }
    }

    #[inline(always)]
    fn slot(&mut self, shelf: &Shelf, number: usize, good: Good, dice: Dice) -> Slot {
        let catalog = self.context.catalog;
        // A bucket holds only goods that have a band.
        let Band(low, high) = catalog.band(good).unwrap_or(Band::FREE);
        let left = if shelf.has_counted_items { self.count(shelf, good.item) } else { shelf.stock };
        let price = dice.to_roll(PRICE).between(low, high);
        let traits = if catalog.traits.is_empty() {
            List::default()
        } else {
            roll_traits(&self.context, good, dice, &self.memo)
        };
        Slot { number, good, price, left, traits, sale: false, taken: 0, locked: None, refills: 0 }
    }

    /// Counts one more offer of an item, and tells its stock.
    #[inline]
    fn count(&mut self, shelf: &Shelf, item: usize) -> Option<i64> {
        self.table.seen.add(item, 1);
        let Some(copies) = self.context.copies(item) else { return shelf.stock };
        let left = shelf.stock.unwrap_or(i64::MAX).min(copies - self.table.drawn.get(item));
        self.table.drawn.add(item, left);
        Some(left)
    }

    /// A bucket by weight, then an item of it. A bucket with no item to give drops out of the draw.
    #[inline(always)]
    fn draw(
        &mut self,
        row: &Row,
        dice: Dice,
        listed: Option<usize>,
        skips_bought: bool,
        beside: impl Iterator<Item = usize> + Clone,
    ) -> Option<Good> {
        let (Context { catalog, state, .. }, shelf) = (self.context, row.shelf);
        let (mut for_bucket, mut for_item) = (dice.to_roll(RARITY), dice.to_roll(ITEM));
        // One bit for each bucket.
        let (mut spent, mut total) = (0_u64, row.total);
        while total > 0 {
            let odds = self.table.odds.0.iter().copied();
            let at = match shelf.buckets.len() {
                1 => 0,
                _ if spent == 0 => position(for_bucket.below(total), odds),
                _ => position(
                    for_bucket.below(total),
                    odds.zip(0..64).map(|(weight, at)| weight * (!spent >> at & 1)),
                ),
            };
            let bucket = &shelf.buckets[at];
            let allowed = |item: usize| {
                !(shelf.distinct && beside.clone().any(|other| other == item)
                    || skips_bought && state.bought.get(item) > 0)
            };
            let item = match listed {
                Some(item) => Some(item).filter(|&item| {
                    (shelf.buckets.len() == 1 || bucket.holds(item))
                        && (!shelf.is_weighted || self.weight(row, bucket, item) > 0)
                }),
                None if !shelf.is_weighted => for_item.choose(&bucket.items, allowed),
                None => match bucket
                    .running_weights
                    .get_or_init(|| running_weights(catalog, self.vendor, shelf, bucket))
                {
                    Some(sums) => pick_by_sums(
                        bucket,
                        sums,
                        &mut for_item,
                        beside.clone().filter(|_| shelf.distinct),
                    ),
                    None => self.weigh_and_pick(row, bucket, &mut for_item, allowed),
                },
            };
            match item {
                Some(item) => return Some(catalog.dealt(item, bucket)),
                None => (spent, total) = (spent | 1 << at, total - self.table.odds.0[at]),
            }
        }
        None
    }

    #[inline(never)]
    fn weigh_and_pick(
        &mut self,
        row: &Row,
        bucket: &Bucket,
        dice: &mut Dice,
        allowed: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut total = 0;
        self.table.weights.clear();
        for &item in &bucket.items {
            let weight = if allowed(item) { self.weight(row, bucket, item) } else { 0 };
            total += weight;
            self.table.weights.push(weight);
        }
        (total > 0)
            .then(|| bucket.items[position(dice.below(total), self.table.weights.iter().copied())])
    }

    /// The shelf's weight for an item times the item's own; 0 if its pool is empty.
    #[inline(always)]
    fn weight(&self, row: &Row, bucket: &Bucket, item: usize) -> u64 {
        let (context, memo) = (&self.context, &self.memo);
        let (seen, drawn) = (self.table.seen.get(item), self.table.drawn.get(item));
        let subject = Subject {
            shelf: Some(row.at),
            seen,
            drawn,
            ..Subject::of(context.catalog.dealt(item, bucket))
        };
        match (row.shelf.weight.as_ref(), context.catalog.items[item].weight()) {
            _ if context.copies(item).is_some_and(|copies| copies <= drawn) => 0,
            (None, None) => MILLION.unsigned_abs(),
            (Some(only), None) | (None, Some(only)) => context.weight(only, &subject, memo),
            (Some(one), Some(other)) => {
                millionths([one, other].map(|weight| context.evaluate(weight, subject).ok()))
            }
        }
    }
}
