//! Goods and money on their way into and out of the player's hands.

use std::cmp::Reverse;

use super::draft::{Draft, Drafted, times};
use crate::base::dice::{Dice, hash};
use crate::base::id::Id;
use crate::base::list::List;
use crate::catalog::Good;
use crate::game::instance::{Instance, InstanceId, MAX_INSTANCES, Trait};
use crate::game::ports::Change;
use crate::protocol::refusal::{Refusal, within_limit};
use crate::stocking::roll_traits;

impl Draft<'_> {
    /// Puts copies in the pack, with the traits of their offer or else with their own.
    pub(super) fn put(&mut self, good: Good, traits: Option<&List<Trait>>, count: i64) -> Drafted {
        let item = &self.catalog.items[good.item];
        let traits = traits.map(|traits| self.kept(traits));
        let traits = traits.as_ref();
        if !item.instanced && good.rarity == item.rarity && traits.is_none_or(|it| it.is_empty()) {
            within_limit(self.now().count(&item.id).saturating_add(count))?;
            self.shop.add_items(&item.id, count);
            self.scratch.haul.note(|| Change::Items { item: item.id.clone(), count });
            return Ok(());
        }
        if count > MAX_INSTANCES - self.shop.stored() as i64 {
            return Err(Refusal::TooLarge);
        }
        for _ in 0..count {
            let instance = self.shop.mint(good)?;
            let traits = traits.cloned().unwrap_or_else(|| {
                let dice = Dice::new(self.now().seed()).with(const { hash("instance") });
                roll_traits(&self.now(), good, dice.with(instance.id.0), false)
            });
            let instance = Instance { traits, ..instance };
            self.scratch.haul.note(|| Change::Store(instance.clone()));
            self.shop.store(instance);
        }
        Ok(())
    }

    /// Those of an offer's traits that its copies have.
    fn kept(&self, traits: &List<Trait>) -> List<Trait> {
        let is_kept = |rolled: &&Trait| {
            self.catalog.traits.iter().all(|rule| rule.is_kept || rule.id != rolled.name)
        };
        if traits.iter().all(|it| is_kept(&it)) {
            traits.clone()
        } else {
            traits.iter().filter(is_kept).cloned().collect()
        }
    }

    pub(super) fn check_pool(&self, item: usize, copies: i64) -> Drafted {
        if self.now().copies(item).is_some_and(|left| left < copies) {
            return Err(Refusal::SoldOut);
        }
        Ok(())
    }

    /// Goods that come from no shelf, and so straight from their pool if they have one.
    pub(super) fn grant(&mut self, good: Good, count: i64) -> Drafted {
        self.check_pool(good.item, count)?;
        self.put(good, None, count)?;
        self.shop.withdraw(good.item, count);
        Ok(())
    }

    /// Gives each of these items, currencies and loots, `units` times over.
    pub(super) fn receive(&mut self, goods: &[(&Id, i64)], units: i64) -> Drafted {
        let catalog = self.catalog;
        // Instances are numbered, and their traits rolled, in the order that they are made.
        let items = goods
            .iter()
            .filter(|(_, count)| *count > 0)
            .filter_map(|(id, _)| catalog.find_item(id));
        let rounds =
            if items.map(|at| &catalog.items[at]).any(|it| it.instanced) { units } else { 1 };
        for &(id, count) in (0..rounds).flat_map(|_| goods) {
            let count = times(count, units / rounds)?;
            match (catalog.good(id, None), catalog.find_currency(id)) {
                // What is drawn gives what is left of a pool, since a refusal would tell of it.
                (Some(good), _) if self.scratch.haul.is_opening() => {
                    self.grant(good, self.now().copies(good.item).unwrap_or(count).min(count))?
                }
                (Some(good), _) => self.grant(good, count)?,
                (_, Some(currency)) => {
                    self.scratch
                        .haul
                        .note(|| Change::Money { currency: id.clone(), amount: count });
                    self.shop.gain(currency, count)?;
                }
                _ => self.draw(catalog.find_loot(id).ok_or(Refusal::UnknownId)?, count)?,
            }
        }
        Ok(())
    }

    /// Takes an amount of one of the other currencies, or else items.
    pub(super) fn hand_over(&mut self, id: &Id, count: i64) -> Drafted {
        match self.catalog.token(id) {
            Some(currency) => self.shop.gain(currency, -count),
            None => self.use_up(id, count),
        }
    }

    /// Takes the newest instances, and then plain copies.
    pub(super) fn use_up(&mut self, item: &Id, count: i64) -> Drafted {
        if self.has_drawn()
            && self.catalog.find_item(item).is_some_and(|at| self.catalog.items[at].is_loot)
        {
            return Err(Refusal::OneAtATime);
        }
        let mut copies = self.newest(|held| held.item == *item && !held.on_roster);
        copies.truncate(count.try_into().unwrap_or(usize::MAX));
        let plain = count - copies.len() as i64;
        copies.drain(..).for_each(|copy| self.shop.discard(copy));
        self.scratch.instances = copies;
        if plain > self.now().count(item).max(0) {
            return Err(self.why_not_held(|part| part.item == *item));
        }
        self.shop.add_items(item, -plain);
        Ok(())
    }

    /// The loose instances that pass a test, newest first. Give the list back to the scratch.
    pub(super) fn newest(&mut self, test: impl Fn(&Instance) -> bool) -> Vec<Instance> {
        let mut found = std::mem::take(&mut self.scratch.instances);
        found.clear();
        found.extend(self.now().instances().rev().filter(|held| test(held)).cloned());
        found.sort_unstable_by_key(|held| Reverse(held.id));
        found
    }

    pub(super) fn held(&self, id: InstanceId) -> Drafted<&Instance> {
        let found = self.now().instances().rfind(|held| held.id == id);
        found.ok_or_else(|| self.why_not_held(|part| part.id == id))
    }

    /// Why no loose instance passes a test.
    pub(super) fn why_not_held(&self, test: impl Fn(&Instance) -> bool) -> Refusal {
        let mut fitted = self.now().instances().flat_map(|held| &held.parts);
        if fitted.any(test) { Refusal::FittedPart } else { Refusal::NotHeld }
    }
}
