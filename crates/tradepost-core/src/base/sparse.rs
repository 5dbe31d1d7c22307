use foldhash::fast::FixedState;
use hashbrown::HashMap;

/// Keys below this need no hashing. In most shops that is all of them.
const LOW: u64 = 1_024;

/// Values for some keys, in the order that they were added. Clearing it keeps its memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sparse<T> {
    entries: Vec<(u64, T)>,
    /// Where each low key's entry is. A place that holds another key is out of date, so clearing
    /// can leave these alone.
    low: Vec<u32>,
    /// The same for all other keys.
    high: HashMap<u64, u32, FixedState>,
}

impl<T: Default> Sparse<T> {
    pub(crate) const fn new() -> Self {
        let high = HashMap::with_hasher(FixedState::with_seed(0));
        Self { entries: Vec::new(), low: Vec::new(), high }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> Option<usize> {
        let place = if key < LOW { *self.low.get(key as usize)? } else { self.high_place(key)? };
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
        match self.low.get_mut(key as usize).filter(|_| key < LOW) {
            Some(place) => *place = self.entries.len() as u32,
            None => self.make_place(key),
        }
        &mut self.entries.push_mut((key, T::default())).1
    }

    pub(crate) fn set(&mut self, key: u64, value: T) {
        *self.entry(key) = value;
    }

    #[inline(never)]
    fn make_place(&mut self, key: u64) {
        let place = self.entries.len() as u32;
        if key < LOW {
            self.low.resize(key as usize + 1, place);
        } else {
            self.high.insert(key, place);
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
