//! What purchases, recipes and loot hand out, and the conditions on them.

use super::shelf::Shelf;
use crate::base::id::Id;
use crate::formula::Formula;

/// The most draws of loot that one command can make.
pub(crate) const MAX_DRAWS: i64 = 1_000;

/// Amounts of items, currencies and loot, in order of id.
#[derive(Debug, Default)]
pub(crate) struct Goods {
    /// An amount that is a formula is 0 here.
    pub(crate) amounts: Vec<(Id, i64)>,
    /// Each with its position in `amounts`.
    pub(crate) formulas: Vec<(usize, Formula)>,
}

impl Goods {
    pub(crate) fn has(&self, id: &Id) -> bool {
        self.amounts.iter().any(|(other, _)| other == id)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> + Clone {
        self.formulas.iter().map(|(_, formula)| formula)
    }
}

/// A `when`, and what to tell the player while it is 0.
#[derive(Debug)]
pub(crate) struct Gate {
    pub(crate) when: Formula,
    pub(crate) hint: Option<String>,
}

/// Goods that are drawn when they are paid for.
#[derive(Debug)]
pub struct Loot {
    /// It is drawn as a shelf's slots are.
    pub(crate) table: Shelf,
    /// How many are shown for the player to keep one of.
    pub(crate) choices: Option<usize>,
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
