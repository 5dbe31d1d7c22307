//! Searches the model for each kind of finding: exploits first, then warnings.
//!
//! When the solver returns a cycle, the search records it, removes or exempts the action to blame,
//! and solves again. It is complete only when the solver has values for everything that is left. A
//! search that stops early says so, and then the verdict cannot be safe.

use std::collections::{BTreeMap, BTreeSet};

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use super::allowed::Branches;
use super::candidate::{Candidate, Detail};
use super::certificate::{Certificate, Proof};
use super::culprit::culprit;
use super::flips::flips;
use super::solver::{Answer, Assumption, Exemptions, Solver};
use super::{rerolls, routes};
use crate::check::{Counterexample, check};
use crate::clock::{Clock, Stop, Timed};
use crate::model::economy::Economy;
use crate::model::transition::{Action, Cycle, Phase, Transition};

/// The most actions that one search removes. More candidates would tell a designer nothing new.
pub(crate) const MAX_CANDIDATES: usize = 500;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) candidates: Vec<Candidate>,
    /// The allowances that matched a candidate, by index.
    pub(crate) allowed: BTreeSet<usize>,
    /// The allowances whose cycles could still hide another cycle.
    pub(crate) unexplored: BTreeSet<usize>,
    /// The proof for the whole shop, except the exploits in `candidates`.
    pub(crate) proof: Option<Proof>,
    /// Why the search is not complete.
    pub(crate) stop: Option<Stop>,
    /// Whether there were too many routes or gambles to find them all.
    pub(crate) has_more_warnings: bool,
}

impl Found {
    /// Whether any candidate that is not allowed may be an exploit.
    pub(crate) fn has_exploit(&self) -> bool {
        self.candidates.iter().any(|candidate| candidate.kind.is_exploit())
    }

    /// Tests the proof against the engine. Fails if there were too many candidates to reach a
    /// proof.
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
            removed: BTreeSet::new(),
            exemptions: Exemptions::default(),
            candidates: Vec::new(),
            proof: None,
            has_more_warnings: false,
        };
        found.stop = pass.run().err();
        found.has_more_warnings |= pass.has_more_warnings;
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
        branches.branch_on(&branch, &allowed);
    }
    Found { unexplored: branches.untried(), ..found }
}

pub(super) fn allowance(economy: &Economy, candidate: &Candidate) -> Option<usize> {
    let mut allowances = economy.outline.allowances().iter();
    allowances.position(|it| {
        it.kind == candidate.kind
            && candidate.actions().iter().all(|&action| economy.covers(it, action))
    })
}

struct Pass<'a> {
    economy: &'a Economy<'a>,
    clock: &'a Clock<'a>,
    plays: &'a dyn Fn(Action) -> bool,
    flips: &'a BTreeMap<Vec<Action>, Cycle>,
    /// Actions that already have a candidate, and are left out of later solves.
    removed: BTreeSet<Action>,
    exemptions: Exemptions,
    candidates: Vec<Candidate>,
    proof: Option<Proof>,
    has_more_warnings: bool,
}

/// Whether a transition can be repeated without limit.
fn is_unlimited(transition: &Transition) -> bool {
    transition.limit.is_none() && transition.phase != Phase::Early
}

impl<'a> Pass<'a> {
    fn run(&mut self) -> Timed {
        self.proof = self.find_exploits()?;
        if self.proof.is_some() { self.find_warnings() } else { Ok(()) }
    }

    /// Finds the exploits, and returns a proof for all other actions. `None` if there are too many
    /// exploits.
    fn find_exploits(&mut self) -> Timed<Option<Proof>> {
        let (economy, flips) = (self.economy, self.flips);
        for (_, cycle) in
            flips.iter().filter(|(actions, _)| actions.iter().all(|&action| (self.plays)(action)))
        {
            let candidate = repeatable(economy, FindingKind::Flip, cycle.clone());
            self.removed
                .extend(allowance(economy, &candidate).is_none().then_some(candidate.culprit));
            self.candidates.push(candidate);
        }
        let candidate = |cycle: Cycle| match () {
            () if cycle.has_chance() => repeatable(economy, FindingKind::Farm, cycle),
            () if flips.contains_key(&cycle.actions()) => {
                repeatable(economy, FindingKind::Flip, cycle)
            }
            () => repeatable(economy, FindingKind::Loop, cycle),
        };
        // Search without random actions first, so that an allowed farm's toll cannot hide a loop.
        if economy.outline.allowances().iter().any(|it| it.kind == FindingKind::Farm) {
            let is_sure = |it: &Transition| is_unlimited(it) && !economy.takes_chance(it.action);
            self.eliminate_cycles(self.solver(Assumption::Nothing, is_sure)?, candidate)?;
        }
        let Some(values) =
            self.eliminate_cycles(self.solver(Assumption::Nothing, is_unlimited)?, candidate)?
        else {
            return Ok(None);
        };
        let mut proof =
            Proof { values, exemptions: self.exemptions.clone(), counter_potentials: Vec::new() };
        if economy.transitions.iter().any(|transition| rerolls::renews(economy, transition)) {
            let solver = self.solver(Assumption::Nothing, |it| {
                is_unlimited(it) || rerolls::renews(economy, it)
            })?;
            for candidate in rerolls::candidates(economy, solver, &mut proof, self.clock)? {
                let buys = candidate
                    .cycles
                    .iter()
                    .flat_map(Cycle::transitions)
                    .filter(|it| it.limit.is_some());
                self.removed
                    .extend(buys.map(|buy| buy.action).filter(|_| candidate.kind.is_exploit()));
                self.candidates.push(candidate);
            }
        }
        Ok(Some(proof))
    }

    fn find_warnings(&mut self) -> Timed {
        let economy = self.economy;
        // Do not report an exploit again as a warning, even if it is allowed.
        self.removed.extend(self.candidates.iter().map(|candidate| candidate.culprit));
        let before = self.removed.clone();
        if economy.resources.all.iter().any(|it| it.is_reserve())
            || !economy.transitions.iter().all(|it| is_unlimited(it))
        {
            let solver =
                self.solver(Assumption::Reserves, |transition| transition.phase != Phase::Late)?;
            let route = |cycle| routes::candidate(economy, cycle);
            self.has_more_warnings |= self.eliminate_cycles(solver, route)?.is_none();
        }
        self.removed = before;
        if !economy.lotteries.is_empty() {
            let solver = self.solver(Assumption::Luck, is_unlimited)?;
            let gamble = |cycle| repeatable(economy, FindingKind::Gamble, cycle);
            self.has_more_warnings |= self.eliminate_cycles(solver, gamble)?.is_none();
        }
        Ok(())
    }

    fn solver(
        &self,
        assumption: Assumption,
        plays: impl Fn(&Transition) -> bool,
    ) -> Timed<Solver<'a>> {
        let plays = |it: &Transition| {
            plays(it) && (self.plays)(it.action) && !self.removed.contains(&it.action)
        };
        Solver::new(self.economy, assumption, self.exemptions.clone(), plays, self.clock)
    }

    /// Solves repeatedly, exempting each allowed exploit and removing the culprit of any other
    /// cycle. Returns the values once no cycle gains, or `None` if there are too many cycles.
    fn eliminate_cycles(
        &mut self,
        mut solver: Solver,
        candidate: impl Fn(Cycle) -> Candidate,
    ) -> Timed<Option<Vec<Number>>> {
        let mut withdrawn = 0;
        while withdrawn < MAX_CANDIDATES {
            let cycle = match solver.solve(self.clock)? {
                Answer::Values(values) => {
                    self.exemptions = solver.exemptions;
                    return Ok(Some(values));
                }
                Answer::Cycle(cycle) => cycle,
            };
            let (earns, candidate) = (cycle.money() > Number::ZERO, candidate(cycle));
            if candidate.kind.is_exploit() && allowance(self.economy, &candidate).is_some() {
                solver.exempt(&candidate.cycles[0], candidate.culprit);
            } else {
                solver.withdraw(candidate.culprit);
                self.removed.insert(candidate.culprit);
                withdrawn += 1;
            }
            // Skip a route that runs out before it gains one coin.
            if !(candidate.kind == FindingKind::Route && earns && candidate.gain < Number::ONE) {
                self.candidates.push(candidate);
            }
        }
        Ok(None)
    }
}

pub(super) fn repeatable(economy: &Economy, kind: FindingKind, cycle: Cycle) -> Candidate {
    Candidate {
        kind,
        culprit: culprit(economy, &cycle),
        gain: cycle.money(),
        cycles: vec![cycle],
        detail: Detail::Repeatable,
    }
}
