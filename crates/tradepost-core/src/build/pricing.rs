use std::sync::Arc;

use super::builder::{Builder, Scope};
use crate::base::number::Number;
use crate::base::problem::{Key, listed};
use crate::catalog::{Band, Bucket, Curves, Demand, Guard, Pricing, TraitRoll, Vendor};
use crate::definition::{Definition, GuardDef, PricingDef, StandingDef, Written};
use crate::formula::{Formula, Name};

impl Builder {
    /// Finds the names that this file never lets vary.
    pub(super) fn constants(&mut self, def: &Definition) {
        let pricings = || def.vendor.values().map(|vendor| &vendor.pricing).chain([&def.pricing]);
        let vars = self.catalog.vars.iter().enumerate().filter(|(_, var)| var.min == var.max);
        let constants = &mut self.shared_parts.constants;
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

    /// The file's pricing, with these keys over it.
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
        pricing.guard = match def.guard {
            None => pricing.guard,
            Some(GuardDef::Own(false)) => Guard::Off,
            Some(GuardDef::Own(true)) => Guard::Own,
            Some(GuardDef::Everywhere(_)) => Guard::Everywhere,
        };
        pricing
    }

    pub(super) fn ask(&mut self, table: &Key, written: &Option<Written>) -> Option<Arc<Formula>> {
        let formula = self.optional(&table.at("ask"), written, Scope::Price)?;
        Some(self.split(formula))
    }

    fn split(&mut self, ask: Formula) -> Arc<Formula> {
        ask.split(self.catalog.currency.decimals == 0, &mut self.shared_parts).into()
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

    /// Every column that a formula reads must hold a number, in each item that it is used on.
    pub(super) fn check_data(&mut self, definition: &Definition) {
        let mut problems = Vec::new();
        let items = &self.catalog.items;
        let mut check = |key: Key, formula: &Formula, used_on: &mut dyn Iterator<Item = usize>| {
            let reads_data = formula.names.iter().any(|(_, name)| matches!(name, Name::Data(_)));
            let used_on =
                Vec::from_iter(used_on.take_while(|_| reads_data).map(|item| &items[item]));
            for (written, name) in &formula.names {
                let Name::Data(column) = name else { continue };
                let lacking =
                    used_on.iter().filter(|item| item.traded && item.number(column).is_none());
                let lacking = Vec::from_iter(std::collections::BTreeSet::from_iter(
                    lacking.map(|item| &item.id),
                ));
                if let Some(first) = lacking
                    .first()
                    .filter(|_| !problems.iter().any(|(k, c, _)| (k, c) == (&key, column)))
                {
                    let message =
                        format!("`{written}` is not a number for {}", listed(&lacking, 3));
                    let problem = key.problem(
                        message,
                        format!("give each `data = {{ {column} = 0 }}`, or fill its cell"),
                    );
                    problems.push((
                        key.clone(),
                        column.clone(),
                        problem.because_of(Key::root("item").at(first)),
                    ));
                }
            }
        };
        for (vendor, def) in self.catalog.vendors.iter().zip(definition.vendor.values()) {
            let place = |own: bool| {
                if own {
                    Key::root("vendor").at(&vendor.id).at("pricing")
                } else {
                    Key::root("pricing")
                }
            };
            for shelf in &vendor.shelves {
                let offered = || shelf.buckets.iter().flat_map(Bucket::items);
                let own = Key::root("vendor").at(&vendor.id).at("shelf").at(&shelf.id);
                let key = if shelf.own_ask(vendor).is_some() {
                    own.clone()
                } else {
                    place(def.pricing.ask.is_some())
                };
                check(
                    key.at("ask"),
                    &shelf.ask,
                    &mut offered().filter(|&item| items[item].price != Some(Band::FREE)),
                );
                shelf
                    .weight
                    .iter()
                    .for_each(|weight| check(own.at("weight"), weight, &mut offered()));
            }
            let dealt = vendor.buys.rarities.iter().chain(&vendor.may_buy.rarities);
            let buckets = self.catalog.vendors.iter().flat_map(Vendor::buckets);
            let buckets =
                buckets.filter(|bucket| dealt.clone().any(|&rarity| bucket.rarity == Some(rarity)));
            let taken = vendor.buys.items.iter().chain(&vendor.may_buy.items);
            let taken = taken.copied().chain(buckets.flat_map(Bucket::items));
            let mut taken =
                taken.filter(|&item| !vendor.refuses.contains(self.catalog.plain(item)));
            check(place(def.pricing.bid.is_some()).at("bid"), &vendor.pricing.bid, &mut taken);
        }
        for (at, item) in items.iter().enumerate() {
            for (what, formula) in item.costs() {
                check(
                    Key::root("item").at(&item.id).at("cost").at(what),
                    formula,
                    &mut std::iter::once(at),
                );
            }
        }
        for rule in &self.catalog.traits {
            if let TraitRoll::Picks { count, .. } = &rule.roll {
                check(
                    Key::root("trait").at(&rule.id).at("count"),
                    count,
                    &mut rule.on.items.iter().copied(),
                );
            }
        }
        for (_, _, problem) in problems {
            self.report(problem);
        }
    }
}
