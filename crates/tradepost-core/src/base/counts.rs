/// A number for each item, by its position; 0 unless added to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts(Vec<i64>);

impl Counts {
    #[inline]
    pub(crate) fn get(&self, item: usize) -> i64 {
        self.0.get(item).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn add(&mut self, item: usize, more: i64) {
        match self.0.get_mut(item) {
            Some(count) => *count = count.saturating_add(more),
            None => self.add_beyond(item, more),
        }
    }

    #[cold]
    fn add_beyond(&mut self, item: usize, count: i64) {
        self.0.resize(item + 16, 0);
        self.0[item] = count;
    }

    /// Becomes the same as another, with a place for each of so many items.
    #[inline]
    pub(crate) fn copy(&mut self, other: &Self, items: usize) {
        self.0.clear();
        self.0.extend_from_slice(&other.0);
        if self.0.len() < items {
            self.0.resize(items, 0);
        }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[i64] {
        &self.0
    }

    #[inline]
    pub(crate) fn forget(&mut self) {
        self.0.clear();
    }

    /// As `forget`, but it keeps its places for the same items to be counted again.
    #[inline]
    pub(crate) fn clear(&mut self) {
        // Most are never used, and even an empty fill is a call.
        if !self.0.is_empty() {
            self.0.fill(0);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, i64)> {
        self.0.iter().copied().enumerate().filter(|&(_, count)| count != 0)
    }
}

impl FromIterator<(usize, i64)> for Counts {
    fn from_iter<I: IntoIterator<Item = (usize, i64)>>(pairs: I) -> Self {
        let mut counts = Self::default();
        pairs.into_iter().for_each(|(item, count)| counts.add(item, count));
        counts
    }
}
