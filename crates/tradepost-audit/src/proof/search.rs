//! Looks for each kind of finding in turn. Each search ends only in a certificate for all that is left.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use super::allowed::Branches;
use super::candidate::{Candidate, Detail};
use super::certificate::{Certificate, Proof};
use super::solver::{Answer, Excuses, Grant, Solver};
use super::{rerolls, routes};
use crate::check::{Counterexample, check};
use crate::clock::{Clock, Stop, Timed};
use crate::model::economy::Economy;
use crate::model::resources::Resource;
use crate::model::transition::{Action, Cycle, Phase, Transition};
use crate::show::blame::culprit;

/// More of one kind would tell a designer nothing new.
const MAX_CANDIDATES: usize = 500;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) candidates: Vec<Candidate>,
    /// The allowances that matched something, by position.
    pub(crate) allowed: BTreeSet<usize>,
    /// Those behind whose cycles another could still hide.
    pub(crate) blind: BTreeSet<usize>,
    /// For the whole shop, but for the candidates that are exploits and are not allowed.
    pub(crate) proof: Option<Proof>,
    /// Why the search is not complete.
    pub(crate) stop: Option<Stop>,
}

impl Found {
    /// Whether any candidate that is not allowed may be an exploit.
    pub(crate) fn has_exploit(&self) -> bool {
        self.candidates.iter().any(|candidate| candidate.kind.is_exploit())
    }

    /// Tests the proof against the engine. Without one, there were too many findings to get to it.
    pub(crate) fn check(&self, economy: &Economy, clock: &Clock) -> Timed<Option<Counterexample>> {
        let proof = self.proof.as_ref().ok_or(Stop::TooLarge)?;
        check(economy.catalog, &mut Certificate::new(economy, proof), clock)
    }
}

pub(crate) fn search(economy: &Economy, clock: &Clock) -> Found {
    let (mut found, mut branches, mut seen) =
        (Found::default(), Branches::new(economy), BTreeSet::new());
    let flips = flips(economy);
    while let Some(branch) = branches.next(clock) {
        let plays = |action| branches.plays(&branch, action);
        let mut pass = Pass {
            economy,
            clock,
            plays: &plays,
            flips: &flips,
            aside: BTreeSet::new(),
            excuses: Excuses::default(),
            candidates: Vec::new(),
            proof: None,
        };
        found.stop = pass.run().err();
        if branch.is_whole() {
            found.proof = pass.proof;
        }
        let mut allowed = Vec::new();
        for candidate in pass.candidates {
            match allowance(economy, &candidate) {
                Some(at) => allowed.push((at, candidate)),
                None => found.candidates.extend(
                    seen.insert((candidate.kind, candidate.actions())).then_some(candidate),
                ),
            }
        }
        found.allowed.extend(allowed.iter().map(|(at, _)| at));
        if found.stop.is_some() {
            break;
        }
        branches.go_round(&branch, &allowed);
    }
    Found { blind: branches.untried(), ..found }
}

pub(super) fn allowance(economy: &Economy, candidate: &Candidate) -> Option<usize> {
    let mut allowances = economy.outline.allowances().iter();
    allowances.position(|it| {
        it.kind == candidate.kind
            && candidate.actions().iter().all(|&action| economy.covers(it, action))
    })
}

/// Purchases that the same vendor may pay more for, by their actions.
fn flips(economy: &Economy) -> BTreeMap<Vec<Action>, Cycle> {
    let is_plain = |transition: &Transition| {
        let (currency, variant) = (
            economy.outline.till(transition.action.vendor()?).currency,
            transition.action.variant()?,
        );
        let is_other = |&&(resource, _): &&(usize, Number)| match economy.resources.all[resource] {
            Resource::Currency(at) => at != currency,
            Resource::Till(_)
            | Resource::Pool(_)
            | Resource::Resold(..)
            | Resource::Credit { .. } => false,
            _ => resource != variant,
        };
        (transition.flows.iter().any(|flow| flow.0 == variant)
            && !transition.flows.iter().any(|it| is_other(&it)))
        .then_some((transition.action.vendor()?, variant))
    };
    let mut best = BTreeMap::<_, [Option<&Rc<Transition>>; 2]>::new();
    for (transition, trade) in economy.transitions.iter().filter_map(|it| Some((it, is_plain(it)?)))
    {
        let known = &mut best.entry(trade).or_default()[usize::from(transition.action.is_sale())];
        if known.is_none_or(|it| {
            it.price != transition.price
                && (transition.price > it.price) == transition.action.is_sale()
        }) {
            *known = Some(transition);
        }
    }
    let gaining = best.into_iter().filter_map(|((vendor, _), [buy, sell])| {
        let (gain, buy, sell) = (sell?.price - buy?.price, buy?.clone(), sell?.clone());
        let is_real = gain > 0
            && economy.outline.till(vendor).money.is_none_or(|money| money >= gain)
            && economy.trade(buy.action).is_some_and(|trade| {
                !economy.counters.is_reversed(&trade) && trade.keeps_its_copy()
            });
        is_real.then(|| Cycle(vec![(buy, Number::ONE), (sell, Number::ONE)]))
    });
    gaining.map(|cycle| (cycle.actions(), cycle)).collect()
}

struct Pass<'a> {
    economy: &'a Economy<'a>,
    clock: &'a Clock<'a>,
    plays: &'a dyn Fn(Action) -> bool,
    flips: &'a BTreeMap<Vec<Action>, Cycle>,
    /// Actions that have been accounted for.
    aside: BTreeSet<Action>,
    excuses: Excuses,
    candidates: Vec<Candidate>,
    proof: Option<Proof>,
}

fn lasts(transition: &Transition) -> bool {
    transition.limit.is_none() && transition.phase != Phase::Early
}

impl<'a> Pass<'a> {
    fn run(&mut self) -> Timed {
        self.proof = self.find_exploits()?;
        if self.proof.is_some() { self.find_warnings() } else { Ok(()) }
    }

    /// Ends in a proof for all that has not been set aside, unless there are too many exploits.
    fn find_exploits(&mut self) -> Timed<Option<Proof>> {
        let (economy, flips) = (self.economy, self.flips);
        for (_, cycle) in
            flips.iter().filter(|(actions, _)| actions.iter().all(|&action| (self.plays)(action)))
        {
            let candidate = at_will(economy, FindingKind::Flip, cycle.clone());
            self.aside
                .extend(allowance(economy, &candidate).is_none().then_some(candidate.culprit));
            self.candidates.push(candidate);
        }
        let candidate = |cycle: Cycle| match () {
            () if cycle.has_chance() => at_will(economy, FindingKind::Farm, cycle),
            () if flips.contains_key(&cycle.actions()) => {
                at_will(economy, FindingKind::Flip, cycle)
            }
            () => at_will(economy, FindingKind::Loop, cycle),
        };
        // A loop must not hide behind what a farm is allowed to gain.
        if economy.outline.allowances().iter().any(|it| it.kind == FindingKind::Farm) {
            let is_sure = |it: &Transition| lasts(it) && !economy.takes_chance(it.action);
            self.drain(self.solver(Grant::Nothing, is_sure)?, candidate)?;
        }
        let Some(values) = self.drain(self.solver(Grant::Nothing, lasts)?, candidate)? else {
            return Ok(None);
        };
        let mut proof = Proof { values, excuses: self.excuses.clone(), streaks: Vec::new() };
        if economy.transitions.iter().any(|transition| rerolls::renews(economy, transition)) {
            let solver =
                self.solver(Grant::Nothing, |it| lasts(it) || rerolls::renews(economy, it))?;
            for candidate in rerolls::candidates(economy, solver, &mut proof, self.clock)? {
                let buys = candidate
                    .cycles
                    .iter()
                    .flat_map(Cycle::transitions)
                    .filter(|it| it.limit.is_some());
                self.aside
                    .extend(buys.map(|buy| buy.action).filter(|_| candidate.kind.is_exploit()));
                self.candidates.push(candidate);
            }
        }
        Ok(Some(proof))
    }

    fn find_warnings(&mut self) -> Timed {
        let economy = self.economy;
        // An exploit that is allowed is no warning either.
        self.aside.extend(self.candidates.iter().map(|candidate| candidate.culprit));
        let before = self.aside.clone();
        if economy.resources.all.iter().any(|it| it.is_reserve())
            || !economy.transitions.iter().all(|it| lasts(it))
        {
            let solver =
                self.solver(Grant::Reserves, |transition| transition.phase != Phase::Late)?;
            self.drain(solver, |cycle| routes::candidate(economy, cycle))?;
        }
        self.aside = before;
        if !economy.lotteries.is_empty() {
            let solver = self.solver(Grant::Luck, lasts)?;
            self.drain(solver, |cycle| at_will(economy, FindingKind::Gamble, cycle))?;
        }
        Ok(())
    }

    fn solver(&self, grant: Grant, plays: impl Fn(&Transition) -> bool) -> Timed<Solver<'a>> {
        let plays = |it: &Transition| {
            plays(it) && (self.plays)(it.action) && !self.aside.contains(&it.action)
        };
        Solver::new(self.economy, grant, self.excuses.clone(), plays, self.clock)
    }

    /// Excuses each cycle or takes it out of play, until there are values under which none is left.
    /// `None` if there are too many to go on.
    fn drain(
        &mut self,
        mut solver: Solver,
        candidate: impl Fn(Cycle) -> Candidate,
    ) -> Timed<Option<Vec<Number>>> {
        let mut withdrawn = 0;
        while withdrawn < MAX_CANDIDATES {
            let cycle = match solver.solve(self.clock)? {
                Answer::Values(values) => {
                    self.excuses = solver.excuses;
                    return Ok(Some(values));
                }
                Answer::Cycle(cycle) => cycle,
            };
            let (earns, candidate) = (cycle.money() > Number::ZERO, candidate(cycle));
            if candidate.kind.is_exploit() && allowance(self.economy, &candidate).is_some() {
                solver.excuse(&candidate.cycles[0], candidate.culprit);
            } else {
                solver.withdraw(candidate.culprit);
                self.aside.insert(candidate.culprit);
                withdrawn += 1;
            }
            // A route that runs out before its first coin is none.
            if !(candidate.kind == FindingKind::Route && earns && candidate.gain < Number::ONE) {
                self.candidates.push(candidate);
            }
        }
        Ok(None)
    }
}

pub(super) fn at_will(economy: &Economy, kind: FindingKind, cycle: Cycle) -> Candidate {
    Candidate {
        kind,
        culprit: culprit(economy, &cycle),
        gain: cycle.money(),
        cycles: vec![cycle],
        detail: Detail::AtWill,
    }
}
