use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// With no more entries than this, looking at each is quicker than hashing.
const FEW: usize = 8;

/// Values for some of a catalog's items, by position. Clearing it keeps its memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByItem<T> {
    entries: Vec<(usize, T)>,
    /// Where the entries past the first few are.
    places: HashMap<usize, usize, FixedState>,
}

impl<T: Copy> ByItem<T> {
    pub(crate) const fn new() -> Self {
        Self { entries: Vec::new(), places: HashMap::with_hasher(FixedState::with_seed(0)) }
    }

    #[inline]
    fn place(&self, item: usize) -> Option<usize> {
        for (at, entry) in self.entries.iter().enumerate() {
            match at {
                FEW => return self.far_place(item),
                _ if entry.0 == item => return Some(at),
                _ => {}
            }
        }
        None
    }

    #[cold]
    fn far_place(&self, item: usize) -> Option<usize> {
        self.places.get(&item).copied()
    }

    #[inline]
    pub(crate) fn get(&self, item: usize) -> Option<T> {
        self.place(item).map(|place| self.entries[place].1)
    }

    /// An item's value, which is `first` if it had none.
    pub(crate) fn entry(&mut self, item: usize, first: T) -> &mut T {
        let place = self.place(item).unwrap_or_else(|| {
            if self.entries.len() >= FEW {
                self.places.insert(item, self.entries.len());
            }
            self.entries.push((item, first));
            self.entries.len() - 1
        });
        &mut self.entries[place].1
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        self.entries.iter().copied()
    }

    pub(crate) fn clear(&mut self) {
        if self.entries.len() > FEW {
            self.places.clear();
        }
        self.entries.clear();
    }
}

impl<T: Copy> FromIterator<(usize, T)> for ByItem<T> {
    fn from_iter<I: IntoIterator<Item = (usize, T)>>(pairs: I) -> Self {
        let mut all = Self::new();
        pairs.into_iter().for_each(|(item, value)| *all.entry(item, value) = value);
        all
    }
}
