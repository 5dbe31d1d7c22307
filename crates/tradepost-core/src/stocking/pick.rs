//! The three ways to find a slot's item in a bucket. Each gets a dealing loop of its own.

use super::table::Hand;
use super::weights::{pick_by_sums, running_weights};
use crate::base::dice::Dice;
use crate::base::number::MILLION;
use crate::catalog::{Bucket, Entry, Shelf};
use crate::state::context::{Subject, millionths};
use crate::state::memory::Slot;

/// What a slot may not hold: on a distinct shelf what those beside it do, and perhaps what was bought.
#[derive(Clone, Copy, Default)]
pub(super) struct Barred<'a> {
    /// A bit for each remainder by 64 that a barred item can have. Most need no closer look.
    pub(super) suspects: u64,
    pub(super) beside: &'a [Slot],
    pub(super) spares_bought: bool,
}

impl Barred<'_> {
    #[inline(always)]
    fn allows(self, hand: &Hand, shelf: &Shelf, item: usize) -> bool {
        let is_repeat = || shelf.distinct && self.beside.iter().any(|slot| slot.good.item == item);
        let is_bought =
            || shelf.skip_bought && !self.spares_bought && hand.context.state.bought.get(item) > 0;
        self.suspects >> (item % 64) & 1 == 0 || !(is_repeat() || is_bought())
    }
}

pub(super) trait Pick: Copy {
    fn pick(
        self,
        hand: &mut Hand,
        shelf: &Shelf,
        bucket: &Bucket,
        barred: Barred,
        dice: &mut Dice,
    ) -> Option<Entry>;
}

#[derive(Clone, Copy)]
pub(super) struct Listed(pub(super) usize);

impl Pick for Listed {
    #[inline(always)]
    fn pick(
        self,
        hand: &mut Hand,
        shelf: &Shelf,
        bucket: &Bucket,
        _: Barred,
        _: &mut Dice,
    ) -> Option<Entry> {
        let entry = bucket.entries[bucket.position(self.0)?];
        (!shelf.is_weighted || weight(hand, shelf, bucket, self.0) > 0).then_some(entry)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Evenly;

impl Pick for Evenly {
    #[inline(always)]
    fn pick(
        self,
        hand: &mut Hand,
        shelf: &Shelf,
        bucket: &Bucket,
        barred: Barred,
        dice: &mut Dice,
    ) -> Option<Entry> {
        let hand = &*hand;
        dice.choose(&bucket.entries, move |entry| barred.allows(hand, shelf, entry.item()))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct ByWeight;

impl Pick for ByWeight {
    #[inline(always)]
    fn pick(
        self,
        hand: &mut Hand,
        shelf: &Shelf,
        bucket: &Bucket,
        barred: Barred,
        dice: &mut Dice,
    ) -> Option<Entry> {
        if !(shelf.distinct || shelf.skip_bought)
            && let Some(picked) = pick_by_seen(hand, shelf, bucket, dice)
        {
            return picked;
        }
        let picked;
        (*dice, picked) =
            pick_by_formulas(hand, shelf, bucket, barred.beside, barred.spares_bought, *dice);
        picked
    }
}

/// `None` unless the shelf's table has the weight of every item.
#[inline(always)]
fn pick_by_seen(
    hand: &Hand,
    shelf: &Shelf,
    bucket: &Bucket,
    dice: &mut Dice,
) -> Option<Option<Entry>> {
    let (seen, weights) = (hand.tally.seen.as_slice(), &shelf.weight_by_seen[..]);
    let weight = |entry: &Entry| weights.get(*seen.get(entry.item())? as usize).copied();
    let mut total = 0;
    for entry in &bucket.entries {
        total += weight(entry)?;
    }
    if total == 0 {
        return Some(None);
    }
    let mut mark = dice.below(total);
    for entry in &bucket.entries {
        let Some(rest) = mark.checked_sub(weight(entry)?) else { return Some(Some(*entry)) };
        mark = rest;
    }
    None
}

#[inline(never)]
fn pick_by_formulas(
    hand: &mut Hand,
    shelf: &Shelf,
    bucket: &Bucket,
    beside: &[Slot],
    spares_bought: bool,
    mut dice: Dice,
) -> (Dice, Option<Entry>) {
    let (context, barred) = (hand.context, Barred { suspects: u64::MAX, beside, spares_bought });
    let fixed = || running_weights(context.catalog, context.pricing(), shelf, bucket);
    if let Some(sums) = bucket.running_weights.get_or_init(fixed) {
        let absent = barred.beside.iter().filter(|_| shelf.distinct).map(|slot| slot.good.item);
        return (dice, pick_by_sums(bucket, sums, dice, absent));
    }
    let mut total = 0;
    hand.tally.sums.clear();
    for item in bucket.items() {
        if barred.allows(hand, shelf, item) {
            let known = shelf.weight_by_seen.get(hand.tally.seen.get(item) as usize).copied();
            total += known.unwrap_or_else(|| weight(hand, shelf, bucket, item));
        }
        hand.tally.sums.push(total);
    }
    let mark = (total > 0).then(|| dice.below(total));
    (dice, mark.map(|mark| bucket.entries[hand.tally.sums.partition_point(|&sum| sum <= mark)]))
}

/// The shelf's weight for an item times the item's own; 0 if its pool is empty.
#[inline(never)]
fn weight(hand: &Hand, shelf: &Shelf, bucket: &Bucket, item: usize) -> u64 {
    let Hand { context, memo, tally, .. } = hand;
    let (seen, drawn) =
        (tally.seen.get(item).wrapping_sub(context.state.seen.get(item)), tally.drawn.get(item));
    let good = context.catalog.dealt(item, bucket);
    let subject = Subject { shelf: Some(shelf.at), seen, drawn, ..Subject::of(good) };
    match (shelf.weight.as_ref(), context.catalog.items[item].weight()) {
        _ if context.copies(item).is_some_and(|copies| copies <= drawn) => 0,
        (None, None) => MILLION.unsigned_abs(),
        (Some(only), None) | (None, Some(only)) => context.weight(only, &subject, memo),
        (Some(one), Some(other)) => {
            millionths([one, other].map(|weight| context.evaluate(weight, subject).ok()))
        }
    }
}
