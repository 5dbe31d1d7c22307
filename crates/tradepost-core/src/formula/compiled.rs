use super::expr::{Expr, Name};
use super::markup::Markup;
use super::quick::{Memo, Quick, Reader, Shared};
use crate::base::fraction::Fraction;
use crate::base::id::Id;
use crate::base::number::Number;

// These two bound the memory that cases take.
const MAX_SWITCHES: usize = 3;
const MAX_SPLIT_BYTES: usize = 300;
pub(crate) const CASES: usize = 2 << MAX_SWITCHES;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(crate) text: String,
    /// Each name once, as first written.
    pub(crate) names: Vec<(Id, Name)>,
    /// Whether one pass of interval arithmetic can overshoot: it reads a name twice, or branches.
    pub(crate) is_tangled: bool,
    pub(super) root: Expr,
    quick: Quick,
    /// Known only for an ask.
    markup: Markup,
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
        Self { text, names, is_tangled, root, quick, markup: Markup::Other, cases: Vec::new() }
    }

    /// Settles ahead of time each `if` on the sale, a perk or a flag, once for each way it can go,
    /// and finds the markup of what is left.
    pub(crate) fn split(mut self, has_whole_prices: bool, shared: &mut Shared) -> Self {
        let markup = |of: &Self| of.quick.markup(has_whole_prices).unwrap_or(Markup::Other);
        self.markup = markup(&self);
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

        let case = |case: usize| {
            let mut root = self.root.clone();
            root.settle(&|name| bit_of(name, &shared.switches).map(|bit| case >> bit & 1 == 1));
            let mut case = Self::new(String::new(), Vec::new(), root, shared);
            if has_whole_prices {
                case.quick.drop_last_rounding();
            }
            Self { markup: markup(&case), ..case }
        };
        self.cases = (0..count).map(case).collect();
        self
    }

    /// A formula that gives an offer the same ask. Bit 0 of `switches` is the sale, and the rest
    /// are the catalog's.
    #[inline]
    pub(crate) fn case(&self, switches: usize) -> &Self {
        match self.cases.len() {
            0 => self,
            // That is a power of two, so this drops the bits that make no difference.
            count => &self.cases[switches & (count - 1)],
        }
    }

    /// Its markup in each case.
    pub(crate) fn markups(&self) -> [Markup; CASES] {
        std::array::from_fn(|switches| self.case(switches).markup)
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
