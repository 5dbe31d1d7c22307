//! What a shelf's slots are drawn from.

use std::sync::OnceLock;

use super::item::Band;
use crate::base::id::Id;
use crate::formula::Formula;

/// A bucket with no more items than this is weighed afresh for each slot.
pub(crate) const FEW_ITEMS: usize = 32;

/// What a slot can hold after its first draw. A shelf without `rarities` or `odds` has just one.
#[derive(Debug)]
pub struct Bucket {
    /// Its key in `rarities` or `odds`, if any.
    pub(crate) label: Option<Id>,
    /// The rarity that it deals to items without one.
    pub(crate) rarity: Option<usize>,
    pub weight: Formula,
    /// In order of item. Only a loot's `none` is empty.
    pub entries: Vec<Entry>,
    /// Worked out at the first weighted draw.
    pub(crate) running_weights: OnceLock<Option<Vec<u64>>>,
}

/// An item and its grade, by position. With these a draw never has to look at the item itself,
/// which in a large catalog would miss the cache.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    item: u32,
    grade: u32,
}

/// The rarity and the band that goods come with. Many share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grade {
    pub(crate) rarity: Option<usize>,
    pub(crate) band: Band,
}

impl Bucket {
    pub(crate) fn new(label: Option<Id>, rarity: Option<usize>, weight: Formula) -> Self {
        Self { label, rarity, weight, entries: Vec::new(), running_weights: OnceLock::new() }
    }

    #[inline]
    pub fn items(&self) -> impl Iterator<Item = usize> + Clone {
        self.entries.iter().map(|entry| entry.item())
    }

    pub fn holds(&self, item: usize) -> bool {
        self.position(item).is_some()
    }

    /// Most buckets are one unbroken run of items, and need no search.
    #[inline]
    pub(crate) fn position(&self, item: usize) -> Option<usize> {
        let guess = item.checked_sub(self.entries.first()?.item())?;
        if self.entries.get(guess).is_some_and(|entry| entry.item() == item) {
            Some(guess)
        } else {
            self.entries.binary_search_by_key(&item, |entry| entry.item()).ok()
        }
    }
}

impl Entry {
    /// The limit on what selectors match keeps both far below 2^32.
    pub(crate) fn new(item: usize, grade: usize) -> Self {
        Self { item: item as u32, grade: grade as u32 }
    }

    pub(crate) fn item(self) -> usize {
        self.item as usize
    }

    pub(crate) fn grade(self) -> usize {
        self.grade as usize
    }
}
