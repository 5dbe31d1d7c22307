use crate::id::Id;
use crate::number::Number;

/// What a name in a formula stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as in formulas")]
pub enum Name {
    Var(usize),
    Data(Id),
    Price,
    Value,
    Fraction,
    Rank,
    Demand,
    AskCurve,
    BidCurve,
    Rerolls,
    Visit,
    Roster,
    /// Of the named item, or else of the one at hand.
    Owned(Option<usize>),
    Bought(Option<usize>),
    Seen,
    Copies,
    Traded,
    Taken,
    Restocks,
    Sale,
    /// A trait's number, or whether it has this pick.
    Trait(Id, Option<Id>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rounding {
    Floor,
    Ceil,
    HalfUp,
    HalfEven,
}

impl Rounding {
    pub(super) fn apply(self, number: &Number) -> Number {
        match self {
            Self::Floor => number.floor(),
            Self::Ceil => number.ceil(),
            Self::HalfUp => number.round(),
            Self::HalfEven => number.round_even(),
        }
    }
}

/// The parser writes every other operator and function in terms of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    Equal,
}

#[derive(Clone, Debug)]
pub(super) enum Expr {
    Number(Number),
    Name(Name),
    Round(Rounding, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Lerp(Box<[Expr; 3]>),
}

impl Expr {
    /// How often it reads a name; `None` if it branches or compares.
    pub(super) fn readings(&self) -> Option<usize> {
        match self {
            Self::Number(_) => Some(0),
            Self::Name(_) => Some(1),
            Self::Round(_, inner) => inner.readings(),
            Self::If(_) | Self::Binary(Operator::Less | Operator::Equal, _) => None,
            Self::Binary(_, parts) => parts.iter().map(Self::readings).sum(),
            Self::Lerp(parts) => parts.iter().map(Self::readings).sum(),
        }
    }

    fn evaluate(&self, read: &impl Fn(&Name) -> Option<Number>) -> Option<Number> {
        Some(match self {
            Self::Number(number) => number.clone(),
            Self::Name(name) => read(name)?,
            Self::Round(rounding, inner) => rounding.apply(&inner.evaluate(read)?),
            Self::Binary(operator, sides) => {
                let (a, b) = (sides[0].evaluate(read)?, sides[1].evaluate(read)?);
                match operator {
                    Operator::Add => &a + &b,
                    Operator::Subtract => &a - &b,
                    Operator::Multiply => &a * &b,
                    Operator::Divide => a.checked_div(&b)?,
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                    Operator::Less => i64::from(a < b).into(),
                    Operator::Equal => i64::from(a == b).into(),
                }
            }
            Self::If(parts) => {
                let holds = parts[0].evaluate(read)? != Number::ZERO;
                parts[if holds { 1 } else { 2 }].evaluate(read)?
            }
            Self::Lerp(parts) => {
                parts[0].evaluate(read)?.lerp(&parts[1].evaluate(read)?, &parts[2].evaluate(read)?)
            }
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(crate) text: String,
    /// Each name once, as first written.
    pub(crate) names: Vec<(Id, Name)>,
    /// Whether one pass of interval arithmetic can overshoot: it reads a name twice, or branches.
    pub(crate) is_tangled: bool,
    pub(super) root: Expr,
}

impl Formula {
    /// Whether each unit traded can change its result.
    pub(crate) fn moves(&self) -> bool {
        self.names.iter().any(|(_, name)| {
            matches!(name, Name::Owned(_) | Name::Bought(_) | Name::Traded | Name::Taken)
        })
    }

    /// Its result, if it reads no name.
    pub(crate) fn fixed(&self) -> Option<Number> {
        self.evaluate(|_| None)
    }

    /// `None` if it divides by zero, or reads a name that has no value.
    pub(crate) fn evaluate(&self, read: impl Fn(&Name) -> Option<Number>) -> Option<Number> {
        self.root.evaluate(&read)
    }
}
