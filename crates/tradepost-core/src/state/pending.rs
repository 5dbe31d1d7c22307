use foldhash::fast::FixedState;

use super::counters::Marks;
use super::memory::{Choice, Counts, Sale, Slot, Stock};
use crate::base::by_item::ByItem;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::catalog::MAX_CURRENCIES;
use crate::game::instance::Instance;
use crate::game::ports::Change;

/// What one command has changed so far. A shop keeps one to write in, so that trades need not
/// allocate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pending {
    // The game's purse and pack.
    /// What the player gains, or pays if negative, by currency.
    pub(super) money: [i64; MAX_CURRENCIES],
    /// Plain copies gained, or lost if negative.
    pub(super) stacks: Vec<(Id, i64)>,
    pub(super) stored: Vec<Instance>,
    /// The newest first.
    pub(super) discarded: Vec<Instance>,

    // The player's state. These are new values, not differences.
    pub(super) at: Option<usize>,
    pub(super) counts: ByItem<Counts>,
    pub(super) minted: Option<u64>,
    pub(super) just_bought: bool,
    pub(super) marks: Marks,
    /// By loot.
    pub(super) draws: ByItem<u64>,
    /// All of them, if any has come or gone.
    pub(super) choices: Option<Vec<Choice>>,
    pub(super) highest: Vec<(usize, Number)>,
    /// A vendor, an item and a week.
    pub(super) want: Option<(usize, usize, i64)>,

    // The vendor at the counter.
    pub(super) entered: Option<u64>,
    pub(super) rerolled: Option<usize>,
    /// By shelf.
    pub(super) stocks: Vec<(Turn, Stock)>,
    /// Single offers, each with its shelf, in order.
    pub(super) slots: Vec<(usize, Slot)>,
    pub(super) traded: ByItem<i64>,
    /// More units sold in the quota's period.
    pub(super) sold: ByItem<i64>,
    pub(super) quota_period: u64,
    pub(super) takings: i64,
    /// The period that its money is reset for.
    pub(super) till_period: Option<u64>,
    /// All of its sales, if `has_sales`.
    pub(super) sales: Vec<Sale>,
    pub(super) has_sales: bool,
}

/// What becomes of a shelf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Turn {
    #[default]
    Stays,
    /// It goes back to the offers that it had in an earlier period.
    Returns,
    /// It gets the offers drawn for it.
    Fills,
}

/// What questions are answered through.
pub(super) static NOTHING: Pending = Pending::new();

impl Default for Pending {
    fn default() -> Self {
        Self::new()
    }
}

impl Pending {
    const fn new() -> Self {
        Self {
            money: [0; MAX_CURRENCIES],
            stacks: Vec::new(),
            stored: Vec::new(),
            discarded: Vec::new(),
            at: None,
            counts: ByItem::new(),
            minted: None,
            just_bought: false,
            marks: Marks::with_hasher(FixedState::with_seed(0)),
            draws: ByItem::new(),
            choices: None,
            highest: Vec::new(),
            want: None,
            till_period: None,
            entered: None,
            rerolled: None,
            stocks: Vec::new(),

            slots: Vec::new(),
            traded: ByItem::new(),
            sold: ByItem::new(),
            quota_period: 0,
            takings: 0,
            sales: Vec::new(),
            has_sales: false,
        }
    }

    /// Begins a command where the player stands.
    pub(super) fn clear(&mut self, counter: Option<usize>) {
        #[rustfmt::skip]
        let Self {
            money, stacks, stored, discarded, at, counts, minted, just_bought, want, entered,
            rerolled, stocks,  slots, traded, sold, quota_period, takings, sales: _, has_sales,
            marks, draws, choices, highest, till_period,
        } = self;
        (*money, *minted, *just_bought, *want, *entered) = Default::default();
        (*rerolled, *quota_period, *takings, *has_sales, *choices, *till_period) =
            Default::default();
        *at = counter;
        stacks.clear();
        stored.clear();
        discarded.clear();
        counts.clear();
        marks.clear();
        draws.clear();
        highest.clear();
        stocks.iter_mut().for_each(|(turn, _)| *turn = Turn::Stays);
        slots.clear();
        traded.clear();
        sold.clear();
    }

    /// Where an offer is in `slots`, or where it would go.
    pub(super) fn find_slot(&self, shelf: usize, number: usize) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&(shelf, number), |(shelf, slot)| (*shelf, slot.number))
    }

    pub(super) fn find_discarded(&self, instance: &Instance) -> Result<usize, usize> {
        self.discarded.binary_search_by(|gone| instance.id.cmp(&gone.id))
    }

    /// Lists the changes to the pack. Losses come first, so that a pack with room for the outcome
    /// never overflows on the way.
    pub(super) fn list_goods(&self, changes: &mut Vec<Change>) {
        changes.clear();
        if self.stacks.is_empty() && self.stored.is_empty() && self.discarded.is_empty() {
            return;
        }
        let stacks = |sign: i64| {
            let stacks = self.stacks.iter().filter(move |(_, count)| count.signum() == sign);
            stacks.cloned().map(|(item, count)| Change::Items { item, count })
        };
        changes.extend(self.discarded.iter().cloned().map(Change::Discard));
        changes.extend(stacks(-1).chain(stacks(1)));
        changes.extend(self.stored.iter().cloned().map(Change::Store));
    }
}
