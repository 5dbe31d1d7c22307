//! Looks for each kind of finding in turn. Each search ends only in a certificate for all that is left.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use super::allowed::Detours;
use super::lead::{Detail, Lead};
use super::solver::{Answer, Grant, Solver};
use super::{rerolls, routes};
use crate::clock::{Clock, Stop, Timed};
use crate::model::action::{Action, Deed, Lap, Phase};
use crate::model::economy::Economy;
use crate::model::things::Thing;
use crate::show::blame::culprit;

/// More of one kind would tell a designer nothing new.
const MAX_LEADS: usize = 500;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) leads: Vec<Lead>,
    /// The allowances that matched something, by position.
    pub(crate) allowed: BTreeSet<usize>,
    /// Those behind whose laps another could still hide.
    pub(crate) blind: BTreeSet<usize>,
    /// Why the search is not complete.
    pub(crate) stop: Option<Stop>,
}

pub(crate) fn search(economy: &Economy, clock: &Clock) -> Found {
    let (mut found, mut detours, mut seen) =
        (Found::default(), Detours::new(economy), BTreeSet::new());
    let flips = flips(economy);
    while let Some(detour) = detours.next(clock) {
        let plays = |deed| detours.plays(&detour, deed);
        let mut pass = Pass {
            economy,
            clock,
            plays: &plays,
            flips: &flips,
            aside: BTreeSet::new(),
            leads: Vec::new(),
        };
        found.stop = pass.run().err();
        let mut allowed = Vec::new();
        for lead in pass.leads {
            match allowance(economy, &lead) {
                Some(at) => allowed.push((at, lead)),
                None => found.leads.extend(seen.insert((lead.kind, lead.deeds())).then_some(lead)),
            }
        }
        found.allowed.extend(allowed.iter().map(|(at, _)| at));
        if found.stop.is_some() {
            break;
        }
        detours.go_round(&detour, &allowed);
    }
    Found { blind: detours.untried(), ..found }
}

fn allowance(economy: &Economy, lead: &Lead) -> Option<usize> {
    let mut allowances = economy.outline.allowances().iter();
    allowances.position(|it| {
        it.kind == lead.kind && lead.deeds().iter().all(|&deed| economy.covers(it, deed))
    })
}

/// Purchases that the same vendor may pay more for, by their deeds.
fn flips(economy: &Economy) -> BTreeMap<Vec<Deed>, Lap> {
    let is_plain = |action: &Action| {
        let (currency, variant) =
            (economy.outline.till(action.deed.vendor()?).currency, action.deed.variant()?);
        let is_other = |&&(thing, _): &&(usize, Number)| match economy.things.all[thing] {
            Thing::Currency(at) => at != currency,
            Thing::Till(_) | Thing::Pool(_) | Thing::Resold(..) => false,
            _ => thing != variant,
        };
        (action.flows.iter().any(|flow| flow.0 == variant)
            && !action.flows.iter().any(|it| is_other(&it)))
        .then_some((action.deed.vendor()?, variant))
    };
    let mut best = BTreeMap::<_, [Option<&Rc<Action>>; 2]>::new();
    for (action, trade) in economy.actions.iter().filter_map(|it| Some((it, is_plain(it)?))) {
        let known = &mut best.entry(trade).or_default()[usize::from(action.deed.is_sale())];
        if known.is_none_or(|it| {
            it.price != action.price && (action.price > it.price) == action.deed.is_sale()
        }) {
            *known = Some(action);
        }
    }
    let gaining = best.into_iter().filter_map(|((vendor, _), [buy, sell])| {
        let (gain, buy, sell) = (sell?.price - buy?.price, buy?.clone(), sell?.clone());
        let is_real = gain > 0
            && economy.outline.till(vendor).money.is_none_or(|money| money >= gain)
            && economy
                .deal(buy.deed)
                .is_some_and(|deal| !economy.courses.is_walked(&deal) && deal.keeps_its_copy());
        is_real.then(|| Lap(vec![(buy, Number::ONE), (sell, Number::ONE)]))
    });
    gaining.map(|lap| (lap.deeds(), lap)).collect()
}

struct Pass<'a> {
    economy: &'a Economy<'a>,
    clock: &'a Clock<'a>,
    plays: &'a dyn Fn(Deed) -> bool,
    flips: &'a BTreeMap<Vec<Deed>, Lap>,
    /// Deeds that have been accounted for.
    aside: BTreeSet<Deed>,
    leads: Vec<Lead>,
}

impl<'a> Pass<'a> {
    fn run(&mut self) -> Timed {
        let economy = self.economy;
        for (_, lap) in
            self.flips.iter().filter(|(deeds, _)| deeds.iter().all(|&deed| (self.plays)(deed)))
        {
            let lead = at_will(economy, FindingKind::Flip, lap.clone());
            self.aside.insert(lead.culprit);
            self.leads.push(lead);
        }
        let lasts = |action: &Action| action.limit.is_none() && action.phase != Phase::Early;
        let solver = self.solver(Grant::Nothing, lasts)?;
        let kind = |lap: &Lap| if lap.has_chance() { FindingKind::Farm } else { FindingKind::Loop };
        if !self.drain(solver, |lap| at_will(economy, kind(&lap), lap))? {
            return Ok(());
        }
        if economy.actions.iter().any(|action| rerolls::renews(economy, action)) {
            let solver =
                self.solver(Grant::Nothing, |it| lasts(it) || rerolls::renews(economy, it))?;
            for lead in rerolls::leads(economy, solver, self.clock)? {
                let buys = lead.laps.iter().flat_map(Lap::actions).filter(|it| it.limit.is_some());
                self.aside.extend(buys.map(|buy| buy.deed).filter(|_| lead.kind.is_exploit()));
                self.leads.push(lead);
            }
        }
        let before = self.aside.clone();
        if economy.things.all.iter().any(|it| it.is_reserve())
            || !economy.actions.iter().all(|it| lasts(it))
        {
            let solver = self.solver(Grant::Reserves, |action| action.phase != Phase::Late)?;
            self.drain(solver, |lap| routes::lead(economy, lap))?;
        }
        self.aside = before;
        if !economy.wheels.is_empty() {
            let solver = self.solver(Grant::Luck, lasts)?;
            self.drain(solver, |lap| at_will(economy, FindingKind::Gamble, lap))?;
        }
        Ok(())
    }

    fn solver(&self, grant: Grant, plays: impl Fn(&Action) -> bool) -> Timed<Solver<'a>> {
        let plays =
            |it: &Action| plays(it) && (self.plays)(it.deed) && !self.aside.contains(&it.deed);
        Solver::new(self.economy, grant, plays, self.clock)
    }

    /// Takes laps out of play until none is left. False if there are too many to go on.
    fn drain(&mut self, mut solver: Solver, lead: impl Fn(Lap) -> Lead) -> Timed<bool> {
        for _ in 0..MAX_LEADS {
            let Answer::Lap(lap) = solver.solve(self.clock)? else { return Ok(true) };
            let (earns, lead) = (lap.money() > Number::ZERO, lead(lap));
            solver.withdraw(lead.culprit);
            self.aside.insert(lead.culprit);
            // A route that runs out before its first coin is none.
            if !(lead.kind == FindingKind::Route && earns && lead.gain < Number::ONE) {
                self.leads.push(lead);
            }
        }
        Ok(false)
    }
}

pub(super) fn at_will(economy: &Economy, kind: FindingKind, lap: Lap) -> Lead {
    Lead {
        kind,
        culprit: culprit(economy, &lap),
        gain: lap.money(),
        laps: vec![lap],
        detail: Detail::AtWill,
    }
}
