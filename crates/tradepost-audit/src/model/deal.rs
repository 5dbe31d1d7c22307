//! One deed's effects on things, and the best terms that it has in given circumstances.

use std::collections::VecDeque;

use crate::outline::{Asset, Effect, Good, Held, Input, Move, Name, Span, Term, Weight};

use super::action::{Deed, Limit};
use super::economy::Economy;
use super::extreme::{Best, Region, split};
use super::things::Thing;

/// How often one deed's circumstances are split. Past that its terms are bounded one by one.
const MAX_SPLITS: usize = 100;

pub(crate) struct Deal<'a> {
    pub(crate) deed: Deed,
    /// Those of the copy that is traded.
    pub(crate) traits: Region,
    pub(crate) amounts: Vec<Amount<'a>>,
    /// What no formula has a say in.
    pub(crate) flows: Vec<(Thing, i64)>,
    pub(crate) moves: Vec<Move<'a>>,
    pub(crate) limit: Option<Limit>,
    /// For a draw: the odds of each bucket, and what can come of it.
    pub(crate) odds: Vec<Weight<'a>>,
    pub(crate) prizes: Vec<Prize<'a>>,
}

pub(crate) struct Prize<'a> {
    pub(crate) bucket: usize,
    pub(crate) good: Good,
    pub(crate) weight: Weight<'a>,
    pub(crate) deal: Deal<'a>,
}

pub(crate) struct Amount<'a> {
    pub(crate) term: Term<'a>,
    pub(crate) best: Best,
    /// What the player gains for each unit of it. A `when` has nothing.
    each: [Option<(Thing, i64)>; 2],
    pub(crate) is_price: bool,
    /// Whether the deed is refused where this is 0.
    pub(crate) is_needed: bool,
}

/// What a deed comes to.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) price: i64,
    pub(crate) flows: Vec<(Thing, i64)>,
}

impl Amount<'_> {
    pub(crate) fn is_gate(&self) -> bool {
        self.each[0].is_none()
    }
}

impl<'a> Economy<'a> {
    /// `None` if it can never be done.
    pub(crate) fn deal(&self, deed: Deed) -> Option<Deal<'a>> {
        let (outline, good) = (&self.outline, |variant| self.things.good(variant));
        let effects = match deed {
            Deed::Buy { vendor, shelf, variant, is_resold } => {
                let supply = Some(&self.supplies[vendor][shelf]).filter(|_| !is_resold);
                outline.purchase(vendor, shelf, good(variant), supply)
            }
            Deed::Sell { vendor, variant } => {
                let mut effects = outline.sale(vendor, good(variant))?;
                let returns = self.assemblies(variant).flat_map(|whole| outline.returns(whole));
                effects.extend(returns.map(|&(item, copies)| Effect::Pool(item, copies)));
                effects
            }
            Deed::Craft(recipe) => outline.craft(recipe),
            Deed::Reroll { vendor, shelf } => outline.reroll(vendor, shelf)?,
            Deed::Draw(loot) => {
                let (drawing, mut deal) = (outline.drawing(loot), self.read(deed, Vec::new()));
                deal.odds = drawing.buckets;
                deal.prizes.extend(drawing.prizes.into_iter().map(|it| Prize {
                    bucket: it.bucket,
                    good: it.good,
                    weight: it.weight,
                    deal: self.read(deed, it.effects),
                }));
                return Some(deal);
            }
            Deed::Roll(_) | Deed::Recount => return None,
        };
        Some(self.read(deed, effects)).filter(|deal| deal.limit.is_none_or(|limit| limit.most > 0))
    }

    fn read(&self, deed: Deed, effects: Vec<Effect<'a>>) -> Deal<'a> {
        let (vendor, variant) = (deed.vendor().unwrap_or(0), deed.variant().unwrap_or(0));
        let traits = deed.variant().map_or(Region::new(), |it| self.things.traits(it).to_vec());
        let (amounts, flows, moves, odds, prizes) = Default::default();
        let mut deal = Deal { deed, traits, amounts, flows, moves, limit: None, odds, prizes };
        let pool = |item, copies| self.outline.copies(item).map(|_| (Thing::Pool(item), copies));
        let amount =
            |term, best, each| Amount { term, best, each, is_price: false, is_needed: false };
        let price = |term, best, gain: i64| {
            let till = self.outline.till(vendor);
            let each = [
                Some((Thing::Currency(till.currency), gain)),
                till.money.map(|_| (Thing::Till(vendor), -gain)),
            ];
            Amount {
                is_price: true,
                is_needed: gain > 0 && !till.takes_worthless,
                ..amount(term, best, each)
            }
        };
        for effect in effects {
            match effect {
                Effect::When(term) => deal
                    .amounts
                    .push(Amount { is_needed: true, ..amount(term, Best::Highest, [None; 2]) }),
                Effect::Pays(term) => deal.amounts.push(price(term, Best::Lowest, -1)),
                Effect::Earns(term) => deal.amounts.push(price(term, Best::Highest, 1)),
                Effect::Takes(asset, term) => {
                    let each = self.taken(asset).into_iter().map(|thing| [Some((thing, -1)), None]);
                    deal.amounts.extend(each.map(|each| amount(term, Best::Lowest, each)));
                }
                Effect::Gives(asset, term) => {
                    // Loot gives what is left of a pool, and a formula may give none of it.
                    let is_sure = !matches!(deed, Deed::Draw(_)) && term.inputs().is_empty();
                    let each = match asset {
                        Asset::Currency(at) => [Some((Thing::Currency(at), 1)), None],
                        Asset::Loot(at) => [Some((Thing::Draw(at), 1)), None],
                        Asset::Item(good) => match pool(good.item, -1) {
                            Some(_) if !is_sure => [Some((Thing::Owed(good), 1)), None],
                            pool => [Some((self.things.fresh(good), 1)), pool],
                        },
                    };
                    deal.amounts.push(amount(term, Best::Highest, each));
                }
                Effect::Copies(count) => deal.flows.push((Thing::Good(variant), count)),
                Effect::Pool(item, copies) => deal.flows.extend(pool(item, copies)),
                Effect::Resold(count) => deal.flows.push((Thing::Resold(vendor, variant), count)),
                Effect::Limit(most, renews) => deal.limit = Some(Limit { most, renews }),
                Effect::Moves(step) => deal.moves.push(step),
            }
        }
        deal
    }

    /// An assembly counts as its parts.
    fn taken(&self, asset: Asset) -> Vec<Thing> {
        match asset {
            Asset::Currency(at) => vec![Thing::Currency(at)],
            Asset::Loot(at) => vec![Thing::Draw(at)],
            Asset::Item(Good { item, .. }) => {
                match (self.catalog.items()[item].part_count(), self.things.of_item(item)) {
                    (0, only) if only.len() == 1 => vec![Thing::Good(only.start)],
                    (0, _) => vec![Thing::AnyOf(item)],
                    (places, _) => (0..places).map(|place| Thing::Part(item, place)).collect(),
                }
            }
        }
    }
}

impl<'a> Deal<'a> {
    /// All of its formulas but its counters'.
    pub(crate) fn terms(&self) -> Vec<Term<'a>> {
        let weights = self.odds.iter().chain(self.prizes.iter().map(|prize| &prize.weight));
        let own = self
            .amounts
            .iter()
            .map(|amount| amount.term)
            .chain(weights.flat_map(|it| it.terms.clone()));
        own.chain(self.prizes.iter().flat_map(|prize| prize.deal.terms())).collect()
    }

    pub(crate) fn price(&self) -> Option<Term<'a>> {
        self.amounts.iter().find(|amount| amount.is_price).map(|amount| amount.term)
    }

    /// Whether the player gets the very copy that is on offer.
    pub(crate) fn keeps_its_copy(&self) -> bool {
        self.flows.iter().any(|flow| matches!(flow, (Thing::Good(_), 1)))
    }

    /// Its own, and its prizes'.
    pub(crate) fn all_moves(&self) -> impl Iterator<Item = &Move<'a>> {
        self.moves.iter().chain(self.prizes.iter().flat_map(|prize| &prize.deal.moves))
    }

    /// Each amount at its best, as things stand before the deed. `None` if it is refused.
    pub(crate) fn at(&self, held: &Held) -> Option<Terms> {
        let mut terms = Terms { price: 0, flows: self.flows.clone() };
        let before = [&self.traits, held].concat();
        for Amount { term, best, each, is_price, is_needed } in &self.amounts {
            let amount = match () {
                () if term.can_be_locked() => best.of(term, &self.traits),
                () if term.is_bid() => best.of(term, &self.once_gone(&before)),
                () => best.of(term, &before),
            };
            if *is_needed && amount == 0 {
                return None;
            }
            terms.price = if *is_price { amount } else { terms.price };
            terms
                .flows
                .extend(each.iter().flatten().map(|(thing, count)| (*thing, count * amount)));
        }
        Some(terms)
    }

    /// The circumstances that a bid is read in.
    fn once_gone(&self, before: &Held) -> Region {
        let known = before.iter().filter(|(input, _)| !matches!(input.name, Name::Owned(_)));
        let after =
            |input: &Input| self.moves.iter().find(|it| it.of == *input).map(|it| it.next(before));
        known
            .map(|(input, span)| (input.clone(), after(input).unwrap_or_else(|| span.clone())))
            .collect()
    }

    /// The same, case by case where one input cannot be at its best for several amounts at once.
    pub(crate) fn cases(&self, held: &Held) -> Vec<(Region, Terms)> {
        let (mut region, mut shared) = (held.to_vec(), Vec::new());
        let together =
            self.amounts.iter().filter(|it| self.amounts.len() > 1 && !it.term.can_be_locked());
        let inputs = Vec::from_iter(together.flat_map(|amount| amount.term.inputs()));
        for (at, (input, span)) in inputs.iter().enumerate() {
            if inputs[..at].iter().filter(|it| it.0 == *input).count() == 1
                && self.traits.iter().all(|it| it.0 != *input)
            {
                let known = region.iter().position(|it| it.0 == *input);
                shared.push(known.unwrap_or_else(|| {
                    (region.len(), region.push((input.clone(), span.clone()))).0
                }));
            }
        }
        let (mut open, mut cases, mut splits) =
            (VecDeque::from([region]), Vec::<(Region, Terms)>::new(), 0);
        while let Some(region) = open.pop_front() {
            let Some(terms) = self.at(&region) else { continue };
            let with = |at: usize, span: Span| {
                let mut part = region.clone();
                part[at].1 = span;
                part
            };
            let is_reached = |at: usize| {
                let Span { low, high, .. } = &region[at].1;
                [low, high]
                    .iter()
                    .any(|&end| self.at(&with(at, Span::at(end.clone()))).as_ref() == Some(&terms))
            };
            let mut loose = shared.iter().filter(|&&at| splits < MAX_SPLITS && !is_reached(at));
            match loose.find_map(|&at| Some(split(&region[at].1)?.map(|half| with(at, half)))) {
                Some(halves) => (splits, _) = (splits + 1, open.extend(halves)),
                None if cases.iter().any(|case| case.1 == terms) => {}
                None => cases.push((region, terms)),
            }
        }
        cases
    }
}
