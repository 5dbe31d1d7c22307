use crate::base::counts::Counts;
use crate::base::fraction::Fraction;
use crate::catalog::{Grade, Odds};
use crate::formula::Memo;
use crate::state::context::Context;
use crate::state::memory::Slot;

/// A dealer's working memory, kept from one command to the next so that none allocates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(super) tally: Tally,
    pub(super) scales: Scales,
    /// The offers around one that is refilled.
    pub(super) beside: Vec<Slot>,
}

/// The odds last worked out, with their key and the values that went into them.
#[derive(Clone, Debug, Default)]
pub(super) struct Scales {
    pub(super) odds: Odds,
    pub(super) key: usize,
    pub(super) values: Vec<Option<Fraction>>,
}

/// What lets a command's later draws know of its earlier ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// By item, the run's offers up to the latest. Unless empty, it is kept up from command to command.
    pub(super) seen: Counts,
    /// By item, the copies that the command has taken from pools.
    pub(super) drawn: Counts,
    /// The running weights of one bucket's items.
    pub(super) sums: Vec<u64>,
}

/// All that a draw reads and writes, besides its shelf.
pub(super) struct Hand<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) memo: Memo,
    pub(super) tally: &'a mut Tally,
    pub(super) grades: &'a [Grade],
    pub(super) rolls_traits: bool,
}

impl Table {
    /// Begins a command.
    pub(crate) fn clear(&mut self) {
        self.tally.drawn.forget();
    }

    /// For when the state has not followed the draws.
    pub(crate) fn lose_count(&mut self) {
        self.tally.seen.forget();
    }
}
