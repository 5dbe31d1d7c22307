//! What follows from the whole file, and is worked out once so that trades need not.

use std::collections::BTreeMap;

use super::builder::Builder;
use crate::base::dice::Weights;
use crate::catalog::{Band, Bucket, Contents, Derived, MAX_SLOTS, Odds, Shelf};
use crate::formula::Formula;
use crate::names::Name;

impl Builder {
    pub(super) fn derive(&mut self) {
        self.mark_seen();
        let Contents { vendors, items, traits, has_barter, .. } = &mut self.catalog;
        *has_barter = items.iter().any(|item| item.price == Some(Band::FREE));
        let any_pool = items.iter().any(|item| item.copies.is_some());
        let mut keys = BTreeMap::new();
        for shelf in vendors.iter_mut().flat_map(|vendor| &mut vendor.shelves) {
            let held = || shelf.buckets.iter().flat_map(Bucket::items).map(|item| &items[item]);
            let has_pools = held().any(|item| item.copies.is_some());
            let items_differ = has_pools || held().any(|item| item.weight().is_some());
            let by_seen =
                shelf.weight.as_ref().filter(|weight| !items_differ && weight.reads(&Name::Seen));
            shelf.derived = Derived {
                odds: odds(shelf, &mut keys),
                is_weighted: items_differ || shelf.weight.is_some(),
                count: shelf.slots.as_ref().map_or(Some(shelf.listed.len()), |slots| {
                    Some(slots.fixed()?.to_i64().clamp(0, MAX_SLOTS) as usize)
                }),
                weight_by_seen: by_seen.map_or_else(Vec::new, tabulate),
                has_pools,
                is_even: false,
                carries: shelf.lock || any_pool,
                has_counted_items: has_pools || held().any(|item| item.counts_seen),
            };
            let Derived { odds, is_weighted, has_counted_items, .. } = &shelf.derived;
            shelf.derived.is_even = shelf.slots.is_some()
                && traits.is_empty()
                && !(*is_weighted
                    || *has_counted_items
                    || shelf.skip_bought
                    || matches!(odds, Odds::ForEachSlot));
        }
    }

    /// Marks the items whose offers are counted. Where only shelves' weights read `seen`, those are theirs.
    fn mark_seen(&mut self) {
        let Contents { vendors, items, .. } = &mut self.catalog;
        let reads = |shelf: &&Shelf| shelf.weight.as_ref().is_some_and(|it| it.reads(&Name::Seen));
        let readers = vendors.iter().flat_map(|vendor| &vendor.shelves).filter(reads);
        if readers.clone().count() < self.readers_of_seen {
            items.iter_mut().for_each(|item| item.counts_seen = true);
        }
        let held = readers.flat_map(|shelf| &shelf.buckets).flat_map(Bucket::items);
        held.for_each(|item| items[item].counts_seen = true);
    }
}

/// `keys` numbers the lists of formulas that have been met.
fn odds(shelf: &Shelf, keys: &mut BTreeMap<Vec<String>, usize>) -> Odds {
    let weights = || shelf.buckets.iter().map(|bucket| &bucket.weight);
    let mut names = weights().flat_map(|weight| &weight.names).peekable();
    if names.peek().is_none() {
        let mut fixed = Weights::default();
        fixed.set(weights().map(|weight| weight.fixed().unwrap_or_default().to_weight()));
        Odds::Fixed(fixed)
    } else if names.all(|(_, name)| name.is_shared()) {
        let next = keys.len();
        Odds::Shared(
            *keys.entry(weights().map(|weight| weight.text.clone()).collect()).or_insert(next),
        )
    } else {
        Odds::ForEachSlot
    }
}

fn tabulate(weight: &Formula) -> Vec<u64> {
    let at = |seen: i64| weight.evaluate(|_| Some(seen.into())).unwrap_or_default().to_weight();
    (0..if weight.names.len() == 1 { 16 } else { 0 }).map(at).collect()
}
