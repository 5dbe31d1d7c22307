use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// So few entries are quicker to search than to index.
const FEW: usize = 8;
/// Keys below this need no hashing. In most shops that is all of them.
const LOW: usize = 1_024;

/// Values for some keys, in the order that they were added. Clearing it keeps its memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sparse<T> {
    entries: Vec<(u64, T)>,
    /// Where each low key's entry is, once there have been more than a few. A place that holds
    /// another key is out of date, so clearing can leave these alone.
    low: Option<Box<[u32; LOW]>>,
    /// The same for all other keys.
    high: HashMap<u64, u32, FixedState>,
}

impl<T: Default> Sparse<T> {
    pub(crate) const fn new() -> Self {
        let high = HashMap::with_hasher(FixedState::with_seed(0));
        Self { entries: Vec::new(), low: None, high }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> Option<usize> {
        let Some(low) = &self.low else { return self.entries.iter().position(|it| it.0 == key) };
        let place = if key < LOW as u64 { low[key as usize] } else { self.high_place(key)? };
        (self.entries.get(place as usize)?.0 == key).then_some(place as usize)
    }

    #[inline(never)]
    fn high_place(&self, key: u64) -> Option<u32> {
        self.high.get(&key).copied()
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<&T> {
        self.place(key).map(|place| &self.entries[place].1)
    }

    /// A key's value, which is the default if it had none.
    #[inline(always)]
    pub(crate) fn entry(&mut self, key: u64) -> &mut T {
        if let Some(place) = self.place(key) {
            return &mut self.entries[place].1;
        }
        match &mut self.low {
            Some(low) if key < LOW as u64 => low[key as usize] = self.entries.len() as u32,
            None if self.entries.len() < FEW => {}
            _ => self.index(key),
        }
        &mut self.entries.push_mut((key, T::default())).1
    }

    /// It takes a pass over all entries.
    pub(crate) fn remove(&mut self, key: u64) {
        let others = std::mem::replace(self, Self::new()).entries.into_iter();
        others.filter(|it| it.0 != key).for_each(|(key, value)| self.set(key, value));
    }

    pub(crate) fn set(&mut self, key: u64, value: T) {
        *self.entry(key) = value;
    }

    /// Notes the place of a key that is about to be added, and of any that have none noted.
    #[inline(never)]
    fn index(&mut self, key: u64) {
        let first = if self.low.is_some() { self.entries.len() } else { 0 };
        let low = self.low.get_or_insert_with(|| Box::new([0; LOW]));
        let keys = self.entries[first..].iter().map(|it| it.0).chain([key]);
        for (key, place) in keys.zip(first as u32..) {
            match key < LOW as u64 {
                true => low[key as usize] = place,
                false => _ = self.high.insert(key, place),
            }
        }
    }

    pub(crate) fn entries(&self) -> &[(u64, T)] {
        &self.entries
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.high.clear();
    }
}
