use std::ops::RangeInclusive;

use super::item::Band;
use crate::base::id::Id;

/// A grade of goods.
#[derive(Debug)]
pub struct Rarity {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub rank: i64,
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
