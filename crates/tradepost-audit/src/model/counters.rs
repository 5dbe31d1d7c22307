//! How the proof follows each number that trades move: a counter, `traded`, `bought` or `taken`.

use std::collections::{BTreeMap, BTreeSet};

use crate::outline::{Input, Memory, Move, Span};
use tradepost::Number;

use super::economy::Economy;
use super::extreme::{Region, holds_throughout};
use super::machine::{StateMachine, machines};
use super::resources::Resource;
use super::trade::Trade;
use super::transition::Action;
use crate::clock::{Clock, Timed};

/// A price that moves with each unit is taken as it stands after this many.
pub(crate) const LONG_RUN: i64 = 1_000_000;
/// The same where the steps differ, so that each has to be worked out.
const MAX_NARROWINGS: i64 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tracking {
    /// It only ever goes one way, so an action that moves it ends up at the far end.
    Monotone,
    /// Sales undo purchases step by step, and no step fetches more than it cost. So going to and
    /// fro gains nothing, and only the far ends can feed a loop.
    Reversible,
    /// It is followed value by value, in one of the machines.
    StateMachine(usize),
    /// It can have any of its values at any moment, for this reason.
    Free(String),
}

#[derive(Default)]
pub(crate) struct Counters {
    of: BTreeMap<Input, Tracked>,
    pub(crate) machines: Vec<StateMachine>,
    /// All that any action moves, whether or not a price reads it.
    pub(super) moved: BTreeSet<Input>,
}

pub(crate) struct Tracked {
    pub(crate) memory: Memory,
    pub(crate) tracking: Tracking,
    pub(crate) movers: Vec<Action>,
}

type Movers<'d, 'a> = [(&'d Trade<'a>, &'d Move<'a>)];

impl Counters {
    /// `trades` are all that move anything, and `read` all that any price, weight or condition reads.
    pub(crate) fn of(
        economy: &Economy,
        trades: &[Trade],
        mut read: BTreeSet<Input>,
        clock: &Clock,
    ) -> Timed<Self> {
        let mut movers = BTreeMap::<&Input, Vec<_>>::new();
        for trade in trades {
            trade
                .all_moves()
                .for_each(|step| movers.entry(&step.of).or_default().push((trade, step)));
        }
        let mut others = BTreeMap::<Input, Vec<_>>::new();
        for vendor in 0..economy.catalog.vendors().len() {
            clock.check()?;
            for (what, step) in economy.outline.side_moves(vendor) {
                others.entry(step.of.clone()).or_default().push((what, step.step(&[])));
            }
        }
        let (mut counters, mut open) = (Self::default(), Vec::from_iter(read.clone()));
        while let Some(input) = open.pop() {
            clock.tick()?;
            let Some(memory) = economy.outline.memory(&input) else { continue };
            let movers = movers.get(&input).map_or(&[][..], Vec::as_slice);
            let follows = movers.iter().flat_map(|(_, step)| step.inputs()).map(|(input, _)| input);
            open.extend(follows.filter(|it| read.insert(it.clone())));
            let mut others = others.remove(&input).unwrap_or_default();
            let is_part = |trade: &Trade| matches!(trade.action, Action::Sell { vendor, variant } if economy.assemblies(vendor, variant).next().is_some());
            others.extend(
                movers.iter().any(|it| is_part(it.0)).then_some(("an assembly", [Number::ZERO; 2])),
            );
            let is_locked = movers
                .iter()
                .filter_map(|(trade, _)| trade.price())
                .any(|ask| ask.can_be_locked() && ask.word(&input).is_some());
            others.extend(is_locked.then_some(("a lock", [Number::ZERO; 2])));
            let is_drawn = movers.iter().any(|(trade, _)| !trade.prizes.is_empty());
            let steps = movers.iter().map(|(trade, step)| step.step(&trade.traits));
            let steps = Vec::from_iter(steps.chain(others.iter().map(|it| it.1.clone())));
            let is_one_way = steps.iter().all(|it| it[0] >= Number::ZERO)
                || steps.iter().all(|it| it[1] <= Number::ZERO);
            let tracking = match others.first() {
                _ if memory.is_loose => Tracking::Free("the player can start it afresh".into()),
                _ if is_one_way && !is_drawn => Tracking::Monotone,
                Some((what, _)) => Tracking::Free(format!("{what} gets round it")),
                None if is_drawn && economy.stacks.is_none() => {
                    Tracking::Free("one purchase can open several choices".into())
                }
                // What has to be bought to turn the slot over can be sold back, and never gets dear.
                None if is_reversible(economy, &input, &memory, movers)
                    && movers.iter().any(|it| economy.is_forced(it.0)) =>
                {
                    Tracking::Free("a slot that refills gets round it".into())
                }
                None if is_reversible(economy, &input, &memory, movers) => Tracking::Reversible,
                None => Tracking::StateMachine(0),
            };
            let movers = BTreeSet::from_iter(movers.iter().map(|(trade, _)| trade.action))
                .into_iter()
                .collect();
            counters.of.insert(input, Tracked { memory, tracking, movers });
        }
        counters.moved = movers.into_keys().cloned().collect();
        counters.machines = machines(
            &economy.outline,
            &mut counters.of,
            trades,
            &economy.stacks.clone().unwrap_or_default(),
            clock,
        )?;
        // Going to and fro would still turn a machine.
        let turning =
            Vec::from_iter(trades.iter().filter(|trade| counters.machine(trade).is_some()));
        for step in turning.into_iter().flat_map(Trade::all_moves) {
            if let Some(Tracked { tracking: tracking @ Tracking::Reversible, .. }) =
                counters.of.get_mut(&step.of)
            {
                *tracking = Tracking::Free("the same trades move another counter".into());
            }
        }
        Ok(counters)
    }

    pub(crate) fn get(&self, input: &Input) -> Option<&Tracked> {
        self.of.get(input)
    }

    pub(crate) fn all(&self) -> impl ExactSizeIterator<Item = (&Input, &Tracked)> {
        self.of.iter()
    }

    /// The one that a trade turns, if any.
    pub(crate) fn machine(&self, trade: &Trade) -> Option<usize> {
        trade.all_moves().find_map(|step| match self.get(&step.of)?.tracking {
            Tracking::StateMachine(at) => Some(at),
            _ => None,
        })
    }

    pub(crate) fn is_reversed(&self, trade: &Trade) -> bool {
        trade
            .moves
            .iter()
            .any(|step| self.get(&step.of).is_some_and(|it| it.tracking == Tracking::Reversible))
    }

    /// Where a trade has driven its monotone and reversible counters, once it has been done at least so often.
    pub(crate) fn after(&self, trade: &Trade, units: i64) -> Region {
        let each = trade.moves.iter().filter(|step| step.is_certain).filter_map(|step| {
            let Tracked { memory, tracking: Tracking::Monotone | Tracking::Reversible, .. } =
                self.get(&step.of)?
            else {
                return None;
            };
            let Span { low, high, step: grain } = memory.reach.clone();
            let passed = |each: &Number| {
                (&memory.start + &(each * &units.into())).clamp(low.clone(), high.clone())
            };
            // A bound on the step need not be one of the steps.
            let whole = |end: Number, round: fn(&Number) -> Number| {
                if grain.is_some() { round(&end) } else { end }
            };
            let (low, high) = match step.step(&trade.traits) {
                [least, _] if least > Number::ZERO => {
                    (whole(passed(&least), Number::ceil), high.clone())
                }
                [_, most] if most < Number::ZERO => {
                    (low.clone(), whole(passed(&most), Number::floor))
                }
                [least, _] => {
                    let span = narrowed(&memory.reach, trade, step, least == Number::ZERO, units);
                    (span != memory.reach).then_some(())?;
                    (whole(span.low, Number::ceil), whole(span.high, Number::floor))
                }
            };
            Some((step.of.clone(), Span { low, high, step: grain }))
        });
        each.collect()
    }
}

/// What is left of a counter's values once a move has been made so often, if that leaves it where
/// it is or takes it one way: as `n * 0.9` and `min(n + 1, 5)` do.
fn narrowed(reach: &Span, trade: &Trade, step: &Move, is_rising: bool, times: i64) -> Span {
    let mut span = reach.clone();
    for _ in 0..times.min(MAX_NARROWINGS) {
        let next = step.next(&[&trade.traits[..], &[(step.of.clone(), span.clone())]].concat());
        match is_rising {
            true if next.low > span.low => span.low = next.low,
            false if next.high < span.high => span.high = next.high,
            _ => break,
        }
    }
    span
}

fn is_reversible(economy: &Economy, input: &Input, memory: &Memory, movers: &Movers) -> bool {
    let (sales, purchases): (Vec<_>, Vec<_>) =
        movers.iter().partition(|(trade, _)| trade.action.is_sale());
    let Some(&(first, step)) = purchases.first() else { return false };
    let [size, _] = step.step(&first.traits);
    let till = |trade: &Trade| {
        trade.action.vendor().map(|it| economy.outline.till(it)).map(|it| (it.currency, it.money))
    };
    let shelf = |trade: &Trade| {
        if let Action::Buy { vendor, shelf, .. } = trade.action {
            Some((vendor, shelf))
        } else {
            None
        }
    };
    let resells =
        |trade: &Trade| trade.flows.iter().any(|flow| matches!(flow.0, Resource::Resold(..)));
    let is_one_shelf = purchases.iter().all(|it| shelf(it.0) == shelf(first));
    // A purchase and a sale must leave everything else as it was.
    let is_plain = |&(trade, step): &(&Trade, &Move)| {
        let expected = if trade.action.is_sale() { -&size } else { size.clone() };
        let is_near = trade.action.vendor() == first.action.vendor();
        trade.action.variant().is_some_and(|it| Some(it) == first.action.variant())
            && trade.components.is_empty()
            && step.step(&trade.traits) == [expected.clone(), expected]
            && (is_near
                || till(trade) == till(first) && till(trade).is_some_and(|it| it.1.is_none()))
            && (!resells(trade) || is_near && is_one_shelf)
            && trade.flows.iter().filter(|flow| matches!(flow.0, Resource::Pool(_))).count()
                == usize::from(trade.action.variant().is_some_and(|it| {
                    economy.outline.copies(economy.resources.good(it).item).is_some()
                }))
    };
    let Span { low, high, .. } = &memory.reach;
    let is_even = (high - low).checked_div(&size).is_some_and(|steps| steps.floor() == steps);
    let never_gains = |purchase: &Trade, sale: &Trade| {
        let (Some(ask), Some(bid)) = (purchase.price(), sale.price()) else { return false };
        !ask.can_be_locked()
            && holds_throughout(memory.reach.clone(), |span| {
                let held = [&purchase.traits[..], &[(input.clone(), span.clone())]].concat();
                purchase.at(&held[purchase.traits.len()..]).is_none()
                    || ask.covers(&bid, input, &held)
            })
    };
    movers.iter().all(is_plain)
        && (is_even || high - low > &size.clone().max(-&size) * &(LONG_RUN * 1_000).into())
        && sales.len() * purchases.len() <= 10_000
        && purchases.iter().all(|purchase| sales.iter().all(|sale| never_gains(purchase.0, sale.0)))
}
