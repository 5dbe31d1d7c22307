//! What follows from the whole file, and is worked out once so that trades need not.

use std::collections::BTreeMap;

use super::builder::Builder;
use crate::base::dice::Weights;
use crate::catalog::{
    Band, Bucket, Contents, CounterRule, Derived, MAX_SLOTS, Occasion, Odds, Shelf,
};
use crate::formula::Formula;
use crate::names::Name;

impl Builder {
    pub(super) fn derive(&mut self) {
        self.mark_seen();
        self.follow_loot();
        let catalog = &mut self.catalog;
        catalog.has_barter = catalog.items.iter().any(|item| item.price == Some(Band::FREE));
        catalog.forward_vars =
            (0..catalog.vars.len()).filter(|&at| catalog.vars[at].forward).collect();
        let (mut keys, any_pool) =
            (BTreeMap::new(), catalog.items.iter().any(|it| it.copies.is_some()));
        for at in 0..catalog.loot.len() {
            catalog.loot[at].table.derived = derived(catalog, &catalog.loot[at].table, &mut keys);
        }
        for vendor in 0..catalog.vendors.len() {
            for at in 0..catalog.vendors[vendor].shelves.len() {
                let (seller, shelf) =
                    (&catalog.vendors[vendor], &catalog.vendors[vendor].shelves[at]);
                let mut derived = derived(catalog, shelf, &mut keys);
                derived.carries = shelf.lock || any_pool;
                derived.is_even &= seller.prices.0.is_empty();
                catalog.vendors[vendor].shelves[at].derived = derived;
            }
        }
    }

    /// Finds all that could tell what loot has given.
    fn follow_loot(&mut self) {
        let catalog = &mut self.catalog;
        let drawn =
            catalog.loot.iter().flat_map(|loot| &loot.table.buckets).flat_map(Bucket::items);
        let mut given = drawn.flat_map(|item| catalog.items[item].gives().unwrap_or_default());
        catalog.loot_gives_money = given.any(|(id, _)| catalog.find_currency(id).is_some());
        let looted = catalog.items.iter().position(|item| item.is_loot);
        let follows = |catalog: &Contents, rule: &CounterRule| {
            let tells = |(occasion, formula): &(Occasion, Formula)| {
                *occasion == Occasion::Draw || formula.follows_loot(catalog, looted)
            };
            !rule.follows_loot && rule.after.iter().any(tells)
        };
        while let Some(at) = catalog.counters.iter().position(|rule| follows(catalog, rule)) {
            catalog.counters[at].follows_loot = true;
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

fn derived(catalog: &Contents, shelf: &Shelf, keys: &mut BTreeMap<Vec<String>, usize>) -> Derived {
    let held = || shelf.buckets.iter().flat_map(Bucket::items).map(|item| &catalog.items[item]);
    let has_pools = held().any(|item| item.copies.is_some());
    let has_gates = held().any(|item| item.gate().is_some());
    let has_counted_items = held().any(|item| item.counts_seen);
    let items_differ = has_pools || held().any(|item| item.weight().is_some());
    let by_seen = shelf.weight.as_ref().filter(|weight| !items_differ && weight.reads(&Name::Seen));
    let (odds, is_weighted) = (odds(shelf, keys), items_differ || shelf.weight.is_some());
    let is_plain = catalog.traits.is_empty()
        && shelf.stock_formula.is_none()
        && !catalog.is_counted(Occasion::Offer, None);
    let varies = is_weighted || has_gates || shelf.skip_bought || matches!(odds, Odds::ForEachSlot);
    let count = |slots: &Formula| Some(slots.fixed()?.to_i64().clamp(0, MAX_SLOTS) as usize);
    Derived {
        count: shelf.slots.as_ref().map_or(Some(shelf.listed.len()), count),
        odds,
        weight_by_seen: by_seen.map_or_else(Vec::new, tabulate),
        is_weighted,
        is_even: shelf.is_drawn() && is_plain && !varies && !has_counted_items,
        has_pools,
        has_gates,
        carries: false,
        has_counted_items,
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
