use std::sync::OnceLock;

use super::item::Good;
use super::period::Period;
use super::selection::Selection;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::formula::Formula;
use crate::price::limits::Span;

/// A number that the shop keeps, saves and changes by itself.
#[derive(Debug, Default)]
pub(crate) struct CounterRule {
    pub(crate) id: Id,
    /// What it has a value for each of.
    pub(crate) per: About,
    pub(crate) on: Option<Selection>,
    pub(crate) start: Number,
    pub(crate) min: Option<Number>,
    pub(crate) max: Option<Number>,
    pub(crate) after: Vec<(Occasion, Formula)>,
    pub(crate) fade: Option<Formula>,
    pub(crate) resets: Period,
    /// Whether what loot gives can change it, even by way of another counter.
    pub(crate) follows_loot: bool,
    /// Worked out when the audit first needs it.
    pub(crate) reach: OnceLock<Span>,
}

/// Which of these a formula has at hand, or a counter is kept by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct About {
    pub(crate) vendor: bool,
    pub(crate) item: bool,
    pub(crate) loot: bool,
}

/// What changes a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Buy,
    Sell,
    Craft,
    Reroll,
    Visit,
    Offer,
    Draw,
}

impl About {
    /// The first thing that it needs and `there` lacks.
    pub(crate) fn lacking(self, there: Self) -> Option<&'static str> {
        let each = [
            (self.vendor && !there.vendor, "vendor"),
            (self.item && !there.item, "item"),
            (self.loot && !there.loot, "loot"),
        ];
        each.into_iter().find_map(|(lacks, what)| lacks.then_some(what))
    }
}

impl CounterRule {
    pub(crate) fn after(&self, occasion: Occasion) -> Option<&Formula> {
        self.after.iter().find(|(when, _)| *when == occasion).map(|(_, formula)| formula)
    }

    /// The same, if an event about this good counts.
    pub(crate) fn after_for(&self, occasion: Occasion, good: Option<Good>) -> Option<&Formula> {
        let counts = self.on.as_ref().zip(good).is_none_or(|(on, good)| on.contains(good));
        self.after(occasion).filter(|_| counts)
    }

    /// The nearest value that it can hold.
    pub(crate) fn settle(&self, value: &Number) -> Number {
        let value = self.min.iter().cloned().fold(value.storable(), Number::max);
        self.max.iter().cloned().fold(value, Number::min)
    }
}
