use std::sync::Arc;

use super::bucket::Bucket;
use super::goods::Gate;
use super::period::Period;
use crate::base::dice::{Weights, hash};
use crate::base::id::Id;
use crate::formula::{Ask, Formula};

pub(crate) const MAX_SLOTS: i64 = 1_000;

/// A row of goods, listed whole or drawn.
#[derive(Debug)]
pub struct Shelf {
    pub(crate) id: Id,
    pub(crate) key: u64,
    pub(crate) name: String,
    /// Its position among its vendor's.
    pub(crate) at: usize,
    /// How many offers are drawn, unless its items are listed.
    pub(crate) slots: Option<Formula>,
    /// The items of a shelf without `slots`, in the order selected.
    pub(crate) listed: Vec<usize>,
    pub(crate) buckets: Vec<Bucket>,
    pub(crate) weight: Option<Formula>,
    pub(crate) distinct: bool,
    pub(crate) skip_bought: bool,
    /// The units in each offer, or the most that `stock_formula` can give.
    pub(crate) stock: Option<i64>,
    pub(crate) stock_formula: Option<Formula>,
    pub(crate) resells: bool,
    pub(crate) gate: Option<Gate>,
    /// Its own, or its vendor's.
    pub(crate) ask: Arc<Ask>,
    pub(crate) lock: bool,
    pub(crate) refill: Option<Formula>,
    pub(crate) restock: Period,
    pub(crate) reroll: Option<Formula>,
    pub(crate) derived: Derived,
}

/// What follows from a shelf's keys and items, worked out once.
#[derive(Debug, Default)]
pub(crate) struct Derived {
    /// Its number of slots, if nothing can change that.
    pub(crate) count: Option<usize>,
    pub(crate) odds: Odds,
    /// The weight of an item that has been offered 0, 1, 2... times, if nothing else decides it.
    pub(crate) weight_by_seen: Vec<u64>,
    /// Whether its items differ in how likely they are, or can run out.
    pub(crate) is_weighted: bool,
    /// Whether its slots are drawn with the same odds, and need no weight, trait or count.
    pub(crate) is_even: bool,
    pub(crate) has_pools: bool,
    /// Whether it can hold an item that has a `when`.
    pub(crate) has_gates: bool,
    /// Whether it can have offers that outlast their period: locked ones, or copies from a pool.
    pub(crate) carries: bool,
    /// Whether it can hold an item whose offers are counted.
    pub(crate) has_counted_items: bool,
}

/// How often the weights of a shelf's buckets have to be worked out.
#[derive(Debug, Default)]
pub(crate) enum Odds {
    Fixed(Weights),
    /// Once for all the shelves with this key that are filled together.
    Shared(usize),
    #[default]
    ForEachSlot,
}

impl Shelf {
    /// Whether its offers are drawn, rather than listed.
    #[doc(hidden)]
    pub fn is_drawn(&self) -> bool {
        self.slots.is_some()
    }

    /// One that holds nothing, with every key at its default.
    pub(crate) fn empty(id: &Id, name: String) -> Self {
        let (slots, listed, buckets, weight, stock, stock_formula, gate) = Default::default();
        let (distinct, skip_bought, resells, ask, lock, refill, restock, reroll, derived) =
            Default::default();
        Self {
            id: id.clone(),
            key: hash(id),
            name,
            at: 0,
            slots,
            listed,
            buckets,
            weight,
            distinct,
            skip_bought,
            stock,
            stock_formula,
            resells,
            gate,
            ask,
            lock,
            refill,
            restock,
            reroll,
            derived,
        }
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

    /// Whether its offers can be locked.
    pub fn has_lock(&self) -> bool {
        self.lock
    }
}
