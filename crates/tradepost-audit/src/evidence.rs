//! Turns a lead into a script that gains, by trying it under one seed after another.

use std::collections::BTreeMap;

use tradepost::{Number, Refusal, Script};
use tradepost_core::definition::FindingKind;
use tradepost_core::outline::{Name, Source};

use crate::action::{Deed, Lap};
use crate::clock::{Clock, Timed};
use crate::conditions::{Conditions, is_counter};
use crate::economy::Economy;
use crate::lead::{Detail, Lead, Rerolls};
use crate::replay::{Played, Scripted};
use crate::stage::{Acted, Stage};

/// The work spent on seeds for an exploit. Counting work, not time, keeps reports the same.
const EFFORT: usize = 1_000_000;
const SAMPLES: u64 = 40;

pub(crate) struct Evidence {
    pub(crate) script: Scripted,
    pub(crate) played: Played,
}

/// The evidence, or else the last refusal that stood in its way, if any.
pub(crate) type Tried = Result<Evidence, Option<Refusal>>;

type Tactic<'a> = Box<dyn Fn(&mut Stage) -> Acted + 'a>;

pub(crate) fn gather(economy: &Economy, lead: &Lead, clock: &Clock) -> Timed<Tried> {
    let mut deeds =
        Vec::from_iter(lead.laps.iter().flatten().map(|&(at, _)| economy.actions[at].deed));
    deeds.push(lead.culprit);
    deeds.sort();
    deeds.dedup();
    let trial =
        Trial { economy, lead, conditions: Conditions::find(economy, &deeds, clock)?, clock };
    let tactics = match &lead.detail {
        Detail::Rerolls(rerolls) => trial.reroll_tactics(rerolls)?,
        _ => trial.lap_tactics(&lead.laps[0], &deeds),
    };
    let (mut effort, mut obstacle) =
        (if lead.kind.is_exploit() { EFFORT } else { EFFORT / 50 }, None);
    let is_lucky = !tactics.is_empty() && deeds.iter().any(|&deed| takes_luck(economy, deed));
    for (seed, tactic) in (0..=if is_lucky { u64::MAX } else { 0 })
        .flat_map(|seed| tactics.iter().map(move |it| (seed, it)))
    {
        clock.check()?;
        let (script, work) = trial.rehearse(seed, tactic);
        match script.and_then(|script| {
            Ok((script.gain(economy.catalog, lead.kind == FindingKind::Loop)?, script))
        }) {
            Ok((Some(played), script))
                if played.money(economy.catalog) > 0
                    || lead.gain < Number::ONE
                    || !matches!(lead.detail, Detail::Rerolls(_)) =>
            {
                return Ok(Ok(Evidence { script, played }));
            }
            Ok(_) | Err(Refusal::NotOffered) => {}
            Err(refusal) => obstacle = Some(refusal),
        }
        effort = effort.saturating_sub(work);
        if effort == 0 {
            break;
        }
    }
    Ok(Err(obstacle))
}

/// Whether another seed could change how a deed goes.
fn takes_luck(economy: &Economy, deed: Deed) -> bool {
    let is_drawn =
        matches!(deed, Deed::Buy { vendor, shelf, .. } if economy.supplies[vendor][shelf].varies);
    let mut inputs = economy.terms(deed).into_iter().flat_map(|(term, _)| term.inputs());
    is_drawn || inputs.any(|(name, _)| name.source() == Source::Luck)
}

struct Trial<'a> {
    economy: &'a Economy<'a>,
    lead: &'a Lead,
    conditions: Conditions,
    clock: &'a Clock<'a>,
}

impl Trial<'_> {
    fn rehearse(&self, seed: u64, tactic: &Tactic) -> (Acted<Scripted>, usize) {
        let mut stage = Stage::new(self.economy, &self.conditions, seed);
        (tactic(&mut stage).map(|()| stage.script()), stage.work)
    }

    /// The lap as it is. Where prices follow what is traded, also in bulk, and by the ways that a
    /// lock or a buyback gives of climbing a curve without paying for it.
    fn lap_tactics<'t>(&'t self, lap: &'t Lap, deeds: &[Deed]) -> Vec<Tactic<'t>> {
        let mut tactics: Vec<Tactic> = vec![Box::new(|stage| stage.perform_lap(lap, 1))];
        let inputs = deeds
            .iter()
            .flat_map(|&deed| self.economy.terms(deed))
            .flat_map(|(term, _)| term.inputs());
        let moves = inputs
            .map(|(name, _)| name)
            .any(|name| is_counter(&name) || matches!(name, Name::Owned(_)));
        for count in [10, 100, 1_000].into_iter().filter(|_| moves && self.lead.kind.is_exploit()) {
            tactics.push(Box::new(move |stage| stage.perform_lap(lap, count)));
            let &[buy @ Deed::Buy { vendor, shelf, .. }, sell @ Deed::Sell { .. }] = deeds else {
                continue;
            };
            let shelf = Script::word(self.economy.catalog.vendors()[vendor].shelves()[shelf].id());
            tactics.push(Box::new(move |stage| {
                stage.approach(buy)?;
                stage.act(format!("lock {shelf}"))?;
                stage.perform_lap(lap, count)
            }));
            tactics.push(Box::new(move |stage| {
                stage.perform(sell, count)?;
                stage.perform(buy, count)?;
                stage.buy_back()?;
                stage.perform(sell, count)
            }));
        }
        tactics
    }

    /// A lucky seed proves no farm. Unless the mean is known exactly, a fair sample must show it.
    fn reroll_tactics<'t>(&'t self, rerolls: &'t Rerolls) -> Timed<Vec<Tactic<'t>>> {
        let tactic = |count| -> Tactic { Box::new(move |stage| self.farm(stage, rerolls, count)) };
        if self.lead.kind == FindingKind::Gamble || rerolls.is_exact {
            return Ok(if self.lead.kind.is_exploit() {
                vec![tactic(10), tactic(1)]
            } else {
                vec![tactic(1), tactic(10)]
            });
        }
        for count in [10, 200, 1] {
            if self.gains_on_average(&tactic(count))? {
                return Ok(vec![tactic(count)]);
            }
        }
        Ok(Vec::new())
    }

    fn gains_on_average(&self, tactic: &Tactic) -> Timed<bool> {
        let (catalog, mut gains, mut always) = (self.economy.catalog, Vec::new(), true);
        for seed in 0..SAMPLES {
            self.clock.check()?;
            let script = self.rehearse(seed, tactic).0.ok();
            let Some(Ok(played)) = script.and_then(|script| script.laps(catalog).next()) else {
                return Ok(false);
            };
            always &= played.is_gain();
            gains.push(played.money(catalog) as f64);
        }
        let mean = gains.iter().sum::<f64>() / SAMPLES as f64;
        let variance =
            gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (SAMPLES - 1) as f64;
        Ok(always || mean > 4.0 * (variance / SAMPLES as f64).sqrt())
    }

    /// Rerolls, buys whatever gains and what goes with it, and resells it all at the end.
    fn farm(&self, stage: &mut Stage, rerolls: &Rerolls, count: usize) -> Acted {
        let actions = &self.economy.actions;
        let resales = || self.lead.laps.iter().zip(&rerolls.scarce);
        let is_here = |at: usize| match actions[at].deed {
            Deed::Buy { vendor, shelf, .. } => self.lead.culprit == Deed::Reroll { vendor, shelf },
            _ => false,
        };
        let each = |lap: &Lap, action: usize| {
            lap.iter().find(|step| step.0 == action).map_or(1, |step| step.1)
        };
        // What has been bought for each lap.
        let mut bought = BTreeMap::<(usize, usize), i64>::new();
        for _ in 0..count {
            stage.perform(self.lead.culprit, 1)?;
            for (lap, (scarce, limit)) in resales() {
                let deed = actions[*scarce].deed;
                stage.work += 1;
                if stage.offer(deed).is_some() {
                    stage.approach(deed)?;
                }
                while stage
                    .offer(deed)
                    .and_then(|it| it.ask().ok())
                    .is_some_and(|ask| Number::from(ask.amount()) < *limit)
                {
                    *bought.entry((*scarce, *scarce)).or_default() +=
                        stage.buy_some(deed, 1_000)?;
                }
                let laps =
                    bought.get(&(*scarce, *scarce)).map_or(0, |units| units / each(lap, *scarce));
                for &(at, units) in lap.iter().filter(|step| is_here(step.0) && step.0 != *scarce) {
                    let has = bought.entry((*scarce, at)).or_default();
                    while *has < units.saturating_mul(laps)
                        && stage.offer(actions[at].deed).is_some()
                    {
                        *has +=
                            stage.buy_some(actions[at].deed, units.saturating_mul(laps) - *has)?;
                    }
                }
            }
        }
        for (lap, (scarce, _)) in resales() {
            let (here, rest): (Lap, Lap) = lap.iter().partition(|step| is_here(step.0));
            let laps =
                here.iter().map(|&(at, units)| bought.get(&(*scarce, at)).unwrap_or(&0) / units);
            laps.min()
                .filter(|&laps| laps > 0)
                .map_or(Ok(()), |laps| stage.perform_lap(&rest, laps))?;
        }
        Ok(())
    }
}
