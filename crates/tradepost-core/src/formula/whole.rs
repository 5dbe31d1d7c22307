use super::expr::{Expr, Name};
use super::quick::{Memo, Quick, Reader, Shared};
use crate::fraction::Fraction;
use crate::id::Id;
use crate::number::Number;

// These two bound the memory that cases take.
const MAX_SWITCHES: usize = 3;
const MAX_SPLIT_BYTES: usize = 300;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(crate) text: String,
    /// Each name once, as first written.
    pub(crate) names: Vec<(Id, Name)>,
    /// Whether one pass of interval arithmetic can overshoot: it reads a name twice, or branches.
    pub(crate) is_tangled: bool,
    pub(super) root: Expr,
    quick: Quick,
    /// What is left of it for each setting of the switches, if it has been split.
    cases: Vec<Formula>,
}

impl Formula {
    pub(super) fn new(
        text: String,
        names: Vec<(Id, Name)>,
        root: Expr,
        shared: &mut Shared,
    ) -> Self {
        let (is_tangled, quick) = (root.readings() != Some(names.len()), Quick::new(&root, shared));
        Self { text, names, is_tangled, root, quick, cases: Vec::new() }
    }

    /// Settles ahead of time each `if` on the sale, a perk or a flag, once for each way it can go.
    pub(crate) fn split(mut self, has_whole_prices: bool, shared: &mut Shared) -> Self {
        if self.text.len() > MAX_SPLIT_BYTES {
            return self;
        }
        let mut count = 0;
        for name in self.root.switches() {
            let switches = &mut shared.switches;
            if name.is_the_same_for_all_offers()
                && !switches.contains(name)
                && switches.len() < MAX_SWITCHES
            {
                switches.push(name.clone());
            }
            count = count.max(bit_of(name, switches).map_or(0, |bit| 2 << bit));
        }
        shared.has_whole_prices = has_whole_prices;
        let case = |case: usize| {
            let mut root = self.root.clone();
            root.settle(&|name| bit_of(name, &shared.switches).map(|bit| case >> bit & 1 == 1));
            Self::new(String::new(), Vec::new(), root, shared)
        };
        self.cases = (0..count).map(case).collect();
        shared.has_whole_prices = false;
        self
    }

    /// A formula with the same result for an offer. Bit 0 of `switches` is the sale, and the rest
    /// are the catalog's.
    #[inline]
    pub(crate) fn case(&self, switches: usize) -> &Self {
        // The count is 0 or a power of two, so this drops the bits that make no difference.
        self.cases.get(switches & self.cases.len().wrapping_sub(1)).unwrap_or(self)
    }

    /// Whether it comes to the offer's price as it is.
    #[inline]
    pub(crate) fn is_the_price(&self) -> bool {
        matches!(self.quick, Quick::Name(Name::Price))
    }

    /// Its result, if that takes no work.
    #[inline(always)]
    pub(crate) fn known(&self, memo: &Memo) -> Option<Fraction> {
        self.quick.known(memo)
    }

    pub(crate) fn constant(number: Number) -> Self {
        Self::new(number.to_string(), Vec::new(), Expr::Number(number), &mut Shared::default())
    }

    /// Whether each unit traded can change its result.
    pub(crate) fn moves(&self) -> bool {
        self.names.iter().any(|(_, name)| {
            matches!(name, Name::Owned(_) | Name::Bought(_) | Name::Traded | Name::Taken)
        })
    }

    pub(crate) fn reads(&self, name: &Name) -> bool {
        self.names.iter().any(|(_, read)| read == name)
    }

    /// Its results for these values of a name; none if it reads any other.
    pub(crate) fn tabulate<T>(
        &self,
        name: &Name,
        values: impl Iterator<Item = i64>,
        turn: impl Fn(Option<Number>) -> T,
    ) -> Vec<T> {
        if self.names.iter().any(|(_, read)| read != name) {
            return Vec::new();
        }
        values.map(|value| turn(self.evaluate(|_| Some(value.into())))).collect()
    }

    /// Its result, if it reads no name.
    pub(crate) fn fixed(&self) -> Option<Number> {
        self.evaluate(|_| None)
    }

    /// `None` if it divides by zero, or reads a name that has no value.
    pub(crate) fn evaluate(&self, read: impl Fn(&Name) -> Option<Number>) -> Option<Number> {
        self.root.evaluate(&read)
    }

    /// The same result, unless there is none or it takes more than machine words.
    #[inline(always)]
    pub(crate) fn quickly(&self, reader: &impl Reader, memo: &Memo) -> Option<Fraction> {
        self.quick.run(reader, memo)
    }
}

fn bit_of(name: &Name, switches: &[Name]) -> Option<usize> {
    [Name::Sale].iter().chain(switches).position(|switch| switch == name)
}
