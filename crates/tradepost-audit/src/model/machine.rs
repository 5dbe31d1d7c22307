//! Counters that are followed value by value, such as pity.
//!
//! Each state is a thing. A deed takes the state that it is done in and gives the next, so the
//! values that the proof finds for them say what each state is worth under the best play.

use std::collections::{BTreeMap, BTreeSet};

use crate::outline::{Input, Memory, Span};
use tradepost::Number;

use super::courses::{Course, Remembered};
use super::deal::Deal;
use super::extreme::Region;
use crate::clock::{Clock, Timed};

const MAX_STATES: usize = 1_000;
/// Deeds and prizes times states, over all machines.
const MAX_WORK: usize = 400_000;
/// The values that time can leave a counter at, if they are to be tried one by one.
const MAX_DRIFT: i64 = 100;

/// How far a counter is followed that never stops mattering, or has too many values.
const NEAR: i64 = 12;

pub(crate) struct Machine {
    /// How far from its start each counter is told exactly. Beyond that, it is only far.
    horizon: Number,
    /// Whether time ever starts it afresh.
    pub(crate) renews: bool,
    counters: Vec<(Input, Number, Span)>,
    /// The first is the start.
    pub(crate) states: Vec<Region>,
    positions: BTreeMap<Region, usize>,
}

/// Builds one for each set of counters that deals move and read together. Those with too many
/// states are set free.
pub(super) fn machines(
    all: &mut BTreeMap<Input, Remembered>,
    deals: &[Deal],
    clock: &Clock,
) -> Timed<Vec<Machine>> {
    for Remembered { memory, course, .. } in all.values_mut() {
        if matches!(course, Course::Machine(_)) && memory.drifts && values(&memory.reach).is_none()
        {
            *course = Course::Free("it is not a plain rise and fall, and time moves it too".into());
        }
    }
    let is_followed =
        |input: &Input| all.get(input).is_some_and(|it| matches!(it.course, Course::Machine(_)));
    let mut touched = Vec::new();
    let mut users = BTreeMap::<Input, Vec<usize>>::new();
    for deal in deals.iter().filter(|deal| deal.all_moves().any(|step| is_followed(&step.of))) {
        let read = deal
            .terms()
            .into_iter()
            .flat_map(|it| it.inputs())
            .chain(deal.all_moves().flat_map(|it| it.inputs()));
        let inputs = read.map(|it| it.0).chain(deal.all_moves().map(|it| it.of.clone()));
        let inputs = BTreeSet::from_iter(inputs.filter(is_followed));
        inputs.iter().for_each(|input| users.entry(input.clone()).or_default().push(touched.len()));
        touched.push(Some((deal, inputs)));
    }
    let (mut machines, mut work) = (Vec::new(), MAX_WORK);
    while let Some((first, _)) = users.first_key_value() {
        let (mut open, mut counters, mut group) = (vec![first.clone()], Vec::new(), Vec::new());
        while let Some(input) = open.pop() {
            let Some(known) = users.remove(&input) else { continue };
            for (deal, inputs) in known.into_iter().filter_map(|at| touched[at].take()) {
                group.push(deal);
                open.extend(inputs);
            }
            counters.push(input);
        }
        let memories = Vec::from_iter(counters.iter().map(|input| (input, &all[input].memory)));
        let mut built = None;
        let mut horizons = (0..=10).map(|doublings| 1 << doublings);
        let enough =
            horizons.find(|&it| memories.iter().all(|counter| is_enough(it, counter, &group)));
        for horizon in enough.into_iter().chain([NEAR]) {
            if built.is_none() {
                built = Machine::explore(&memories, &group, horizon, &mut work, clock)?;
            }
        }
        let course = match built {
            Some(machine) => (Course::Machine(machines.len()), machines.push(machine)).0,
            None => Course::Free("it has too many values to follow one by one".into()),
        };
        for input in counters {
            all.entry(input).and_modify(|it| it.course = course.clone());
        }
    }
    Ok(machines)
}

/// Whether the deals are the same for all values that lie this far from a counter's start, or farther.
fn is_enough(horizon: i64, (input, memory): &(&Input, &Memory), deals: &[&Deal]) -> bool {
    let seen = |span: Span| {
        let held = [((*input).clone(), span)];
        Vec::from_iter(deals.iter().map(|deal| {
            let weights = deal.odds.iter().chain(deal.prizes.iter().map(|it| &it.weight));
            let terms = deal.prizes.iter().map(|it| &it.deal).chain([*deal]).map(|it| it.at(&held));
            (Vec::from_iter(weights.map(|it| it.bounds(&held))), Vec::from_iter(terms))
        }))
    };
    let (start, reach) = (&memory.start, &memory.reach);
    let beyond = [
        Span { low: start + &horizon.into(), ..reach.clone() },
        Span { high: start - &horizon.into(), ..reach.clone() },
    ];
    beyond.into_iter().filter(|it| it.low < it.high).all(|span| {
        let ends = [&span.low, &span.high].map(|end| seen(Span::at(end.clone())));
        ends[0] == ends[1] && ends[0] == seen(span)
    })
}

/// Each of a span's values, if they are few.
pub(super) fn values(Span { low, high, step }: &Span) -> Option<Vec<Span>> {
    let (step, width) = (step.as_ref()?, high - low);
    let count =
        Some(width.checked_div(step)?.floor().to_i64()).filter(|&count| count <= MAX_DRIFT)?;
    Some((0..=count).map(|at| Span::at(low + &(step * &at.into()))).collect())
}

impl Machine {
    /// Every state that these deals and time can lead to; `None` if there are too many.
    fn explore(
        counters: &[(&Input, &Memory)],
        deals: &[&Deal],
        horizon: i64,
        work: &mut usize,
        clock: &Clock,
    ) -> Timed<Option<Self>> {
        let mut machine = Self {
            horizon: horizon.into(),
            renews: counters.iter().any(|(_, it)| it.resets || it.drifts),
            counters: counters
                .iter()
                .map(|(input, it)| ((*input).clone(), it.start.clone(), it.reach.clone()))
                .collect(),
            states: Vec::new(),
            positions: BTreeMap::new(),
        };
        machine.add(
            counters
                .iter()
                .map(|(input, it)| ((*input).clone(), Span::at(it.start.clone())))
                .collect(),
        );
        let each = deals.iter().map(|deal| 1 + deal.prizes.len()).sum::<usize>() * counters.len();
        let mut done = 0;
        while let Some(state) = machine.states.get(done).cloned() {
            clock.check()?;
            done += 1;
            *work = work.saturating_sub(each);
            if *work == 0 || machine.states.len() > MAX_STATES.min(*work / each + done) {
                return Ok(None);
            }
            for deal in deals.iter().filter(|deal| deal.at(&state).is_some()) {
                machine.add(machine.after(&state, deal));
                for prize in &deal.prizes {
                    if prize.weight.bounds(&state)[1] > 0
                        && deal.odds[prize.bucket].bounds(&state)[1] > 0
                    {
                        machine.add(machine.after(&state, &prize.deal));
                    }
                }
            }
            for (at, (_, memory)) in counters.iter().enumerate() {
                let drifts = values(&memory.reach).filter(|_| memory.drifts).unwrap_or_default();
                for value in
                    drifts.into_iter().chain(memory.resets.then(|| Span::at(memory.start.clone())))
                {
                    let mut next = state.clone();
                    next[at].1 = machine.told(at, value);
                    machine.add(next);
                }
            }
        }
        Ok(Some(machine))
    }

    fn add(&mut self, state: Region) {
        self.positions
            .entry(state)
            .or_insert_with_key(|state| (self.states.len(), self.states.push(state.clone())).0);
    }

    /// The position of the state that a deal leads to from another.
    pub(super) fn next(&self, from: usize, deal: &Deal) -> usize {
        self.positions[&self.after(&self.states[from], deal)]
    }

    fn after(&self, state: &Region, deal: &Deal) -> Region {
        let held = [&deal.traits[..], state].concat();
        let each = state.iter().enumerate().map(|(at, (input, before))| {
            let moves = || deal.moves.iter().filter(|step| step.of == *input);
            let stays = moves().all(|step| !step.is_certain).then(|| before.clone());
            let hull = |one: Span, other: Span| Span {
                low: one.low.min(other.low),
                high: one.high.max(other.high),
                ..one
            };
            let next = moves().map(|step| step.next(&held)).chain(stays).reduce(hull);
            (input.clone(), self.told(at, next.unwrap_or_else(|| before.clone())))
        });
        each.collect()
    }

    /// What a state says of a counter that is within a span: its value, that it is far up or far
    /// down, or nothing.
    fn told(&self, counter: usize, Span { low, high, .. }: Span) -> Span {
        let (_, start, reach) = &self.counters[counter];
        let (floor, ceiling) = (start - &self.horizon, start + &self.horizon);
        match () {
            () if low > ceiling || low == ceiling && high > low => {
                Span { low: ceiling, ..reach.clone() }
            }
            () if high < floor || high == floor && high > low => {
                Span { high: floor, ..reach.clone() }
            }
            () if low == high => Span::at(low),
            () => reach.clone(),
        }
    }
}
