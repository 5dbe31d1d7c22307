//! Finds a value for each thing such that no action adds to the player's wealth, or else a lap.

use std::collections::BTreeMap;

use tradepost::Number;

use crate::action::{Action, Lap};
use crate::clock::{Clock, Timed};
use crate::economy::Economy;
use crate::guess::lower_to_costs;
use crate::simplex::{Conflict, End, Simplex};

pub(crate) enum Answer {
    /// The certificate: a value for each thing, checked against every action in play.
    Values(Vec<Number>),
    /// Leaves no less of anything, and more of something.
    Lap(Lap),
}

pub(crate) struct Solver<'a> {
    economy: &'a Economy<'a>,
    in_play: Vec<bool>,
    /// Whether tills and pools must be kept up. If not, they are worth nothing.
    keeps_reserves: bool,
    /// What is added to some actions' prices.
    tolls: BTreeMap<usize, Number>,
    /// The least that a held thing is worth. With 0, a lap that only breeds items would pass.
    floor: Number,
    /// Its first variables are the things' values.
    simplex: Simplex,
    /// The variable for the worth of each action that moves several things.
    sums: BTreeMap<usize, usize>,
    /// The action behind each bound, and how many of the variable it moves.
    reasons: Vec<[Option<(usize, i64)>; 2]>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(
        economy: &'a Economy,
        in_play: Vec<bool>,
        keeps_reserves: bool,
        clock: &Clock,
    ) -> Timed<Self> {
        let (things, floor) =
            (&economy.things.all, Number::ONE.checked_div(&1_000_000.into()).unwrap_or_default());
        let mut solver = Self {
            economy,
            in_play,
            keeps_reserves,
            tolls: BTreeMap::new(),
            floor,
            simplex: Simplex::default(),
            sums: BTreeMap::new(),
            reasons: vec![[None; 2]; things.len()],
        };
        for thing in 0..things.len() {
            solver.simplex.add_variable(Number::ZERO);
            solver.free(thing, End::Lower);
        }
        let (simple, compound): (Vec<_>, Vec<_>) =
            solver.actions().partition(|&(at, _)| solver.flows(at).count() < 2);
        for (at, _) in simple {
            clock.tick()?;
            solver.require(at);
        }

        let bound = |thing, end| solver.simplex.bound(thing, end).cloned();
        let floors = Vec::from_iter(
            (0..things.len()).map(|thing| bound(thing, End::Lower).unwrap_or_default()),
        );
        let mut values =
            Vec::from_iter(things.iter().zip(&floors).enumerate().map(|(at, (thing, floor))| {
                let unbought = Number::from(if thing.is_reserve() { 0 } else { 1_000_000_000 });
                bound(at, End::Upper)
                    .filter(|_| !thing.is_reserve())
                    .unwrap_or(unbought)
                    .max(floor.clone())
            }));
        lower_to_costs(
            &Vec::from_iter(compound.into_iter().map(|(_, action)| action)),
            &floors,
            &mut values,
            clock,
        )?;
        values
            .into_iter()
            .enumerate()
            .for_each(|(thing, value)| solver.simplex.set_value(thing, value));
        Ok(solver)
    }

    fn actions(&self) -> impl Iterator<Item = (usize, &'a Action)> {
        self.economy.actions.iter().enumerate().filter(|&(at, _)| self.in_play[at])
    }

    fn flows(&self, action: usize) -> impl Iterator<Item = (usize, i64)> + use<'a> {
        let (Economy { actions, things, .. }, keeps_reserves) = (self.economy, self.keeps_reserves);
        let counts =
            move |&(thing, _): &(usize, i64)| keeps_reserves || !things.all[thing].is_reserve();
        actions[action].flows.iter().copied().filter(counts)
    }

    pub(crate) fn toll(&self, action: usize) -> &Number {
        self.tolls.get(&action).unwrap_or(&Number::ZERO)
    }

    /// What an action gains in money, after its toll.
    fn money(&self, action: usize) -> Number {
        &Number::from(self.economy.actions[action].money) - self.toll(action)
    }

    /// The same for a lap.
    pub(crate) fn gain(&self, lap: &Lap) -> Number {
        lap.iter().fold(Number::ZERO, |sum, &(at, count)| &sum + &(&self.money(at) * &count.into()))
    }

    /// Makes an action dearer.
    pub(crate) fn raise_toll(&mut self, action: usize, by: &Number) {
        self.release(action);
        self.tolls.insert(action, self.toll(action) + by);
    }

    pub(crate) fn withdraw(&mut self, action: usize) {
        self.release(action);
        self.in_play[action] = false;
    }

    /// Bounds the values so that an action gains nothing.
    fn require(&mut self, action: usize) {
        let mut flows = self.flows(action);
        let (variable, count) = match (flows.next(), flows.next()) {
            (Some(only), None) => only,
            _ => {
                let terms = self.flows(action).map(|(thing, count)| (thing, count.into()));
                let sum = *self.sums.entry(action).or_insert_with(|| self.simplex.add_sum(terms));
                self.reasons.resize(self.reasons.len().max(sum + 1), [None; 2]);
                (sum, 1)
            }
        };
        let end = if count > 0 { End::Upper } else { End::Lower };
        let bound = self.money(action).checked_div(&(-count).into()).unwrap_or_default();
        let is_tighter = |old: &Number| if count > 0 { bound < *old } else { bound > *old };
        if self.simplex.bound(variable, end).is_none_or(is_tighter) {
            self.simplex.set_bound(variable, end, Some(bound));
            self.reasons[variable][end as usize] = Some((action, count.abs()));
        }
    }

    fn release(&mut self, action: usize) {
        let variables =
            self.flows(action).map(|(thing, _)| thing).chain(self.sums.get(&action).copied());
        for (variable, end) in variables.flat_map(|at| [(at, End::Lower), (at, End::Upper)]) {
            if self.reasons[variable][end as usize].is_some_and(|(reason, _)| reason == action) {
                self.free(variable, end);
            }
        }
    }

    /// Leaves a variable with only the bound that no action sets.
    fn free(&mut self, variable: usize, end: End) {
        let thing = self.economy.things.all.get(variable).filter(|_| end == End::Lower);
        let floor =
            thing.map(|thing| if thing.is_reserve() { Number::ZERO } else { self.floor.clone() });
        self.simplex.set_bound(variable, end, floor);
        self.reasons[variable][end as usize] = None;
    }

    pub(crate) fn solve(&mut self, clock: &Clock) -> Timed<Answer> {
        loop {
            clock.check()?;
            if let Some(conflict) = self.simplex.solve(clock)? {
                let counts = self.counts(conflict);
                let gain = counts
                    .iter()
                    .fold(Number::ZERO, |sum, (&at, count)| &sum + &(&self.money(at) * count));
                if gain >= Number::ZERO {
                    return Ok(Answer::Lap(whole(counts)));
                }
                // Money only buys things for less than the floor, which is no fault of the shop's.
                self.floor = &self.floor * &self.floor;
                for thing in 0..self.economy.things.all.len() {
                    self.free(thing, End::Lower);
                }
                continue;
            }
            let things = 0..self.economy.things.all.len();
            let values = Vec::from_iter(things.map(|thing| self.simplex.value(thing).clone()));
            let gaining = self.gaining(&values, clock)?;
            if gaining.is_empty() {
                return Ok(Answer::Values(values));
            }
            gaining.into_iter().for_each(|action| self.require(action));
        }
    }

    /// The check of the certificate, which trusts nothing that the simplex did.
    fn gaining(&self, values: &[Number], clock: &Clock) -> Timed<Vec<usize>> {
        for (thing, value) in self.economy.things.all.iter().zip(values) {
            assert!(*value > Number::ZERO || (thing.is_reserve() && *value == Number::ZERO));
        }
        let mut gaining = Vec::new();
        for (at, action) in self.actions() {
            clock.tick()?;
            gaining.extend((action.worth(values) > *self.toll(at)).then_some(at));
        }
        Ok(gaining)
    }

    /// How often to do each action behind a conflict, so that all things come out even or ahead.
    fn counts(&self, conflict: Conflict) -> BTreeMap<usize, Number> {
        let each = conflict.into_iter().filter_map(|(variable, end, weight)| {
            let (action, count) = self.reasons[variable][end as usize]?;
            Some((action, weight.checked_div(&count.into())?))
        });
        each.collect()
    }
}

/// The least whole numbers in the same proportions.
fn whole(counts: BTreeMap<usize, Number>) -> Lap {
    let first = counts.values().next().and_then(|count| Number::ONE.checked_div(count));
    let scale = counts
        .values()
        .fold(first.unwrap_or_default(), |scale, count| &scale * &(&scale * count).denominator());
    counts.into_iter().map(|(action, count)| (action, (&count * &scale).to_i64())).collect()
}
