use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use crate::base::id::Id;
use crate::base::number::Number;
use crate::definition::Datum;
use crate::formula::{Formula, Name};

/// The lowest and highest price, both possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Band(pub(crate) i64, pub(crate) i64);

impl Band {
    /// The band of an item that costs only other things.
    pub(crate) const FREE: Self = Self(0, 0);
}

#[derive(Debug)]
pub(crate) struct LowestAsk {
    pub(crate) vendor: usize,
    pub(crate) rarity: Option<usize>,
    pub(crate) ask: i64,
}

/// What few items have.
#[derive(Debug)]
pub(crate) struct Terms {
    pub(crate) weight: Option<Formula>,
    pub(crate) costs: Vec<(Id, Formula)>,
    pub(crate) gives: Option<Vec<(Id, i64)>>,
}

/// An item with the rarity that it has or was dealt: what a band and a guard belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Good {
    /// The item's position in the catalog.
    pub item: usize,
    /// The rarity's.
    pub rarity: Option<usize>,
}

/// What a list of selectors matches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// Sorted.
    pub(crate) items: Vec<usize>,
    /// Rarities that also match a copy which was dealt one.
    pub(crate) rarities: Vec<usize>,
    /// A bit for each of the first items, made when one is first looked for.
    pub(crate) bits: OnceLock<Box<[u64]>>,
}

impl Selection {
    #[inline]
    pub(crate) fn contains(&self, good: Good) -> bool {
        let is_listed = match self.bits.get_or_init(|| self.bits()).get(good.item / 64) {
            Some(word) => word >> (good.item % 64) & 1 == 1,
            None => self.items.binary_search(&good.item).is_ok(),
        };
        is_listed || self.rarities.iter().any(|&rarity| Some(rarity) == good.rarity)
    }

    /// Enough words to reach the last item, but at most one more than there are items.
    fn bits(&self) -> Box<[u64]> {
        let mut bits =
            vec![0; 1 + self.items.len().min(self.items.last().map_or(0, |last| last / 64))];
        for item in &self.items {
            if let Some(word) = bits.get_mut(item / 64) {
                *word |= 1 << (item % 64);
            }
        }
        bits.into()
    }
}

/// A kind of good.
#[derive(Debug)]
pub struct Item {
    pub(crate) id: Id,
    pub(crate) name: Option<String>,
    pub(crate) description: String,
    pub(crate) image: Option<Id>,
    pub(crate) price: Option<Band>,
    pub(crate) fraction: Option<Number>,
    pub(crate) kind: Option<Id>,
    pub(crate) rarity: Option<usize>,
    pub(crate) tags: Vec<Id>,
    pub(crate) data: BTreeMap<Id, Datum>,
    pub(crate) parts: Vec<Selection>,
    pub(crate) terms: Option<Box<Terms>>,
    pub(crate) copies: Option<i64>,
    /// For an item priced only by its dealt rarity: the lowest that a shelf deals it.
    pub(crate) plainest: Option<usize>,
    /// Its copies differ, so each is an instance.
    pub(crate) instanced: bool,
    pub(crate) traded: bool,
    /// Whether a formula can read how often it has been offered.
    pub(crate) counts_seen: bool,
    /// For each vendor and rarity that it can be offered with. Worked out when a guard first needs them.
    pub(crate) lowest_asks: OnceLock<Box<[LowestAsk]>>,
}

impl Item {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// What players call it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// A line or two for its card.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The path of its picture, from the shop file's folder.
    pub fn image(&self) -> Option<&Id> {
        self.image.as_ref()
    }

    /// The band that it has whatever is rolled: its own, or its own rarity's.
    pub fn price(&self) -> Option<RangeInclusive<i64>> {
        self.price.filter(|&band| band != Band::FREE).map(|Band(low, high)| low..=high)
    }

    /// Whether it gets a price in any way.
    pub fn is_traded(&self) -> bool {
        self.traded
    }

    /// Its one category.
    pub fn kind(&self) -> Option<&Id> {
        self.kind.as_ref()
    }

    /// Its labels.
    pub fn tags(&self) -> &[Id] {
        &self.tags
    }

    /// One of the game's own columns, if it holds a number. `true` is 1.
    pub fn number(&self, column: &str) -> Option<Number> {
        match self.data.get(column)? {
            Datum::Number(number) => Some(number.clone()),
            Datum::Flag(flag) => Some(i64::from(*flag).into()),
            Datum::Text(_) => None,
        }
    }

    /// One of the game's own columns, if it holds text.
    pub fn text(&self, column: &str) -> Option<&str> {
        if let Datum::Text(text) = self.data.get(column)? { Some(text) } else { None }
    }

    /// The items and amounts of currencies that buying it gives, if not itself. A service gives none.
    pub fn gives(&self) -> Option<&[(Id, i64)]> {
        self.terms.as_ref()?.gives.as_deref()
    }

    pub(crate) fn weight(&self) -> Option<&Formula> {
        self.terms.as_ref()?.weight.as_ref()
    }

    pub(crate) fn costs(&self) -> &[(Id, Formula)] {
        self.terms.as_ref().map_or(&[], |terms| &terms.costs)
    }

    /// Whether a player can come to hold it, and it has a price in money to sell by.
    pub(crate) fn can_be_sold(&self) -> bool {
        self.gives().is_none() && self.price != Some(Band::FREE)
    }

    /// How many parts it is assembled from; 0 for most items.
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }
}

/// A grade of goods.
#[derive(Debug)]
pub struct Rarity {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) rank: i64,
    pub(crate) copies: Option<i64>,
    pub(crate) price: Option<Band>,
}

impl Rarity {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// What players call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The band of items that have none of their own.
    pub fn price(&self) -> Option<RangeInclusive<i64>> {
        self.price.map(|Band(low, high)| low..=high)
    }

    /// Its place among the rarities, from 1 for the plainest.
    pub fn rank(&self) -> i64 {
        self.rank
    }
}

#[derive(Debug)]
pub(crate) struct TraitRule {
    pub(crate) id: Id,
    pub(crate) key: u64,
    pub(crate) on: Selection,
    pub(crate) roll: TraitRoll,
    /// Whether any price names it.
    pub(crate) is_read: bool,
}

impl TraitRule {
    /// What formulas call it, or each of its picks.
    pub(crate) fn names(&self) -> Vec<(String, Name)> {
        let name = |pick: Option<&Id>| Name::Trait(self.id.clone(), pick.cloned());
        match &self.roll {
            TraitRoll::Number(..) => vec![(format!("trait.{}", self.id), name(None))],
            TraitRoll::Picks { weights, .. } => weights
                .iter()
                .map(|(pick, _)| (format!("trait.{}.{pick}", self.id), name(Some(pick))))
                .collect(),
        }
    }
}

#[derive(Debug)]
pub(crate) enum TraitRoll {
    Number(i64, i64),
    Picks {
        weights: Vec<(Id, u64)>,
        total: u64,
        count: Box<Formula>,
        /// The count for each rarity, if nothing else decides it.
        count_by_rarity: Vec<i64>,
    },
}

/// Turns items into other items.
#[derive(Debug)]
pub struct Recipe {
    pub(crate) id: Id,
    pub(crate) inputs: Vec<(Id, i64)>,
    pub(crate) outputs: Vec<(Id, i64)>,
    pub(crate) fee: i64,
}

impl Recipe {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The items that it uses up, and how many.
    pub fn inputs(&self) -> &[(Id, i64)] {
        &self.inputs
    }

    /// The items that it makes, and how many.
    pub fn outputs(&self) -> &[(Id, i64)] {
        &self.outputs
    }

    /// The money that it costs.
    pub fn fee(&self) -> i64 {
        self.fee
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_selection_holds_its_items_however_far_apart() {
        for items in [vec![], vec![0, 63, 64], vec![5, 191, 192, 900], (60..300).collect()] {
            let selection = Selection { items: items.clone(), ..Selection::default() };
            let held = (0..1_000).filter(|&item| selection.contains(Good { item, rarity: None }));
            assert_eq!(Vec::from_iter(held), items);
        }
    }
}
