use std::sync::OnceLock;

use super::item::Good;
use super::period::Period;
use super::selection::Selection;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::formula::{Count, Formula, Scope, Span};

/// A number that the shop keeps, saves and changes by itself.
#[derive(Debug, Default)]
pub struct CounterRule {
    pub id: Id,
    /// What it has a value for each of.
    pub per: About,
    /// Whether all players have the same one.
    pub shared: bool,
    pub on: Option<Selection>,
    pub start: Number,
    pub(crate) min: Option<Number>,
    pub(crate) max: Option<Number>,
    pub(crate) after: Vec<(Occasion, Formula)>,
    pub fade: Option<Formula>,
    pub resets: Period,
    /// Whether what loot gives can change it, even by way of another counter.
    pub(crate) follows_loot: bool,
    /// Worked out when the audit first needs it.
    pub(crate) reach: OnceLock<Span>,
}

/// Which of these a formula has at hand, or a counter is kept by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub vendor: bool,
    pub item: bool,
    pub loot: bool,
}

/// What changes a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Buy,
    Sell,
    Craft,
    Reroll,
    Visit,
    Offer,
    Draw,
}

impl Occasion {
    pub const ALL: [Self; 7] =
        [Self::Buy, Self::Sell, Self::Craft, Self::Reroll, Self::Visit, Self::Offer, Self::Draw];
}

impl About {
    pub(crate) fn of(scope: Scope) -> Self {
        let item = matches!(scope, Scope::Price | Scope::Item);
        Self { vendor: !matches!(scope, Scope::Run | Scope::Fade), item, loot: false }
    }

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

impl Count {
    /// In the order of their declaration.
    pub(crate) const ALL: [Self; 8] = [
        Self::Seen,
        Self::Bought,
        Self::Traded,
        Self::Taken,
        Self::Withdrawn,
        Self::Shelved,
        Self::Draws,
        Self::Reworks,
    ];

    #[inline]
    pub fn per(self) -> About {
        let vendor = matches!(self, Self::Traded | Self::Taken | Self::Shelved);
        About { vendor, item: self != Self::Draws, loot: self == Self::Draws }
    }

    /// What saves call it. No counter of a file can have such an id.
    pub(crate) fn id(self) -> Id {
        format!("#{self:?}").to_lowercase().into()
    }
}

impl CounterRule {
    pub fn after(&self, occasion: Occasion) -> Option<&Formula> {
        self.after.iter().find(|(when, _)| *when == occasion).map(|(_, formula)| formula)
    }

    /// The same, if an event about this good counts.
    pub fn after_for(&self, occasion: Occasion, good: Option<Good>) -> Option<&Formula> {
        let counts = self.on.as_ref().zip(good).is_none_or(|(on, good)| on.contains(good));
        self.after(occasion).filter(|_| counts)
    }

    /// The nearest value that it can hold.
    pub fn settle(&self, value: &Number) -> Number {
        let value = self.min.iter().cloned().fold(value.storable(), Number::max);
        self.max.iter().cloned().fold(value, Number::min)
    }
}
