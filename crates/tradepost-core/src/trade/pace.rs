//! Several units at once are those units one by one. Where each would go as the one before did,
//! many are taken in one step.

use super::draft::{Draft, Drafted};
use crate::base::id::Id;
use crate::catalog::TraitRoll;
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

    /// How many of an exchange with these formulas of its `own` can go in one step. What it makes may be
    /// what the next one uses up.
    pub(super) fn most_at_once<'i>(
        &self,
        inputs: impl Iterator<Item = (&'i Id, i64)>,
        makes: impl Fn(&Id) -> bool,
        own: impl Iterator<Item = &'i Formula>,
        touches: &dyn Fn(usize) -> bool,
    ) -> i64 {
        let debts = self.catalog.currencies.iter().flat_map(|currency| &currency.debt);
        let picks = self.catalog.traits.iter().filter_map(|rule| match &rule.roll {
            TraitRoll::Picks { count, .. } => Some(&**count),
            TraitRoll::Number(..) => None,
        });
        let draws = self.catalog.loot.iter().any(|loot| makes(loot.id()));
        if draws || debts.chain(picks).any(|it| it.moves(touches)) || { own }
            .any(|it| it.moves(touches))
        {
            return 1;
        }
        let kept =
            inputs.filter(|(id, count)| *count > 0 && makes(id)).filter_map(|(id, count)| {
                let is_plain = !self.catalog.items[self.catalog.find_item(id)?].instanced;
                Some(if is_plain { (self.now().count(id) / count).max(1) } else { 1 })
            });
        kept.min().unwrap_or(i64::MAX)
    }
}
