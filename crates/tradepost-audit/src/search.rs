//! Looks for each kind of finding in turn. Each search ends only in a certificate for all that is left.

use std::collections::BTreeSet;

use tradepost::Number;
use tradepost_core::definition::FindingKind;
use tradepost_core::outline::Allowance;

use crate::action::{Action, Deed, Lap, Limit};
use crate::blame::culprit;
use crate::clock::{Clock, Stop, Timed};
use crate::economy::Economy;
use crate::lead::{Detail, Lead};
use crate::rerolls;
use crate::solver::{Answer, Solver};
use crate::things::Thing;

/// More of one kind would tell a designer nothing new.
const MAX_LEADS: usize = 2_000;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) leads: Vec<Lead>,
    /// The allowances that matched something, by position.
    pub(crate) allowed: BTreeSet<usize>,
    /// Why the search is not complete.
    pub(crate) stop: Option<Stop>,
}

pub(crate) fn search(economy: &Economy, clock: &Clock) -> Found {
    let mut found = Found::default();
    found.stop = passes(economy, clock, &mut found).err();
    let mut seen = BTreeSet::new();
    found.leads.retain(|lead| seen.insert((lead.kind, lead.laps.clone())));
    found
}

/// An allowed lap is broken up by setting one of its deeds aside, which could hide another lap
/// through that deed. So the search runs again with each other kind of deed set aside.
fn passes(economy: &Economy, clock: &Clock, found: &mut Found) -> Timed {
    let mut pass = 0;
    while pass < 3_usize.pow(found.allowed.len().min(3) as u32) {
        Search { economy, clock, found, pass, aside: BTreeSet::new() }.run()?;
        pass += 1;
    }
    Ok(())
}

struct Search<'a> {
    economy: &'a Economy<'a>,
    clock: &'a Clock<'a>,
    found: &'a mut Found,
    pass: usize,
    /// Deeds that have been accounted for.
    aside: BTreeSet<Deed>,
}

impl<'a> Search<'a> {
    fn run(&mut self) -> Timed {
        let economy = self.economy;
        for lap in &economy.flips {
            let aside = self.note(self.at_will(FindingKind::Flip, lap.clone()));
            self.aside.insert(aside);
        }
        if !self.drain(FindingKind::Loop)? {
            return Ok(());
        }
        if economy.actions.iter().any(|action| rerolls::renews(economy, action)) {
            let solver = self.solver(true, |action| {
                action.limit.is_none() || rerolls::renews(economy, action)
            })?;
            for lead in rerolls::leads(economy, solver, self.clock)? {
                if lead.kind.is_exploit() {
                    let buys = lead.laps.iter().flatten().map(|&(at, _)| &economy.actions[at]);
                    self.aside.extend(buys.filter(|buy| buy.limit.is_some()).map(|buy| buy.deed));
                }
                self.note(lead);
            }
        }
        let has_reserves = economy.things.all.iter().any(Thing::is_reserve);
        if has_reserves || economy.actions.iter().any(|action| action.limit.is_some()) {
            self.drain(FindingKind::Route)?;
        }
        Ok(())
    }

    fn solver(&self, keeps_reserves: bool, plays: impl Fn(&Action) -> bool) -> Timed<Solver<'a>> {
        let actions = self.economy.actions.iter();
        let in_play = actions.map(|action| plays(action) && !self.aside.contains(&action.deed));
        Solver::new(self.economy, in_play.collect(), keeps_reserves, self.clock)
    }

    /// Takes laps out of play until none is left. False if there are too many to go on.
    fn drain(&mut self, kind: FindingKind) -> Timed<bool> {
        let (at_will, before) = (kind == FindingKind::Loop, self.found.leads.len());
        let mut solver = self.solver(at_will, |action| !at_will || action.limit.is_none())?;
        while let Answer::Lap(lap) = solver.solve(self.clock)? {
            let lead =
                if at_will { self.at_will(kind, lap.clone()) } else { self.route(lap.clone()) };
            let is_void = lead.gain == Number::ZERO && self.economy.money(&lap) > Number::ZERO;
            let aside = if is_void { lead.culprit } else { self.note(lead) };
            for &(at, _) in lap.iter().filter(|&&(at, _)| self.economy.actions[at].deed == aside) {
                solver.withdraw(at);
            }
            self.aside.extend(at_will.then_some(aside));
            if self.found.leads.len() - before >= MAX_LEADS {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn at_will(&self, kind: FindingKind, lap: Lap) -> Lead {
        let (culprit, gain) = (culprit(self.economy, &lap), self.economy.money(&lap));
        Lead { kind, laps: vec![lap], culprit, gain, detail: Detail::AtWill }
    }

    /// A lap's gain until whatever runs out first does.
    fn route(&self, lap: Lap) -> Lead {
        let Economy { actions, things, outline, .. } = self.economy;
        let share =
            |most: i64, used: i64| Number::from(most).checked_div(&used.into()).unwrap_or_default();
        let units = lap.iter().filter_map(|&(at, count)| match actions[at].limit? {
            Limit::Units { most, renews } => Some((share(most, count), at, renews, false)),
            Limit::Price => Some((Number::ONE, at, false, true)),
        });
        let reserves = self.economy.net(&lap).into_iter().filter_map(|(thing, net)| {
            let size = match things.all[thing] {
                Thing::Till(vendor) => outline.appetite(vendor).money?,
                Thing::Pool(item) => outline.copies(item)?,
                _ => return None,
            };
            let drains = |&&(at, _): &&(usize, i64)| {
                actions[at].flows.iter().any(|flow| flow.0 == thing && flow.1 < 0)
            };
            let used = i64::try_from(-net).unwrap_or(i64::MAX);
            Some((share(size, used), lap.iter().find(drains).filter(|_| used > 0)?.0, false, false))
        });
        let lead = self.at_will(FindingKind::Route, lap.clone());
        let Some((times, at, renews, moves)) = units.chain(reserves).min() else { return lead };
        // Part of a long lap can be done, but not part of one purchase and one sale.
        let times = if lap.len() > 2 { times } else { times.floor() };
        let (culprit, gain) = (actions[at].deed, &lead.gain * &times);
        Lead { culprit, gain, detail: Detail::Route { renews, moves }, ..lead }
    }

    /// Keeps a lead unless the file allows it, and tells which deed to set aside.
    fn note(&mut self, lead: Lead) -> Deed {
        let deeds = Vec::from_iter(
            lead.laps.iter().flatten().map(|&(at, _)| self.economy.actions[at].deed),
        );
        let allows = |allowance: &Allowance| {
            allowance.kind == lead.kind && deeds.iter().all(|&deed| self.covers(allowance, deed))
        };
        let culprit = lead.culprit;
        let Some(allowance) = self.economy.outline.allowances().iter().position(allows) else {
            self.found.leads.push(lead);
            return culprit;
        };
        self.found.allowed.insert(allowance);
        let turn = self.found.allowed.range(..allowance).count() % 3;
        let is_meant = |deed: &&Deed| {
            matches!(
                (self.pass / 3_usize.pow(turn as u32) % 3, deed),
                (1, Deed::Buy { .. }) | (2, Deed::Sell { .. })
            )
        };
        deeds.iter().find(is_meant).copied().unwrap_or(culprit)
    }

    fn covers(&self, allowance: &Allowance, deed: Deed) -> bool {
        let Economy { catalog, things, .. } = self.economy;
        match deed {
            Deed::Buy { vendor, variant, .. } | Deed::Sell { vendor, variant } => {
                allowance.covers_trade(catalog.vendors()[vendor].id(), things.good(variant))
            }
            Deed::Craft(recipe) => allowance.covers_recipe(catalog.recipes()[recipe].id()),
            Deed::Reroll { .. } | Deed::Recount => true,
        }
    }
}
