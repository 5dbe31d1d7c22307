//! The three ways to find a slot's item in a bucket. Each gets a dealing loop of its own.

use super::table::Table;
use super::weights::{pick_by_sums, running_weights};
use crate::catalog::{Bucket, Shelf};
use crate::context::{Context, Subject, millionths};
use crate::dice::{Dice, hash};
use crate::formula::Memo;
use crate::number::MILLION;
use crate::state::Slot;

/// A slot being drawn.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) memo: &'a Memo,
    pub(super) shelf: &'a Shelf,
    pub(super) number: usize,
    /// It may not hold what these do, nor an item that is counted in `bought`.
    pub(super) beside: &'a [Slot],
    pub(super) bought: &'a [i64],
}

impl Place<'_> {
    #[inline(always)]
    fn allowed(self) -> impl Fn(usize) -> bool + Copy {
        let Self { beside, bought, .. } = self;
        move |item| {
            beside.iter().all(|slot| slot.good.item != item)
                && bought.get(item).is_none_or(|&bought| bought <= 0)
        }
    }

    fn listed(self) -> Option<usize> {
        self.shelf.listed.get(self.number.wrapping_sub(1)).copied()
    }
}

pub(super) trait Pick {
    fn pick(place: Place, table: &mut Table, bucket: &Bucket, dice: &mut Dice) -> Option<usize>;

    /// What the slot's draws are keyed by.
    #[inline(always)]
    fn key(place: Place) -> u64 {
        place.number as u64
    }
}

pub(super) struct Listed;

impl Pick for Listed {
    #[inline(always)]
    fn pick(place: Place, table: &mut Table, bucket: &Bucket, _: &mut Dice) -> Option<usize> {
        let Place { context, memo, shelf, .. } = place;
        place.listed().filter(|&item| {
            (shelf.buckets.len() == 1 || bucket.holds(item))
                && (!shelf.is_weighted || weight(context, memo, table, shelf, bucket, item) > 0)
        })
    }

    /// Its item, so that listing another changes no price.
    #[inline(always)]
    fn key(place: Place) -> u64 {
        place.listed().map_or(0, |item| hash(&place.context.catalog.items[item].id))
    }
}

pub(super) struct Evenly;

impl Pick for Evenly {
    #[inline(always)]
    fn pick(place: Place, _: &mut Table, bucket: &Bucket, dice: &mut Dice) -> Option<usize> {
        dice.choose(&bucket.items, place.allowed())
    }
}

pub(super) struct ByWeight;

impl Pick for ByWeight {
    #[inline(always)]
    fn pick(place: Place, table: &mut Table, bucket: &Bucket, dice: &mut Dice) -> Option<usize> {
        let Place { context, memo, shelf, beside, .. } = place;
        if let Some(sums) = bucket
            .running_weights
            .get_or_init(|| running_weights(context.catalog, context.pricing(), shelf, bucket))
        {
            return pick_by_sums(bucket, sums, *dice, beside.iter().map(|slot| slot.good.item));
        }
        if table.sums.len() < bucket.items.len() {
            table.sums.resize(bucket.items.len(), 0);
        }
        let mut total = 0;
        for (at, &item) in bucket.items.iter().enumerate() {
            let seen = context.state.seen.get(item).wrapping_add(table.seen.get(item));
            total += match shelf.weight_by_seen.get(seen as usize) {
                _ if !place.allowed()(item) => 0,
                Some(&known) => known,
                None => weight(context, memo, table, shelf, bucket, item),
            };
            table.sums[at] = total;
        }
        let mark = (total > 0).then(|| dice.below(total))?;
        bucket.items.iter().zip(&table.sums).find(|&(_, &sum)| mark < sum).map(|(&item, _)| item)
    }
}

/// The shelf's weight for an item times the item's own; 0 if its pool is empty.
#[inline(never)]
fn weight(
    context: &Context,
    memo: &Memo,
    table: &Table,
    shelf: &Shelf,
    bucket: &Bucket,
    item: usize,
) -> u64 {
    let (seen, drawn) = (table.seen.get(item), table.drawn.get(item));
    let good = context.catalog.dealt(item, bucket);
    let subject = || Subject { shelf: Some(shelf.at), seen, drawn, ..Subject::of(good) };
    match (shelf.weight.as_ref(), context.catalog.items[item].weight()) {
        _ if context.copies(item).is_some_and(|copies| copies <= drawn) => 0,
        (None, None) => MILLION.unsigned_abs(),
        (Some(only), None) | (None, Some(only)) => context.weight(only, subject, memo),
        (Some(one), Some(other)) => {
            millionths([one, other].map(|weight| context.evaluate(weight, subject()).ok()))
        }
    }
}
