use super::item::{Good, Selection};
use super::var::{DAY, STANDING};
use crate::formula::{Formula, Name};
use crate::id::Id;
use crate::number::Number;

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
    pub(crate) pricing: Pricing,
    pub(crate) shelves: Vec<Shelf>,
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

    pub(crate) fn depends_on(&self, var: usize) -> bool {
        let Pricing { curves, demand, ask, bid, .. } = &self.pricing;
        let formulas = self.shelves.iter().flat_map(|shelf| &shelf.reroll).chain([ask, bid]);
        let restocks = self.shelves.iter().any(|shelf| matches!(shelf.restock, Restock::Days(_)));
        formulas.flat_map(|formula| &formula.names).any(|(_, name)| *name == Name::Var(var))
            || (var == STANDING
                && (curves.ask[0] != curves.ask[1] || curves.bid[0] != curves.bid[1]))
            || (var == DAY && (restocks || demand.is_some()))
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
    pub(crate) slots: Option<usize>,
    /// The items of a shelf without `slots`, in the order selected.
    pub(crate) listed: Vec<usize>,
    pub(crate) buckets: Vec<Bucket>,
    pub(crate) distinct: bool,
    pub(crate) skip_bought: bool,
    pub(crate) stock: Option<i64>,
    pub(crate) restock: Restock,
    pub(crate) reroll: Option<Formula>,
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

    /// Each rarity that it draws first, with its weight. Empty if it draws none.
    pub fn odds(&self) -> impl Iterator<Item = (&Id, u64)> {
        self.buckets.iter().filter_map(|bucket| Some((&bucket.rarity.as_ref()?.1, bucket.weight)))
    }
}

/// What a slot can hold once its rarity is drawn. A shelf without `rarities` has just one.
#[derive(Debug)]
pub(crate) struct Bucket {
    pub(crate) rarity: Option<(usize, Id)>,
    pub(crate) weight: u64,
    /// Sorted, and never empty.
    pub(crate) items: Vec<usize>,
}

impl Bucket {
    pub(crate) fn holds(&self, item: usize) -> bool {
        self.items.binary_search(&item).is_ok()
    }

    pub(crate) fn dealt(&self) -> Option<usize> {
        self.rarity.as_ref().map(|(rarity, _)| *rarity)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Restock {
    Never,
    Visit,
    Days(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct Pricing {
    pub(crate) curves: Curves,
    pub(crate) demand: Option<Demand>,
    pub(crate) fraction: Number,
    pub(crate) ask: Formula,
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
            ask: Formula::constant(Number::ZERO),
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
