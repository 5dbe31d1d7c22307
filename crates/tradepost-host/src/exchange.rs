//! How a game's own wallet and inventory carry a trade out. The shop trusts neither.
//!
//! A host proposes a command, and has the game make its changes. It then reviews what the game
//! holds. If all is well it commits, and otherwise it has the game undo what it did.

use serde_json::json;
use tradepost_core::{Change, Command, Mistake, Plan, Refusal};

use crate::{Holdings, Host, Session};

const FIX: &str = "make every change at once, and report what the player then holds";

/// Whether a game has made the changes of a proposal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// What is wrong, if it has not made exactly those.
    pub fault: Option<Mistake>,
    /// The changes that take back whatever it has done.
    pub undo: Vec<Change>,
}

impl Host {
    /// Plans a command, and keeps the plan until it is committed, declined or replaced.
    ///
    /// # Errors
    /// Why it would be refused.
    pub fn propose(&mut self, command: Command) -> Result<&Plan, Refusal> {
        self.decline();
        let plan = self.session.shop.plan(command, &self.session.player)?;
        self.is_plan_current = true;
        Ok(self.plan.insert(plan))
    }

    /// The same in JSON. The reply has `preview`, which is the reply to a `plan` request, and every
    /// one of the `changes`. Those tell what is drawn, so they are not for showing.
    ///
    /// # Errors
    /// If it is not a command, or names something that the catalog lacks.
    pub fn propose_json(&mut self, command: &str) -> Result<String, Mistake> {
        // This has the protocol's own checks and limits.
        let preview = self.call(&format!(r#"{{"plan":{command}}}"#))?;
        let Ok(Ok(plan)) = serde_json::from_str(command).map(|it| self.propose(it)) else {
            return Ok(format!(r#"{{"preview":{preview},"changes":[]}}"#));
        };
        Ok(format!(r#"{{"preview":{preview},"changes":{}}}"#, json!(plan.changes())))
    }

    /// Compares what the game holds now with what the proposal should have left it. Only what the
    /// changes are about is compared. If the holdings could not be read, pass the reason: all of the
    /// changes are then taken to have been made.
    pub fn review(&self, now: Result<Holdings, Mistake>) -> Review {
        let changes = self.plan.as_ref().map_or(&[][..], Plan::changes);
        let before = Holdings::of(&self.session.player).touched_by(changes);
        let due = before.after(changes).touched_by(changes);
        let now = match now {
            Ok(now) => now.touched_by(changes),
            Err(fault) => return Review { fault: Some(fault), undo: due.changes_to(&before) },
        };
        let miscount = now.totals().zip(due.totals()).find(|(now, due)| now != due);
        let miscount = miscount.map(|((id, now), (_, due))| {
            format!(
                "the player has {now} of `{id}` after the trade's changes, and should have {due}"
            )
        });
        // A pack that keeps no instances may take a new one as a plain copy.
        let lost = due.copies_not_in(&now).filter(|copy| before.instances.contains(copy));
        let wrong_copy = now.copies_not_in(&due).chain(lost).next();
        let wrong_copy = wrong_copy.map(|copy| {
            format!(
                "the instance {} of `{}` is not as the trade's changes leave it",
                copy.id.0, copy.item
            )
        });
        Review {
            fault: miscount.or(wrong_copy).map(|it| Mistake::new(it, FIX)),
            undo: now.changes_to(&before),
        }
    }

    /// Carries the proposal out in the shop, and in the copy of the player. `None` if none is waiting.
    /// It is refused with [`Refusal::StalePlan`] if its command would now do anything else.
    pub fn commit(&mut self) -> Option<Result<(), Refusal>> {
        let (plan, Session { shop, player }) = (self.plan.take()?, &mut self.session);
        Some(if self.is_plan_current {
            shop.carry_out(plan, player)
        } else {
            shop.commit(plan, player)
        })
    }

    /// Drops the proposal. False if none was waiting.
    pub fn decline(&mut self) -> bool {
        self.plan.take().is_some()
    }
}
