use crate::base::id::Id;
use crate::base::number::Number;

/// What a name in a formula stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as in formulas")]
#[repr(u8)]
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

impl Name {
    pub(crate) fn is_the_same_for_all_offers(&self) -> bool {
        use Name::{AskCurve, BidCurve, Bought, Owned, Roster, Var, Visit};
        matches!(
            self,
            Var(_) | AskCurve | BidCurve | Visit | Roster | Owned(Some(_)) | Bought(Some(_))
        )
    }

    pub(crate) fn depends_on_the_good_alone(&self) -> bool {
        matches!(self, Self::Value | Self::Fraction | Self::Rank | Self::Data(_))
    }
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

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Number(Number),
    Name(Name),
    Round(Rounding, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Lerp(Box<[Expr; 3]>),
}

impl Expr {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Round(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, parts) => &**parts,
            Self::If(parts) | Self::Lerp(parts) => &**parts,
        }
    }

    pub(super) fn all_names(&self, test: &impl Fn(&Name) -> bool) -> bool {
        match self {
            Self::Name(name) => test(name),
            _ => self.parts().iter().all(|part| part.all_names(test)),
        }
    }

    /// The names that it uses as the whole condition of an `if`.
    pub(super) fn switches(&self) -> Vec<&Name> {
        let own = match self {
            Self::If(parts) if let Self::Name(name) = &parts[0] => Some(name),
            _ => None,
        };
        own.into_iter().chain(self.parts().iter().flat_map(Self::switches)).collect()
    }

    /// Settles each `if` on a name that is known to be 0, or known not to be.
    pub(super) fn settle(&mut self, holds: &impl Fn(&Name) -> Option<bool>) {
        match self {
            Self::Number(_) | Self::Name(_) => {}
            Self::Round(_, inner) => inner.settle(holds),
            Self::Binary(_, parts) => parts.iter_mut().for_each(|part| part.settle(holds)),
            Self::If(parts) | Self::Lerp(parts) => {
                parts.iter_mut().for_each(|part| part.settle(holds))
            }
        }
        if let Self::If(parts) = self
            && let [Self::Name(name), then, otherwise] = &**parts
            && let Some(holds) = holds(name)
        {
            *self = if holds { then } else { otherwise }.clone();
        }
    }

    /// How often it reads a name; `None` if it branches or compares.
    pub(super) fn readings(&self) -> Option<usize> {
        match self {
            Self::Name(_) => Some(1),
            Self::If(_) | Self::Binary(Operator::Less | Operator::Equal, _) => None,
            _ => self.parts().iter().map(Self::readings).sum(),
        }
    }

    pub(super) fn evaluate(&self, read: &impl Fn(&Name) -> Option<Number>) -> Option<Number> {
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
