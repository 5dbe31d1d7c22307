use super::plan::{Outcome, Scratch};
use crate::catalog::{Contents, MAX_CURRENCIES};
use crate::game::ports::Change;
use crate::protocol::event::Event;
use crate::protocol::refusal::{Refusal, within_limit};
use crate::state::{Context, Editor};
use crate::stocking::Dealer;

/// A plan being written.
pub(super) struct Draft<'a> {
    pub(super) catalog: &'a Contents,
    pub(super) shop: Editor<'a>,
    pub(super) changes: &'a mut Vec<Change>,
    pub(super) events: &'a mut Vec<Event>,
    pub(super) scratch: &'a mut Scratch,
    /// Where the events of the present line begin.
    pub(super) first_event: usize,
    /// Whether money past a cap is lost, rather than refused.
    pub(super) may_lose: bool,
    /// Whether money and room are checked only at the end.
    pub(super) settles_once: bool,
    /// The lowest that each balance may be after the next unit, unless that is the first.
    pub(super) floors: Option<[i64; MAX_CURRENCIES]>,
    /// Why a unit on the way could not have been had by itself.
    pub(super) shortfall: Option<Refusal>,
}

pub(super) type Drafted<T = ()> = Result<T, Refusal>;

pub(super) fn check_quantity(quantity: i64) -> Drafted {
    if quantity < 1 { Err(Refusal::BadQuantity) } else { within_limit(quantity).map(drop) }
}

pub(super) fn times(unit: i64, quantity: i64) -> Drafted<i64> {
    within_limit(unit.saturating_mul(quantity))
}

impl<'a> Draft<'a> {
    pub(super) fn new(before: Context<'a>, to: &'a mut Outcome, scratch: &'a mut Scratch) -> Self {
        let Outcome { pending, changes, events } = to;
        events.clear();
        Self {
            catalog: before.catalog,
            shop: Editor::new(before, pending),
            changes,
            events,
            scratch,
            first_event: 0,
            may_lose: false,
            settles_once: false,
            floors: None,
            shortfall: None,
        }
    }

    pub(super) fn now(&self) -> Context<'_> {
        self.shop.now()
    }

    pub(super) fn dealer(&mut self) -> Dealer<'_, 'a> {
        Dealer::new(&mut self.shop, &mut self.scratch.scales)
    }
}
