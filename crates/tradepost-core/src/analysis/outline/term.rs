use crate::base::number::{MAX_AMOUNT, Number};
use crate::catalog::{Currency, STANDING, along};
use crate::formula::{Formula, Interval};
use crate::names::Name;
use crate::price::limits::{Limits, Span};

/// How a formula's result becomes an amount.
#[derive(Clone, Copy)]
pub(super) enum Side<'a> {
    Ask,
    /// The ask of an item that costs only other things.
    Free,
    /// Of a currency, or else of items.
    Cost(Option<&'a Currency>),
    /// 1 for a weight or a count above 0, else 0.
    Gate,
    /// With the most that the guard allows.
    Bid(i64),
}

/// One price as a function of whatever can vary: the real formula, rounding and guard.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub(super) ever: Limits<'a>,
    pub(super) formula: &'a Formula,
    pub(super) side: Side<'a>,
}

impl Term<'_> {
    /// The names that can change it, with their values. Curves count as `standing`.
    pub fn inputs(&self) -> Vec<(Name, Span)> {
        let mut inputs = Vec::<(Name, Span)>::new();
        for (_, name) in self.formula.names.iter().filter(|_| !matches!(self.side, Side::Free)) {
            let name = self.underlying(name);
            if let Some(span) = name.span(&self.ever).filter(|span| span.low != span.high)
                && inputs.iter().all(|(known, _)| *known != name)
            {
                inputs.push((name, span));
            }
        }
        inputs
    }

    /// Its formula, as written.
    pub fn text(&self) -> &str {
        &self.formula.text
    }

    /// Whether its formula has this name in it.
    pub fn reads(&self, name: &Name) -> bool {
        self.formula.names.iter().any(|(_, read)| self.underlying(read) == *name)
    }

    /// Whether [`bounds`](Self::bounds) can be wider than what really happens.
    pub fn is_tangled(&self) -> bool {
        let standings = self.formula.names.iter();
        let standings = standings.filter(|(_, name)| self.underlying(name) == Name::Var(STANDING));
        self.formula.is_tangled() || standings.count() > 1
    }

    /// The lowest and highest amount, where these names are held to these values.
    pub fn bounds(&self, held: &[(Name, Span)]) -> [i64; 2] {
        let bounds = self.formula.bounds(|name| {
            let underlying = self.underlying(name);
            let held = held.iter().find(|(held, _)| *held == underlying);
            let Some(Span { low, high, .. }) =
                held.map(|(_, span)| span.clone()).or_else(|| underlying.span(&self.ever))
            else {
                return name.range(&self.ever);
            };
            Some(match self.curve(name) {
                Some(ends) => Interval::spanning(along(ends, &low), along(ends, &high)),
                None => Interval::spanning(low, high),
            })
        });
        let (money, far) = (self.ever.catalog.currency(), Number::from(MAX_AMOUNT));
        let amount = |exact: &Number| match self.side {
            Side::Free => 0,
            Side::Gate => (*exact > Number::ZERO).into(),
            Side::Ask => money.amount(exact).max(1),
            Side::Cost(currency) => currency.map_or(exact.to_i64(), |it| it.amount(exact)).max(0),
            Side::Bid(most) => money.bid(exact).min(most),
        };
        [bounds.low().unwrap_or(&Number::ZERO), bounds.high().unwrap_or(&far)]
            .map(|end| amount(end).min(MAX_AMOUNT))
    }

    fn curve(&self, name: &Name) -> Option<&[Number; 2]> {
        match name {
            Name::AskCurve => Some(&self.ever.pricing().curves.ask),
            Name::BidCurve => Some(&self.ever.pricing().curves.bid),
            _ => None,
        }
    }

    /// One name for each thing that varies, however a formula calls it.
    fn underlying(&self, name: &Name) -> Name {
        let own = self.ever.good.map(|good| good.item);
        match name {
            _ if self.curve(name).is_some_and(|ends| ends[0] != ends[1]) => Name::Var(STANDING),
            Name::Owned(None) => Name::Owned(own),
            Name::Bought(item) if *item == own => Name::Bought(None),
            _ => name.clone(),
        }
    }
}
