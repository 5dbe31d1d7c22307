//! What rerolling a limited shelf can gain: at best, and on average.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::outline::{Name, Span};
use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use super::lead::{Detail, Lead, Rerolls};
use super::solver::{Answer, Solver};
use crate::clock::{Clock, Timed};
use crate::model::action::{Action, Deed, Lap, Phase, over};
use crate::model::economy::Economy;
use crate::model::extreme::Best;
use crate::model::things::Thing;

/// The prices tried for one shelf. Wider bands are bounded in slices.
const MAX_SLICES: i64 = 500_000;

/// Whether an action is a limited purchase that a reroll brings back.
pub(super) fn renews(economy: &Economy, action: &Action) -> bool {
    matches!(action.deed, Deed::Buy { vendor, shelf, .. } if action.limit.is_some()
        && action.phase != Phase::Early
        && economy.catalog.vendors()[vendor].shelves()[shelf].has_reroll())
}

/// A way to resell each purchase that gains.
type Resales = Vec<(Rc<Action>, Lap)>;

/// Makes each such purchase dearer until it just breaks even. The values that the solver then
/// certifies tell what any offer gains.
pub(super) fn leads(economy: &Economy, mut solver: Solver, clock: &Clock) -> Timed<Vec<Lead>> {
    let mut resales = BTreeMap::<(usize, usize), Resales>::new();
    let values = loop {
        let lap = match solver.solve(clock)? {
            Answer::Values(values) => break values,
            Answer::Lap(lap) => lap,
        };
        let offers =
            lap.0.iter().filter(|it| it.0.limit.is_some()).filter_map(|(action, count)| {
                let Deed::Buy { vendor, shelf, variant, .. } = action.deed else { return None };
                let shelf = Shelf { economy, vendor, shelf };
                let supply = &shelf.offers(variant).unwrap_or(Number::ONE) * &shelf.stock(variant);
                Some((over(count, &supply), action.clone(), count, (shelf.vendor, shelf.shelf)))
            });
        let (_, scarcest, count, shelf) =
            offers.max_by(|a, b| a.0.cmp(&b.0)).expect("no lap is left without a limited purchase");
        // A lap that gains only items stops paying at any toll.
        solver.raise_toll(
            &scarcest,
            &over(&solver.gain(&lap).max(Number::from_millionths(1)), count),
        );
        let known = resales.entry(shelf).or_default();
        known.retain(|(other, _)| !Rc::ptr_eq(other, &scarcest));
        known.push((scarcest, lap));
    };
    let each = resales.into_iter().map(|((vendor, shelf), mut laps)| {
        laps.sort_by_key(|(buy, _)| buy.deed);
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
        laps: Resales,
        solver: &Solver,
        values: &[Number],
        clock: &Clock,
    ) -> Timed<Option<Lead>> {
        let (&Self { economy, vendor, shelf }, slices) =
            (self, (MAX_SLICES / laps.len() as i64).max(1));
        let reroll = Deed::Reroll { vendor, shelf };
        let Some(terms) = economy.deal(reroll).and_then(|deal| deal.at(&[])) else {
            return Ok(None);
        };
        let (price, rate) =
            (-terms.flows.iter().map(|flow| flow.1).sum::<i64>(), self.rate(values));
        let mut is_exact = self.is_plain(reroll) && laps.iter().all(|(_, lap)| self.is_direct(lap));
        // For each good: the gain from its best offer, and from its average one.
        let (mut gains, mut even_mean) =
            (BTreeMap::<_, (usize, [Number; 2])>::new(), Some(Number::ZERO));
        for (buy, _) in &laps {
            let (variant, best) =
                (buy.deed.variant().unwrap_or(0), buy.worth(values).max(Number::ZERO));
            let mean = self.mean_gain(buy, &best, values, slices, &mut is_exact, clock)?;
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
        let cost = &rate * &price.into();
        let kind = if mean > cost { FindingKind::Farm } else { FindingKind::Gamble };
        let scarce = laps
            .iter()
            .map(|(buy, _)| (buy.clone(), &over(&solver.toll(buy), &rate) + &buy.price.into()));
        let detail =
            Detail::Rerolls(Rerolls { price, mean, is_exact, scarce: scarce.collect(), rate });
        let laps = laps.into_iter().map(|(_, lap)| lap).collect();
        Ok((best > cost).then_some(Lead { kind, laps, culprit: reroll, gain: best, detail }))
    }

    /// What one of the vendor's coins is worth.
    fn rate(&self, values: &[Number]) -> Number {
        let currency = Thing::Currency(self.economy.outline.till(self.vendor).currency);
        self.economy.things.find(currency).map_or(Number::ONE, |at| values[at].clone())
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
        // One of several cases may be the best at each price.
        let Some(deal) = self.economy.deal(buy.deed).filter(|_| buy.held.is_empty()) else {
            return Ok((best.clone(), *is_exact = false).0);
        };
        let band = deal.price().and_then(|ask| {
            Some((ask, ask.inputs().into_iter().find(|it| it.0.name == Name::Price)?))
        });
        let Some((ask, (input, Span { low, high, step: Some(step) }))) = band else {
            return Ok(best.clone());
        };
        // Money paid into a limited till is not all lost.
        let till = self.economy.things.find(Thing::Till(self.vendor));
        let loss = &self.rate(values) - till.map_or(&Number::ZERO, |till| &values[till]);
        let prices = over(&(&high - &low), &step).to_i64() + 1;
        let (width, mut sum) = ((prices + most - 1) / most, Number::ZERO);
        *is_exact &= width == 1;
        for from in (0..prices).step_by(width as usize) {
            clock.tick()?;
            let count = width.min(prices - from);
            let [low, high] = [from, from + count - 1].map(|at| &low + &(&step * &at.into()));
            let held =
                [&[(input.clone(), Span { low, high, step: None })], &deal.traits[..]].concat();
            let extra = Number::from((Best::Lowest.burden(&ask, &held) - buy.price).max(0));
            sum = &sum + &(&(best - &(&extra * &loss)).max(Number::ZERO) * &count.into());
        }
        Ok(over(&sum, &prices.into()))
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
        let Economy { outline, things, .. } = self.economy;
        outline.stock(self.vendor, self.shelf, things.good(variant)).unwrap_or(1).into()
    }

    /// Whether a lap only buys one unit and sells it, at prices that a script can bring about.
    fn is_direct(&self, lap: &Lap) -> bool {
        let is_direct = |(action, count): &(Rc<Action>, Number)| {
            let Economy { outline, things, .. } = self.economy;
            let openings = match action.deed {
                Deed::Buy { vendor, shelf, variant, .. } => {
                    outline.openings(vendor, shelf, things.good(variant))
                }
                _ => Vec::new(),
            };
            *count == Number::ONE
                && action.flows.len() == 1
                && action.deed.variant().is_some_and(|it| things.traits(it).is_empty())
                && openings.iter().all(|it| it.inputs().is_empty())
                && self.is_plain(action.deed)
        };
        lap.0.len() == 2 && lap.0.iter().all(is_direct)
    }

    fn is_plain(&self, deed: Deed) -> bool {
        let is_steered = |name: &Name| match deed {
            Deed::Reroll { .. } => matches!(name, Name::Var(_) | Name::Rerolls),
            Deed::Sell { .. } => matches!(name, Name::Var(_) | Name::Demand),
            _ => matches!(name, Name::Var(_) | Name::Price),
        };
        let terms = self.economy.terms(deed);
        terms
            .iter()
            .all(|term| !term.is_tangled() && term.inputs().iter().all(|it| is_steered(&it.0.name)))
    }
}
