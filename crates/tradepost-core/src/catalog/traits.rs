use super::item::Good;
use super::selection::Selection;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::formula::{Formula, Name, Span};

#[derive(Debug)]
pub struct TraitRule {
    pub id: Id,
    pub(crate) key: u64,
    pub on: Selection,
    /// What a new copy gets.
    pub roll: TraitRoll,
    /// What a copy can come to have, if the file says.
    pub(crate) range: Option<[Number; 2]>,
    pub(crate) start: Option<Number>,
    /// Whether copies have it, and not offers alone.
    pub is_kept: bool,
    /// Whether any price names it.
    pub is_read: bool,
}

impl TraitRule {
    /// What formulas read where a good comes without it.
    pub fn fallback(&self, good: Option<Good>) -> Number {
        self.start.clone().unwrap_or_else(|| match self.roll {
            TraitRoll::Number(low, _)
                if self.is_kept && good.is_some_and(|it| self.on.contains(it)) =>
            {
                low.into()
            }
            _ => Number::ZERO,
        })
    }

    pub fn is_number(&self) -> bool {
        !matches!(self.roll, TraitRoll::Picks { .. })
    }

    /// What a formula can read of it on a new copy.
    pub fn fresh(&self) -> Span {
        match self.roll {
            TraitRoll::Number(low, high) => Span::whole(low, high),
            TraitRoll::Start => Span::at(self.fallback(None)),
            TraitRoll::Picks { .. } => Span::whole(0, 1),
        }
    }

    /// The same on any copy that has it.
    pub fn span(&self) -> Span {
        let range = self.range.clone().map(|[low, high]| Span { low, high, step: None });
        range.unwrap_or_else(|| self.fresh())
    }

    /// The nearest number that a copy can have.
    pub fn settle(&self, value: &Number) -> Number {
        let Span { low, high, step } = self.span();
        if step.is_some() { value.round() } else { value.storable() }.clamp(low, high)
    }

    /// What formulas call it, or each of its picks.
    pub fn names(&self) -> Vec<(String, Name)> {
        let name = |pick: Option<&Id>| Name::Trait(self.id.clone(), pick.cloned());
        match &self.roll {
            TraitRoll::Number(..) | TraitRoll::Start => {
                vec![(format!("trait.{}", self.id), name(None))]
            }
            TraitRoll::Picks { weights, .. } => weights
                .iter()
                .map(|(pick, _)| (format!("trait.{}.{pick}", self.id), name(Some(pick))))
                .collect(),
        }
    }
}

#[derive(Debug)]
pub enum TraitRoll {
    Number(i64, i64),
    /// A number that is not rolled.
    Start,
    Picks {
        weights: Vec<(Id, u64)>,
        total: u64,
        count: Box<Formula>,
    },
}
