//! Looks behind allowed laps.
//!
//! A search breaks each lap that it finds by setting one deed aside, and so misses any other lap
//! through that deed. But that other lap lacks one of the first's deeds. So the search is run again
//! without each of them in turn, on the part of the shop that they are connected to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::lead::Lead;
use crate::clock::Clock;
use crate::model::action::Deed;
use crate::model::economy::Economy;

/// The work that all detours together may take.
const EFFORT: u64 = 3_000_000;

/// One run of the search.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Detour {
    /// The part of the shop that it keeps to, if any.
    part: Option<usize>,
    without: BTreeSet<Deed>,
}

pub(super) struct Detours<'a> {
    economy: &'a Economy<'a>,
    /// Deeds that share a thing, even by way of others, are in one part.
    parts: BTreeMap<Deed, usize>,
    /// Each with the allowances that led to it.
    open: VecDeque<(Detour, BTreeSet<usize>)>,
    /// Those that led to the one at hand.
    causes: BTreeSet<usize>,
    seen: BTreeSet<Detour>,
    /// The clock's work when the first search was done.
    started: Option<u64>,
}

impl<'a> Detours<'a> {
    /// It begins with the search of the whole shop.
    pub(super) fn new(economy: &'a Economy) -> Self {
        let (parts, causes, seen) = Default::default();
        Self { economy, parts, open: [Default::default()].into(), causes, seen, started: None }
    }

    pub(super) fn next(&mut self, clock: &Clock) -> Option<Detour> {
        if !self.seen.is_empty()
            && clock.work() - *self.started.get_or_insert(clock.work()) > EFFORT
        {
            return None;
        }
        self.open.pop_front().map(|(detour, causes)| (detour, self.causes = causes).0)
    }

    pub(super) fn plays(&self, detour: &Detour, deed: Deed) -> bool {
        deed == Deed::Recount
            || detour.part.is_none_or(|part| self.parts.get(&deed) == Some(&part))
                && !detour.without.contains(&deed)
    }

    /// Plans the detours round the first of these laps in each part. They lead to the others.
    pub(super) fn go_round(&mut self, from: &Detour, allowed: &[(usize, Lead)]) {
        if self.parts.is_empty() && !allowed.is_empty() {
            self.parts = parts(self.economy);
        }
        let mut done = BTreeSet::new();
        for (at, lead) in allowed {
            let (allowance, deeds) = (&self.economy.outline.allowances()[*at], lead.deeds());
            let part = deeds.first().and_then(|deed| self.parts.get(deed)).copied();
            let mut neighbours =
                self.parts.iter().filter(|it| Some(*it.1) == part && !from.without.contains(it.0));
            if !done.insert(part)
                || neighbours.all(|(deed, _)| self.economy.covers(allowance, *deed))
            {
                continue;
            }
            for deed in deeds {
                let detour = Detour { part, without: &from.without | &[deed].into() };
                if self.seen.insert(detour.clone()) {
                    self.open.push_back((detour, &self.causes | &[*at].into()));
                }
            }
        }
    }

    /// The allowances behind detours that there was no time for.
    pub(super) fn untried(&self) -> BTreeSet<usize> {
        self.open.iter().flat_map(|(_, causes)| causes).copied().collect()
    }
}

fn parts(economy: &Economy) -> BTreeMap<Deed, usize> {
    let mut parents = Vec::from_iter(0..economy.things.all.len());
    let mut root = |mut at: usize, to: Option<usize>| {
        while parents[at] != at {
            (parents[at], at) = (parents[parents[at]], parents[at]);
        }
        parents[at] = to.unwrap_or(at);
        parents[at]
    };
    let outcomes = economy.wheels.iter().flat_map(|wheel| &wheel.outcomes).map(|it| &it.action);
    let mut parts = BTreeMap::new();
    for action in economy.actions.iter().map(|it| &**it).chain(outcomes) {
        // One reroll pays for a whole shelf, which joins its goods.
        let shelf = match action.deed {
            Deed::Buy { vendor, shelf, .. } if super::rerolls::renews(economy, action) => {
                Some(Deed::Reroll { vendor, shelf })
            }
            _ => None,
        };
        let own = Vec::from_iter(
            shelf.into_iter().chain([action.deed]).filter(|it| *it != Deed::Recount),
        );
        let things = action
            .flows
            .iter()
            .map(|flow| flow.0)
            .chain(own.iter().filter_map(|it| parts.get(it).copied()));
        if let Some(part) = things.fold(None, |part, thing| Some(root(thing, part))) {
            parts.extend(own.into_iter().map(|deed| (deed, part)));
        }
    }
    parts.into_iter().map(|(deed, thing)| (deed, root(thing, None))).collect()
}
