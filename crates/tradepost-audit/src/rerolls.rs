//! What rerolling a limited shelf can gain: at best, and on average.

use std::collections::BTreeMap;

use tradepost::Number;
use tradepost_core::definition::FindingKind;
use tradepost_core::outline::{Name, Span};

use crate::action::{Action, Deed, Lap};
use crate::clock::{Clock, Timed};
use crate::economy::Economy;
use crate::extreme::Best;
use crate::lead::{Detail, Lead, Rerolls};
use crate::solver::{Answer, Solver};

/// The prices tried for one shelf. Wider bands are bounded in slices.
const MAX_SLICES: i64 = 500_000;

/// Whether an action is a limited purchase that a reroll brings back.
pub(crate) fn renews(economy: &Economy, action: &Action) -> bool {
    matches!(action.deed, Deed::Buy { vendor, shelf, .. }
        if action.limit.is_some() && economy.outline.reroll(vendor, shelf).is_some())
}

/// Makes each such purchase dearer until it just breaks even. The values that the solver then
/// certifies tell what any offer gains.
pub(crate) fn leads(economy: &Economy, mut solver: Solver, clock: &Clock) -> Timed<Vec<Lead>> {
    let mut resales = BTreeMap::<(usize, usize), BTreeMap<usize, Lap>>::new();
    let values = loop {
        let lap = match solver.solve(clock)? {
            Answer::Values(values) => break values,
            Answer::Lap(lap) => lap,
        };
        let offers = lap.iter().filter_map(|&(at, count)| {
            let Deed::Buy { vendor, shelf, variant } = economy.actions[at].deed else {
                return None;
            };
            let shelf = Some(Shelf { economy, vendor, shelf })
                .filter(|_| economy.actions[at].limit.is_some())?;
            let supply = &shelf.offers(variant).unwrap_or(Number::ONE) * &shelf.stock(variant);
            Some((
                Number::from(count).checked_div(&supply)?,
                at,
                count,
                (shelf.vendor, shelf.shelf),
            ))
        });
        let (_, scarcest, count, shelf) =
            offers.max().expect("no lap is left without a limited purchase");
        // A lap that gains only items stops paying at any toll.
        let gain =
            solver.gain(&lap).max(Number::ONE.checked_div(&1_000_000.into()).unwrap_or_default());
        solver.raise_toll(scarcest, &gain.checked_div(&count.into()).unwrap_or_default());
        resales.entry(shelf).or_default().insert(scarcest, lap);
    };
    let each = resales.into_iter().map(|((vendor, shelf), laps)| {
        Shelf { economy, vendor, shelf }.lead(laps, &solver, &values, clock)
    });
    each.filter_map(Result::transpose).collect()
}

struct Shelf<'a> {
    economy: &'a Economy<'a>,
    vendor: usize,
    shelf: usize,
}

impl Shelf<'_> {
    fn lead(
        &self,
        laps: BTreeMap<usize, Lap>,
        solver: &Solver,
        values: &[Number],
        clock: &Clock,
    ) -> Timed<Option<Lead>> {
        let (&Self { economy, vendor, shelf }, slices) =
            (self, (MAX_SLICES / laps.len() as i64).max(1));
        let reroll = Deed::Reroll { vendor, shelf };
        let price =
            economy.terms(reroll).iter().map(|(term, best)| best.of(term, &[])).sum::<i64>();
        let mut is_exact = self.is_plain(reroll) && laps.values().all(|lap| self.is_direct(lap));
        // For each good: the gain from its best offer, and from its average one.
        let (mut gains, mut even_mean) =
            (BTreeMap::<_, (usize, [Number; 2])>::new(), Some(Number::ZERO));
        for &at in laps.keys() {
            let Deed::Buy { variant, .. } = economy.actions[at].deed else { continue };
            let best = economy.actions[at].worth(values).max(Number::ZERO);
            let mean =
                self.mean_gain(&economy.actions[at], &best, values, slices, &mut is_exact, clock)?;
            let (_, known) =
                gains.entry(economy.things.good(variant)).or_insert((variant, Default::default()));
            for (known, gain) in known.iter_mut().zip([best, mean]) {
                *known = (&gain * &self.stock(variant)).max(known.clone());
            }
        }
        for (variant, [_, mean]) in gains.values() {
            even_mean =
                even_mean.zip(self.offers(*variant)).map(|(sum, offers)| &sum + &(&offers * mean));
        }
        let [best, any_mean] = [0, 1].map(|which| {
            self.best_shelf(gains.iter().map(|(good, gains)| (good.item, &gains.1[which])))
        });
        let (is_exact, mean) = (is_exact && even_mean.is_some(), even_mean.unwrap_or(any_mean));
        let kind = if mean > price.into() { FindingKind::Farm } else { FindingKind::Gamble };
        let scarce = laps
            .keys()
            .map(|&at| (at, solver.toll(at) + &economy.actions[at].price.into()))
            .collect();
        let detail = Detail::Rerolls(Rerolls { price, mean, is_exact, scarce });
        let laps = laps.into_values().collect();
        Ok((best > price.into()).then_some(Lead {
            kind,
            laps,
            culprit: reroll,
            gain: best,
            detail,
        }))
    }

    /// The gain from one unit, averaged over its band.
    fn mean_gain(
        &self,
        buy: &Action,
        best: &Number,
        values: &[Number],
        most: i64,
        is_exact: &mut bool,
        clock: &Clock,
    ) -> Timed<Number> {
        let (Economy { things, outline, .. }, Deed::Buy { variant, .. }) = (self.economy, buy.deed)
        else {
            return Ok(best.clone());
        };
        let ask = outline.ask(self.vendor, self.shelf, things.good(variant));
        let Some((_, Span { low, high, step: Some(step) })) =
            ask.inputs().into_iter().find(|input| input.0 == Name::Price)
        else {
            return Ok(best.clone());
        };
        // Money paid into a limited till is not all lost.
        let loss = things
            .tills
            .get(&self.vendor)
            .map_or(Number::ONE, |&till| &Number::ONE - &values[till]);
        let prices = (&high - &low).checked_div(&step).unwrap_or_default().to_i64() + 1;
        let (width, mut sum) = ((prices + most - 1) / most, Number::ZERO);
        *is_exact &= width == 1;
        for from in (0..prices).step_by(width as usize) {
            clock.tick()?;
            let count = width.min(prices - from);
            let [low, high] = [from, from + count - 1].map(|at| &low + &(&step * &at.into()));
            let held =
                [&[(Name::Price, Span { low, high, step: None })], things.traits(variant)].concat();
            let extra = Number::from((Best::Lowest.burden(&ask, &held) - buy.price).max(0));
            sum = &sum + &(&(best - &(&extra * &loss)).max(Number::ZERO) * &count.into());
        }
        Ok(sum.checked_div(&prices.into()).unwrap_or_default())
    }

    /// The sum of the best offers that can be on the shelf together, given each item's gains.
    fn best_shelf<'n>(&self, gains: impl Iterator<Item = (usize, &'n Number)>) -> Number {
        let mut gains = Vec::from_iter(gains);
        gains.sort_by(|a, b| (a.0, b.1).cmp(&(b.0, a.1)));
        gains.dedup_by_key(|gain| gain.0);
        gains.sort_by(|a, b| b.1.cmp(a.1));
        let supply = &self.economy.supplies[self.vendor][self.shelf];
        let slots = (0..supply.slots as usize).map(|slot| if supply.repeats { 0 } else { slot });
        slots.map_while(|at| gains.get(at)).fold(Number::ZERO, |sum, gain| &sum + gain.1)
    }

    /// How many offers of a variant's good a fresh shelf has on average, if that never varies.
    fn offers(&self, variant: usize) -> Option<Number> {
        let goods = &self.economy.supplies[self.vendor][self.shelf].goods;
        let at = goods.binary_search_by_key(&self.economy.things.good(variant), |(good, _)| *good);
        goods[at.ok()?].1.clone()
    }

    /// The most units in one offer.
    fn stock(&self, variant: usize) -> Number {
        let Economy { catalog, outline, things, .. } = self.economy;
        let stock = catalog.vendors()[self.vendor].shelves()[self.shelf].stock();
        stock.or(outline.copies(things.good(variant).item)).unwrap_or(1).into()
    }

    /// Whether a lap only buys one unit and sells it, at prices that a script can bring about.
    fn is_direct(&self, lap: &Lap) -> bool {
        let is_direct = |&(at, count): &(usize, i64)| {
            let Action { deed, flows, .. } = &self.economy.actions[at];
            count == 1 && flows.len() == 1 && self.is_plain(*deed)
        };
        lap.len() == 2 && lap.iter().all(is_direct)
    }

    fn is_plain(&self, deed: Deed) -> bool {
        let is_steered = |(name, _): &(Name, Span)| match deed {
            Deed::Reroll { .. } => matches!(name, Name::Var(_) | Name::Rerolls),
            Deed::Sell { .. } => matches!(name, Name::Var(_) | Name::Demand),
            _ => matches!(name, Name::Var(_) | Name::Price),
        };
        let terms = self.economy.terms(deed);
        terms.iter().all(|(term, _)| !term.is_tangled() && term.inputs().iter().all(is_steered))
    }
}
