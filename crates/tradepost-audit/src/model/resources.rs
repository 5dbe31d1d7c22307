//! Everything besides money that has a value in the proof.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::outline::{Good, Held, Input, Name, Outline, Span};
use tradepost::{Catalog, Instance, Number, Pack, Purse, Session, Trait, TraitValue};

use super::extreme::{Region, halves};
use crate::clock::{Clock, Stop, Timed};

/// Bounds the memory that variants and their traits take.
const MAX_SIZE: usize = 700_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resource {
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
    /// The same while choices of a loot are open, which were all drawn in an earlier state.
    Choosing { loot: usize, drawn_in: usize, now: usize, left: i64 },
}

pub(crate) const MONEY: Resource = Resource::Currency(0);

impl Resource {
    /// Whether the player gains by having more. A cycle may not use up the others, and that is all.
    pub(crate) fn is_wealth(self) -> bool {
        matches!(self, Self::Good(_) | Self::Currency(_) | Self::AnyOf(_) | Self::Part(..))
    }

    /// Whether it has yet to be drawn or rolled.
    pub(crate) fn is_chance(self) -> bool {
        matches!(self, Self::Draw(_) | Self::Unrolled(_) | Self::Owed(_))
    }

    /// Whether it stands for the values of counters.
    pub(crate) fn is_state(self) -> bool {
        matches!(self, Self::State(..) | Self::Choosing { .. })
    }

    /// Whether the shop starts with some, which a route can use up.
    pub(crate) fn is_reserve(self) -> bool {
        matches!(self, Self::Till(_) | Self::Pool(_))
    }
}

/// The resources of one shop. The variants of goods come first, in order.
pub(crate) struct Resources {
    pub(crate) all: Vec<Resource>,
    variants: Vec<(Good, Region)>,
    positions: BTreeMap<Resource, usize>,
}

impl Resources {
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
            all: (0..all.len()).map(Resource::Good).collect(),
            variants: all,
            positions: BTreeMap::new(),
        })
    }

    /// A resource's position. It gets one when it is first met.
    pub(crate) fn position(&mut self, resource: Resource) -> usize {
        let Resource::Good(variant) = resource else {
            return *self.positions.entry(resource).or_insert_with(|| {
                self.all.push(resource);
                self.all.len() - 1
            });
        };
        variant
    }

    pub(crate) fn find(&self, resource: Resource) -> Option<usize> {
        match resource {
            Resource::Good(variant) => Some(variant),
            _ => self.positions.get(&resource).copied(),
        }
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
    pub(crate) fn fresh(&self, good: Good) -> Resource {
        match self.of_good(good) {
            only if only.len() == 1 => Resource::Good(only.start),
            _ => Resource::Unrolled(good),
        }
    }

    /// The variant of a good that has these traits.
    pub(crate) fn variant(&self, good: Good, traits: &[Trait]) -> Option<usize> {
        let has = |(input, span): &(Input, Span)| {
            let Name::Trait(id, pick) = &input.name else { return true };
            let values = traits.iter().filter(|rolled| rolled.name == *id).map(|rolled| {
                match &rolled.value {
                    TraitValue::Number(number) => *number,
                    TraitValue::Pick(picked) => i64::from(Some(picked) == pick.as_ref()),
                }
            });
            span.contains(&values.max().unwrap_or(0).into())
        };
        self.of_good(good).find(|&variant| self.traits(variant).iter().all(has))
    }

    /// The variant of a copy.
    pub(crate) fn of_copy(&self, catalog: &Catalog, copy: &Instance) -> Option<usize> {
        self.variant(catalog.contents().good(&copy.item, copy.rarity.as_ref())?, &copy.traits)
    }

    /// All that a player holds. An assembly counts as its parts. `None` if a copy is of no variant.
    pub(crate) fn held_by(
        &self,
        Session { shop, player, .. }: &Session,
    ) -> Option<Vec<(Resource, i64)>> {
        let (catalog, mut held) = (shop.catalog(), Vec::new());
        for (at, currency) in catalog.currencies().enumerate() {
            held.push((Resource::Currency(at), player.balance(currency.id())));
        }
        for (item, count) in player.stacks() {
            held.push((
                Resource::Good(self.variant(catalog.contents().good(item, None)?, &[])?),
                count,
            ));
        }
        for whole in player.instances() {
            let copies =
                if whole.parts.is_empty() { std::slice::from_ref(whole) } else { &whole.parts };
            for copy in copies {
                held.push((Resource::Good(self.of_copy(catalog, copy)?), 1));
            }
        }
        Some(held)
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
