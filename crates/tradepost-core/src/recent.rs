use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Records under the highest numbers seen. A number once dropped is never admitted again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recent<T> {
    pub(crate) forgotten_below: u64,
    pub(crate) kept: BTreeMap<u64, T>,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { forgotten_below: 0, kept: BTreeMap::new() }
    }
}

impl<T> Recent<T> {
    pub(crate) fn admits(&self, number: u64, room: usize) -> bool {
        let oldest = self.kept.keys().next().filter(|_| self.kept.len() >= room);
        number >= self.forgotten_below && oldest.is_none_or(|&oldest| number >= oldest)
    }

    pub(crate) fn insert(&mut self, number: u64, record: T, room: usize) {
        self.kept.insert(number, record);
        if self.kept.len() > room
            && let Some((oldest, _)) = self.kept.pop_first()
        {
            self.forgotten_below = oldest + 1;
        }
    }

    /// The record under a number, begun afresh if there is none.
    pub(crate) fn open(&mut self, number: u64, room: usize) -> Option<&mut T>
    where
        T: Default,
    {
        if !self.kept.contains_key(&number) {
            self.insert(number, T::default(), room);
        }
        self.kept.get_mut(&number)
    }

    pub(crate) fn map<U>(&self, mut convert: impl FnMut(u64, &T) -> U) -> Recent<U> {
        let kept = self.kept.iter().map(|(&number, record)| (number, convert(number, record)));
        Recent { forgotten_below: self.forgotten_below, kept: kept.collect() }
    }
}
