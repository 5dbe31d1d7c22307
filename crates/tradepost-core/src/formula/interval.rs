//! One pass of interval arithmetic. The guard is defined by it, so it may never get tighter.

use super::compiled::Formula;
use super::expr::{Expr, Operator};
use crate::base::number::Number;
use crate::names::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Bottomless,
    At(Number),
    Topless,
}

const ZERO: End = End::At(Number::ZERO);

impl End {
    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::At(a), Self::At(b)) => Self::At(a + b),
            (Self::At(_), endless) | (endless, _) => endless.clone(),
        }
    }

    fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::At(a), Self::At(b)) => Self::At(a * b),
            _ if *self == ZERO || *other == ZERO => ZERO,
            _ if (*self > ZERO) == (*other > ZERO) => Self::Topless,
            _ => Self::Bottomless,
        }
    }

    fn reciprocal(&self, of_zero: Self) -> Self {
        self.number().map_or(ZERO, |at| Number::ONE.checked_div(at).map_or(of_zero, Self::At))
    }

    fn number(&self) -> Option<&Number> {
        if let Self::At(number) = self { Some(number) } else { None }
    }
}

/// Every value that something can take lies from its low end to its high end.
#[derive(Clone, Debug)]
pub(crate) struct Interval(End, End);

impl Interval {
    pub(crate) const ANYTHING: Self = Self(End::Bottomless, End::Topless);
    pub(crate) const COUNT: Self = Self(ZERO, End::Topless);

    pub(crate) fn spanning(a: Number, b: Number) -> Self {
        if a <= b { Self(End::At(a), End::At(b)) } else { Self(End::At(b), End::At(a)) }
    }

    /// `None` where there is no bound.
    pub(crate) fn low(&self) -> Option<&Number> {
        self.0.number()
    }

    pub(crate) fn high(&self) -> Option<&Number> {
        self.1.number()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn holds_zero(&self) -> bool {
        self.0 <= ZERO && ZERO <= self.1
    }

    fn plus(&self, other: &Self) -> Self {
        Self(self.0.plus(&other.0), self.1.plus(&other.1))
    }

    fn minus(&self, other: &Self) -> Self {
        let minus_one = End::At((-1).into());
        self.plus(&Self(other.1.times(&minus_one), other.0.times(&minus_one)))
    }

    fn times(&self, Self(low, high): &Self) -> Self {
        if self.0 >= ZERO && *low >= ZERO {
            return Self(self.0.times(low), self.1.times(high));
        }
        let mut ends =
            [self.0.times(low), self.0.times(high), self.1.times(low), self.1.times(high)];
        ends.sort_unstable();
        let [low, _, _, high] = ends;
        Self(low, high)
    }

    fn reciprocal(&self) -> Self {
        if (self.0 < ZERO) == (ZERO < self.1) {
            return Self::ANYTHING;
        }
        Self(self.1.reciprocal(End::Bottomless), self.0.reciprocal(End::Topless))
    }

    fn truth(always: bool, ever: bool) -> Self {
        Self::spanning(i64::from(always).into(), i64::from(ever).into())
    }
}

impl From<Number> for Interval {
    fn from(only: Number) -> Self {
        Self::spanning(only.clone(), only)
    }
}

struct Pass<F> {
    range: F,
    divides_by_zero: bool,
}

impl<F: Fn(&Name) -> Option<Interval>> Pass<F> {
    fn over(&mut self, expr: &Expr) -> Interval {
        match expr {
            Expr::Number(number) => Interval::from(number.clone()),
            Expr::Name(name) => (self.range)(name).unwrap_or(Interval::ANYTHING),
            Expr::Round(rounding, inner) => {
                let round =
                    |end: End| end.number().map(|at| End::At(rounding.apply(at))).unwrap_or(end);
                let Interval(low, high) = self.over(inner);
                Interval(round(low), round(high))
            }
            Expr::Binary(operator, sides) => {
                let (a, b) = (self.over(&sides[0]), self.over(&sides[1]));
                self.divides_by_zero |= *operator == Operator::Divide && b.holds_zero();
                match operator {
                    Operator::Add => a.plus(&b),
                    Operator::Subtract => a.minus(&b),
                    Operator::Multiply => a.times(&b),
                    Operator::Divide => a.times(&b.reciprocal()),
                    Operator::Min => Interval(a.0.min(b.0), a.1.min(b.1)),
                    Operator::Max => Interval(a.0.max(b.0), a.1.max(b.1)),
                    Operator::Less => Interval::truth(a.1 < b.0, a.0 < b.1),
                    Operator::Equal => {
                        Interval::truth(a.1 == b.0 && a.0 == b.1, a.0 <= b.1 && b.0 <= a.1)
                    }
                }
            }
            Expr::If(parts) => match self.over(&parts[0]) {
                test if !test.holds_zero() => self.over(&parts[1]),
                test if test.0 == test.1 => self.over(&parts[2]),
                _ => self.over(&parts[1]).union(self.over(&parts[2])),
            },
            Expr::Lerp(parts) => {
                let [from, to, share] = parts.each_ref().map(|part| self.over(part));
                // The result is linear in `share`, so its extremes lie at that one's ends.
                let at = |share: &Number| {
                    let [before, after] = [&Number::ONE - share, share.clone()].map(Interval::from);
                    from.times(&before).plus(&to.times(&after))
                };
                match share.low().zip(share.high()) {
                    Some((low, high)) => at(low).union(at(high)),
                    None => from.plus(&to.minus(&from).times(&share)),
                }
            }
        }
    }
}

impl Formula {
    /// Bounds on the result, given the range of each name.
    pub(crate) fn bounds(&self, range: impl Fn(&Name) -> Option<Interval>) -> Interval {
        Pass { range, divides_by_zero: false }.over(&self.root)
    }

    pub(crate) fn can_divide_by_zero(&self, range: impl Fn(&Name) -> Option<Interval>) -> bool {
        let mut pass = Pass { range, divides_by_zero: false };
        pass.over(&self.root);
        pass.divides_by_zero
    }
}
