use std::sync::Arc;

use super::builder::Builder;
use crate::base::number::Number;
use crate::base::problem::Key;
use crate::catalog::{Curves, Demand, Guard, Pricing, Vendor};
use crate::definition::{Definition, GuardDef, PricingDef, StandingDef, Worthless, Written};
use crate::formula::{Ask, Formula, Name, Scope};

impl Builder {
    /// Finds the names that are constant in this file.
    pub(super) fn constants(&mut self, def: &Definition) {
        let pricings = || def.vendor.values().map(|vendor| &vendor.pricing).chain([&def.pricing]);
        let vars = self.catalog.vars.iter().enumerate().filter(|(_, var)| var.min == var.max);
        let constants = &mut self.constants;
        constants.extend(vars.map(|(at, var)| (Name::Var(at), var.min.clone())));
        if pricings().all(|pricing| pricing.standing.is_none()) {
            constants.extend([Name::AskCurve, Name::BidCurve].map(|name| (name, Number::ONE)));
        }
        if def.vendor.values().all(|vendor| vendor.pricing.fraction.is_none())
            && def.item.values().all(|item| item.fraction.is_none())
        {
            constants.push((
                Name::Fraction,
                def.pricing.fraction.as_ref().unwrap_or(&self.catalog.pricing.fraction).clone(),
            ));
        }
        if pricings().all(|pricing| pricing.demand.is_none()) {
            constants.push((Name::Demand, Number::ONE));
        }
    }

    pub(super) fn file_pricing(&mut self, def: &PricingDef) {
        let key = Key::root("pricing");
        let ask = self.formula(&key, "price * ask_curve * shortage", Scope::Price);
        self.catalog.pricing.ask = self.split(ask);
        self.catalog.pricing.bid =
            self.formula(&key, "value * fraction * bid_curve * demand", Scope::Price);
        self.catalog.pricing = self.pricing(&key, def);
    }

    /// The file's pricing, overridden by the keys in `def`.
    pub(super) fn pricing(&mut self, key: &Key, def: &PricingDef) -> Pricing {
        let mut pricing = self.catalog.pricing.clone();
        if let Some(standing) = &def.standing {
            pricing.curves = self.curves(&key.at("standing"), standing, pricing.curves);
        }
        if let Some(def) = def.demand.clone() {
            let base = pricing.demand.unwrap_or_default();
            pricing.demand = Some(Demand {
                wants: def.wants.unwrap_or(base.wants),
                want: def.want.unwrap_or(base.want),
                glut: def.glut.unwrap_or(base.glut),
                days: def.days.unwrap_or(base.days).max(1),
                seed: def.seed.unwrap_or(base.seed),
            });
        }
        pricing.fraction = def.fraction.clone().unwrap_or(pricing.fraction);
        pricing.ask = self.ask(key, &def.ask).unwrap_or(pricing.ask);
        pricing.bid = self.optional(&key.at("bid"), &def.bid, Scope::Price).unwrap_or(pricing.bid);
        pricing.least_ask = def.free.map_or(pricing.least_ask, |free| (!free).into());
        pricing.takes_worthless =
            def.worthless.map_or(pricing.takes_worthless, |it| it == Worthless::Take);
        pricing.guard = match def.guard {
            None => pricing.guard,
            Some(GuardDef::Own(false)) => Guard::Off,
            Some(GuardDef::Own(true)) => Guard::Own,
            Some(GuardDef::Everywhere(_)) => Guard::Everywhere,
        };
        pricing
    }

    /// Warns about pricing keys that do nothing, because the formulas leave their factors out.
    pub(super) fn check_unused_factors(&mut self, def: &Definition) {
        let catalog = &self.catalog;
        let is_read_by = |vendor: &Vendor, name: &Name| {
            let shelves = vendor.shelves.iter();
            let mut prices = [&vendor.pricing.ask.formula, &vendor.pricing.bid]
                .into_iter()
                .chain(shelves.flat_map(|it| it.reroll.iter().chain([&it.ask.formula])))
                .chain(vendor.services.iter().map(|&at| &catalog.services[at].ask));
            prices.any(|price| price.names.iter().any(|(_, read)| read == name))
        };
        let own = catalog.vendors.iter().filter_map(|vendor| {
            let key = Key::root("vendor").at(&vendor.id).at("pricing");
            Some((key, &def.vendor.get(&vendor.id)?.pricing, std::slice::from_ref(vendor)))
        });
        let mut found = Vec::new();
        for (table, pricing, vendors) in
            [(Key::root("pricing"), &def.pricing, &catalog.vendors[..])].into_iter().chain(own)
        {
            for (key, word, name, formula) in stated_factors(&table, pricing) {
                if !vendors.is_empty() && !vendors.iter().any(|vendor| is_read_by(vendor, &name)) {
                    found.push(key.problem(
                        format!("this changes no price, because no formula for one reads `{word}`"),
                        format!("multiply `{formula}` by `{word}`, or remove this key"),
                    ));
                }
            }
        }
        self.catalog.warnings.extend(found);
    }

    pub(super) fn ask(&mut self, table: &Key, written: &Option<Written>) -> Option<Arc<Ask>> {
        let formula = self.optional(&table.at("ask"), written, Scope::Price)?;
        Some(self.split(formula))
    }

    fn split(&mut self, ask: Formula) -> Arc<Ask> {
        let has_whole_prices = self.catalog.currencies.iter().all(|it| it.decimals == 0);
        let has_plain_prices = has_whole_prices && !self.has_components;
        Ask::new(ask, &self.constants, &mut self.catalog.switches, has_plain_prices).into()
    }

    fn curves(&mut self, key: &Key, def: &StandingDef, mut base: Curves) -> Curves {
        if !base.declared {
            let [ask, bid] =
                [[115, 92], [62, 85]].map(|ends| ends.map(|end| Number::ratio(end, 100)));
            base = Curves { ask, bid, declared: true };
        }
        let (ask, bid) = (def.ask.clone().unwrap_or(base.ask), def.bid.clone().unwrap_or(base.bid));
        if ask[0] < ask[1] || ask[1] <= Number::ZERO {
            let fix = "start high and end low, as in `[1.15, 0.92]`";
            self.fail(&key.at("ask"), "asks must not rise with standing, or reach 0", fix);
        } else if bid[0] > bid[1] || bid[0] < Number::ZERO {
            let fix = "start low and end high, as in `[0.62, 0.85]`";
            self.fail(&key.at("bid"), "bids must not fall with standing, or go below 0", fix);
        } else if bid[1] > ask[1] {
            let message = format!(
                "the curves cross: at standing 100, bids are at {} and asks at {}",
                bid[1], ask[1]
            );
            self.fail(key, message, "end `bid` below the end of `ask`");
        }
        Curves { ask, bid, declared: true }
    }
}

/// Each factor that a pricing table sets: its key, its name as written and as parsed, and the
/// formula that reads it by default.
fn stated_factors(table: &Key, def: &PricingDef) -> Vec<(Key, &'static str, Name, &'static str)> {
    let mut factors = Vec::new();
    if let Some(StandingDef { ask, bid }) = &def.standing {
        let key = table.at("standing");
        if bid.is_some() {
            factors.push((key.at("bid"), "bid_curve", Name::BidCurve, "bid"));
        }
        if ask.is_some() {
            factors.push((key.at("ask"), "ask_curve", Name::AskCurve, "ask"));
        }
    }
    if def.demand.is_some() {
        factors.push((table.at("demand"), "demand", Name::Demand, "bid"));
    }
    if def.fraction.is_some() {
        factors.push((table.at("fraction"), "fraction", Name::Fraction, "bid"));
    }
    factors
}
