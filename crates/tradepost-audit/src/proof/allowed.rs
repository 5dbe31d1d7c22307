//! Looks behind allowed cycles.
//!
//! An allowed cycle is made to break even by a toll on one of its actions, which would hide any other
//! cycle through that action that gains less. But that other cycle lacks one of the first's actions. So the
//! search is run again without each of them in turn, on the part of the shop that they are connected to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use super::candidate::Candidate;
use crate::clock::Clock;
use crate::model::economy::Economy;
use crate::model::transition::Action;

/// The work that all branches together may take.
const EFFORT: u64 = 3_000_000;

/// One run of the search.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch {
    /// The part of the shop that it keeps to, if any.
    part: Option<usize>,
    without: BTreeSet<Action>,
}

impl Branch {
    pub(super) fn is_whole(&self) -> bool {
        self.without.is_empty()
    }
}

pub(super) struct Branches<'a> {
    economy: &'a Economy<'a>,
    /// Actions that share a resource, even by way of others, are in one part.
    parts: BTreeMap<Action, usize>,
    /// Each with the allowances that led to it.
    open: VecDeque<(Branch, BTreeSet<usize>)>,
    /// Those that led to the one at hand.
    causes: BTreeSet<usize>,
    seen: BTreeSet<Branch>,
    /// The clock's work when the first search was done.
    started: Option<u64>,
}

impl<'a> Branches<'a> {
    /// It begins with the search of the whole shop.
    pub(super) fn new(economy: &'a Economy) -> Self {
        let (parts, causes, seen) = Default::default();
        Self { economy, parts, open: [Default::default()].into(), causes, seen, started: None }
    }

    pub(super) fn next(&mut self, clock: &Clock) -> Option<Branch> {
        if !self.seen.is_empty()
            && clock.work() - *self.started.get_or_insert(clock.work()) > EFFORT
        {
            return None;
        }
        let (branch, causes) = self.open.pop_front()?;
        self.causes = causes;
        Some(branch)
    }

    pub(super) fn plays(&self, branch: &Branch, action: Action) -> bool {
        action == Action::Recount
            || branch.part.is_none_or(|part| self.parts.get(&action) == Some(&part))
                && !branch.without.contains(&action)
    }

    /// Plans the branches round the first of these cycles in each part. They lead to the others.
    pub(super) fn go_round(&mut self, from: &Branch, allowed: &[(usize, Candidate)]) {
        if self.parts.is_empty() && !allowed.is_empty() {
            self.parts = parts(self.economy);
        }
        let mut done = BTreeSet::new();
        for (at, candidate) in allowed {
            let actions = candidate.actions();
            let part = actions.first().and_then(|action| self.parts.get(action)).copied();
            // Exploits are looked for first, so a warning can hide only its own kind.
            let pass = if candidate.kind.is_exploit() { None } else { Some(candidate.kind) };
            let has_toll = !candidate.kind.is_exploit() || candidate.gain > Number::ZERO;
            if !has_toll || !done.insert((part, pass)) {
                continue;
            }
            let neighbours =
                self.parts.iter().filter(|it| Some(*it.1) == part && !from.without.contains(it.0));
            if !self.can_hide(candidate, &Vec::from_iter(neighbours.map(|it| *it.0))) {
                continue;
            }
            for action in actions {
                let branch = Branch { part, without: &from.without | &[action].into() };
                if self.seen.insert(branch.clone()) {
                    self.open.push_back((branch, &self.causes | &[*at].into()));
                }
            }
        }
    }

    /// Whether these actions could make up a cycle that is not allowed, and that a candidate would hide.
    fn can_hide(&self, candidate: &Candidate, actions: &[Action]) -> bool {
        let economy = self.economy;
        let is_allowed = |kind: FindingKind| {
            let mut allowances = economy.outline.allowances().iter().filter(|it| it.kind == kind);
            allowances.any(|it| actions.iter().all(|&action| economy.covers(it, action)))
        };
        match candidate.kind {
            FindingKind::Flip if actions == candidate.actions() => false,
            FindingKind::Flip | FindingKind::Loop => {
                let has_chance = actions.iter().any(|&action| economy.takes_chance(action));
                !is_allowed(FindingKind::Loop) || has_chance && !is_allowed(FindingKind::Farm)
            }
            FindingKind::Farm | FindingKind::Route | FindingKind::Gamble => {
                !is_allowed(candidate.kind)
            }
            _ => true,
        }
    }

    /// The allowances behind branches that there was no time for.
    pub(super) fn untried(&self) -> BTreeSet<usize> {
        self.open.iter().flat_map(|(_, causes)| causes).copied().collect()
    }
}

fn parts(economy: &Economy) -> BTreeMap<Action, usize> {
    let mut parents = Vec::from_iter(0..economy.resources.all.len());
    let mut root = |mut at: usize, to: Option<usize>| {
        while parents[at] != at {
            (parents[at], at) = (parents[parents[at]], parents[at]);
        }
        parents[at] = to.unwrap_or(at);
        parents[at]
    };
    let outcomes =
        economy.lotteries.iter().flat_map(|lottery| &lottery.outcomes).map(|it| &it.transition);
    let mut parts = BTreeMap::new();
    for transition in economy.transitions.iter().map(|it| &**it).chain(outcomes) {
        // One reroll pays for a whole shelf, which joins its goods.
        let shelf = match transition.action {
            Action::Buy { vendor, shelf, .. } if super::rerolls::renews(economy, transition) => {
                Some(Action::Reroll { vendor, shelf })
            }
            _ => None,
        };
        let own = Vec::from_iter(
            shelf.into_iter().chain([transition.action]).filter(|it| *it != Action::Recount),
        );
        let resources = transition
            .flows
            .iter()
            .map(|flow| flow.0)
            .chain(own.iter().filter_map(|it| parts.get(it).copied()));
        if let Some(part) = resources.fold(None, |part, resource| Some(root(resource, part))) {
            parts.extend(own.into_iter().map(|action| (action, part)));
        }
    }
    parts.into_iter().map(|(action, resource)| (action, root(resource, None))).collect()
}
