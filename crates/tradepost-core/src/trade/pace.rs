//! Several units at once are those units one by one. Where each would go as the one before did,
//! many are taken in one step.

use super::draft::{Draft, Drafted};
use crate::catalog::{Amount, Asset, TraitRoll};
use crate::formula::Formula;
use crate::protocol::refusal::Refusal;

/// Bounds the time that a command at a moving price can take.
const MAX_STEPS: usize = 100_000;
/// The same where other players wait for it.
const MAX_ONLINE: usize = 10_000;
/// Past this many in one line, each step must be quick and of some use.
const FEW_STEPS: usize = 1_000;

impl Draft<'_> {
    pub(super) fn count_step(&mut self) -> Drafted {
        self.steps += 1;
        if self.steps > MAX_ONLINE && (self.steps > MAX_STEPS || self.now().is_online()) {
            return Err(Refusal::TooLarge);
        }
        if self.steps - self.first_step <= FEW_STEPS {
            return Ok(());
        }
        self.shortfall.map_or(Ok(()), Err)?;
        // A step looks through all events and all instances that have come or gone.
        let is_slow = self.events.len() + self.shop.moved() > FEW_STEPS;
        if is_slow || self.scratch.is_hurried { Err(Refusal::TooLarge) } else { Ok(()) }
    }

    /// Repeats `step` until `quantity` are done. It is told the most that it may take, and tells
    /// how many it took. The first and the last go singly, since money and room are tightest there.
    pub(super) fn repeat(
        &mut self,
        quantity: i64,
        mut step: impl FnMut(&mut Self, i64) -> Drafted<i64>,
    ) -> Drafted {
        self.count_step()?;
        let mut left = quantity - step(self, 1)?;
        while left > 0 {
            self.checkpoint();
            self.count_step()?;
            left -= step(self, (left - 1).max(1))?;
        }
        Ok(())
    }

    /// How many of an exchange with these formulas of its `own` can go in one step. What it makes
    /// may be what the next one uses up.
    pub(super) fn most_at_once<'f>(
        &self,
        costs: &[Amount],
        made: impl Iterator<Item = Asset> + Clone,
        bought: Option<usize>,
        own: impl Iterator<Item = &'f Formula>,
    ) -> i64 {
        let makes = |asset: Asset| made.clone().any(|made| made == asset);
        let touches = |item: usize| {
            bought == Some(item)
                || makes(Asset::Item(item))
                || costs.iter().any(|it| it.of == Asset::Item(item))
        };
        let debts = self.catalog.currencies.iter().flat_map(|currency| &currency.debt);
        let picks = self.catalog.traits.iter().filter_map(|rule| match &rule.roll {
            TraitRoll::Picks { count, .. } => Some(&**count),
            TraitRoll::Number(..) | TraitRoll::Start => None,
        });
        let moves = |formula: &Formula| formula.moves(&touches);
        let draws = made.clone().any(|made| matches!(made, Asset::Loot(_)));
        if draws || debts.chain(picks).any(moves) || own.into_iter().any(moves) {
            return 1;
        }
        let kept = costs.iter().filter(|it| it.count > 0 && makes(it.of)).filter_map(|cost| {
            let item = &self.catalog.items[cost.of.item()?];
            Some(if item.instanced { 1 } else { (self.now().stack(&item.id) / cost.count).max(1) })
        });
        kept.min().unwrap_or(i64::MAX)
    }
}
