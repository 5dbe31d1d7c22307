//! A checked way to commit, for a game whose own code can fail in the middle of a trade.

use std::mem::MaybeUninit;

use tradepost::{Answer, Holdings, Prompt, Refusal};

use crate::commands::{TradepostChange, no_plan};
use crate::memory::{TradepostText, place};
use crate::shop::{TradepostShop, with_shop};
use crate::status::{Called, TradepostStatus};

/// What the game is to do next, and how it answers.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TradepostPromptKind {
    /// Answer `true` if the inventory has room for all of the changes together, or else `false`.
    HasRoom = 1,
    /// Make the changes, and answer `null`.
    Apply,
    /// Answer with what the player holds, as JSON: `money` and `items` by id, and `instances` as a
    /// list of records. Only the holdings that the changes touch are needed. An empty id means the
    /// default currency.
    Report,
    /// The trade has happened, with these changes.
    Done,
}

/// One request from the shop to the game, during `tradepost_settle`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostPrompt {
    /// What the game should do.
    pub kind: TradepostPromptKind,
    /// The changes that the prompt is about.
    pub changes: *const TradepostChange,
    /// The length of `changes`.
    pub change_count: usize,
}

impl TradepostShop {
    fn prompt(&mut self, prompt: Prompt, out: &mut MaybeUninit<TradepostPrompt>) -> Called {
        let (kind, changes) = match prompt {
            Prompt::HasRoom(changes) => (TradepostPromptKind::HasRoom, changes),
            Prompt::Apply(changes) => (TradepostPromptKind::Apply, changes),
            Prompt::Report(changes) => (TradepostPromptKind::Report, changes),
            Prompt::Failed(fault) => {
                self.answer_screen(Some(Refusal::StalePlan));
                return Err(fault.into());
            }
            Prompt::Done(reply) => {
                self.answer_screen(reply.refused);
                self.changed(Vec::new());
                reply.refused.map_or(Ok(()), Err)?;
                (TradepostPromptKind::Done, reply.changes)
            }
        };
        let (changes, change_count) = self.hand_out("prompt", |_, kept| {
            let changes = changes.iter().map(|it| TradepostChange::new(it, kept)).collect();
            Ok(kept.list(changes))
        })?;
        out.write(TradepostPrompt { kind, changes, change_count });
        Ok(())
    }
}

/// An alternative to `tradepost_commit` that has the game apply the latest plan, and checks the
/// result. Call it first with an empty `answer`. Then call it with the answer to each prompt, until
/// the prompt is `DONE` or the status is not `OK`. If the game's own code fails, answer with any
/// other text. A trade that was not applied correctly is undone by a last `APPLY`, and the call
/// reports a bad argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_settle(
    shop: *mut TradepostShop,
    answer: TradepostText,
    prompt: Option<&mut MaybeUninit<TradepostPrompt>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        // SAFETY: the host vouches for its pointers.
        let (out, answer) = (place(prompt)?, unsafe { answer.read() }?);
        if answer.is_empty() {
            let first = shop.host.exchange_proposal().ok_or_else(no_plan)?;
            return shop.prompt(first, out);
        }
        let mut answer = Answer::parse(answer).unwrap_or_else(Answer::Failed);
        if let Answer::Holdings(Holdings { money, .. }) = &mut answer
            && let Some(amount) = money.remove("")
        {
            money.insert(shop.host.session().catalog().currency().id().clone(), amount);
        }
        let next = shop.host.resume(answer);
        shop.prompt(next, out)
    })
}

/// Starts one exchange for all the commands of `tradepost_way_on`, and returns its first prompt.
/// Continue with `tradepost_settle`. A gift that does not fit in the inventory is lost.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_settle_way_on(
    shop: *mut TradepostShop,
    begins: u32,
    prompt: Option<&mut MaybeUninit<TradepostPrompt>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        let (out, first) = (place(prompt)?, shop.host.exchange_run_commands(begins != 0));
        shop.prompt(first, out)
    })
}
