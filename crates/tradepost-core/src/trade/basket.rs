//! Several trades as one. Each line is planned as things would stand after those before it, and
//! money and room are checked once, at the end.

use super::draft::{Draft, Drafted, Lists};
use crate::base::number::Number;
use crate::game::instance::Instance;
use crate::game::ports::{Game, Pack, Purse, World};
use crate::protocol::command::{Action, Command};
use crate::protocol::refusal::Refusal;
use crate::state::context::Context;

const MAX_LINES: usize = 100;

/// The game as it would be after some changes to its pack.
struct Sandbox<'a> {
    game: &'a dyn Game,
    added: Vec<(String, i64)>,
    instances: Vec<Instance>,
}

impl World for Sandbox<'_> {
    fn var(&self, name: &str) -> Option<Number> {
        self.game.var(name)
    }

    fn also_buys(&self, vendor: &str, item: &str) -> bool {
        self.game.also_buys(vendor, item)
    }
}

impl Purse for Sandbox<'_> {
    fn balance(&self, currency: &str) -> i64 {
        self.game.balance(currency)
    }

    /// A draft keeps count of money itself, and lists it only once it settles.
    fn add_money(&mut self, _: &str, _: i64) {}
}

impl Pack for Sandbox<'_> {
    fn count(&self, item: &str) -> i64 {
        let added = self.added.iter().filter(|(id, _)| id == item);
        added.fold(self.game.count(item), |sum, (_, count)| sum.saturating_add(*count))
    }

    fn add_items(&mut self, item: &str, count: i64) {
        self.added.push((item.to_owned(), count));
    }

    fn instances(&self) -> &[Instance] {
        &self.instances
    }

    fn store(&mut self, instance: Instance) {
        self.instances.push(instance);
    }

    fn discard(&mut self, instance: &Instance) {
        self.instances.retain(|held| held.id != instance.id);
    }
}

impl Draft<'_> {
    pub(super) fn basket(
        &mut self,
        lines: &[Command],
        act: fn(&mut Draft, &Action) -> Drafted,
    ) -> Drafted {
        use Action::{Buy, BuyBack, BuyOffer, BuySlot, Sell, SellInstances};
        self.context.vendor()?;
        let is_trade = |line: &Command| {
            matches!(
                line.action,
                Buy { .. }
                    | BuySlot { .. }
                    | BuyOffer { .. }
                    | BuyBack(_)
                    | Sell { .. }
                    | SellInstances(_)
            )
        };
        if !(1..=MAX_LINES).contains(&lines.len()) || !lines.iter().all(is_trade) {
            return Err(Refusal::BadBasket);
        }
        let Context { catalog, state, game, .. } = self.context;
        let (mut state, mut game) = (
            state.clone(),
            Sandbox { game, added: Vec::new(), instances: game.instances().to_vec() },
        );
        for line in lines {
            let mut lists = Lists::default();
            let mut step =
                Draft::new(Context::new(catalog, &state, &game, state.at), &mut lists, self.table);
            act(&mut step, &line.action)?;
            step.close(line)?;
            let (money, tokens) = (step.money, std::mem::take(step.tokens));
            self.gain(money)?;
            tokens.0.iter().try_for_each(|(currency, amount)| self.gain_in(currency, *amount))?;
            lists.effects.iter().for_each(|effect| _ = state.apply(catalog, effect, &mut []));
            lists.changes.iter().for_each(|change| change.clone().apply(&mut game));
            self.changes.extend(lists.changes);
            self.effects.extend(lists.effects);
            self.events.extend(lists.events);
            self.check_instance_count(0)?;
        }
        Ok(())
    }
}
