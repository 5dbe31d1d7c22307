use crate::counts::Counts;
use crate::instance::Trait;
use crate::list::List;
use crate::state::Slot;

/// A dealer's working memory, kept from one command to the next so that none allocates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// By item: the offers that this command has made, and the copies that it has taken from pools.
    pub(super) seen: Counts,
    pub(super) drawn: Counts,
    pub(super) odds: Odds,
    /// The running weights of one bucket's items.
    pub(super) sums: Vec<u64>,
    /// The offers around one that is refilled.
    pub(super) beside: Vec<Slot>,
    /// The traits of offers that are gone, for their memory.
    pub(super) spare_traits: Vec<List<Trait>>,
}

/// The weights of one shelf's buckets, of which there are at most 64.
#[derive(Clone, Debug)]
pub(super) struct Odds {
    pub(super) weights: [u64; 64],
    pub(super) total: u64,
}

impl Default for Odds {
    fn default() -> Self {
        Self { weights: [0; 64], total: 0 }
    }
}

impl Table {
    /// Begins a command.
    pub(crate) fn clear(&mut self) {
        self.seen.clear();
        self.drawn.clear();
    }
}
