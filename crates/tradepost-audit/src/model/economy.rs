//! A shop as a list of actions, each at the best terms that the real formulas can ever give.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::outline::{Allowance, Good, Name, Outline, Span, Supply, Term};
use tradepost::{Catalog, Item, Number};

use super::action::{Action, Deed, Limit, Phase};
use super::courses::{Courses, LONG_RUN};
use super::deal::{Deal, Terms};
use super::extreme::Region;
use super::machine::values;
use super::things::{MONEY, Thing, Things};
use super::wheel::{Outcome, Wheel};
use crate::clock::{Clock, Stop, Timed};

/// With the limits on things and on the simplex, this keeps the audit under 500 MB.
const MAX_ACTIONS: usize = 1_000_000;
/// The same, for deals that move a remembered number.
const MAX_MOVERS: usize = 200_000;

pub(crate) struct Economy<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) outline: Outline<'a>,
    pub(crate) things: Things,
    pub(crate) courses: Courses,
    pub(crate) actions: Vec<Rc<Action>>,
    pub(crate) wheels: Vec<Wheel>,
    /// By vendor and shelf.
    pub(crate) supplies: Vec<Vec<Supply>>,
    /// The purchases that a wheel stands for.
    pub(super) refilled: BTreeSet<Deed>,
    /// The items that are assembled.
    wholes: Vec<usize>,
    /// How many actions and outcomes there are.
    size: usize,
}

/// An action that is yet to be kept.
pub(super) struct Case {
    pub(super) deed: Deed,
    pub(super) terms: Terms,
    pub(super) limit: Option<Limit>,
    pub(super) phase: Phase,
    held: Region,
}

impl<'a> Economy<'a> {
    pub(crate) fn of(catalog: &'a Catalog, clock: &Clock) -> Timed<Self> {
        let outline = Outline::of(catalog);
        let things = Things::of(catalog, &outline, clock)?;
        let wholes =
            (0..catalog.items().len()).filter(|&at| catalog.items()[at].part_count() > 0).collect();
        let (courses, actions, wheels, supplies, refilled) = Default::default();
        let mut economy = Self {
            catalog,
            outline,
            things,
            courses,
            actions,
            wheels,
            supplies,
            refilled,
            wholes,
            size: 0,
        };
        let purchases = economy.stock(clock)?;
        let vendors = 0..catalog.vendors().len();
        let resales = Vec::from_iter(
            vendors.clone().filter_map(|it| Some((it, economy.outline.reselling_shelf(it)?))),
        );
        let trades = |economy: &Self, variant: usize| {
            let resold = resales.iter().filter(|it| economy.is_resold(it.0, variant));
            let resold = resold.map(|&(vendor, shelf)| Deed::Buy {
                vendor,
                shelf,
                variant,
                is_resold: true,
            });
            let stocked = purchases[variant].iter().map(|&(vendor, shelf)| Deed::Buy {
                vendor,
                shelf,
                variant,
                is_resold: false,
            });
            Vec::from_iter(
                stocked
                    .chain(resold)
                    .chain(vendors.clone().map(|vendor| Deed::Sell { vendor, variant })),
            )
        };
        let (crafts, draws) = (
            (0..catalog.recipes().len()).map(Deed::Craft),
            (0..catalog.loot().len()).map(Deed::Draw),
        );
        if economy.outline.remembers() {
            let deeds = economy.things.variants().flat_map(|variant| trades(&economy, variant));
            economy.courses =
                economy.follow(deeds.chain(crafts.clone()).chain(draws.clone()), clock)?;
        }
        economy.add_refills(clock)?;
        for variant in economy.things.variants() {
            let (mut sales, mut sellers) = (Vec::new(), Vec::new());
            for deed in trades(&economy, variant) {
                clock.tick()?;
                let mut cases = economy.cases(economy.deal(deed));
                if economy.refilled.contains(&deed) {
                    // The wheel has the lasting trade. This is left to be flipped.
                    cases.iter_mut().for_each(|it| {
                        (it.limit, it.phase) = (Some(Limit { most: 1, renews: false }), Phase::Late)
                    });
                }
                if deed.is_sale() {
                    sales.extend(cases);
                } else {
                    sellers.extend(deed.vendor());
                    economy.add(cases)?;
                }
            }
            economy.keep_best(&mut sales, &sellers);
            economy.add(sales)?;
        }
        for deed in crafts {
            clock.tick()?;
            economy.add(economy.cases(economy.deal(deed)))?;
        }
        for loot in 0..catalog.loot().len() {
            economy.add_draws(loot, clock)?;
        }
        economy.add_recounts(clock)?;
        Ok(economy)
    }

    /// Fills in the supplies, and tells the vendors and shelves that can offer each variant.
    fn stock(&mut self, clock: &Clock) -> Timed<Vec<Vec<(usize, usize)>>> {
        let mut shelves = vec![Vec::new(); self.things.variants().len()];
        let mut count = 0;
        for (vendor, seller) in self.catalog.vendors().iter().enumerate() {
            self.supplies.push(Vec::new());
            for shelf in 0..seller.shelves().len() {
                clock.check()?;
                let supply = self.outline.supply(vendor, shelf);
                for variant in supply.goods.iter().flat_map(|&(good, _)| self.things.of_good(good))
                {
                    shelves[variant].push((vendor, shelf));
                    count = Some(count + 1)
                        .filter(|&count| count <= MAX_ACTIONS)
                        .ok_or(Stop::TooLarge)?;
                }
                self.supplies[vendor].push(supply);
            }
        }
        Ok(shelves)
    }

    fn is_resold(&self, vendor: usize, variant: usize) -> bool {
        let sale = self.deal(Deed::Sell { vendor, variant });
        sale.is_some_and(|sale| sale.flows.contains(&(Thing::Resold(vendor, variant), 1)))
    }

    fn follow(&self, deeds: impl Iterator<Item = Deed>, clock: &Clock) -> Timed<Courses> {
        let (mut movers, mut read) = (Vec::new(), BTreeSet::new());
        for deal in deeds.filter_map(|deed| self.deal(deed)) {
            clock.tick()?;
            let inputs =
                deal.terms().into_iter().flat_map(|term| term.inputs()).map(|(input, _)| input);
            read.extend(inputs.filter(|it| self.outline.memory(it).is_some()));
            if deal.all_moves().next().is_some() {
                movers.push(deal);
            }
            if movers.len().max(read.len() / 2) > MAX_MOVERS {
                return Err(Stop::TooLarge);
            }
        }
        Courses::of(self, &movers, read, clock)
    }

    /// A deed in each state of its machine, early and late.
    pub(super) fn cases(&self, deal: Option<Deal>) -> Vec<Case> {
        let (Some(deal), mut all) = (deal, Vec::new()) else { return Vec::new() };
        let [early, late] = [0, LONG_RUN].map(|units| self.courses.after(&deal, units));
        for (state, held) in self.states(&deal) {
            let first = deal.cases(&[&held[..], &early].concat());
            let lasting = (early != late).then(|| deal.cases(&[&held[..], &late].concat()));
            let phases = match lasting
                .filter(|lasting| lasting.iter().map(|it| &it.1).ne(first.iter().map(|it| &it.1)))
            {
                Some(lasting) => [(Phase::Early, first), (Phase::Late, lasting)],
                None => [(Phase::Always, first), (Phase::Late, Vec::new())],
            };
            for (phase, cases) in phases {
                all.extend(cases.into_iter().map(|(held, mut terms)| {
                    terms.flows.extend(self.turn(state, &deal));
                    Case { deed: deal.deed, terms, limit: deal.limit, phase, held }
                }));
            }
        }
        all
    }

    /// The states of the machine that a deal turns, in which it can be done. Without one, there is one state.
    fn states(&self, deal: &Deal) -> Vec<(Option<(usize, usize)>, &Region)> {
        const ANY: &Region = &Vec::new();
        let Some(machine) = self.courses.machine(deal) else { return vec![(None, ANY)] };
        let states = self.courses.machines[machine].states.iter().enumerate();
        states
            .filter(|it| deal.at(it.1).is_some())
            .map(|(at, held)| (Some((machine, at)), held))
            .collect()
    }

    fn turn(
        &self,
        state: Option<(usize, usize)>,
        deal: &Deal,
    ) -> impl Iterator<Item = (Thing, i64)> + use<> {
        let flows = state.map(|(machine, from)| {
            [
                (Thing::State(machine, from), -1),
                (Thing::State(machine, self.courses.machines[machine].next(from, deal)), 1),
            ]
        });
        flows.into_iter().flatten()
    }

    fn add(&mut self, cases: Vec<Case>) -> Timed {
        for Case { deed, terms, limit, phase, held } in cases {
            let action = Action {
                price: terms.price,
                limit,
                phase,
                held,
                ..self.action(deed, terms.flows)?
            };
            self.actions.push(action.into());
        }
        Ok(())
    }

    pub(super) fn action(
        &mut self,
        deed: Deed,
        flows: impl IntoIterator<Item = (Thing, i64)>,
    ) -> Timed<Action> {
        self.size =
            Some(self.size + 1).filter(|&size| size <= MAX_ACTIONS).ok_or(Stop::TooLarge)?;
        let (mut money, mut others) = (Number::ZERO, Vec::new());
        for (thing, count) in flows {
            match thing {
                MONEY => money = &money + &count.into(),
                _ => others.push((self.things.position(thing), count.into())),
            }
        }
        Ok(Action::new(deed, money, others))
    }

    /// A wheel for each state of a loot's machine, and each value of the variables that it reads.
    fn add_draws(&mut self, loot: usize, clock: &Clock) -> Timed {
        let (deed, ticket) = (Deed::Draw(loot), (Thing::Draw(loot), -1));
        let Some(deal) = self.deal(deed) else { return Ok(()) };
        let mut states = Vec::from_iter(
            self.states(&deal).into_iter().map(|(state, held)| (state, held.clone())),
        );
        for (input, span) in BTreeSet::from_iter(deal.terms().iter().flat_map(|term| term.inputs()))
        {
            let values = values(&span)
                .filter(|it| matches!(input.name, Name::Var(_)) && it.len() * states.len() <= 200);
            if let Some(values) = values {
                let with = |(state, held): &(_, Region), value: &Span| {
                    (*state, [&held[..], &[(input.clone(), value.clone())]].concat())
                };
                states = states
                    .iter()
                    .flat_map(|it| values.iter().map(|value| with(it, value)))
                    .collect();
            }
        }
        for (state, held) in states {
            clock.check()?;
            let mut odds =
                Vec::from_iter(deal.odds.iter().map(|it| it.bounds(&held).map(Number::from)));
            let nothing = Action { held: held.clone(), ..self.action(deed, [ticket])? };
            let (mut outcomes, mut is_plain) = (Vec::new(), true);
            for prize in &deal.prizes {
                let weight = prize.weight.bounds(&held).map(Number::from);
                let can_come = weight[1] > Number::ZERO && odds[prize.bucket][1] > Number::ZERO;
                let Some(terms) = prize.deal.at(&held).filter(|_| can_come) else { continue };
                is_plain &= prize
                    .deal
                    .terms()
                    .iter()
                    .map(|it| it.bounds(&held))
                    .all(|[low, high]| low == high);
                let flows =
                    terms.flows.into_iter().chain(self.turn(state, &prize.deal)).chain([ticket]);
                let action = Action { held: held.clone(), ..self.action(deed, flows)? };
                outcomes.push(Outcome {
                    bucket: prize.bucket,
                    good: Some(prize.good),
                    weight,
                    action,
                });
            }
            for (bucket, odds) in odds.iter_mut().enumerate() {
                if deal.prizes.iter().all(|prize| prize.bucket != bucket) {
                    outcomes.push(Outcome {
                        bucket,
                        good: None,
                        weight: [Number::ONE; 2],
                        action: nothing.clone(),
                    });
                } else if outcomes
                    .iter()
                    .all(|it| it.bucket != bucket || it.weight[0] == Number::ZERO)
                {
                    // A bucket that is empty is skipped.
                    let can_give = outcomes.iter().any(|it| it.bucket == bucket);
                    *odds = [Number::ZERO, if can_give { odds[1].clone() } else { Number::ZERO }];
                }
            }
            let (choices, distinct) = self.outline.choices(loot).unzip();
            self.wheels.push(Wheel {
                odds,
                outcomes,
                nothing,
                choices,
                distinct: distinct == Some(true),
                is_plain,
            });
        }
        Ok(())
    }

    /// What turns the proof's own things into goods, and back.
    fn add_recounts(&mut self, clock: &Clock) -> Timed {
        let mut next = self.things.variants().end;
        while let Some(&thing) = self.things.all.get(next) {
            clock.tick()?;
            next += 1;
            let paid_as = |variant| vec![(Thing::Good(variant), -1), (thing, 1)];
            let (mut limit, mut phase) = (None, Phase::Always);
            let recounts = match thing {
                Thing::AnyOf(item) => self.things.of_item(item).map(paid_as).collect(),
                Thing::Part(whole, place) => {
                    let fits = |&variant: &usize| {
                        self.outline.fits(whole, place, self.things.good(variant))
                    };
                    self.things.variants().filter(fits).map(paid_as).collect()
                }
                Thing::Owed(good) => vec![vec![
                    (thing, -1),
                    (self.things.fresh(good), 1),
                    (Thing::Pool(good.item), -1),
                ]],
                // So that a coin in the till is never worth more than one in hand, and the best price stays best.
                Thing::Till(vendor) => vec![vec![
                    (Thing::Currency(self.outline.till(vendor).currency), -1),
                    (thing, 1),
                ]],
                // What is gained on the way from the start can be gained once.
                Thing::State(machine, 1..) => {
                    (limit, phase) = (
                        Some(Limit { most: 1, renews: self.courses.machines[machine].renews }),
                        Phase::Early,
                    );
                    vec![vec![(thing, -1), (Thing::State(machine, 0), 1)]]
                }
                Thing::Unrolled(good) => {
                    self.add_roll(good)?;
                    continue;
                }
                _ => continue,
            };
            for flows in recounts {
                let action = Action { limit, phase, ..self.action(Deed::Recount, flows)? };
                self.actions.push(action.into());
            }
        }
        Ok(())
    }

    fn add_roll(&mut self, good: Good) -> Timed {
        let (variants, used) = (self.things.of_good(good), (Thing::Unrolled(good), -1));
        let (deed, mut outcomes, mut is_plain) = (Deed::Roll(variants.start), Vec::new(), true);
        for variant in variants {
            let traits = self.things.traits(variant);
            is_plain &= traits.iter().all(|(_, span)| span.low == span.high);
            let weight = self
                .outline
                .chance_of(good, traits)
                .map_or([Number::ZERO, Number::ONE], |it| [it.clone(), it]);
            if weight[1] > Number::ZERO {
                let action = self.action(deed, [used, (Thing::Good(variant), 1)])?;
                outcomes.push(Outcome { bucket: 0, good: Some(good), weight, action });
            }
        }
        let nothing = self.action(deed, [used])?;
        self.wheels.push(Wheel::new(outcomes, nothing, is_plain));
        Ok(())
    }

    /// The assemblies that a variant can be a part of.
    pub(crate) fn assemblies(&self, variant: usize) -> impl Iterator<Item = usize> {
        let fits = move |&whole: &usize| {
            (0..self.catalog.items()[whole].part_count())
                .any(|place| self.outline.fits(whole, place, self.things.good(variant)))
        };
        self.wholes.iter().copied().filter(fits)
    }

    pub(crate) fn covers(&self, allowance: &Allowance, deed: Deed) -> bool {
        match deed {
            Deed::Buy { vendor, variant, .. } | Deed::Sell { vendor, variant } => allowance
                .covers_trade(self.catalog.vendors()[vendor].id(), self.things.good(variant)),
            Deed::Craft(recipe) => allowance.covers_recipe(self.catalog.recipes()[recipe].id()),
            Deed::Reroll { .. } | Deed::Draw(_) | Deed::Roll(_) | Deed::Recount => true,
        }
    }

    /// The ask or the bid of a trade.
    pub(crate) fn price(&self, deed: Deed) -> Option<Term<'a>> {
        self.deal(deed)?.price()
    }

    /// Every formula that a deed depends on.
    pub(crate) fn terms(&self, deed: Deed) -> Vec<Term<'a>> {
        self.deal(deed).map_or(Vec::new(), |deal| deal.terms())
    }

    pub(crate) fn item(&self, variant: usize) -> &'a Item {
        self.outline.describe(self.things.good(variant)).0
    }
}
