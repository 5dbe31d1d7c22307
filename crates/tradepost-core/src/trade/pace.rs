//! Several units at once are those units one by one. Where each would go as the one before did,
//! many are taken in one step.

use super::draft::{Draft, Drafted};
use crate::catalog::{Amount, Asset, TraitRoll};
use crate::formula::Formula;
use crate::protocol::refusal::Refusal;

/// Bounds the time that a trade at a moving price can take.
pub(super) const MAX_STEPS: usize = 1_000;

impl Draft<'_> {
    /// Repeats `step` until `quantity` are done. It is told the most that it may take, and tells
    /// how many it took. The first and the last go singly, since money and room are tightest there.
    pub(super) fn repeat(
        &mut self,
        quantity: i64,
        mut step: impl FnMut(&mut Self, i64) -> Drafted<i64>,
    ) -> Drafted {
        let mut left = quantity - step(self, 1)?;
        for _ in 1..MAX_STEPS {
            if left == 0 {
                break;
            }
            self.checkpoint();
            left -= step(self, (left - 1).max(1))?;
        }
        if left == 0 { Ok(()) } else { Err(Refusal::TooLarge) }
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
            TraitRoll::Number(..) => None,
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
