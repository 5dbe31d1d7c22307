use std::sync::Arc;

use super::bucket::{Bucket, ShelfOdds};
use super::item::{Good, Selection};
use super::var::{DAY, STANDING};
use crate::base::id::Id;
use crate::base::number::Number;
use crate::formula::{CASES, Formula, Markup};

pub(crate) const MAX_SLOTS: i64 = 1_000;

/// Someone who trades.
#[derive(Debug)]
pub struct Vendor {
    pub(crate) id: Id,
    pub(crate) key: u64,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) buys: Selection,
    pub(crate) may_buy: Selection,
    pub(crate) refuses: Selection,
    /// What its wants and glut are drawn from.
    pub(crate) wantable: Vec<usize>,
    pub(crate) money: Option<i64>,
    pub(crate) first_reroll: Number,
    pub(crate) remembers: usize,
    pub(crate) buyback: usize,
    pub(crate) quota: Option<Formula>,
    pub(crate) quota_resets: Restock,
    pub(crate) pricing: Pricing,
    pub(crate) shelves: Vec<Shelf>,
    /// The positions of its shelves, in order of id.
    pub(crate) dealing_order: Vec<usize>,
    /// Those of them that its sale can be on.
    pub(crate) sale: Vec<usize>,
    /// Whether any shelf has counted items.
    pub(crate) counts_offers: bool,
    /// Whether a shelf or its quota starts afresh after some days.
    pub(crate) follows_days: bool,
}

impl Vendor {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// What players call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A greeting, or a line about it.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Its shelves, in the file's order.
    pub fn shelves(&self) -> &[Shelf] {
        &self.shelves
    }

    pub(crate) fn find_shelf(&self, id: &str) -> Option<usize> {
        self.shelves.iter().position(|shelf| shelf.id == id)
    }

    pub(crate) fn buckets(&self) -> impl Iterator<Item = &Bucket> {
        self.shelves.iter().flat_map(|shelf| &shelf.buckets)
    }

    pub(crate) fn stocks(&self, item: usize) -> bool {
        self.buckets().any(|bucket| bucket.holds(item))
    }

    /// Whether its curves, demand or periods follow a variable, formulas aside.
    pub(crate) fn depends_on(&self, var: usize) -> bool {
        let Pricing { curves, demand, .. } = &self.pricing;

        (var == STANDING && (curves.ask[0] != curves.ask[1] || curves.bid[0] != curves.bid[1]))
            || (var == DAY && (demand.is_some() || self.follows_days))
    }

    /// Whether it takes a good always, or when the game says so.
    pub(crate) fn can_take(&self, good: Good) -> bool {
        (self.buys.contains(good) || self.may_buy.contains(good)) && !self.refuses.contains(good)
    }

    pub(crate) fn can_want(&self, good: Good) -> bool {
        self.wantable.binary_search(&good.item).is_ok()
    }
}

/// A row of goods, listed whole or drawn.
#[derive(Debug)]
pub struct Shelf {
    pub(crate) id: Id,
    pub(crate) key: u64,
    pub(crate) name: String,
    /// Its position among its vendor's.
    pub(crate) at: usize,
    /// Whether its offers are counted or have traits.
    pub(crate) has_extras: bool,
    pub(crate) way: Way,
    pub(crate) slots: Option<Formula>,
    /// Its number of slots, if nothing can change that.
    pub(crate) fixed_count: Option<usize>,
    pub(crate) odds: ShelfOdds,
    pub(crate) weight: Option<Formula>,
    /// Whether its items differ in how likely they are, or can run out.
    pub(crate) is_weighted: bool,
    /// The weight of an item that has been offered 0, 1, 2... times, if nothing else decides it.
    pub(crate) weight_by_seen: Vec<u64>,
    pub(crate) has_pools: bool,
    /// Whether it can hold an item that has a pool, or whose offers are counted.
    pub(crate) has_counted_items: bool,
    /// Whether its offers can be the vendor's sale.
    pub(crate) has_sale: bool,
    /// Its own, or its vendor's.
    pub(crate) ask: Arc<Formula>,
    /// That ask, for each setting of the sale and the switches.
    pub(crate) markups: [Markup; CASES],
    pub(crate) lock: bool,
    pub(crate) refill: Option<Formula>,
    /// The items of a shelf without `slots`, in the order selected, each with the hash of its id.
    pub(crate) listed: Vec<(usize, u64)>,
    pub(crate) buckets: Vec<Bucket>,
    pub(crate) distinct: bool,
    pub(crate) skip_bought: bool,
    pub(crate) stock: Option<i64>,
    pub(crate) restock: Restock,
    pub(crate) reroll: Option<Formula>,
}

/// How a shelf's slots get their items.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    Evenly,
    ByWeight,
    Listed,
}

impl Shelf {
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

    /// The units in each fresh offer; `None` if unlimited.
    pub fn stock(&self) -> Option<i64> {
        self.stock
    }

    /// Whether its offers can be locked.
    pub fn has_lock(&self) -> bool {
        self.lock
    }

    pub(crate) fn own_ask(&self, vendor: &Vendor) -> Option<&Formula> {
        (!Arc::ptr_eq(&self.ask, &vendor.pricing.ask)).then_some(&self.ask)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub(crate) enum Restock {
    Never,
    Visit,
    Days(i64),
}

impl Restock {
    #[inline]
    pub(crate) fn period(self, visit: u64, day: i64) -> u64 {
        if self == Self::Visit {
            return visit;
        }
        std::hint::cold_path();
        if let Self::Days(days) = self { ((day - 1) / days).unsigned_abs() } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pricing {
    pub(crate) curves: Curves,
    pub(crate) demand: Option<Demand>,
    pub(crate) fraction: Number,
    pub(crate) ask: Arc<Formula>,
    pub(crate) bid: Formula,
    pub(crate) guard: Guard,
}

impl Default for Pricing {
    fn default() -> Self {
        let flat = || [Number::ONE, Number::ONE];
        Self {
            curves: Curves { ask: flat(), bid: flat(), declared: false },
            demand: None,
            fraction: Number::ratio(1, 2),
            ask: Formula::constant(Number::ZERO).into(),
            bid: Formula::constant(Number::ZERO),
            guard: Guard::Own,
        }
    }
}

/// Factors at standing 0 and 100.
#[derive(Clone, Debug)]
pub(crate) struct Curves {
    pub(crate) ask: [Number; 2],
    pub(crate) bid: [Number; 2],
    /// False for the flat curves of a file without `standing`.
    pub(crate) declared: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Demand {
    pub(crate) wants: usize,
    pub(crate) want: Number,
    pub(crate) glut: Number,
    pub(crate) days: i64,
    pub(crate) seed: u64,
}

impl Default for Demand {
    fn default() -> Self {
        Self { wants: 3, want: Number::ratio(3, 2), glut: Number::ratio(3, 5), days: 7, seed: 1013 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    Off,
    Own,
    Everywhere,
}
