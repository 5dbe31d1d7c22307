//! Everything besides money that has a value in the proof.

use std::collections::BTreeMap;
use std::ops::Range;

use tradepost::{Catalog, Id, Number, Offer, TraitValue};
use tradepost_core::outline::{Good, Name, Outline, Span};

use crate::clock::{Clock, Stop, Timed};
use crate::extreme::{Region, halves};

/// Past this, copies with different traits share bounds: still sound, but looser.
const MAX_VARIANTS: usize = 64;
/// Bounds the memory that variants and their traits take.
const MAX_SIZE: usize = 1_000_000;

#[derive(Debug)]
pub(crate) enum Thing {
    /// Copies of a good whose priced traits lie in a region.
    Good(Good, Region),
    /// Another currency.
    Token,
    /// Stands for one of several goods: any that a recipe accepts, or whichever it rolls.
    Choice,
    /// A vendor's money, which its sales replenish.
    Till(usize),
    /// The copies in an item's pool.
    Pool(usize),
}

impl Thing {
    /// Whether it is the shop's. A lap may not use it up, and gains nothing by adding to it.
    pub(crate) fn is_reserve(&self) -> bool {
        matches!(self, Self::Till(_) | Self::Pool(_))
    }
}

/// The things of one shop. The variants of goods come first, in order.
pub(crate) struct Things {
    pub(crate) all: Vec<Thing>,
    goods: Vec<Good>,
    pub(crate) tokens: BTreeMap<Id, usize>,
    pub(crate) tills: BTreeMap<usize, usize>,
    pub(crate) pools: BTreeMap<usize, usize>,
}

impl Things {
    pub(crate) fn of(catalog: &Catalog, outline: &Outline, clock: &Clock) -> Timed<Self> {
        let (mut all, mut goods) = (Vec::new(), Vec::new());
        let mut size = 0;
        for good in outline.goods() {
            clock.tick()?;
            if size > MAX_SIZE {
                return Err(Stop::TooLarge);
            }
            for traits in variants(&outline.priced_traits(good)) {
                size += 1 + traits.len();
                all.push(Thing::Good(good, traits));
                goods.push(good);
            }
        }
        let mut add = |thing| (all.len(), all.push(thing)).0;
        let others = catalog.currencies().skip(1).map(|token| token.id().clone());
        let tokens = others.map(|id| (id, add(Thing::Token))).collect();
        let limited =
            (0..catalog.vendors().len()).filter(|&at| outline.appetite(at).money.is_some());
        let tills = limited.map(|at| (at, add(Thing::Till(at)))).collect();
        let pooled = (0..catalog.items().len()).filter(|&at| outline.copies(at).is_some());
        let pools = pooled.map(|at| (at, add(Thing::Pool(at)))).collect();
        Ok(Self { all, goods, tokens, tills, pools })
    }

    /// Every variant of every good.
    pub(crate) fn variants(&self) -> Range<usize> {
        0..self.goods.len()
    }

    pub(crate) fn of_good(&self, good: Good) -> Range<usize> {
        self.goods.partition_point(|&other| other < good)
            ..self.goods.partition_point(|&other| other <= good)
    }

    pub(crate) fn of_item(&self, item: usize) -> Range<usize> {
        self.goods.partition_point(|good| good.item < item)
            ..self.goods.partition_point(|good| good.item <= item)
    }

    pub(crate) fn good(&self, variant: usize) -> Good {
        self.goods[variant]
    }

    pub(crate) fn traits(&self, variant: usize) -> &[(Name, Span)] {
        if let Thing::Good(_, traits) = &self.all[variant] { traits } else { &[] }
    }

    /// Whether an offer is of this variant.
    pub(crate) fn is_offered(&self, outline: &Outline, variant: usize, offer: &Offer) -> bool {
        let (item, rarity) = outline.describe(self.good(variant));
        let has = |(name, span): &(Name, Span)| {
            let Name::Trait(id, pick) = name else { return true };
            let rolled = offer.traits().iter().filter(|rolled| rolled.name == *id);
            let values = rolled.map(|rolled| match &rolled.value {
                TraitValue::Number(number) => *number,
                TraitValue::Pick(picked) => i64::from(Some(picked) == pick.as_ref()),
            });
            (&span.low..=&span.high).contains(&&values.max().unwrap_or(0).into())
        };
        offer.item().id() == item.id()
            && offer.rarity().map(|it| it.id()) == rarity.map(|it| it.id())
            && self.traits(variant).iter().all(has)
    }
}

/// Regions that cover every roll of some traits, each given with the most picks that it can have.
fn variants(traits: &[(i64, Region)]) -> Vec<Region> {
    let can_be_rolled = |region: &Region| {
        let mut spans = region.iter().map(|(_, span)| span);
        traits.iter().all(|(most, names)| {
            let picked = spans.by_ref().take(names.len()).filter(|span| span.low > Number::ZERO);
            picked.count() as i64 <= *most
        })
    };
    let mut regions = vec![Vec::from_iter(traits.iter().flat_map(|(_, names)| names.clone()))];
    loop {
        let before = regions.len();
        for at in 0..regions[0].len() {
            let split = regions.iter().flat_map(|region| {
                let span = &region[at].1;
                let spans = halves(span).map_or_else(|| vec![span.clone()], Vec::from);
                spans.into_iter().map(move |span| {
                    let mut part = region.clone();
                    part[at].1 = span;
                    part
                })
            });
            let finer = Vec::from_iter(split.filter(can_be_rolled));
            if !(1..=MAX_VARIANTS).contains(&finer.len()) {
                return regions;
            }
            regions = finer;
        }
        if regions.len() == before {
            return regions;
        }
    }
}
