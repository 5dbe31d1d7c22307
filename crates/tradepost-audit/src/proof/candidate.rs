use std::rc::Rc;

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use crate::model::transition::{Action, Cycle, Transition};

/// A finding that the bounds point to, and that has yet to be replayed.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) kind: FindingKind,
    /// For rerolls, a way to resell each offer that can gain. Otherwise there is one.
    pub(crate) cycles: Vec<Cycle>,
    /// The action most to blame.
    pub(crate) culprit: Action,
    /// The most money that a cycle, a restock or a reroll gains.
    pub(crate) gain: Number,
    pub(crate) detail: Detail,
}

#[derive(Clone, Debug)]
pub(crate) enum Detail {
    AtWill,
    Route { renews: bool },
    Rerolls(Rerolls),
}

#[derive(Clone, Debug)]
pub(crate) struct Rerolls {
    /// In the vendor's currency.
    pub(crate) price: i64,
    /// What a fresh shelf gains on average, at most.
    pub(crate) mean: Number,
    /// Whether it gains just that.
    pub(crate) is_exact: bool,
    /// What a coin of the vendor's is worth in money.
    pub(crate) rate: Number,
    /// For each cycle, the purchase that runs out first, and the price at which it stops gaining.
    pub(crate) scarce: Vec<(Rc<Transition>, Number)>,
}

impl Candidate {
    /// Each once, in order.
    pub(crate) fn actions(&self) -> Vec<Action> {
        Cycle(self.cycles.iter().flat_map(|cycle| cycle.0.clone()).collect()).actions()
    }
}
