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
        if item >= self.0.len() {
            self.0.resize(item + 16, 0);
        }
        self.0[item] = self.0[item].saturating_add(more);
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[i64] {
        &self.0
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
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
