//! Turns a lead into a script that gains, by trying it under one seed after another.

use std::collections::BTreeMap;

use crate::outline::{Name, Source};
use tradepost::{Id, Number, Refusal};
use tradepost_core::internals::definition::FindingKind;

use super::conditions::Conditions;
use super::replay::{Played, Scripted};
use super::stage::{Acted, Stage};
use crate::clock::{Clock, Timed};
use crate::model::action::{Deed, Lap, over};
use crate::model::courses::Course;
use crate::model::economy::Economy;
use crate::model::things::Thing;
use crate::proof::lead::{Detail, Lead, Rerolls};

/// The work spent on seeds for an exploit. Counting work, not time, keeps reports the same.
const EFFORT: usize = 40_000;
/// Enough laps to go round a pity many times.
const LONG: i64 = 1_000;
const SAMPLES: u64 = 40;

pub(crate) struct Evidence {
    pub(crate) script: Scripted,
    pub(crate) played: Played,
}

/// The evidence, or else the first refusal that stood in its way, if any.
pub(crate) type Tried = Result<Evidence, Option<Refusal>>;

#[derive(Clone, Copy)]
enum Tactic {
    /// The lap, so many times over.
    Lap(i64),
    /// The lap once, unit by unit.
    InTurns,
    /// The lap once, after it has been done so often in the setup.
    WornIn(i64),
    /// So many laps from locked offers, which climb a curve without paying for it.
    Locked(i64),
    /// A sale, a purchase, a buyback and a sale, which do that too.
    BoughtBack(i64),
    /// So many rerolls.
    Rerolls(usize),
}

pub(crate) fn gather(economy: &Economy, lead: &Lead, clock: &Clock) -> Timed<Tried> {
    let trial = Trial { economy, lead, deeds: lead.deeds(), clock };
    let conditions = Conditions::find(economy, lead, clock)?;
    let (mut plans, mut obstacle) = (Vec::new(), None);
    for (tactic, conditions) in
        trial.tactics().into_iter().flat_map(|it| conditions.iter().map(move |each| (it, each)))
    {
        // A lucky seed proves no farm. Unless the mean is known exactly, a fair sample must show it.
        let is_proven = lead.kind != FindingKind::Farm || is_exact(economy, lead);
        if is_proven || plans.is_empty() && trial.gains_on_average(tactic, conditions)? {
            plans.push((tactic, conditions));
        }
    }
    let mut effort = if lead.kind.is_exploit() { EFFORT } else { EFFORT / 50 };
    let is_lucky = !plans.is_empty()
        && (trial.deeds.iter().chain([&lead.culprit])).any(|&deed| takes_luck(economy, deed));
    for seed in 0..=if is_lucky { u64::MAX } else { 0 } {
        // Long laps are for prices or odds that trades move, and need no luck.
        for &(tactic, conditions) in plans.iter().filter(|it| {
            let is_by_luck = trial.is_by_chance() && !matches!(it.0, Tactic::Lap(LONG));
            seed < 2 || is_by_luck || matches!(it.0, Tactic::Lap(1) | Tactic::InTurns)
        }) {
            let mut stage = Stage::new(economy, conditions, seed);
            let acted = trial.act(&mut stage, tactic, true);
            clock.spend(stage.work)?;
            effort = effort.saturating_sub(stage.work);
            let script = stage.script();
            match acted.and_then(|()| script.gain(economy.catalog, trial.laps())) {
                Ok(Some(played))
                    if played.money(economy.catalog) > 0
                        || lead.gain < Number::ONE
                        || !trial.is_by_chance() =>
                {
                    return Ok(Ok(Evidence { script, played }));
                }
                Ok(_) | Err(Refusal::NotOffered) => {}
                Err(refusal) => {
                    obstacle =
                        obstacle.or(Some(refusal).filter(|_| matches!(tactic, Tactic::Lap(1))))
                }
            }
        }
        if effort == 0 {
            break;
        }
    }
    Ok(Err(obstacle))
}

/// Whether the player can have just the mean that a lead states.
pub(crate) fn is_exact(economy: &Economy, lead: &Lead) -> bool {
    if let Detail::Rerolls(rerolls) = &lead.detail {
        return rerolls.is_exact;
    }
    let lap = &lead.laps[0];
    let turners =
        lap.actions().filter(|it| it.held.iter().any(|it| economy.courses.get(&it.0).is_some()));
    let is_steady = |deed: Deed| {
        let is_steered =
            |name: &Name| matches!(name, Name::Var(_) | Name::Demand | Name::Trait(..));
        let terms = economy.terms(deed);
        let is_plain = terms.iter().all(|term| {
            term.inputs().is_empty()
                || !term.is_tangled() && term.inputs().iter().all(|it| is_steered(&it.0.name))
        });
        matches!(deed, Deed::Draw(_)) || is_plain
    };
    // Draws that are paid for together cannot be timed, and neither can a loot within a loot.
    let mut turners = turners.map(|it| it.deed);
    turners
        .next()
        .is_none_or(|first| matches!(first, Deed::Draw(_)) && turners.all(|it| it == first))
        && lap.actions().all(|it| it.chance.as_ref().is_none_or(|chance| chance.is_exact))
        && lap.deeds().into_iter().all(is_steady)
}

/// Whether another seed could change how a deed goes.
fn takes_luck(economy: &Economy, deed: Deed) -> bool {
    let is_drawn =
        matches!(deed, Deed::Buy { vendor, shelf, .. } if economy.supplies[vendor][shelf].varies);
    let mut inputs = economy.terms(deed).into_iter().flat_map(|term| term.inputs());
    is_drawn
        || matches!(deed, Deed::Draw(_) | Deed::Roll(_))
        || deed.variant().is_some_and(|it| !economy.things.traits(it).is_empty())
        || inputs.any(|(input, _)| input.name.source() == Source::Luck)
}

struct Trial<'a> {
    economy: &'a Economy<'a>,
    lead: &'a Lead,
    deeds: Vec<Deed>,
    clock: &'a Clock<'a>,
}

impl Trial<'_> {
    fn is_by_chance(&self) -> bool {
        matches!(self.lead.detail, Detail::Rerolls(_)) || self.lead.laps[0].has_chance()
    }

    /// Whether a price follows what the lap does, in a way that the proof does not.
    fn is_unsteady(&self) -> bool {
        let mut inputs = self
            .deeds
            .iter()
            .flat_map(|&deed| self.economy.terms(deed))
            .flat_map(|term| term.inputs());
        inputs.any(|(input, _)| match self.economy.courses.get(&input) {
            Some(known) => !matches!(known.course, Course::Machine(_)),
            None => {
                input.name.source() == Source::History
                    || matches!(input.name, Name::Owned(_) | Name::Money(_) | Name::Copies)
            }
        })
    }

    /// How many laps in a row must gain. One that did so by luck, or only for a while, would not.
    fn laps(&self) -> usize {
        match self.lead.kind {
            FindingKind::Loop if self.is_unsteady() => 200,
            FindingKind::Loop => 20,
            _ => 1,
        }
    }

    fn tactics(&self) -> Vec<Tactic> {
        let (is_exploit, is_exact) =
            (self.lead.kind.is_exploit(), is_exact(self.economy, self.lead));
        match &self.lead.detail {
            Detail::Rerolls(_) if !is_exploit => return [1, 10].map(Tactic::Rerolls).into(),
            Detail::Rerolls(_) if is_exact => return [10, 1].map(Tactic::Rerolls).into(),
            Detail::Rerolls(_) => return [10, 200, 1].map(Tactic::Rerolls).into(),
            _ if self.is_by_chance() && !is_exploit => return [1, 10].map(Tactic::Lap).into(),
            _ if self.is_by_chance() && is_exact => {
                return [100, 10, 1, LONG].map(Tactic::Lap).into();
            }
            _ if self.is_by_chance() => return [30, 500, 3].map(Tactic::Lap).into(),
            _ if !is_exploit || !self.is_unsteady() => {
                return vec![Tactic::Lap(1), Tactic::InTurns];
            }
            _ => {}
        }
        let vendors = self.economy.catalog.vendors();
        let can_lock = |deed: &Deed| matches!(*deed, Deed::Buy { vendor, shelf, .. } if vendors[vendor].shelves()[shelf].has_lock());
        let each = [1, 10, 100, 1_000].into_iter().flat_map(|count| {
            let locked = self.deeds.iter().any(can_lock).then_some(Tactic::Locked(count));
            let is_flip = matches!(self.deeds[..], [Deed::Buy { .. }, Deed::Sell { .. }]);
            [Some(Tactic::Lap(count)), locked, is_flip.then_some(Tactic::BoughtBack(count))]
        });
        each.flatten().chain([Tactic::InTurns, Tactic::WornIn(12)]).collect()
    }

    fn act(&self, stage: &mut Stage, tactic: Tactic, is_first: bool) -> Acted {
        let lap = &self.lead.laps[0];
        if is_first && !self.is_by_chance() {
            stage.enter(lap);
        }
        if let Tactic::WornIn(count) = tactic {
            (0..count).try_for_each(|_| stage.perform_lap(lap, 1))?;
        }
        stage.begin();
        match (tactic, &self.lead.detail) {
            (Tactic::Rerolls(count), Detail::Rerolls(rerolls)) => self.farm(stage, rerolls, count),
            (Tactic::Rerolls(_), _) => Ok(()),
            (Tactic::InTurns, _) => stage.perform_in_turns(lap),
            (Tactic::WornIn(_), _) => stage.perform_lap(lap, 1),
            (Tactic::Lap(count), _) => stage.perform_lap(lap, count),
            (Tactic::Locked(count), _) => {
                stage.lock(&self.deeds).and_then(|()| stage.perform_lap(lap, count))
            }
            (Tactic::BoughtBack(count), _) => {
                stage.perform(self.deeds[1], count)?;
                stage.perform(self.deeds[0], count)?;
                stage.buy_back()?;
                stage.perform(self.deeds[1], count)
            }
        }
    }

    /// Whether the mean gain is four standard errors above 0, and nothing else is clearly lost. Loot
    /// is judged by a second round, so that a gift to begin with does not count.
    fn gains_on_average(&self, tactic: Tactic, conditions: &Conditions) -> Timed<bool> {
        let (catalog, things) = (self.economy.catalog, &self.economy.things);
        let traded = self.lead.laps.iter().flat_map(Lap::net).filter_map(|(thing, _)| match things
            .all[thing]
        {
            Thing::Good(variant) => Some(self.economy.item(variant).id()),
            Thing::AnyOf(item) => Some(catalog.items()[item].id()),
            _ => None,
        });
        let ids = traded.chain(catalog.currencies().map(|it| it.id()));
        let mut gains = BTreeMap::<&Id, Vec<f64>>::from_iter(ids.map(|id| (id, Vec::new())));
        for seed in 0..SAMPLES {
            let mut stage = Stage::new(self.economy, conditions, seed);
            let mut acted = self.act(&mut stage, tactic, true);
            if matches!(tactic, Tactic::Lap(_)) {
                acted = acted.and_then(|()| self.act(&mut stage, tactic, false));
            }
            self.clock.spend(stage.work)?;
            match acted {
                // An offer may have to be waited for.
                Err(Refusal::NotOffered) if matches!(tactic, Tactic::Lap(_)) => continue,
                Err(_) => return Ok(false),
                Ok(()) => {
                    gains.iter_mut().for_each(|(id, gains)| gains.push(stage.gained(id) as f64))
                }
            }
            if seed == 7 && gains.values().any(|gains| score(gains) < -6.0) {
                return Ok(false);
            }
        }
        let scores = gains.values().map(|gains| if gains.len() >= 8 { score(gains) } else { 0.0 });
        Ok(scores.clone().any(|it| it > 4.0) && scores.clone().all(|it| it > -1.0))
    }

    /// Rerolls, buys whatever gains and what goes with it, and resells it all at the end.
    fn farm(&self, stage: &mut Stage, rerolls: &Rerolls, count: usize) -> Acted {
        let resales = || self.lead.laps.iter().zip(&rerolls.scarce).enumerate();
        let is_here = |deed| matches!(deed, Deed::Buy { vendor, shelf, .. } if self.lead.culprit == Deed::Reroll { vendor, shelf });
        let draws =
            self.lead.laps.iter().flat_map(Lap::actions).filter_map(|it| it.chance.as_ref());
        stage.liked = draws.flat_map(|chance| chance.liked.clone()).collect();
        // What has been bought for each lap.
        let mut bought = BTreeMap::<(usize, Deed), i64>::new();
        for _ in 0..count {
            stage.perform(self.lead.culprit, 1)?;
            for (at, (lap, (scarce, limit))) in resales() {
                let scarce = scarce.deed;
                stage.work += 1;
                if stage.offer(scarce).is_some() {
                    stage.approach(scarce)?;
                }
                let ask = |stage: &Stage| {
                    stage
                        .offer(scarce)
                        .filter(|it| it.is_available())?
                        .ask()
                        .ok()
                        .map(|it| it.amount())
                };
                for _ in 0..100 {
                    if ask(stage).is_none_or(|ask| Number::from(ask) >= *limit) {
                        break;
                    }
                    let most = if lap.has_chance() || self.is_unsteady() { 1 } else { 1_000 };
                    *bought.entry((at, scarce)).or_default() += stage.buy_some(scarce, most)?;
                }
                let laps =
                    over(&(*bought.get(&(at, scarce)).unwrap_or(&0)).into(), &lap.count(scarce))
                        .floor();
                for deed in lap.deeds().into_iter().filter(|&deed| is_here(deed) && deed != scarce)
                {
                    let (has, needed) = (
                        bought.entry((at, deed)).or_default(),
                        (&lap.count(deed) * &laps).ceil().to_i64(),
                    );
                    while *has < needed && stage.offer(deed).is_some() {
                        *has += stage.buy_some(deed, needed - *has)?;
                    }
                }
            }
        }
        for (at, (lap, _)) in resales() {
            let here = lap.deeds().into_iter().filter(|&deed| is_here(deed));
            let laps = here.map(|deed| {
                over(&(*bought.get(&(at, deed)).unwrap_or(&0)).into(), &lap.count(deed))
            });
            if let Some(laps) = laps.min().map(|it| it.floor().to_i64()).filter(|&laps| laps > 0) {
                stage.finish_lap(lap, laps, &is_here)?;
            }
        }
        Ok(())
    }
}

/// A sample's mean, in standard errors.
fn score(sample: &[f64]) -> f64 {
    let (count, mean) = (sample.len() as f64, sample.iter().sum::<f64>() / sample.len() as f64);
    let variance = sample.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    if mean == 0.0 { 0.0 } else { mean / (variance / count).sqrt() }
}
