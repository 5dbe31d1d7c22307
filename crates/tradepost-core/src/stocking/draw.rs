//! Draws one slot's good: a bucket by weight, and then an item of it.

use super::tree::Tree;
use super::weights::{pick_by_sums, running_weights, weigh};
use crate::base::dice::{Dice, Weights, hash, position};
use crate::catalog::{Bucket, Entry, Good, Shelf};
use crate::state::{Context, Subject};

const RARITY: u64 = hash("rarity");
const ITEM: u64 = hash("item");

/// What a shelf without weights gives, if nothing rules that out.
#[inline(always)]
pub(super) fn first_try(shelf: &Shelf, odds: &Weights, dice: Dice) -> Option<Entry> {
    let entries = &shelf.buckets.get(odds.find(dice.to_roll(RARITY).below(odds.total)))?.entries;
    entries.get(dice.to_roll(ITEM).below(entries.len() as u64) as usize).copied()
}

/// A bucket with no more items than this is weighed afresh for each slot.
const FEW_ITEMS: usize = 32;

/// Room for the weights of buckets' items.
#[derive(Clone, Debug, Default)]
pub(super) struct ItemScales {
    fresh: Weights,
    /// Whether a shelf is being filled on which a draw changes no weight but its own item's.
    keeps: bool,
    /// The items dealt to it so far.
    pub(super) dealt: Vec<usize>,
    /// By bucket: its weights, and how many had been dealt when they were last right.
    kept: Vec<(Tree, Option<usize>)>,
}

impl ItemScales {
    pub(super) fn keep(&mut self, keeps: bool) {
        self.keeps = keeps;
        self.dealt.clear();
        self.kept.iter_mut().for_each(|(_, known)| *known = None);
    }

    fn tree(&mut self, at: usize, bucket: &Bucket, weight: impl Fn(usize) -> u64) -> &Tree {
        self.kept.resize_with(self.kept.len().max(at + 1), Default::default);
        let (tree, known) = &mut self.kept[at];
        match known.replace(self.dealt.len()) {
            None => tree.set(bucket.items().map(weight)),
            Some(known) => {
                for &item in &self.dealt[known..] {
                    bucket.position(item).into_iter().for_each(|at| tree.change(at, weight(item)));
                }
            }
        }
        tree
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Draw<'a> {
    pub(crate) now: &'a Context<'a>,
    pub(crate) shelf: &'a Shelf,
    /// The item, if the shelf lists it. Only its bucket is then left to chance.
    pub(crate) listed: Option<usize>,
    /// The shelf or the loot that it is for.
    pub(crate) of: Subject<'a>,
    /// What has been drawn with it, and is on no shelf.
    pub(crate) shown: &'a [Good],
    pub(crate) skips_bought: bool,
}

impl Draw<'_> {
    /// A bucket with no item to give drops out, and another is drawn. A shelf that skips what has
    /// been bought offers it after all, sooner than nothing.
    pub(super) fn entry(
        &self,
        odds: &Weights,
        scales: &mut ItemScales,
        dice: Dice,
    ) -> Option<Entry> {
        let (mut for_bucket, mut for_item) = (dice.to_roll(RARITY), dice.to_roll(ITEM));
        // One bit for each bucket.
        let (mut spent, mut total) = (0_u64, odds.total);
        while total > 0 {
            let left = odds.each.iter().enumerate().map(|(at, weight)| weight * (!spent >> at & 1));
            let mark = for_bucket.below(total);
            let at = if spent == 0 { odds.find(mark) } else { position(mark, left) };
            let bucket = &self.shelf.buckets[at];
            // A loot's `none` gives nothing, and that stands.
            bucket.entries.first()?;
            if let found @ Some(_) = self.pick(at, scales, &mut for_item) {
                return found;
            }
            (spent, total) = (spent | 1 << at, total - odds.each[at]);
        }
        self.skips_bought
            .then(|| Self { skips_bought: false, ..*self }.entry(odds, scales, dice))?
    }

    fn pick(&self, at: usize, scales: &mut ItemScales, dice: &mut Dice) -> Option<Entry> {
        let (shelf, is_weighted) = (self.shelf, self.shelf.derived.is_weighted);
        let bucket = &shelf.buckets[at];
        if let Some(item) = self.listed {
            let entry = bucket.entries[bucket.position(item)?];
            return (!is_weighted || self.weight(bucket, item) > 0).then_some(entry);
        }
        if !is_weighted {
            return dice.choose(&bucket.entries, |entry| self.allows(bucket, entry.item()));
        }
        let fixed = || running_weights(self.now, shelf, bucket);
        if let Some(sums) = bucket.running_weights.get_or_init(fixed) {
            return pick_by_sums(bucket, sums, *dice, self.beside());
        }
        let is_open = !(shelf.distinct || self.skips_bought || shelf.derived.has_gates);
        let weight =
            |item| if is_open || self.allows(bucket, item) { self.weight(bucket, item) } else { 0 };
        if scales.keeps
            && bucket.entries.len() > FEW_ITEMS
            && self.skips_bought == shelf.skip_bought
        {
            let tree = scales.tree(at, bucket, weight);
            return (tree.total > 0).then(|| bucket.entries[tree.find(dice.below(tree.total))]);
        }
        let weights = &mut scales.fresh;
        weights.set(bucket.items().map(weight));
        let mark = (weights.total > 0).then(|| dice.below(weights.total))?;
        Some(bucket.entries[weights.find(mark)])
    }

    /// The items that a distinct shelf has already.
    fn beside(&self) -> impl Iterator<Item = usize> {
        let (now, at) = (self.now, self.shelf.at);
        let stock = self.of.shelf.filter(|_| self.shelf.distinct).and_then(|at| now.stock(at));
        let slots = stock.map_or(&[][..], |stock| &stock.slots).iter();
        let shown = if self.shelf.distinct { self.shown } else { &[] };
        slots.map(move |slot| now.current(at, slot).good.item).chain(shown.iter().map(|it| it.item))
    }

    fn allows(&self, bucket: &Bucket, item: usize) -> bool {
        let (now, catalog) = (self.now, self.now.catalog);
        !(self.skips_bought && now.counts(item).bought > 0)
            && self.beside().all(|other| other != item)
            && (!self.shelf.derived.has_gates
                || now.passes(
                    catalog.items[item].gate(),
                    &self.of.about(catalog.dealt(item, bucket)),
                ))
    }

    /// How likely an item is within its bucket, against the others there.
    pub(crate) fn share(&self, bucket: &Bucket, item: usize) -> u64 {
        match self.allows(bucket, item) {
            true if self.shelf.derived.is_weighted => self.weight(bucket, item),
            allowed => allowed.into(),
        }
    }

    #[inline(always)]
    fn weight(&self, bucket: &Bucket, item: usize) -> u64 {
        let known = self.shelf.derived.weight_by_seen.get(self.now.counts(item).seen as usize);
        known.copied().unwrap_or_else(|| self.weigh(bucket, item))
    }

    /// An item whose pool is empty weighs nothing.
    #[cold]
    fn weigh(&self, bucket: &Bucket, item: usize) -> u64 {
        if self.now.copies(item) == Some(0) {
            0
        } else {
            weigh(self.now, self.shelf, self.of.about(self.now.catalog.dealt(item, bucket)))
        }
    }
}
