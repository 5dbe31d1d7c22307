//! Commands that need no vendor: crafting, assemblies and rewards.

use std::collections::BTreeSet;

use super::draft::{Draft, Drafted, check_quantity, times};
use super::fitting::Fitting;
use crate::base::id::Id;
use crate::base::list::{List, PushWith};
use crate::catalog::Good;
use crate::game::instance::{Instance, InstanceId};
use crate::game::ports::Change;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::state::effect::Effect;

impl<'a> Draft<'a> {
    pub(super) fn earn(&mut self, amount: i64, currency: Option<&Id>) -> Drafted {
        let catalog = self.context.catalog;
        let currency =
            &catalog.money(currency.unwrap_or(&catalog.currency.id)).ok_or(Refusal::UnknownId)?.id;
        if amount < 0 {
            return Err(Refusal::BadQuantity);
        }
        self.events.push_with(|| Event::Earned { currency: currency.clone(), amount });
        self.gain_in(currency, amount)
    }

    pub(super) fn withdraw(&mut self, id: &Id, copies: i64) -> Drafted {
        let item = self
            .context
            .catalog
            .find_item(id)
            .filter(|&item| self.context.copies(item).is_some())
            .ok_or(Refusal::UnknownId)?;
        check_quantity(copies.saturating_abs())?;
        self.check_pool(item, copies)?;
        if self.context.state.withdrawn.get(item) < -copies {
            return Err(Refusal::NotHeld);
        }
        self.effects.push(Effect::Withdraw { item, copies });
        self.events.push(Event::Withdrawn { item: id.clone(), copies });
        Ok(())
    }

    /// Goods that come from no shelf, and so straight from their pool if they have one.
    fn grant(&mut self, good: Good, quantity: i64) -> Drafted {
        self.check_pool(good.item, quantity)?;
        self.effects.extend(
            self.context
                .copies(good.item)
                .map(|_| Effect::Withdraw { item: good.item, copies: quantity }),
        );
        self.put(good, None, quantity)
    }

    /// Gives `quantity` times each of these items and amounts of currencies.
    pub(super) fn receive(&mut self, goods: &[(Id, i64)], quantity: i64) -> Drafted {
        goods.iter().try_for_each(|(id, count)| match self.context.catalog.good(id, None) {
            Some(good) => self.grant(good, times(*count, quantity)?),
            None => self.gain_in(id, times(*count, quantity)?),
        })
    }

    /// Takes items, or an amount of a currency.
    pub(super) fn hand_over(&mut self, id: &Id, count: i64) -> Drafted {
        if self.context.catalog.token(id).is_some() {
            self.gain_in(id, -count)
        } else {
            self.use_up(id, count)
        }
    }

    pub(super) fn give(&mut self, item: &Id, quantity: i64, rarity: Option<&Id>) -> Drafted {
        let catalog = self.context.catalog;
        check_quantity(quantity)?;
        rarity.map(|id| catalog.find_rarity(id).ok_or(Refusal::UnknownId)).transpose()?;
        let good = catalog.good(item, rarity).ok_or(Refusal::UnknownId)?;
        if !catalog.items[good.item].parts.is_empty() {
            return Err(Refusal::MissingPart);
        }
        self.events.push(Event::Given { item: item.clone(), quantity });
        self.grant(good, quantity)
    }

    pub(super) fn craft(&mut self, id: &Id, quantity: i64) -> Drafted {
        let catalog = self.context.catalog;
        let recipe =
            catalog.recipes.iter().find(|recipe| recipe.id == *id).ok_or(Refusal::UnknownId)?;
        check_quantity(quantity)?;
        for (item, count) in &recipe.inputs {
            self.use_up(item, times(*count, quantity)?)?;
        }
        self.receive(&recipe.outputs, quantity)?;
        self.events.push(Event::Crafted { recipe: id.clone(), quantity });
        self.gain(-times(recipe.fee, quantity)?)
    }

    /// Takes the newest copies that this command has not taken already.
    fn use_up(&mut self, item: &Id, mut count: i64) -> Drafted {
        let (mut stack, mut gone) = (self.context.game.count(item), BTreeSet::new());
        for change in self.changes.iter() {
            match change {
                Change::Items { item: other, count } if other == item => {
                    stack = stack.saturating_add(*count.min(&0))
                }
                Change::Discard(instance) => _ = gone.insert(instance.id),
                _ => {}
            }
        }
        for instance in
            self.newest(|held| held.item == *item && !held.on_roster && !gone.contains(&held.id))
        {
            if count > 0 {
                self.changes.push_with(|| Change::Discard(instance.clone()));
                count -= 1;
            }
        }
        if count > stack.max(0) {
            return Err(self.why_not_held(|part| part.item == *item));
        }
        self.changes
            .extend((count > 0).then(|| Change::Items { item: item.clone(), count: -count }));
        Ok(())
    }

    pub(super) fn assemble(&mut self, item: &Id, chosen: &[InstanceId]) -> Drafted {
        let catalog = self.context.catalog;
        let at = catalog.find_item(item).ok_or(Refusal::UnknownId)?;
        let places = &catalog.items[at].parts;
        places.first().ok_or(Refusal::NotAnAssembly)?;
        let mut fitting = Fitting::new(catalog, places);
        for (at, &id) in chosen.iter().enumerate() {
            if !fitting.add(self.held(id)?) || chosen[..at].contains(&id) {
                return Err(Refusal::WrongParts);
            }
        }
        for spare in &self.newest(|held| held.parts.is_empty() && !chosen.contains(&held.id)) {
            if fitting.is_full() {
                break;
            }
            fitting.add(spare);
        }
        if !fitting.is_full() {
            return Err(Refusal::MissingPart);
        }

        let mut parts = Vec::with_capacity(places.len());
        for part in fitting.parts() {
            parts.push(part.clone());
            self.changes.push_with(|| Change::Discard(part.clone()));
        }
        let parts = List::from(parts);
        let assembly =
            Instance { parts, ..self.mint(Good { item: at, rarity: catalog.items[at].rarity })? };
        self.events.push_with(|| Event::Assembled { item: item.clone(), instance: assembly.id });
        self.changes.push_with(|| Change::Store(assembly));
        Ok(())
    }

    pub(super) fn take_apart(&mut self, id: InstanceId) -> Drafted {
        let (assembly, _) = self.assembly(id)?;
        if assembly.on_roster {
            return Err(Refusal::OnRoster);
        }
        self.changes.push_with(|| Change::Discard(assembly.clone()));
        self.changes.extend(assembly.parts.iter().cloned().map(Change::Store));
        self.events.push(Event::TakenApart { item: assembly.item.clone(), instance: id });
        Ok(())
    }

    pub(super) fn roster(&mut self, id: InstanceId, on: bool) -> Drafted {
        let (assembly, places) = self.assembly(id)?;
        if on && assembly.parts.len() < places {
            return Err(Refusal::MissingPart);
        }
        let changed = Instance { on_roster: on, ..assembly.clone() };
        self.changes.extend([Change::Discard(assembly.clone()), Change::Store(changed)]);
        self.events.push_with(|| Event::Rostered { item: assembly.item.clone(), instance: id, on });
        Ok(())
    }

    /// A held assembly, and how many parts it should have. One whose item has left the catalog
    /// can still come apart.
    fn assembly(&self, id: InstanceId) -> Result<(&'a Instance, usize), Refusal> {
        let (held, catalog) = (self.held(id)?, self.context.catalog);
        let places =
            catalog.find_item(&held.item).map_or(0, |item| catalog.items[item].parts.len());
        if places + held.parts.len() == 0 {
            Err(Refusal::NotAnAssembly)
        } else {
            Ok((held, places))
        }
    }
}
