//! The checks on money and room, made once over a whole command.

use std::collections::BTreeMap;

use super::draft::{Draft, Drafted};
use crate::base::list::PushWith;
use crate::base::number::MAX_AMOUNT;
use crate::catalog::Currency;
use crate::game::ports::Change;
use crate::protocol::command::{Action, Command};
use crate::protocol::event::Event;
use crate::protocol::refusal::{Refusal, within_limit};
use crate::state::effect::Effect;

impl Draft<'_> {
    /// Ends one command's own part, whether or not more lines of a basket follow.
    #[inline(always)]
    pub(super) fn close(&mut self, command: &Command) -> Drafted {
        if command.seen_total.is_some_and(|total| total != self.money.abs()) {
            return Err(Refusal::PriceChanged);
        }
        if let Some(left) = (self.from_vendor != 0).then(|| self.vendor_money()).flatten() {
            within_limit(left)?;
            self.effects.push(Effect::Takings(-self.from_vendor));
        }
        if let Some(up_to) = self.minted {
            self.effects.push_with(|| Effect::Mint { up_to });
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, command: &Command) -> Drafted {
        self.close(command)?;
        if self.changes.len() > 1 && !self.changes.is_sorted_by_key(is_gain) {
            put_losses_first(self.changes);
        }
        let (catalog, goods) = (self.context.catalog, self.changes.len());
        let may_lose = command.confirmed || matches!(command.action, Action::Earn { .. });
        self.pay(&catalog.currency, self.money, may_lose)?;
        for currency in &catalog.tokens {
            self.pay(currency, self.tokens.get(&currency.id), may_lose)?;
        }
        if goods > 0 && !self.context.game.fits(&self.changes[..goods]) {
            return Err(Refusal::NoRoom);
        }
        Ok(())
    }

    #[inline(always)]
    fn pay(&mut self, currency: &Currency, gain: i64, may_lose: bool) -> Drafted {
        if gain == 0 {
            return Ok(());
        }
        let balance = self.context.game.balance(&currency.id);
        if gain < 0 && balance < -gain && self.context.spendable(currency) < -gain {
            return Err(Refusal::CannotAfford);
        }
        let room = currency.cap.unwrap_or(MAX_AMOUNT).saturating_sub(balance).max(0);
        if gain > room {
            currency.cap.ok_or(Refusal::TooLarge)?;
            if !may_lose {
                return Err(Refusal::OverCap);
            }
            self.events
                .push(Event::MoneyLost { currency: currency.id.clone(), amount: gain - room });
        }
        if gain.min(room) != 0 {
            self.changes.push_with(|| Change::Money {
                currency: currency.id.clone(),
                amount: gain.min(room),
            });
        }
        Ok(())
    }
}

fn is_gain(change: &Change) -> bool {
    matches!(change, Change::Store(_) | Change::Items { count: 1.., .. })
}

/// So that a pack with room for the outcome never overflows on the way. What comes and goes again
/// within the command is left out.
#[cold]
fn put_losses_first(changes: &mut Vec<Change>) {
    let (mut stacks, mut stored) = (BTreeMap::<_, i64>::new(), BTreeMap::new());
    for change in std::mem::take(changes) {
        match change {
            Change::Items { item, count } => {
                let net = stacks.entry(item).or_default();
                *net = net.saturating_add(count);
            }
            Change::Store(instance) => _ = stored.insert(instance.id, instance),
            Change::Discard(instance) if stored.remove(&instance.id).is_some() => {}
            loss => changes.push(loss),
        }
    }
    stacks.retain(|_, count| *count != 0);
    changes.extend(stacks.into_iter().map(|(item, count)| Change::Items { item, count }));
    changes.extend(stored.into_values().map(Change::Store));
    changes.sort_by_key(is_gain);
}
