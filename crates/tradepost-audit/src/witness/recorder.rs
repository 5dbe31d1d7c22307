//! Writes a script by acting it out in the real engine. Whatever it lacks goes into the setup.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::outline::{Good, Input, Name};
use tradepost::{
    Catalog, Id, Instance, InstanceId, Number, Offer, OfferId, Pack, Purse, Refusal, Script,
    Session,
};

use super::conditions::Conditions;
use super::replay::{Scripted, run};
use super::tricks::Trick;
use crate::model::economy::Economy;
use crate::model::resources::Resource;
use crate::model::transition::{Action, Transition, over};

/// The most that one script may take to write.
const MAX_WORK: usize = 50_000;

pub(super) type Acted<T = ()> = Result<T, Refusal>;

#[derive(Clone)]
pub(super) struct Recorder<'a> {
    pub(super) economy: &'a Economy<'a>,
    conditions: &'a Conditions,
    pub(super) session: Session,
    script: Scripted,
    /// Whether the lap has yet to begin.
    is_setting_up: bool,
    /// What the player has of each item and currency without having gained it in the lap.
    own: BTreeMap<Id, i64>,
    /// The highest id of those copies.
    pub(super) last_own: u64,
    /// The part of that which the setup has still to give.
    gifts: BTreeMap<Id, i64>,
    /// The variables that the lap itself has set.
    set: BTreeMap<usize, Number>,
    /// The highest number that each vendor has been visited with.
    visits: BTreeMap<usize, u64>,
    /// What to keep of a choice, the best first.
    pub(super) liked: Vec<Good>,
    /// How its sales get round a counter.
    pub(super) trick: Option<Trick>,
    /// How much work this has been, in lines run and offers stocked.
    pub(super) work: usize,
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

impl<'a> Recorder<'a> {
    /// A player with the history that the conditions call for, as nearly as that can be had.
    pub(super) fn new(economy: &'a Economy, conditions: &'a Conditions, seed: u64) -> Self {
        let (own, gifts, set, visits, liked) = Default::default();
        let (session, script) =
            (Session::new(economy.catalog, seed), Scripted { seed, ..Scripted::default() });
        let work = economy.catalog.vendors().len();
        let mut recorder = Self {
            economy,
            conditions,
            session,
            script,
            is_setting_up: true,
            own,
            last_own: 0,
            gifts,
            set,
            visits,
            liked,
            trick: None,
            work,
        };
        for (input, value) in &conditions.history {
            match input.name {
                Name::Roster => _ = recorder.enlist(value),
                Name::Restocks => {
                    _ = (0..value.to_i64().min(100))
                        .try_for_each(|_| recorder.visit_anew(input.vendor.unwrap_or(0)))
                }
                _ => recorder.steer(input, value),
            }
        }
        recorder
    }

    /// Ends the setup. What is gained is counted from here.
    pub(super) fn begin(&mut self) {
        let ids = self.economy.catalog.currencies().map(|it| it.id().clone());
        let ids = ids.chain(self.session.player.totals().into_keys().map(Id::from));
        self.own = ids.map(|id| (id.clone(), self.held(&id))).collect();
        (self.last_own, self.is_setting_up) = (self.session.player.highest_instance(), false);
    }

    /// The script so far.
    pub(super) fn script(&self) -> Scripted {
        let (catalog, mut script) = (self.economy.catalog, self.script.clone());
        script.setup.extend(self.gifts.iter().map(|(id, &count)| gift(catalog, id, count)));
        script
    }

    fn run(&mut self, line: &str) -> Acted {
        self.work += 1;
        run(&mut self.session, &Script::parse("audit", line).map_err(|_| Refusal::UnknownId)?)
            .map(drop)
    }

    pub(super) fn act(&mut self, line: String) -> Acted {
        self.run(&line)?;
        let part = if self.is_setting_up { &mut self.script.setup } else { &mut self.script.lap };
        part.push(line);
        Ok(())
    }

    fn prepare(&mut self, line: String) -> Acted {
        self.run(&line).map(|()| self.script.setup.push(line))
    }

    fn held(&self, id: &Id) -> i64 {
        let player = &self.session.player;
        player.totals().get(id.as_str()).copied().unwrap_or_else(|| player.balance(id))
    }

    /// How much of an item or a currency the lap has brought so far.
    pub(super) fn gained(&self, id: &Id) -> i64 {
        self.held(id) - self.own.get(id).unwrap_or(&0)
    }

    /// Sees that the player holds this much of an item or a currency.
    pub(super) fn provide(&mut self, id: &Id, needed: i64) -> Acted {
        let catalog = self.economy.catalog;
        match needed.saturating_sub(self.held(id)) {
            ..=0 => Ok(()),
            lacking if catalog.item(id).is_some_and(|item| item.part_count() > 0) => {
                (0..lacking).try_for_each(|_| self.act(format!("assemble {}", Script::word(id))))
            }
            lacking if self.is_setting_up => self.act(gift(catalog, id, lacking)),
            lacking => {
                self.run(&gift(catalog, id, lacking))?;
                for sum in
                    [&mut self.own, &mut self.gifts].map(|it| it.entry(id.clone()).or_default())
                {
                    *sum = sum.saturating_add(lacking);
                }
                Ok(())
            }
        }
    }

    fn provide_money(&mut self, needed: i64) -> Acted {
        self.provide(&self.session.counter().currency().id().clone(), needed)
    }

    pub(super) fn read(&self, input: &Input) -> Number {
        self.economy.outline.read(input, self.session.counter()).unwrap_or_default()
    }

    /// Moves a remembered number towards a value, by whatever brings it nearer.
    pub(super) fn steer(&mut self, input: &Input, target: &Number) {
        let Economy { catalog, counters, transitions, resources, .. } = self.economy;
        let distance = |recorder: &Self| {
            let offset = &recorder.read(input) - target;
            offset.clone().max(-&offset)
        };
        let mut movers = counters.get(input).map_or(Vec::new(), |it| it.movers.clone());
        if let Name::Owned(Some(item)) = input.name {
            let sales = transitions.iter().map(|it| it.action).filter(|it| it.is_sale());
            movers.extend(
                sales.filter(|it| it.variant().is_some_and(|it| resources.good(it).item == item)),
            );
        }
        if let Name::Money(currency) = input.name {
            let spends = |it: &&Rc<Transition>| {
                it.uses().any(|it| resources.all[it.0] == Resource::Currency(currency))
            };
            movers.extend(transitions.iter().filter(spends).map(|it| it.action));
        }
        let (movers, vendor) = (movers.into_iter().take(12), input.vendor.unwrap_or(0));
        let shelves = 0..catalog.vendors().get(vendor).map_or(0, |it| it.shelves().len());
        let movers = Vec::from_iter(
            movers
                .chain(shelves.map(|shelf| Action::Reroll { vendor, shelf }))
                .map(Some)
                .chain([None]),
        );
        for _ in 0..40 {
            let (before, mut work) = (distance(self), 0);
            let mut tried = |mover: Option<Action>, count: i64| {
                let mut recorder = Self { work: 5, ..self.clone() };
                let acted = match mover {
                    Some(action) => recorder.perform(action, count),
                    None => (0..count.min(100)).try_for_each(|_| recorder.visit_anew(vendor)),
                };
                work += recorder.work;
                Some(recorder).filter(|recorder| acted.is_ok() && distance(recorder) < before)
            };
            let nearer = movers.iter().filter(|_| before > Number::ZERO).find_map(|&mover| {
                let once = tried(mover, 1)?;
                let count =
                    over(&before, &(&before - &distance(&once))).floor().to_i64().min(1_000);
                Some(
                    [count, count / 8]
                        .into_iter()
                        .filter(|&it| it > 1)
                        .find_map(|it| tried(mover, it))
                        .unwrap_or(once),
                )
            });
            self.work += work;
            let Some(nearer) = nearer else { return };
            *self = Self { work: self.work, ..nearer };
        }
    }

    /// Puts new assemblies on the roster until their ranks come to so much.
    fn enlist(&mut self, ranks: &Number) -> Acted {
        let Economy { catalog, resources, outline, .. } = self.economy;
        let whole =
            catalog.items().iter().position(|it| it.part_count() > 0).ok_or(Refusal::NotHeld)?;
        for _ in 0..20 {
            if self.read(&Name::Roster.into()) >= *ranks {
                break;
            }
            for place in 0..catalog.items()[whole].part_count() {
                let part =
                    resources.variants().find(|&it| outline.fits(whole, place, resources.good(it)));
                self.act(gift(catalog, self.economy.item(part.ok_or(Refusal::NotHeld)?).id(), 1))?;
            }
            self.act(format!("assemble {}", Script::word(catalog.items()[whole].id())))?;
            let newest = self.session.player.instances().last().ok_or(Refusal::NotHeld)?.id;
            self.act(format!("roster @{}", newest.0))?;
        }
        Ok(())
    }

    fn visit_anew(&mut self, vendor: usize) -> Acted {
        let id = self.economy.catalog.vendors().get(vendor).ok_or(Refusal::NoVendor)?.id();
        let number = *self.visits.entry(vendor).and_modify(|it| *it += 1).or_insert(1);
        self.act(format!("visit {} {number}", Script::word(id)))
    }

    /// Brings about the action's conditions, and goes to its vendor.
    pub(super) fn approach(&mut self, action: Action) -> Acted {
        let (catalog, mut visit, mut demand) = (self.economy.catalog, None, None);
        for (input, value) in self.conditions.of(action) {
            match input.name {
                Name::Var(at) => self.set(at, value)?,
                Name::Owned(Some(item)) => {
                    self.provide(catalog.items()[item].id(), value.to_i64())?
                }
                Name::OwnedAmong(ref selector) => {
                    // One that the action does not trade stays in the pack.
                    let own = action.variant().map(|it| self.economy.resources.good(it).item);
                    let group = catalog.contents().group(selector).iter();
                    if let Some(&item) = group.max_by_key(|&&it| Some(it) != own) {
                        self.provide(catalog.items()[item].id(), value.to_i64())?
                    }
                }
                Name::Money(at) => {
                    let currency = catalog.currencies().nth(at).unwrap_or(catalog.currency());
                    self.provide(currency.id(), over(value, &currency.number(1)).to_i64())?;
                }
                Name::Visit => visit = Some(value.to_i64().unsigned_abs()),
                _ => demand = Some(value),
            }
        }
        // A recipe reads the number of the visit that it is used in.
        let Some(at) = action
            .vendor()
            .or(visit.filter(|&it| it > 0).and(catalog.vendors().first()).map(|_| 0))
        else {
            return Ok(());
        };
        let (vendor, counter) = (catalog.vendors()[at].id(), self.session.counter());
        let visit = visit.or(self.visits.get(&at).copied()).unwrap_or(0);
        if counter.vendor().is_none_or(|here| here.id() != vendor) || counter.visit() != visit {
            let number = if visit > 0 { format!(" {visit}") } else { String::new() };
            self.act(format!("visit {}{number}", Script::word(vendor)))?;
            self.work += self.session.counter().offers().count();
        } else if self.script.lap.is_empty() && !self.is_setting_up {
            // Each lap has to come back here.
            self.act("leave".into())?;
            self.script.setup.extend(self.script.lap.pop());
            return self.approach(action);
        }
        if let Some((variant, demand)) = action.variant().zip(demand) {
            let item = self.economy.item(variant).id();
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
        if !self.is_setting_up && !self.conditions.agree_on(&Name::Var(at).into()) {
            let is_set = self.set.insert(at, value.clone()).is_some_and(|old| old == *value);
            if is_set { Ok(()) } else { self.act(line) }
        } else if self.session.counter().var(var).as_ref() == Some(value) {
            Ok(())
        } else {
            self.prepare(line)
        }
    }

    /// The cheapest offer that a purchase could be made from.
    pub(super) fn offer(&self, action: Action) -> Option<Offer<'_>> {
        let Action::Buy { vendor, shelf, variant, .. } = action else { return None };
        let Economy { catalog, resources, .. } = self.economy;
        let shelf = catalog.vendors()[vendor].shelves()[shelf].id();
        let offers = self.session.counter().offers().filter(|offer| {
            offer.good() == resources.good(variant)
                && offer.shelf().id() == shelf
                && !offer.is_sold_out()
                && resources.variant(offer.good(), offer.traits()) == Some(variant)
        });
        offers.min_by_key(|offer| {
            (!offer.is_available(), offer.ask().map_or(i64::MAX, |ask| ask.amount()))
        })
    }

    /// Buys up to `most` units from the cheapest offer, and tells how many.
    pub(super) fn buy_some(&mut self, action: Action, most: i64) -> Acted<i64> {
        self.buy_from(self.offer(action).ok_or(Refusal::NotOffered)?.id(), most)
    }

    pub(super) fn buy_from(&mut self, offer: OfferId, most: i64) -> Acted<i64> {
        let offer = self
            .session
            .counter()
            .offers()
            .find(|it| it.id() == offer)
            .ok_or(Refusal::NotOffered)?;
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
        let money = self.session.counter().currency().id().clone();
        self.provide_money(
            costs.iter().filter(|it| it.0 == money).fold(total, |sum, it| sum.saturating_add(it.1)),
        )?;
        costs.iter().try_for_each(|(what, count)| self.provide(what, *count))?;
        self.act(times(format!("buy {what}"), count))?;
        self.choose().map(|()| count)
    }

    /// Settles whatever choices are open.
    fn choose(&mut self) -> Acted {
        while self.session.counter().choices().next().is_some() {
            let slot_of = |&good: &Good| {
                let (item, rarity) = self.economy.outline.describe(good);
                let mut shown = self.session.counter().choices();
                shown.position(|it| {
                    it.0.id() == item.id() && it.1.map(|it| it.id()) == rarity.map(|it| it.id())
                })
            };
            let slot = self
                .liked
                .iter()
                .find_map(slot_of)
                .map_or("none".into(), |at| (at + 1).to_string());
            self.act(format!("choose {slot}"))?;
        }
        Ok(())
    }

    /// Undoes the latest sale.
    pub(super) fn buy_back(&mut self) -> Acted {
        self.provide_money(
            self.session.counter().sales().first().ok_or(Refusal::NotOffered)?.total,
        )?;
        self.act("buyback".to_owned())
    }

    /// Does an action so often, in as few commands as the engine takes.
    pub(super) fn perform(&mut self, action: Action, mut count: i64) -> Acted {
        self.approach(action)?;
        let mut most = count;
        while count > 0 {
            if self.work > MAX_WORK {
                return Err(Refusal::TooLarge);
            }
            self.work += count.min(most).min(1_000) as usize
                * (1 + self.session.player.instances().len() / 64);
            match self.perform_some(action, count.min(most)) {
                Err(Refusal::ChoiceOpen | Refusal::OneAtATime) if most > 1 => most = 1,
                Err(Refusal::TooLarge) if most > 100 => most = 100,
                done => count -= done?,
            }
        }
        Ok(())
    }

    fn perform_some(&mut self, action: Action, count: i64) -> Acted<i64> {
        let catalog = self.economy.catalog;
        match action {
            Action::Buy { .. } => return self.buy_some(action, count),
            Action::Sell { vendor, variant } => {
                self.provide(self.economy.item(variant).id(), count)?;
                self.allow(vendor, variant)?;
                if self.sell_by_trick(vendor, variant)? {
                    return Ok(1);
                }
                self.act(times(
                    format!("sell {}", Script::word(self.economy.item(variant).id())),
                    count,
                ))?;
            }
            Action::Service { .. } => return self.serve(action).map(|()| 1),
            Action::Craft(recipe) => {
                let recipe = &catalog.recipes()[recipe];
                self.provide(catalog.currency().id(), recipe.fee().saturating_mul(count))?;
                for (item, each) in recipe.inputs() {
                    self.provide(item, each.saturating_mul(count))?;
                }
                self.act(times(format!("craft {}", Script::word(recipe.id())), count))?;
            }
            Action::Reroll { vendor, shelf } => {
                let shelf = catalog.vendors()[vendor].shelves()[shelf].id();
                self.provide_money(self.session.counter().reroll_price(shelf)?.amount())?;
                self.work += self.session.counter().offers().count();
                return self.act(format!("reroll {}", Script::word(shelf))).map(|()| 1);
            }
            Action::Draw(loot) if self.is_setting_up => {
                self.act(times(
                    format!("give {}", Script::word(catalog.loot()[loot].id())),
                    count,
                ))?;
            }
            Action::Observed => return self.repeat_observed().map(|()| 1),
            Action::Draw(_) | Action::Roll(_) | Action::Recount => {}
        }
        self.choose().map(|()| count)
    }

    /// The newest copy of a variant, from an id on.
    pub(super) fn copy_of(&self, variant: usize, from: u64) -> Option<InstanceId> {
        let Economy { catalog, resources, .. } = self.economy;
        let is_it = |copy: &&Instance| {
            let good = catalog.contents().good(&copy.item, copy.rarity.as_ref());
            good.is_some_and(|good| {
                resources.variants_with(good, &copy.traits).any(|it| it == variant)
            })
        };
        let copies = self.session.player.instances().iter().rev();
        copies.take_while(|copy| copy.id.0 >= from).find(is_it).map(|copy| copy.id)
    }

    fn serve(&mut self, action: Action) -> Acted {
        let Action::Service { service, variant, .. } = action else { return Ok(()) };
        let (service, item) =
            (self.economy.catalog.services()[service].id(), self.economy.item(variant));
        self.provide(item.id(), 1)?;
        let copy = self.copy_of(variant, 0).ok_or(Refusal::NotHeld)?;
        let estimate = self.session.counter().estimate(service, copy)?;
        let money = self.session.counter().currency().id();
        self.provide_money(estimate.ask.saturating_add(*estimate.costs.get(money).unwrap_or(&0)))?;
        for (what, &count) in &estimate.costs {
            self.provide(what, count.saturating_add((what == item.id()).into()))?;
        }
        // Each lap has copies with new ids.
        let place = self.session.player.instances().iter().filter(|it| it.id >= copy).count();
        self.act(format!("service {} @-{place}", Script::word(service)))
    }

    /// Has the game let a vendor take what it only may buy.
    pub(super) fn allow(&mut self, vendor: usize, variant: usize) -> Acted {
        let (vendor, item) =
            (self.economy.catalog.vendors()[vendor].id(), self.economy.item(variant).id());
        if self.session.counter().buys(item) {
            return Ok(());
        }
        self.prepare(format!("allow {} {}", Script::word(vendor), Script::word(item)))
    }
}
