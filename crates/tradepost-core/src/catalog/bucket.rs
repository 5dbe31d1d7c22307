//! What a shelf's slots are drawn from.

use std::num::NonZeroU32;
use std::sync::OnceLock;

use super::item::Band;
use crate::base::id::Id;
use crate::formula::{Formula, Name};

/// What a slot can hold after its first draw. A shelf without `rarities` or `odds` has just one.
#[derive(Debug)]
pub(crate) struct Bucket {
    /// Its key in `rarities` or `odds`, if any.
    pub(crate) label: Option<Id>,
    /// The rarity that it deals to items without one.
    pub(crate) rarity: Option<usize>,
    pub(crate) weight: Formula,
    /// In order of item, and never empty.
    pub(crate) entries: Vec<Entry>,
    /// Worked out at the first weighted draw.
    pub(crate) running_weights: OnceLock<Option<Vec<u64>>>,
}

/// An item and its grade, by position. With these a draw never has to look at the item itself,
/// which in a large catalog would miss the cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    item: u32,
    /// Never 0, so that `None` takes no room.
    grade: NonZeroU32,
}

/// The rarity and the band that goods come with. Many share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grade {
    pub(crate) rarity: Option<usize>,
    pub(crate) band: Band,
}

/// The weights of a shelf's buckets, of which there are at most 64, in millionths.
#[derive(Clone, Debug)]
pub(crate) struct Odds {
    /// The sum of those before each, and then of all.
    starts: [u64; 65],
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum ShelfOdds {
    Fixed(Box<Odds>),
    /// They follow these names. Shelves with the same formulas have the same key, from 1.
    Following {
        key: usize,
        names: Vec<Name>,
    },
}

impl Bucket {
    pub(crate) fn new(label: Option<Id>, rarity: Option<usize>, weight: Formula) -> Self {
        Self { label, rarity, weight, entries: Vec::new(), running_weights: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn items(&self) -> impl Iterator<Item = usize> + Clone {
        self.entries.iter().map(|entry| entry.item())
    }

    pub(crate) fn holds(&self, item: usize) -> bool {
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
        Self { item: item as u32, grade: NonZeroU32::new(grade as u32).unwrap_or(NonZeroU32::MIN) }
    }

    #[inline(always)]
    pub(crate) fn item(self) -> usize {
        self.item as usize
    }

    #[inline(always)]
    pub(crate) fn grade(self) -> usize {
        self.grade.get() as usize
    }
}

impl Odds {
    pub(crate) fn set(&mut self, mut weights: impl Iterator<Item = u64>) {
        for at in 1..self.starts.len() {
            self.starts[at] = self.starts[at - 1] + weights.next().unwrap_or(0);
        }
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u64 {
        self.starts[64]
    }

    #[inline(always)]
    pub(crate) fn weight(&self, bucket: usize) -> u64 {
        self.starts[bucket + 1] - self.starts[bucket]
    }

    /// The bucket that a mark falls in; 64 if it is past them all. The first few take no branch.
    #[inline(always)]
    pub(crate) fn find(&self, mark: u64) -> usize {
        if mark < self.starts[3] {
            usize::from(self.starts[1] <= mark) + usize::from(self.starts[2] <= mark)
        } else {
            3 + self.starts[4..].iter().take_while(|&&start| start <= mark).count()
        }
    }
}

impl Default for Odds {
    fn default() -> Self {
        Self { starts: [0; 65] }
    }
}
