//! Formulas laid out for machine words. Whatever overflows here is worked out again in full.

use std::cell::{Cell, OnceCell};

use super::expr::{Expr, Name, Operator, Rounding};
use super::markup::Markup;
use crate::base::fraction::Fraction;
use crate::base::number::Number;

const MEMO_SIZE: usize = 16;

/// The results of those parts of formulas that are the same for every offer of a vendor.
/// It holds for as long as the shop and the game stay as they are.
#[derive(Default)]
pub(crate) struct Memo(OnceCell<[Cell<Option<Fraction>>; MEMO_SIZE]>);

/// What the formulas of one catalog have in common.
#[derive(Default)]
pub(crate) struct Shared {
    /// The names that can have only one value.
    pub(crate) constants: Vec<(Name, Number)>,
    /// The names that asks have [cases](super::Formula::case) for.
    pub(crate) switches: Vec<Name>,
    /// The parts that have a place in a [`Memo`].
    parts: Vec<Expr>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Quick {
    Constant(Option<Fraction>),
    Name(Name),
    /// A place in the memo, and how to fill it.
    Known(u8, Box<Quick>),
    Chain(Box<Chain>),
}

/// A first value, and what is then done to it in turn.
#[derive(Clone, Debug)]
pub(super) struct Chain(Quick, Vec<Step>);

#[derive(Clone, Debug)]
#[repr(u8)]
enum Step {
    Multiply(Quick),
    Add(Quick),
    Apply(Operator, Quick),
    Round(Rounding),
    Choose(Quick, Quick),
    Lerp(Quick, Quick),
}

/// Gives names their values.
pub(crate) trait Reader {
    fn read(&self, name: &Name) -> Option<Fraction>;
}

impl Quick {
    pub(super) fn new(expr: &Expr, shared: &mut Shared) -> Self {
        Self::of_part(expr, shared, true)
    }

    fn of_part(expr: &Expr, shared: &mut Shared, may_share: bool) -> Self {
        let constant = |name: &Name| {
            shared.constants.iter().find(|known| known.0 == *name).map(|known| known.1.clone())
        };
        if expr.all_names(&|name| constant(name).is_some()) {
            return Self::Constant(expr.evaluate(&constant).as_ref().and_then(Number::small));
        }
        if may_share && expr.all_names(&Name::is_the_same_for_all_offers) {
            let at =
                shared.parts.iter().position(|known| known == expr).unwrap_or(shared.parts.len());
            if at < MEMO_SIZE {
                shared.parts.extend((at == shared.parts.len()).then(|| expr.clone()));
                return Self::Known(at as u8, Box::new(Self::of_part(expr, shared, false)));
            }
        }

        let mut quick =
            |expr: &Expr| Self::of_part(expr, shared, may_share || matches!(expr, Expr::Name(_)));
        let (first, step) = match expr {
            Expr::Number(number) => return Self::Constant(number.small()),
            Expr::Name(name) => return Self::Name(name.clone()),
            Expr::Round(rounding, inner) => (quick(inner), Step::Round(*rounding)),
            Expr::Binary(operator, sides) => match (operator, quick(&sides[0]), quick(&sides[1])) {
                (Operator::Multiply, a, b) => chain_first(a, b, Step::Multiply),
                (Operator::Add, a, b) => chain_first(a, b, Step::Add),
                (Operator::Divide, first, Self::Constant(Some(by))) => {
                    (first, Step::Multiply(Self::Constant(Fraction::whole(1).over(by))))
                }
                (_, first, other) => (first, Step::Apply(*operator, other)),
            },
            Expr::If(parts) => (quick(&parts[0]), Step::Choose(quick(&parts[1]), quick(&parts[2]))),
            Expr::Lerp(parts) => (quick(&parts[0]), Step::Lerp(quick(&parts[1]), quick(&parts[2]))),
        };
        match (&first, &step) {
            (_, Step::Multiply(Self::Constant(Some(by)))) if by.0 == by.1.get() => return first,
            (Self::Chain(chain), Step::Round(_)) if matches!(chain.1[..], [.., Step::Round(_)]) => {
                return first;
            }
            _ => {}
        }
        let mut chain =
            if let Self::Chain(chain) = first { chain } else { Box::new(Chain(first, Vec::new())) };
        chain.1.push(step);
        Self::Chain(chain)
    }

    /// For a result that will be rounded to a whole number anyway.
    pub(super) fn drop_last_rounding(&mut self) {
        if let Self::Chain(chain) = self {
            chain.1.pop_if(|step| matches!(step, Step::Round(Rounding::HalfUp)));
        }
    }

    /// What it does to an offer's price, if that is only to scale and round it.
    pub(super) fn markup(&self, has_whole_prices: bool) -> Option<Markup> {
        let steps = match self {
            Self::Name(Name::Price) => &[][..],
            Self::Chain(chain) if matches!(chain.0, Self::Name(Name::Price)) => &chain.1,
            _ => return None,
        };
        let (mut factor, mut rounding) = (Fraction::whole(1), None);
        for step in steps {
            match step {
                Step::Multiply(Self::Constant(by)) if rounding.is_none() => {
                    factor = factor.times((*by)?)?
                }
                Step::Round(how) if has_whole_prices => {
                    rounding = rounding.or((!factor.is_whole()).then_some(*how))
                }
                _ => return None,
            }
        }
        Markup::new(factor, rounding.unwrap_or(Rounding::HalfUp))
    }

    #[inline(always)]
    pub(super) fn run(&self, reader: &impl Reader, memo: &Memo) -> Option<Fraction> {
        match self {
            Self::Known(at, part) => {
                let place = &memo.0.get_or_init(Default::default)[usize::from(*at) % MEMO_SIZE];
                place.get().or_else(|| part.remember(reader, memo, place))
            }
            Self::Constant(constant) => *constant,
            Self::Name(name) => reader.read(name),
            Self::Chain(chain) => chain.run(reader, memo),
        }
    }

    #[inline(never)]
    fn remember(
        &self,
        reader: &impl Reader,
        memo: &Memo,
        place: &Cell<Option<Fraction>>,
    ) -> Option<Fraction> {
        place.set(self.run(reader, memo));
        place.get()
    }
}

/// For operands in either order: a chain that comes first is continued, and a second one is called.
fn chain_first(a: Quick, b: Quick, step: fn(Quick) -> Step) -> (Quick, Step) {
    let is_chain = |quick: &Quick| matches!(quick, Quick::Chain(_));
    if is_chain(&b) && !is_chain(&a) { (b, step(a)) } else { (a, step(b)) }
}

impl Chain {
    fn run(&self, reader: &impl Reader, memo: &Memo) -> Option<Fraction> {
        let mut value = self.0.run(reader, memo)?;
        for step in &self.1 {
            value = match step {
                Step::Multiply(by) => value.times(by.run(reader, memo)?)?,
                Step::Add(other) => value.plus(other.run(reader, memo)?)?,
                Step::Apply(operator, other) => apply(*operator, value, other.run(reader, memo)?)?,
                Step::Round(Rounding::HalfUp) => Fraction::whole(value.round()),
                Step::Round(Rounding::Floor) => Fraction::whole(value.floor()),
                Step::Round(Rounding::Ceil) => {
                    Fraction::whole(-Fraction(value.0.checked_neg()?, value.1).floor())
                }
                Step::Round(Rounding::HalfEven) => Fraction::whole(value.round_even()),
                Step::Choose(then, otherwise) => {
                    if value.0 == 0 { otherwise } else { then }.run(reader, memo)?
                }
                Step::Lerp(to, share) => value
                    .plus(to.run(reader, memo)?.minus(value)?.times(share.run(reader, memo)?)?)?,
            };
        }
        Some(value)
    }
}

#[inline(always)]
fn apply(operator: Operator, a: Fraction, b: Fraction) -> Option<Fraction> {
    match operator {
        Operator::Add => a.plus(b),
        Operator::Subtract => a.minus(b),
        Operator::Multiply => a.times(b),
        Operator::Divide => a.over(b),
        Operator::Min => Some(if a.compare(b).is_le() { a } else { b }),
        Operator::Max => Some(if a.compare(b).is_ge() { a } else { b }),
        Operator::Less => Some(Fraction::whole(a.compare(b).is_lt().into())),
        Operator::Equal => Some(Fraction::whole(a.compare(b).is_eq().into())),
    }
}
