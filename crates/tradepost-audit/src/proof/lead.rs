use std::rc::Rc;

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use crate::model::action::{Action, Deed, Lap};

/// A finding that the bounds point to, and that has yet to be replayed.
#[derive(Clone, Debug)]
pub(crate) struct Lead {
    pub(crate) kind: FindingKind,
    /// For rerolls, a way to resell each offer that can gain. Otherwise there is one.
    pub(crate) laps: Vec<Lap>,
    /// The deed most to blame.
    pub(crate) culprit: Deed,
    /// The most money that a lap, a restock or a reroll gains.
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
    /// For each lap, the purchase that runs out first, and the price at which it stops gaining.
    pub(crate) scarce: Vec<(Rc<Action>, Number)>,
}

impl Lead {
    /// Each once, in order.
    pub(crate) fn deeds(&self) -> Vec<Deed> {
        Lap(self.laps.iter().flat_map(|lap| lap.0.clone()).collect()).deeds()
    }
}
