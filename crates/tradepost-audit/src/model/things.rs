//! Everything besides money that has a value in the proof.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::outline::{Good, Held, Input, Name, Outline, Span};
use tradepost::{Catalog, Id, Number, Trait, TraitValue};

use super::extreme::{Region, halves};
use crate::clock::{Clock, Stop, Timed};

/// Bounds the memory that variants and their traits take.
const MAX_SIZE: usize = 700_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Thing {
    /// Copies of a good whose priced traits lie in a region, by that variant's position.
    Good(usize),
    /// The first is money, in which all else is valued.
    Currency(usize),
    /// Whichever variant of an item is handed over.
    AnyOf(usize),
    /// Whatever fits one place of an assembly.
    Part(usize, usize),
    /// A new copy, before its traits are rolled.
    Unrolled(Good),
    /// A new copy, if its pool still has one.
    Owed(Good),
    /// A draw of a loot.
    Draw(usize),
    /// A vendor's money, which its sales replenish.
    Till(usize),
    /// The copies in an item's pool.
    Pool(usize),
    /// Copies of a variant that a vendor has bought, and offers again.
    Resold(usize, usize),
    /// That one of the machines is in one of its states.
    State(usize, usize),
}

pub(crate) const MONEY: Thing = Thing::Currency(0);

impl Thing {
    /// Whether the player gains by having more. A lap may not use up the others, and that is all.
    pub(crate) fn is_wealth(self) -> bool {
        matches!(self, Self::Good(_) | Self::Currency(_) | Self::AnyOf(_) | Self::Part(..))
    }

    /// Whether it has yet to be drawn or rolled.
    pub(crate) fn is_chance(self) -> bool {
        matches!(self, Self::Draw(_) | Self::Unrolled(_) | Self::Owed(_))
    }

    /// Whether the shop starts with some, which a route can use up.
    pub(crate) fn is_reserve(self) -> bool {
        matches!(self, Self::Till(_) | Self::Pool(_))
    }
}

/// The things of one shop. The variants of goods come first, in order.
pub(crate) struct Things {
    pub(crate) all: Vec<Thing>,
    variants: Vec<(Good, Region)>,
    positions: BTreeMap<Thing, usize>,
}

impl Things {
    pub(crate) fn of(catalog: &Catalog, outline: &Outline, clock: &Clock) -> Timed<Self> {
        let (goods, mut all, mut size) = (outline.goods(), Vec::new(), 0);
        // Past this, copies with different traits share bounds: still sound, but looser.
        let most = (50_000 / (goods.len() * catalog.vendors().len()).max(1)).clamp(64, 1_024);
        for good in goods {
            clock.tick()?;
            if size > MAX_SIZE {
                return Err(Stop::TooLarge);
            }
            for traits in variants(&outline.priced_traits(good), most) {
                size += 1 + traits.len();
                all.push((good, traits));
            }
        }
        Ok(Self {
            all: (0..all.len()).map(Thing::Good).collect(),
            variants: all,
            positions: BTreeMap::new(),
        })
    }

    /// A thing's position. It gets one when it is first met.
    pub(crate) fn position(&mut self, thing: Thing) -> usize {
        let Thing::Good(variant) = thing else {
            return *self
                .positions
                .entry(thing)
                .or_insert_with(|| (self.all.len(), self.all.push(thing)).0);
        };
        variant
    }

    pub(crate) fn find(&self, thing: Thing) -> Option<usize> {
        self.positions.get(&thing).copied()
    }

    /// Every variant of every good.
    pub(crate) fn variants(&self) -> Range<usize> {
        0..self.variants.len()
    }

    pub(crate) fn of_good(&self, good: Good) -> Range<usize> {
        self.variants.partition_point(|it| it.0 < good)
            ..self.variants.partition_point(|it| it.0 <= good)
    }

    pub(crate) fn of_item(&self, item: usize) -> Range<usize> {
        self.variants.partition_point(|it| it.0.item < item)
            ..self.variants.partition_point(|it| it.0.item <= item)
    }

    pub(crate) fn good(&self, variant: usize) -> Good {
        self.variants[variant].0
    }

    pub(crate) fn traits(&self, variant: usize) -> &Held {
        &self.variants[variant].1
    }

    /// A new copy of a good.
    pub(crate) fn fresh(&self, good: Good) -> Thing {
        match self.of_good(good) {
            only if only.len() == 1 => Thing::Good(only.start),
            _ => Thing::Unrolled(good),
        }
    }

    /// Whether an offer or a copy is of this variant.
    pub(crate) fn has(
        &self,
        outline: &Outline,
        variant: usize,
        copy: (&Id, Option<&Id>, &[Trait]),
    ) -> bool {
        let (item, rarity) = outline.describe(self.good(variant));
        let has = |(input, span): &(Input, Span)| {
            let Name::Trait(id, pick) = &input.name else { return true };
            let rolled = copy.2.iter().filter(|rolled| rolled.name == *id);
            let values = rolled.map(|rolled| match &rolled.value {
                TraitValue::Number(number) => *number,
                TraitValue::Pick(picked) => i64::from(Some(picked) == pick.as_ref()),
            });
            span.contains(&values.max().unwrap_or(0).into())
        };
        (copy.0, copy.1) == (item.id(), rarity.map(|it| it.id()))
            && self.traits(variant).iter().all(has)
    }
}

/// Regions that cover every roll of some traits, each given with the most picks that it can have.
fn variants(traits: &[(i64, Region)], most: usize) -> Vec<Region> {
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
            if !(1..=most).contains(&finer.len()) {
                return regions;
            }
            regions = finer;
        }
        if regions.len() == before {
            return regions;
        }
    }
}
