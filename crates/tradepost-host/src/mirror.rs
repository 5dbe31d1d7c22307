//! The stand-in as a copy of a game's own player, for hosts whose code the engine must not call.

use std::collections::BTreeMap;

use tradepost_core::{Command, Event, Instance, MAX_AMOUNT, Pack, Purse, Refusal, World};

use crate::Session;

/// Money and plain items by id, and instances.
type Holdings = (BTreeMap<String, i64>, BTreeMap<String, i64>, Vec<Instance>);

#[doc(hidden)]
impl Session {
    /// Room is the game's to check, so the limits of the file's `[player]` go.
    pub fn lift_limits(&mut self) {
        let old = std::mem::take(&mut self.player);
        for id in self.shop.catalog().vars().iter().map(|var| var.id()) {
            old.var(id).into_iter().for_each(|value| self.player.set(id, value));
        }
    }

    /// Makes this all that the player holds.
    ///
    /// # Errors
    /// An amount that is out of range, in words.
    pub fn hold(&mut self, (money, items, instances): Holdings) -> Result<(), String> {
        let mut all =
            money.iter().map(|it| (it, -MAX_AMOUNT)).chain(items.iter().map(|it| (it, 0)));
        if let Some(((id, count), least)) =
            all.find(|((_, it), least)| !(*least..=MAX_AMOUNT).contains(it))
        {
            return Err(format!("`{id}` is {count}, and must be from {least} to {MAX_AMOUNT}"));
        }
        let player = &mut self.player;
        let stacks = Vec::from_iter(player.stacks().map(|(id, count)| (id.clone(), count)));
        stacks.iter().for_each(|(id, count)| player.add_items(id, -count));
        let old = player.instances().to_vec();
        old.iter().for_each(|instance| player.discard(instance));
        money.iter().for_each(|(id, amount)| player.add_money(id, amount - player.balance(id)));
        items.iter().filter(|it| *it.1 > 0).for_each(|(id, count)| player.add_items(id, *count));
        instances.into_iter().for_each(|instance| player.store(instance));
        Ok(())
    }

    /// The commands that begin the run, or that go on to its next visit. Its time passes at once.
    ///
    /// # Errors
    /// Why there are none.
    pub fn way_on(&mut self, begins: bool) -> Result<Vec<Command>, Refusal> {
        if begins && self.catalog().run().is_none() {
            let mut trial = self.clone();
            trial.begin()?;
            let visits = trial.drain_events().filter_map(|event| match event {
                Event::Entered { vendor, visit, .. } => Some(Command::visit(&vendor, visit)),
                _ => None,
            });
            return Ok(visits.collect());
        }
        let (later, commands) = self.after_next_visit()?;
        for id in later.catalog().vars().iter().map(|var| var.id()) {
            later.player.var(id).into_iter().for_each(|value| self.player.set(id, value));
        }
        Ok(commands)
    }
}
