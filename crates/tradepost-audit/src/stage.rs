//! Writes a script by acting it out in the real engine. Whatever it lacks goes into the setup.

use std::collections::BTreeMap;

use tradepost::{Catalog, Id, Number, Offer, Purse, Refusal, Script, Session};
use tradepost_core::outline::Name;

use crate::action::{Deed, Lap};
use crate::conditions::Conditions;
use crate::economy::Economy;
use crate::replay::Scripted;

pub(crate) type Acted<T = ()> = Result<T, Refusal>;

pub(crate) struct Stage<'a> {
    economy: &'a Economy<'a>,
    conditions: &'a Conditions,
    session: Session,
    script: Scripted,
    /// What the setup must give of each item and currency.
    gifts: BTreeMap<Id, i64>,
    /// The variables that the lap itself has set.
    set: BTreeMap<usize, Number>,
    /// How much work this has been, in lines run and offers stocked.
    pub(crate) work: usize,
}

/// A command with its quantity, unless that is 1.
fn times(command: String, count: i64) -> String {
    if count == 1 { command } else { format!("{command} {count}") }
}

fn gift(catalog: &Catalog, id: &Id, count: i64) -> String {
    match catalog
        .currencies()
        .enumerate()
        .find(|(_, it)| it.id() == id && catalog.item(id).is_none())
    {
        Some((0, money)) => format!("earn {}", money.number(count)),
        Some((_, token)) => format!("earn {} {}", token.number(count), Script::word(id)),
        None => times(format!("give {}", Script::word(id)), count),
    }
}

impl<'a> Stage<'a> {
    pub(crate) fn new(economy: &'a Economy, conditions: &'a Conditions, seed: u64) -> Self {
        let (session, script) =
            (Session::new(economy.catalog, seed), Scripted { seed, ..Scripted::default() });
        Self {
            economy,
            conditions,
            session,
            script,
            gifts: BTreeMap::new(),
            set: BTreeMap::new(),
            work: economy.catalog.vendors().len(),
        }
    }

    /// The script so far.
    pub(crate) fn script(&self) -> Scripted {
        let (catalog, mut script) = (self.economy.catalog, self.script.clone());
        script.setup.extend(self.gifts.iter().map(|(id, &count)| gift(catalog, id, count)));
        script
    }

    fn run(&mut self, line: &str) -> Acted {
        self.work += 1;
        let script = Script::parse("audit", line).map_err(|_| Refusal::UnknownId)?;
        let outcome =
            script.statements().next().and_then(|line| line.run(&mut self.session, None).ok());
        outcome.ok_or(Refusal::UnknownId)?.refused.map_or(Ok(()), Err)
    }

    pub(crate) fn act(&mut self, line: String) -> Acted {
        self.run(&line).map(|()| self.script.lap.push(line))
    }

    fn prepare(&mut self, line: String) -> Acted {
        self.run(&line).map(|()| self.script.setup.push(line))
    }

    /// Sees that the player holds this much of an item or a currency.
    pub(crate) fn provide(&mut self, id: &Id, needed: i64) -> Acted {
        let (catalog, player) = (self.economy.catalog, &self.session.player);
        let held = player.totals().get(id.as_str()).copied().unwrap_or_else(|| player.balance(id));
        match needed.saturating_sub(held) {
            ..=0 => Ok(()),
            lacking if catalog.item(id).is_some_and(|item| item.part_count() > 0) => {
                (0..lacking).try_for_each(|_| self.act(format!("assemble {}", Script::word(id))))
            }
            lacking => {
                self.run(&gift(catalog, id, lacking))?;
                let given = self.gifts.entry(id.clone()).or_default();
                *given = given.saturating_add(lacking);
                Ok(())
            }
        }
    }

    fn provide_money(&mut self, needed: i64) -> Acted {
        self.provide(self.economy.catalog.currency().id(), needed)
    }

    /// Brings about the deed's conditions, and goes to its vendor.
    pub(crate) fn approach(&mut self, deed: Deed) -> Acted {
        let (catalog, conditions) = (self.economy.catalog, self.conditions);
        let (Deed::Buy { vendor, .. } | Deed::Sell { vendor, .. } | Deed::Reroll { vendor, .. }) =
            deed
        else {
            return Ok(());
        };
        let (vendor, mut visit, mut demand) = (catalog.vendors()[vendor].id(), 0, None);
        for (name, value) in conditions.of(deed) {
            match *name {
                Name::Var(at) => self.set(at, value)?,
                Name::Owned(Some(item)) => {
                    self.provide(catalog.items()[item].id(), value.to_i64())?
                }
                Name::Visit => visit = value.to_i64().unsigned_abs(),
                _ => demand = Some(value),
            }
        }
        let counter = self.session.counter();
        if counter.vendor().is_none_or(|here| here.id() != vendor) || counter.visit() != visit {
            let number = if visit > 0 { format!(" {visit}") } else { String::new() };
            self.act(format!("visit {}{number}", Script::word(vendor)))?;
            self.work += self.session.counter().offers().count();
        }
        if let (Deed::Buy { variant, .. } | Deed::Sell { variant, .. }, Some(demand)) =
            (deed, demand)
        {
            let item = self.item(variant);
            if self.session.counter().demand(item) < *demand && *demand > Number::ONE {
                let line = format!("want {} {}", Script::word(vendor), Script::word(item));
                // A want lasts only the week.
                return if self.set.is_empty() { self.prepare(line) } else { self.act(line) };
            }
        }
        Ok(())
    }

    fn set(&mut self, at: usize, value: &Number) -> Acted {
        let var = self.economy.catalog.vars()[at].id();
        let line = format!("set {} {value}", Script::word(var));
        if !self.conditions.agree_on(&Name::Var(at)) {
            let is_set = self.set.insert(at, value.clone()).is_some_and(|old| old == *value);
            if is_set { Ok(()) } else { self.act(line) }
        } else if self.session.counter().var(var).as_ref() == Some(value) {
            Ok(())
        } else {
            self.prepare(line)
        }
    }

    pub(crate) fn item(&self, variant: usize) -> &'a Id {
        self.economy.outline.describe(self.economy.things.good(variant)).0.id()
    }

    /// The cheapest offer that a purchase could be made from.
    pub(crate) fn offer(&self, deed: Deed) -> Option<Offer<'_>> {
        let Deed::Buy { vendor, shelf, variant } = deed else { return None };
        let Economy { catalog, things, outline, .. } = self.economy;
        let shelf = catalog.vendors()[vendor].shelves()[shelf].id();
        let offers = self.session.counter().offers().filter(|offer| {
            offer.shelf().id() == shelf
                && !offer.is_sold_out()
                && things.is_offered(outline, variant, offer)
        });
        offers.min_by_key(|offer| offer.ask().map_or(i64::MAX, |ask| ask.amount()))
    }

    /// Buys up to `most` units from the cheapest offer, and tells how many.
    pub(crate) fn buy_some(&mut self, deed: Deed, most: i64) -> Acted<i64> {
        let offer = self.offer(deed).ok_or(Refusal::NotOffered)?;
        let count = offer.stock().unwrap_or(most).min(most);
        let costs = offer
            .costs()
            .map(|(what, cost)| Ok((what.clone(), cost?.amount().saturating_mul(count))));
        let (costs, total) = (costs.collect::<Acted<Vec<_>>>()?, offer.total(count)?);
        let rivals =
            self.session.counter().offers().filter(|other| other.item().id() == offer.item().id());
        let what = match rivals.count() {
            1 => Script::word(offer.item().id()),
            _ => Script::word(&format!("{}/{}", offer.shelf().id(), offer.slot())),
        };
        self.provide_money(total)?;
        costs.iter().try_for_each(|(what, count)| self.provide(what, *count))?;
        self.act(times(format!("buy {what}"), count)).map(|()| count)
    }

    /// Undoes the latest sale.
    pub(crate) fn buy_back(&mut self) -> Acted {
        self.provide_money(
            self.session.counter().sales().first().ok_or(Refusal::NotOffered)?.total,
        )?;
        self.act("buyback".to_owned())
    }

    pub(crate) fn perform(&mut self, deed: Deed, mut count: i64) -> Acted {
        let catalog = self.economy.catalog;
        self.approach(deed)?;
        self.work += count.min(1_000) as usize;
        match deed {
            Deed::Buy { .. } => {
                // Each refill is a line of its own.
                for _ in 0..1_000 {
                    count -= self.buy_some(deed, count)?;
                    if count == 0 {
                        return Ok(());
                    }
                }
                Err(Refusal::TooLarge)
            }
            Deed::Sell { vendor, variant } => {
                let item = self.item(variant);
                self.provide(item, count)?;
                if !self.session.counter().buys(item) {
                    self.prepare(format!(
                        "allow {} {}",
                        Script::word(catalog.vendors()[vendor].id()),
                        Script::word(item)
                    ))?;
                }
                self.act(times(format!("sell {}", Script::word(item)), count))
            }
            Deed::Craft(recipe) => {
                let recipe = &catalog.recipes()[recipe];
                self.provide_money(recipe.fee().saturating_mul(count))?;
                for (item, each) in recipe.inputs() {
                    self.provide(item, each.saturating_mul(count))?;
                }
                self.act(times(format!("craft {}", Script::word(recipe.id())), count))
            }
            Deed::Reroll { vendor, shelf } => {
                let shelf = catalog.vendors()[vendor].shelves()[shelf].id();
                self.provide_money(self.session.counter().reroll_price(shelf)?.amount())?;
                self.work += self.session.counter().offers().count();
                self.act(format!("reroll {}", Script::word(shelf)))
            }
            Deed::Recount => Ok(()),
        }
    }

    /// Does a lap's actions so that, where possible, each finds what it uses. Sales come last.
    pub(crate) fn perform_lap(&mut self, lap: &Lap, times: i64) -> Acted {
        let Economy { actions, things, .. } = self.economy;
        let (mut left, mut held) = (lap.clone(), BTreeMap::<usize, i128>::new());
        let units = |each: i64, count: i64| i128::from(each) * i128::from(count);
        while let Some(next) = (0..left.len()).min_by_key(|&at| {
            let (action, count) = (&actions[left[at].0], left[at].1);
            let lacks = |&(thing, each): &(usize, i64)| {
                !things.all[thing].is_reserve()
                    && held.get(&thing).unwrap_or(&0) + units(each, count) < 0
            };
            (matches!(action.deed, Deed::Sell { .. }), action.flows.iter().any(lacks), action.deed)
        }) {
            let (at, count) = left.remove(next);
            for &(thing, each) in &actions[at].flows {
                let sum = held.entry(thing).or_default();
                *sum = sum.saturating_add(units(each, count)).max(0);
            }
            self.perform(actions[at].deed, count.saturating_mul(times))?;
        }
        Ok(())
    }
}
