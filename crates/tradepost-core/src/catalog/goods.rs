//! What purchases, recipes and loot hand out, and the conditions on them.

use super::shelf::Shelf;
use crate::base::id::Id;
use crate::formula::Formula;

/// The most draws of loot that one command can make.
pub(crate) const MAX_DRAWS: i64 = 1_000;

/// What a player can have an amount of, by its position in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    Currency(usize),
    Item(usize),
    Loot(usize),
}

impl Asset {
    pub fn item(self) -> Option<usize> {
        if let Self::Item(at) = self { Some(at) } else { None }
    }
}

/// So much of a currency in its smallest part, so many copies of an item, or so many draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub of: Asset,
    pub count: i64,
}

/// Amounts that are handed out, in order of id.
#[derive(Debug, Default)]
pub struct Goods {
    /// Each with its formula, if it has one. Its count is then 0.
    pub amounts: Vec<(Amount, Option<Formula>)>,
    /// The same by id, for games to read.
    pub(crate) by_id: Vec<(Id, i64)>,
}

impl Goods {
    pub fn assets(&self) -> impl Iterator<Item = Asset> + Clone {
        self.amounts.iter().map(|(amount, _)| amount.of)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> + Clone {
        self.amounts.iter().flat_map(|(_, formula)| formula)
    }
}

/// A `when`, and what to tell the player while it is 0.
#[derive(Debug)]
pub struct Gate {
    pub when: Formula,
    pub(crate) hint: Option<String>,
}

/// Goods that are drawn when they are paid for.
#[derive(Debug)]
pub struct Loot {
    /// It is drawn as a shelf's slots are.
    pub table: Shelf,
    /// How many are shown for the player to keep one of.
    pub choices: Option<usize>,
    /// Each item that a draw can put in the pack, with the most of it.
    pub(crate) yields: Vec<(usize, i64)>,
    /// The most stacks and instances that a draw can add.
    pub(crate) width: i64,
}

impl Loot {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.table.id
    }

    /// What players call it.
    pub fn name(&self) -> &str {
        &self.table.name
    }
}
