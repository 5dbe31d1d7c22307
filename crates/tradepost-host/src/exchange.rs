//! Runs a trade against a game's own wallet and inventory. The shop never calls them, and checks
//! what they report.
//!
//! A host begins an exchange and gets a prompt. It passes the prompt to the game, returns the
//! answer, and gets the next prompt, until the trade is done or has failed.

use std::collections::VecDeque;

use tradepost_core::{Change, Command, Event, Mistake, Plan, Refusal, Reply};

use crate::review::review;
use crate::{Holdings, Host, Session};

/// What an exchange needs from the game next, or how it has ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// Say whether the pack has room for all of these changes together.
    HasRoom(Vec<Change>),
    /// Make these changes.
    Apply(Vec<Change>),
    /// Report what the player holds. Only the currencies and items in these changes are needed.
    Report(Vec<Change>),
    /// The trade has happened whole, or has been refused.
    Done(Box<Reply>),
    /// The game's code has failed. The shop is unchanged, and the game has been told to undo its
    /// changes.
    Failed(Mistake),
}

/// The game's answer to a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Whether there is room.
    Room(bool),
    /// The game has made the changes.
    Applied,
    /// What the player holds.
    Holdings(Holdings),
    /// The game's code threw an exception, or returned something invalid.
    Failed(Mistake),
}

#[derive(Debug, Default)]
pub(crate) struct Exchange {
    phase: Phase,
    /// The commands that are yet to be planned.
    due: VecDeque<Command>,
    /// The sets of changes that the game must still confirm room for, for the current plan.
    rooms: Vec<Vec<Change>>,
    /// The session to roll back to. It is set for several commands, since each is committed before
    /// the next is planned.
    before: Option<Session>,
    /// Whether the exchange only checks room, as for a `plan` request.
    is_trial: bool,
    reply: Reply,
}

#[derive(Debug, Default)]
enum Phase {
    #[default]
    Asking,
    Applying,
    /// Waiting for the holdings. It keeps any error from applying the changes.
    Reporting(Option<Mistake>),
    /// Waiting for the undo. It keeps the prompt that ends the exchange.
    Undoing(Prompt),
}

impl Answer {
    fn fault(self) -> Mistake {
        match self {
            Self::Failed(fault) => fault,
            _ => Mistake::new(
                "this does not answer the prompt",
                "see what each kind of prompt takes",
            ),
        }
    }
}

/// The sets of changes to check room for: the certain changes plus each outcome of a draw. Sets
/// that add no goods are skipped.
fn rooms(sure: &[Change], outcomes: &[Vec<Change>]) -> Vec<Vec<Change>> {
    let is_gain = |it: &Change| matches!(it, Change::Store(_) | Change::Items { count: 1.., .. });
    let each = outcomes.iter().map(|drawn| [sure, drawn].concat());
    let all = each.chain(outcomes.is_empty().then(|| sure.to_vec()));
    all.filter(|changes| changes.iter().any(is_gain)).collect()
}

pub(crate) fn refused(refusal: Refusal) -> Reply {
    let mut reply = Reply::default();
    reply.refused = Some(refusal);
    reply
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

    /// Applies the proposed plan to the shop and to the copy of the player. `None` if there is no
    /// proposal. It is refused with [`Refusal::StalePlan`] if its command would now do anything
    /// else.
    pub fn commit(&mut self) -> Option<Result<(), Refusal>> {
        let (plan, Session { shop, player }) = (self.plan.take()?, &mut self.session);
        if !self.is_plan_current {
            return Some(shop.commit(plan, player));
        }
        plan.changes().iter().cloned().for_each(|change| change.apply(player));
        shop.accept(plan);
        Some(Ok(()))
    }

    /// Drops the proposal. False if none was waiting.
    pub fn decline(&mut self) -> bool {
        self.plan.take().is_some()
    }

    /// Begins the exchange for a command.
    pub fn exchange(&mut self, command: Command) -> Prompt {
        self.begin(Exchange { due: [command].into(), ..Exchange::default() })
    }

    /// Begins the exchange for the proposal. `None` if none is waiting.
    pub fn exchange_proposal(&mut self) -> Option<Prompt> {
        Some(self.exchange(self.plan.as_ref()?.command().clone()))
    }

    /// Begins one exchange for all the commands of [`run_commands`](Self::run_commands). A gift that has no room is lost.
    pub fn exchange_run_commands(&mut self, begins: bool) -> Prompt {
        let before = Some(self.session.clone());
        match self.run_commands(begins) {
            Ok(way) => self.begin(Exchange { due: way.into(), before, ..Exchange::default() }),
            Err(refusal) => Prompt::Done(refused(refusal).into()),
        }
    }

    /// Begins an exchange that only checks room for the reply to a `plan` request.
    pub(crate) fn try_room(&mut self, reply: Reply) -> Prompt {
        let rooms = rooms(&reply.changes, &reply.room);
        self.begin(Exchange { rooms, reply, is_trial: true, ..Exchange::default() })
    }

    /// Takes the game's answer to the latest prompt.
    pub fn resume(&mut self, answer: Answer) -> Prompt {
        let Some(mut exchange) = self.exchange.take() else {
            return Prompt::Failed(Mistake::new("no prompt is waiting", "begin an exchange first"));
        };
        let prompt = match (std::mem::take(&mut exchange.phase), answer) {
            (Phase::Asking, Answer::Room(true)) => self.advance(&mut exchange),
            (Phase::Asking, Answer::Room(false)) if exchange.before.is_some() => {
                (self.plan, exchange.rooms) = (None, Vec::new());
                self.advance(&mut exchange)
            }
            (Phase::Asking, Answer::Room(false)) => Prompt::Done(refused(Refusal::NoRoom).into()),
            (Phase::Asking, other) => Prompt::Failed(other.fault()),
            (Phase::Applying, answer) => {
                exchange.phase =
                    Phase::Reporting((answer != Answer::Applied).then(|| answer.fault()));
                Prompt::Report(exchange.reply.changes.clone())
            }
            (Phase::Reporting(fault), Answer::Holdings(now)) => {
                self.end(&mut exchange, fault, Ok(now))
            }
            (Phase::Reporting(fault), other) => self.end(&mut exchange, fault, Err(other.fault())),
            (Phase::Undoing(ending), _) => ending,
        };
        self.keep(exchange, prompt)
    }

    fn begin(&mut self, mut exchange: Exchange) -> Prompt {
        self.decline();
        let prompt = self.advance(&mut exchange);
        self.keep(exchange, prompt)
    }

    fn keep(&mut self, exchange: Exchange, prompt: Prompt) -> Prompt {
        match (&prompt, &exchange.before) {
            (Prompt::Failed(_), Some(before)) => (self.session, self.plan) = (before.clone(), None),
            (Prompt::Failed(_) | Prompt::Done(_), _) => self.plan = None,
            _ => self.exchange = Some(exchange),
        }
        prompt
    }

    /// Plans each command and asks the game whether it has room. After the last one, it asks the
    /// game to apply the changes.
    fn advance(&mut self, exchange: &mut Exchange) -> Prompt {
        loop {
            if let Some(room) = exchange.rooms.pop() {
                let earlier = if exchange.is_trial { &[][..] } else { &exchange.reply.changes };
                return Prompt::HasRoom([earlier, &room].concat());
            }
            if let Some(plan) = &self.plan {
                exchange.reply.changes.extend_from_slice(plan.changes());
                exchange.reply.events.extend_from_slice(plan.events());
            }
            if exchange.before.is_some() {
                self.commit();
            }
            let Some(command) = exchange.due.pop_front() else { break };
            exchange.reply.refused = self.propose(command).err();
            exchange.rooms = self.rooms();
        }
        if exchange.is_trial || self.has_stand_in || exchange.reply.changes.is_empty() {
            self.commit();
            return Prompt::Done(std::mem::take(&mut exchange.reply).into());
        }
        exchange.phase = Phase::Applying;
        Prompt::Apply(exchange.reply.changes.clone())
    }

    /// The room checks for the current plan, which are asked from last to first. Loot needs room
    /// for its largest outcomes, or a refusal would reveal the draw.
    fn rooms(&self) -> Vec<Vec<Change>> {
        let Some(plan) = self.plan.as_ref().filter(|_| !self.has_stand_in) else {
            return Vec::new();
        };
        let Session { shop, player } = &self.session;
        let is_draw = |it: &Event| matches!(it, Event::Drawn { .. } | Event::Offered { .. });
        let mut all = rooms(plan.changes(), &[]);
        if plan.events().iter().any(is_draw) {
            let preview = shop.preview(plan.command(), player).unwrap_or_default();
            all.extend(rooms(&preview.changes, &preview.room));
        }
        all
    }

    /// Commits if the game has made the changes correctly, and otherwise tells it to undo them.
    fn end(
        &mut self,
        exchange: &mut Exchange,
        fault: Option<Mistake>,
        now: Result<Holdings, Mistake>,
    ) -> Prompt {
        let changes = &exchange.reply.changes;
        let before =
            Holdings::read(&exchange.before.as_ref().unwrap_or(&self.session).player, changes);
        let (found, undo) = review(&before, changes, now);
        let ending = if let Some(fault) = fault.or(found) {
            Prompt::Failed(fault)
        } else if let Some(Err(refusal)) = self.commit() {
            Prompt::Done(refused(refusal).into())
        } else {
            return Prompt::Done(std::mem::take(&mut exchange.reply).into());
        };
        exchange.phase = Phase::Undoing(ending);
        Prompt::Apply(undo)
    }
}
