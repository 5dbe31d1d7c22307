//! Finds a value for each thing such that no action adds to the player's wealth, or else a lap.

use std::collections::BTreeMap;
use std::rc::Rc;

use tradepost::Number;

use super::guess::lower_to_costs;
use super::simplex::{Conflict, End, Simplex};
use crate::clock::{Clock, Timed};
use crate::model::action::{Action, Deed, Lap, over};
use crate::model::economy::Economy;
use crate::model::things::Thing;
use crate::model::wheel::Wheel;

pub(crate) enum Answer {
    /// The certificate: a value for each thing, checked against every action in play.
    Values(Vec<Number>),
    /// Leaves no less of anything, and more of something.
    Lap(Lap),
}

/// What a search takes for granted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grant {
    Nothing,
    /// Tills and pools need not be kept up, and so are worth nothing.
    Reserves,
    /// Each draw and roll turns out as the player would like.
    Luck,
}

pub(crate) struct Solver<'a> {
    economy: &'a Economy<'a>,
    grant: Grant,
    /// `None` once withdrawn. A wheel adds one for each way of playing it that has been needed.
    actions: Vec<Option<Rc<Action>>>,
    wheels: Vec<&'a Wheel>,
    /// What is added to some actions' prices.
    tolls: BTreeMap<usize, Number>,
    /// The least that a held thing is worth. With 0, a lap that only breeds items would pass.
    floor: Number,
    /// Its first variables are the things' values.
    simplex: Simplex,
    /// The variable for the worth of each action that moves several things.
    sums: BTreeMap<usize, usize>,
    /// The action behind each bound, and how many of the variable it moves.
    reasons: Vec<[Option<(usize, Number)>; 2]>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(
        economy: &'a Economy,
        grant: Grant,
        plays: impl Fn(&Action) -> bool,
        clock: &Clock,
    ) -> Timed<Self> {
        let things = &economy.things.all;
        clock.spend(things.len() + economy.actions.len() / 8)?;
        let mut solver = Self {
            economy,
            grant,
            actions: economy.actions.iter().filter(|it| plays(it)).cloned().map(Some).collect(),
            wheels: economy.wheels.iter().filter(|it| plays(&it.nothing)).collect(),
            tolls: BTreeMap::new(),
            floor: Number::from_millionths(1),
            simplex: Simplex::default(),
            sums: BTreeMap::new(),
            reasons: vec![Default::default(); things.len()],
        };
        for thing in 0..things.len() {
            solver.simplex.add_variable(Number::ZERO);
            solver.free(thing, End::Lower);
        }
        let mut compound = Vec::new();
        for (at, action) in solver.actions.clone().into_iter().flatten().enumerate() {
            clock.tick()?;
            if solver.flows(&action).count() < 2 {
                solver.require(at)
            } else {
                compound.push(action)
            }
        }
        let bound = |thing, end| solver.simplex.bound(thing, end).cloned();
        let floors =
            Vec::from_iter((0..things.len()).map(|it| bound(it, End::Lower).unwrap_or_default()));
        let mut values =
            Vec::from_iter(things.iter().zip(&floors).enumerate().map(|(at, (thing, floor))| {
                let most = || bound(at, End::Upper).unwrap_or(1_000_000_000.into());
                let is_prized = thing.is_wealth() || thing.is_chance();
                is_prized.then(most).unwrap_or_default().max(floor.clone())
            }));
        // A chain of states is slow to solve exactly, so the guess takes their wheels in too.
        let turns = |wheel: &&&Wheel| {
            let mut flows = wheel.outcomes.iter().flat_map(|it| &it.action.flows);
            grant != Grant::Luck && flows.any(|it| matches!(things[it.0], Thing::State(..)))
        };
        for wheel in solver.wheels.iter().rev().filter(turns) {
            compound.push(wheel.mean(&floors, clock)?.into());
        }
        lower_to_costs(things, &compound, &floors, &mut values, clock)?;
        values
            .into_iter()
            .enumerate()
            .for_each(|(thing, value)| solver.simplex.set_value(thing, value));
        Ok(solver)
    }

    fn flows<'f>(
        &self,
        action: &'f Action,
    ) -> impl Iterator<Item = &'f (usize, Number)> + use<'a, 'f> {
        let (things, grant) = (&self.economy.things.all, self.grant);
        action
            .flows
            .iter()
            .filter(move |(thing, _)| grant != Grant::Reserves || !things[*thing].is_reserve())
    }

    fn position(&self, action: &Action) -> Option<usize> {
        self.actions.iter().position(|it| it.as_deref().is_some_and(|it| std::ptr::eq(it, action)))
    }

    pub(crate) fn toll(&self, action: &Action) -> Number {
        let mut tolls = self.tolls.iter();
        let is_it =
            |at: usize| self.actions[at].as_deref().is_some_and(|it| std::ptr::eq(it, action));
        tolls.find(|(at, _)| is_it(**at)).map_or(Number::ZERO, |(_, toll)| toll.clone())
    }

    /// What a lap gains in money, after its tolls.
    pub(crate) fn gain(&self, lap: &Lap) -> Number {
        lap.sum(|action| &action.money - &self.toll(action))
    }

    /// Makes an action dearer.
    pub(crate) fn raise_toll(&mut self, action: &Action, by: &Number) {
        if let Some(at) = self.position(action) {
            self.release(at);
            self.tolls.insert(at, &self.toll(action) + by);
        }
    }

    pub(crate) fn withdraw(&mut self, deed: Deed) {
        self.wheels.retain(|wheel| wheel.nothing.deed != deed);
        for at in 0..self.actions.len() {
            if self.actions[at].as_ref().is_some_and(|action| action.deed == deed) {
                self.release(at);
                self.actions[at] = None;
            }
        }
    }

    /// Bounds the values so that an action gains nothing.
    fn require(&mut self, at: usize) {
        let Some(action) = self.actions[at].clone() else { return };
        let mut flows = self.flows(&action);
        let (variable, count) = match (flows.next(), flows.next()) {
            (Some(only), None) => only.clone(),
            _ => {
                let terms = self.flows(&action).cloned();
                let sum = *self.sums.entry(at).or_insert_with(|| self.simplex.add_sum(terms));
                self.reasons.resize(self.reasons.len().max(sum + 1), Default::default());
                (sum, Number::ONE)
            }
        };
        let end = if count > Number::ZERO { End::Upper } else { End::Lower };
        let bound = over(&(self.tolls.get(&at).unwrap_or(&Number::ZERO) - &action.money), &count);
        let is_tighter = |old: &Number| if end == End::Upper { bound < *old } else { bound > *old };
        if self.simplex.bound(variable, end).is_none_or(is_tighter) {
            self.simplex.set_bound(variable, end, Some(bound));
            self.reasons[variable][end as usize] = Some((at, count.clone().max(-&count)));
        }
    }

    fn release(&mut self, at: usize) {
        let Some(action) = self.actions[at].clone() else { return };
        let variables =
            action.flows.iter().map(|(thing, _)| *thing).chain(self.sums.get(&at).copied());
        for (variable, end) in variables.flat_map(|at| [(at, End::Lower), (at, End::Upper)]) {
            if self.reasons[variable][end as usize]
                .as_ref()
                .is_some_and(|(reason, _)| *reason == at)
            {
                self.free(variable, end);
            }
        }
    }

    /// Leaves a variable with only the bound that no action sets.
    fn free(&mut self, variable: usize, end: End) {
        let thing = self.economy.things.all.get(variable).filter(|_| end == End::Lower);
        let floor =
            thing.map(|thing| if thing.is_wealth() { self.floor.clone() } else { Number::ZERO });
        self.simplex.set_bound(variable, end, floor);
        self.reasons[variable][end as usize] = None;
    }

    pub(crate) fn solve(&mut self, clock: &Clock) -> Timed<Answer> {
        loop {
            clock.check()?;
            if let Some(conflict) = self.simplex.solve(clock)? {
                let lap = self.lap(conflict);
                if self.gain(&lap) >= Number::ZERO {
                    return Ok(Answer::Lap(lap));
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
    fn gaining(&mut self, values: &[Number], clock: &Clock) -> Timed<Vec<usize>> {
        for (thing, value) in self.economy.things.all.iter().zip(values) {
            assert!(*value > Number::ZERO || (!thing.is_wealth() && *value == Number::ZERO));
        }
        clock.spend(self.actions.len() / 8)?;
        let gains = |&at: &usize| {
            self.actions[at]
                .as_ref()
                .is_some_and(|it| it.worth(values) > *self.tolls.get(&at).unwrap_or(&Number::ZERO))
        };
        let mut gaining = Vec::from_iter((0..self.actions.len()).filter(gains));
        for wheel in &self.wheels {
            clock.spend(wheel.outcomes.len())?;
            let best = if self.grant == Grant::Luck {
                wheel.luckiest(values)
            } else {
                wheel.mean(values, clock)?
            };
            let is_known = |&at: &usize| {
                self.actions[at].as_ref().is_some_and(|it| {
                    it.deed == best.deed && it.flows == best.flows && it.money == best.money
                })
            };
            if best.worth(values) > Number::ZERO && !gaining.iter().any(is_known) {
                gaining.push(self.actions.len());
                self.actions.push(Some(best.into()));
            }
        }
        Ok(gaining)
    }

    /// The actions behind a conflict, so often that all things come out even or ahead. Without
    /// chance, those are the least whole numbers.
    fn lap(&self, conflict: Conflict) -> Lap {
        let each = conflict.into_iter().filter_map(|(variable, end, weight)| {
            let (at, count) = self.reasons[variable][end as usize].as_ref()?;
            Some((*at, (self.actions[*at].clone()?, over(&weight, count))))
        });
        let lap = Lap(BTreeMap::from_iter(each).into_values().collect());
        let first = lap.0.first().map_or(Number::ONE, |(_, count)| over(&Number::ONE, count));
        let whole = || {
            lap.0.iter().fold(first, |scale, (_, count)| &scale * &(&scale * count).denominator())
        };
        let spins = |action: &&Action| {
            action.chance.is_none()
                && action.makes().any(|it| self.economy.things.all[it.0].is_chance())
        };
        let spinner =
            lap.actions().filter(|_| lap.has_chance()).find(|it| spins(it) || it.is_refill());
        lap.times(&spinner.map_or_else(whole, |it| over(&Number::ONE, &lap.count(it.deed))))
    }
}
