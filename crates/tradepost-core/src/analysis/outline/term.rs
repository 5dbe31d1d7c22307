use crate::base::number::{MAX_AMOUNT, Number};
use crate::catalog::{Band, Contents, Currency, Good, STANDING, Vendor};
use crate::formula::{Formula, Interval, Name};
use crate::price::guard::range;
use crate::state::context::{along, fixed};

/// The values that one name can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The lowest.
    pub low: Number,
    /// The highest.
    pub high: Number,
    /// The distance between them, unless every number between the ends is one.
    pub step: Option<Number>,
}

impl Span {
    /// The whole numbers from `low` to `high`.
    pub fn whole(low: i64, high: i64) -> Self {
        Self { low: low.into(), high: high.into(), step: Some(Number::ONE) }
    }

    /// One value.
    pub fn at(value: Number) -> Self {
        Self { low: value.clone(), high: value, step: None }
    }
}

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
    pub(super) catalog: &'a Contents,
    pub(super) vendor: &'a Vendor,
    pub(super) shelf: Option<usize>,
    pub(super) good: Option<Good>,
    pub(super) formula: &'a Formula,
    pub(super) side: Side<'a>,
}

impl Term<'_> {
    /// The names that can change it, with their values. Curves count as `standing`.
    pub fn inputs(&self) -> Vec<(Name, Span)> {
        let mut inputs = Vec::<(Name, Span)>::new();
        for (_, name) in self.formula.names.iter().filter(|_| !matches!(self.side, Side::Free)) {
            let name = self.underlying(name);
            if let Some(span) = self.span(&name).filter(|span| span.low != span.high)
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
        self.formula.is_tangled || standings.count() > 1
    }

    /// The lowest and highest amount, where these names are held to these values.
    pub fn bounds(&self, held: &[(Name, Span)]) -> [i64; 2] {
        let bounds = self.formula.bounds(|name| {
            let underlying = self.underlying(name);
            let held = held.iter().find(|(held, _)| *held == underlying);
            let Some(Span { low, high, .. }) =
                held.map(|(_, span)| span.clone()).or_else(|| self.span(&underlying))
            else {
                return fixed(self.catalog, &self.vendor.pricing, name, self.good?)
                    .map(Interval::exactly);
            };
            Some(match self.curve(name) {
                Some(ends) => Interval::spanning(along(ends, &low), along(ends, &high)),
                None => Interval::spanning(low, high),
            })
        });
        let (money, far) = (&self.catalog.currency, Number::from(MAX_AMOUNT));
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
            Name::AskCurve => Some(&self.vendor.pricing.curves.ask),
            Name::BidCurve => Some(&self.vendor.pricing.curves.bid),
            _ => None,
        }
    }

    /// One name for each thing that varies, however a formula calls it.
    fn underlying(&self, name: &Name) -> Name {
        let own = self.good.map(|good| good.item);
        match name {
            _ if self.curve(name).is_some_and(|ends| ends[0] != ends[1]) => Name::Var(STANDING),
            Name::Owned(None) => Name::Owned(own),
            Name::Bought(item) if *item == own => Name::Bought(None),
            _ => name.clone(),
        }
    }

    /// `None` for a name that depends on the good alone.
    fn span(&self, name: &Name) -> Option<Span> {
        let (catalog, vendor) = (self.catalog, self.vendor);
        let shelf = self.shelf.map(|at| &vendor.shelves[at]);
        let counted = |is_counted: bool| Span::whole(0, if is_counted { MAX_AMOUNT } else { 0 });
        Some(match name {
            Name::Var(at) => {
                let var = &catalog.vars[*at];
                let high = var.settle(var.max.clone());
                Span { low: var.min.clone(), high, step: var.step.clone() }
            }
            Name::AskCurve | Name::BidCurve => Span::at(Number::ZERO),
            Name::Price => {
                let Band(low, high) = catalog.band(self.good?).filter(|_| shelf.is_some())?;
                let [low, high, step] = [low, high, 1].map(|it| catalog.currency.number(it));
                Span { low, high, step: Some(step) }
            }
            Name::Demand => match &vendor.pricing.demand {
                Some(demand) if vendor.can_want(self.good?) => {
                    let has_glut = vendor.wantable.len() > demand.wants;
                    let low = if has_glut { &demand.glut } else { &demand.want };
                    Span { low: low.clone(), high: demand.want.clone(), step: None }
                }
                _ => Span::at(Number::ONE),
            },
            Name::Sale => Span::whole(0, shelf.is_some_and(|shelf| shelf.has_sale).into()),
            Name::Copies => match catalog.items[self.good?.item].copies {
                Some(copies) => Span::whole(0, copies),
                None => Span::at(Number::ONE),
            },
            Name::Trait(id, _) => {
                let rule = catalog.traits.iter().find(|rule| rule.id == *id)?;
                let rolled = range(catalog, vendor, name, self.good, None)?;
                match rule.on.contains(self.good?) {
                    true => Span::whole(rolled.low()?.to_i64(), rolled.high()?.to_i64()),
                    false => Span::at(Number::ZERO),
                }
            }
            Name::Traded => Span::whole(-MAX_AMOUNT, MAX_AMOUNT),
            Name::Taken => Span::whole(
                0,
                shelf.map_or(0, |it| it.stock.map_or(MAX_AMOUNT, |n| (n - 1).max(0))),
            ),
            Name::Rerolls => counted(shelf.is_some_and(|shelf| shelf.reroll.is_some())),
            Name::Restocks => counted(shelf.is_some()),
            Name::Owned(_) | Name::Bought(_) | Name::Seen | Name::Visit | Name::Roster => {
                counted(true)
            }
            Name::Value | Name::Fraction | Name::Rank | Name::Data(_) => return None,
        })
    }
}
