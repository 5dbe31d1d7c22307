use std::sync::Arc;

use super::bucket::Bucket;
use super::goods::Gate;
use super::period::Period;
use crate::base::dice::{Weights, hash};
use crate::base::id::Id;
use crate::formula::{Ask, Formula, Name};

pub const MAX_SLOTS: i64 = 1_000;

/// A row of goods, listed whole or drawn.
#[derive(Debug, Default)]
pub struct Shelf {
    pub id: Id,
    pub(crate) key: u64,
    pub(crate) name: String,
    /// Its position among its vendor's, or among the loots if it is a loot's table.
    pub at: usize,
    pub(crate) is_loot: bool,
    /// How many offers are drawn, unless its items are listed.
    pub slots: Option<Formula>,
    /// The items of a shelf without `slots`, in the order selected.
    pub listed: Vec<usize>,
    pub buckets: Vec<Bucket>,
    pub weight: Option<Formula>,
    pub distinct: bool,
    pub skip_bought: bool,
    /// The units in each offer, or the most that `stock_formula` can give.
    pub stock: Option<i64>,
    pub stock_formula: Option<Formula>,
    pub resells: bool,
    /// Whether all players have the same one.
    pub shared: bool,
    /// The most that one player buys from each offer.
    pub limit: Option<Formula>,
    pub gate: Option<Gate>,
    /// Its own, or its vendor's.
    pub ask: Arc<Ask>,
    pub lock: bool,
    pub refill: Option<Formula>,
    pub restock: Period,
    pub reroll: Option<Formula>,
    pub derived: Derived,
}

/// What follows from a shelf's keys and items, worked out once.
#[derive(Debug, Default)]
pub struct Derived {
    /// Its number of slots, if nothing can change that.
    pub(crate) count: Option<usize>,
    pub(crate) odds: Odds,
    /// The weight of an item that has been offered 0, 1, 2... times, if nothing else decides it.
    pub(crate) weight_by_seen: Vec<u64>,
    /// Whether its items differ in how likely they are, or can run out.
    pub is_weighted: bool,
    /// Whether it is plain, has the same odds for each slot, and weighs its items by `seen` at most.
    pub(crate) is_simple: bool,
    /// Whether a `when` or an earlier purchase can rule an item out.
    pub(crate) is_choosy: bool,
    /// Whether an offer is just a good and a price: no trait, no stock of its own, and no counter.
    pub(crate) is_plain: bool,
    /// Whether a draw changes no weight but its own item's. A counter of offers can change any.
    pub(crate) keeps_weights: bool,
    pub(crate) has_pools: bool,
    /// Whether it can hold an item that has a `when`.
    pub has_gates: bool,
    /// Whether each offer counts as seen. Else the stockings of its list are counted, which keeps
    /// a save small.
    pub(crate) counts_offers: bool,
    /// The positions in `listed`, in order of item.
    pub(crate) by_item: Vec<u32>,
}

/// How often the weights of a shelf's buckets have to be worked out.
#[derive(Debug, Default)]
pub(crate) enum Odds {
    Fixed(Weights),
    /// When these names change, and then once for all the shelves with this key.
    Shared(usize, Vec<Name>),
    #[default]
    ForEachSlot,
}

impl Odds {
    #[inline]
    pub(crate) fn fixed(&self) -> Option<&Weights> {
        if let Self::Fixed(weights) = self { Some(weights) } else { None }
    }
}

impl Shelf {
    /// An item's weight, on a shelf where nothing but `seen` decides that.
    #[inline]
    pub(crate) fn weight_if_seen(&self, seen: i64) -> u64 {
        self.derived
            .weight_by_seen
            .get(seen as usize)
            .copied()
            .unwrap_or_else(|| self.weigh_by_seen(seen))
    }

    #[cold]
    pub(crate) fn weigh_by_seen(&self, seen: i64) -> u64 {
        self.weight
            .as_ref()
            .and_then(|it| it.evaluate(|_| Some(seen.into())))
            .unwrap_or_default()
            .to_weight()
    }

    /// Whether its offers are drawn, rather than listed.
    pub fn is_drawn(&self) -> bool {
        self.slots.is_some()
    }

    /// One that holds nothing, with every key at its default.
    pub(crate) fn empty(id: &Id, name: String) -> Self {
        Self { id: id.clone(), key: hash(id), name, ..Self::default() }
    }

    pub(crate) fn holds(&self, item: usize) -> bool {
        self.buckets.iter().any(|bucket| bucket.holds(item))
    }

    /// The number of the slot that lists an item.
    pub(crate) fn listing(&self, item: usize) -> Option<usize> {
        let by_item = &self.derived.by_item;
        let found = by_item.binary_search_by_key(&item, |&at| self.listed[at as usize]);
        found.ok().map(|found| by_item[found] as usize + 1)
    }

    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// What players call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it can be rerolled.
    pub fn has_reroll(&self) -> bool {
        self.reroll.is_some()
    }

    /// The units in each fresh offer, or the most if a formula says; `None` if unlimited.
    pub fn stock(&self) -> Option<i64> {
        self.stock
    }

    /// Whether its offers are the same for all players.
    pub fn is_shared(&self) -> bool {
        self.shared
    }

    /// Whether its offers can be locked.
    pub fn has_lock(&self) -> bool {
        self.lock
    }
}
