//! What formulas read: the value of each name now, and its range over all time.

use crate::catalog::{Band, Contents, DAY, Good, Pricing, STANDING, Vendor};
use crate::demand::Week;
use crate::formula::{Formula, Interval, Name};
use crate::number::Number;
use crate::ports::Game;
use crate::refusal::Refusal;
use crate::state::{State, Stock, VendorState};

/// A reading of the shop and the game from one vendor's side of the counter, or from nobody's.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) catalog: &'a Contents,
    pub(crate) state: &'a State,
    pub(crate) game: &'a dyn Game,
    pub(crate) at: Option<usize>,
    pub(crate) visit: u64,
}

/// What a formula is being worked out for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject {
    pub(crate) good: Option<Good>,
    /// The price rolled for an offer.
    pub(crate) price: Option<i64>,
    pub(crate) shelf: Option<usize>,
}

impl Subject {
    pub(crate) fn of(good: Good) -> Self {
        Self { good: Some(good), ..Self::default() }
    }
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        catalog: &'a Contents,
        state: &'a State,
        game: &'a dyn Game,
        at: Option<usize>,
    ) -> Self {
        Self { catalog, state, game, at, visit: at.map_or(0, |at| state.vendors[at].visit) }
    }

    pub(crate) fn vendor(&self) -> Result<&'a Vendor, Refusal> {
        self.at.map(|at| &self.catalog.vendors[at]).ok_or(Refusal::NoVendor)
    }

    pub(crate) fn memory(&self) -> Option<&'a VendorState> {
        self.at.map(|at| &self.state.vendors[at])
    }

    pub(crate) fn pricing(&self) -> &'a Pricing {
        self.vendor().map_or(&self.catalog.pricing, |vendor| &vendor.pricing)
    }

    pub(crate) fn stock(&self, shelf: usize) -> Option<&'a Stock> {
        let shelf = self.memory()?.shelves.get(shelf)?;
        shelf.stocks.kept.get(&shelf.period)
    }

    /// What the vendor can pay out, if that is limited.
    pub(crate) fn vendor_money(&self) -> Option<i64> {
        Some(self.vendor().ok()?.money?.saturating_add(self.memory()?.takings).max(0))
    }

    pub(crate) fn balance(&self) -> i64 {
        self.game.balance(&self.catalog.currency.id)
    }

    /// The rerolls of this visit, on one shelf or on all.
    pub(crate) fn rerolls(&self, shelf: Option<usize>) -> i64 {
        let visit = self.memory().and_then(|memory| memory.visits.kept.get(&self.visit));
        let id = shelf.and_then(|shelf| Some(&self.vendor().ok()?.shelves[shelf].id));
        let counts = visit.into_iter().flat_map(|visit| &visit.rerolls);
        let counts = counts.filter(|(shelf, _)| id.is_none_or(|id| id == *shelf));
        counts.fold(0, |sum, (_, &count)| sum.saturating_add(count.max(0)))
    }

    pub(crate) fn var(&self, at: usize) -> Number {
        let var = &self.catalog.vars[at];
        self.game.var(&var.id).map_or_else(|| var.start.clone(), |value| var.settle(value))
    }

    pub(crate) fn day(&self) -> i64 {
        self.var(DAY).floor().to_i64()
    }

    pub(crate) fn week(&self) -> Week {
        let drawn = self.vendor().ok().zip(self.memory()).and_then(|(vendor, memory)| {
            let demand = vendor.pricing.demand.as_ref()?;
            Some(demand.draw(self.state.seed, vendor, demand.week_of(self.day()), &memory.forced))
        });
        drawn.unwrap_or_default()
    }

    pub(crate) fn demand(&self, item: usize) -> Number {
        let Some(demand) = &self.pricing().demand else { return Number::ONE };
        match self.week() {
            week if week.wanted.contains(&item) => demand.want.clone(),
            week if week.glut == Some(item) => demand.glut.clone(),
            _ => Number::ONE,
        }
    }

    pub(crate) fn curve(&self, ends: &[Number; 2]) -> Number {
        if ends[0] == ends[1] { ends[0].clone() } else { along(ends, &self.var(STANDING)) }
    }

    /// The ranks of all parts on the roster, added up.
    fn roster(&self) -> i64 {
        let assemblies = self.game.instances().iter().filter(|instance| instance.on_roster);
        let rarities =
            assemblies.flat_map(|assembly| &assembly.parts).map(|part| part.rarity.as_ref());
        let rank = |id| Some(self.catalog.rarities[self.catalog.find_rarity(id)?].rank);
        rarities.map(|rarity| rarity.and_then(|id| rank(id)).unwrap_or(1)).sum()
    }

    pub(crate) fn read(&self, name: &Name, subject: Subject) -> Option<Number> {
        Some(match (name, subject.price) {
            (Name::Var(var), _) => self.var(*var),
            (Name::Price, Some(price)) => self.catalog.currency.number(price),
            (Name::Demand, _) => self.demand(subject.good?.item),
            (Name::AskCurve, _) => self.curve(&self.pricing().curves.ask),
            (Name::BidCurve, _) => self.curve(&self.pricing().curves.bid),
            (Name::Rerolls, _) => subject.shelf.map_or(0, |shelf| self.rerolls(Some(shelf))).into(),
            (Name::Visit, _) => i64::try_from(self.visit).ok()?.into(),
            (Name::Roster, _) => self.roster().into(),
            _ => fixed(self.catalog, self.pricing(), name, subject.good?)?,
        })
    }

    pub(crate) fn evaluate(&self, formula: &Formula, subject: Subject) -> Result<Number, Refusal> {
        formula.evaluate(|name| self.read(name, subject)).ok_or(Refusal::NoPrice)
    }
}

fn along([from, to]: &[Number; 2], standing: &Number) -> Number {
    from.lerp(to, &(standing * &Number::ratio(1, 100)))
}

/// A name that depends on the good alone. Away from an offer, `price` is the good's value.
fn fixed(catalog: &Contents, pricing: &Pricing, name: &Name, good: Good) -> Option<Number> {
    let item = &catalog.items[good.item];
    match name {
        Name::Price | Name::Value => {
            let Band(low, high) = catalog.band(good)?;
            Some(&catalog.currency.number(low + high) * &Number::ratio(1, 2))
        }
        Name::Fraction => Some(item.fraction.as_ref().unwrap_or(&pricing.fraction).clone()),
        Name::Rank => Some(good.rarity.map_or(0, |rarity| catalog.rarities[rarity].rank).into()),
        Name::Data(column) => item.number(column),
        _ => None,
    }
}

/// Every value that a name can ever have at a vendor, for a good whose rolled price is in `band`.
pub(crate) fn range(
    catalog: &Contents,
    vendor: &Vendor,
    name: &Name,
    good: Option<Good>,
    band: Option<Band>,
) -> Option<Interval> {
    let (pricing, standing) = (&vendor.pricing, &catalog.vars[STANDING]);
    let curve = |ends| Interval::spanning(along(ends, &standing.min), along(ends, &standing.max));
    Some(match (name, band, &pricing.demand) {
        (Name::Var(var), ..) => {
            Interval::spanning(catalog.vars[*var].min.clone(), catalog.vars[*var].max.clone())
        }
        (Name::Price, Some(Band(low, high)), _) => {
            Interval::spanning(catalog.currency.number(low), catalog.currency.number(high))
        }
        (Name::Demand, _, Some(demand)) => {
            Interval::spanning(demand.glut.clone(), demand.want.clone())
                .union(Interval::exactly(Number::ONE))
        }
        (Name::Demand, _, None) => Interval::exactly(Number::ONE),
        (Name::AskCurve, ..) => curve(&pricing.curves.ask),
        (Name::BidCurve, ..) => curve(&pricing.curves.bid),
        (Name::Rerolls | Name::Visit | Name::Roster, ..) => Interval::at_least(Number::ZERO),
        _ => Interval::exactly(fixed(catalog, pricing, name, good?)?),
    })
}
