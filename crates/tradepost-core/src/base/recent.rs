use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Records under the highest numbers seen. A number once dropped is never admitted again.
#[derive(Clone, Debug)]
pub(crate) struct Recent<T> {
    forgotten_below: u64,
    /// The first `live` are in order. The rest wait to be used again, for the memory that they own.
    records: Vec<(u64, T)>,
    live: usize,
    /// No number from here up has a record, and all are admitted.
    unseen_from: u64,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { forgotten_below: 0, records: Vec::new(), live: 0, unseen_from: 0 }
    }
}

impl<T> Recent<T> {
    #[inline]
    pub(crate) fn kept(&self) -> &[(u64, T)] {
        &self.records[..self.live]
    }

    #[inline]
    fn latest(&self) -> Option<u64> {
        self.records.get(self.live.wrapping_sub(1)).map(|record| record.0)
    }

    /// Where a number is, or where it would go. It is nearly always the latest or the next.
    #[inline]
    fn find(&self, number: u64) -> Result<usize, usize> {
        match self.latest() {
            Some(latest) if latest == number => Ok(self.live - 1),
            Some(latest) if latest > number => self.search(number),
            _ => Err(self.live),
        }
    }

    #[cold]
    fn search(&self, number: u64) -> Result<usize, usize> {
        self.kept().binary_search_by_key(&number, |record| record.0)
    }

    #[inline]
    pub(crate) fn get(&self, number: u64) -> Option<&T> {
        match self.records.get(self.live.wrapping_sub(1)) {
            Some((latest, record)) if *latest == number => Some(record),
            _ => self.search(number).ok().map(|at| &self.records[at].1),
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, number: u64) -> Option<&mut T> {
        self.find(number).ok().map(|at| &mut self.records[at].1)
    }

    #[inline]
    pub(crate) fn admits(&self, number: u64, room: usize) -> bool {
        number >= self.forgotten_below && (self.live < room || number >= self.records[0].0)
    }

    /// Whether a number has no record yet; `None` if it is not admitted.
    #[inline]
    pub(crate) fn is_new(&self, number: u64, room: usize) -> Option<bool> {
        if number >= self.unseen_from {
            Some(true)
        } else {
            self.admits(number, room).then(|| self.search(number).is_err())
        }
    }

    /// A record for an admitted number, unless it has one. It holds old contents.
    #[inline]
    pub(crate) fn add(&mut self, number: u64, room: usize) -> Option<&mut T>
    where
        T: Default,
    {
        let at = self.live;
        if number >= self.unseen_from && at < self.records.len() && at < room {
            (self.records[at].0, self.live, self.unseen_from) =
                (number, at + 1, number.wrapping_add(1));
            return Some(&mut self.records[at].1);
        }
        self.add_anywhere(number, room)
    }

    #[cold]
    fn add_anywhere(&mut self, number: u64, room: usize) -> Option<&mut T>
    where
        T: Default,
    {
        let mut at = self.find(number).err()?;
        self.unseen_from = self.unseen_from.max(number.saturating_add(1));
        if self.live >= room && at > 0 {
            self.forgotten_below = self.records[0].0.saturating_add(1);
            self.records[..at].rotate_left(1);
            at -= 1;
        } else {
            if self.live == self.records.len() {
                self.records.push(Default::default());
            }
            if at < self.live {
                self.records[at..=self.live].rotate_right(1);
            }
            self.live += 1;
        }
        let record = &mut self.records[at];
        record.0 = number;
        Some(&mut record.1)
    }

    pub(crate) fn clear(&mut self) {
        (self.forgotten_below, self.live, self.unseen_from) = (0, 0, 0);
    }

    pub(crate) fn map<U>(&self, mut convert: impl FnMut(u64, &T) -> U) -> Recent<U> {
        let records =
            self.kept().iter().map(|(number, record)| (*number, convert(*number, record)));
        Recent {
            forgotten_below: self.forgotten_below,
            records: records.collect(),
            live: self.live,
            unseen_from: self.unseen_from,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    forgotten_below: u64,
    kept: BTreeMap<u64, T>,
}

impl<T: Serialize> Serialize for Recent<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kept = self.kept().iter().map(|(number, record)| (*number, record)).collect();
        Saved { forgotten_below: self.forgotten_below, kept }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Recent<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { forgotten_below, kept } = Saved::deserialize(deserializer)?;
        let unseen_from =
            kept.last_key_value().map_or(forgotten_below, |(latest, _)| latest.saturating_add(1));
        Ok(Self {
            forgotten_below,
            unseen_from,
            live: kept.len(),
            records: kept.into_iter().collect(),
        })
    }
}
