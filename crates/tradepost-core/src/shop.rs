use crate::catalog::Catalog;
use crate::counter::queries::Counter;
use crate::game::ports::{Change, Game};
use crate::protocol::command::Command;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::save::{self, SaveError, SaveWarning};
use crate::state::Context;
use crate::state::State;

use crate::trade::{Outcome, Plan, Scratch, plan};

/// One player's shop for one run: its shelves, its history and its queue of events.
///
/// The game keeps the money and the items, and lends them to each call through the ports.
#[derive(Clone, Debug)]
pub struct Shop {
    catalog: Catalog,
    pub(crate) state: State,
    events: Vec<Event>,
    // Working memory.
    outcome: Outcome,
    scratch: Scratch,
}

impl Shop {
    /// A shop that nobody has visited. The same seed and commands give the same goods anywhere.
    pub fn new(catalog: &Catalog, seed: u64) -> Self {
        let (events, outcome, scratch) = Default::default();
        Self {
            catalog: catalog.clone(),
            state: State::new(&catalog.0, seed),
            events,
            outcome,
            scratch,
        }
    }

    /// What the shop is made from.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The seed of this run.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The counter where the player stands, which may have nobody behind it.
    #[inline]
    pub fn counter<'a>(&'a self, game: &'a dyn Game) -> Counter<'a> {
        Counter(Context::new(&self.catalog.0, &self.state, game, self.state.player.at))
    }

    /// Any vendor's counter, with its shelves as they were left. `None` for an unknown vendor.
    pub fn counter_of<'a>(&'a self, vendor: &str, game: &'a dyn Game) -> Option<Counter<'a>> {
        let at = self.catalog.0.find_vendor(vendor)?;
        Some(Counter(Context::new(&self.catalog.0, &self.state, game, Some(at))))
    }

    /// Carries out a command whole.
    ///
    /// # Errors
    /// Why nothing happened.
    pub fn execute(&mut self, command: Command, game: &mut dyn Game) -> Result<(), Refusal> {
        let before = Context::new(&self.catalog.0, &self.state, game, self.state.player.at);
        plan(before, &command, &mut self.outcome, &mut self.scratch)?;
        self.apply(game)
    }

    /// Works out what a command would do, and changes nothing.
    ///
    /// # Errors
    /// Why it would be refused.
    pub fn plan(&self, command: Command, game: &dyn Game) -> Result<Plan, Refusal> {
        let mut outcome = Outcome::default();
        plan(self.counter(game).0, &command, &mut outcome, &mut Scratch::default())?;
        Ok(Plan { command, outcome })
    }

    /// Carries out a plan exactly as it is.
    ///
    /// # Errors
    /// [`Refusal::StalePlan`] if its command would now do anything else.
    pub fn commit(&mut self, plan: Plan, game: &mut dyn Game) -> Result<(), Refusal> {
        if self.plan(plan.command.clone(), game).as_ref() != Ok(&plan) {
            return Err(Refusal::StalePlan);
        }
        self.carry_out(plan, game)
    }

    /// For a plan that is known to be current.
    #[doc(hidden)]
    pub fn carry_out(&mut self, plan: Plan, game: &mut dyn Game) -> Result<(), Refusal> {
        self.outcome = plan.outcome;
        self.apply(game)
    }

    fn apply(&mut self, game: &mut dyn Game) -> Result<(), Refusal> {
        let Outcome { pending, changes, events } = &mut self.outcome;
        // Instances leave first, so nothing has changed yet if the pack cannot part with one.
        if let [Change::Discard(first), ..] = &changes[..] {
            game.discard(first);
            if game.instances().iter().any(|held| held.id == first.id) {
                return Err(Refusal::NotRemoved);
            }
            changes.remove(0);
        }
        self.state.apply(&self.catalog.0, pending);
        self.events.append(events);
        changes.drain(..).for_each(|change| change.apply(game));
        Ok(())
    }

    /// The events that [`drain_events`](Self::drain_events) would take, left in their queue.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Empties the queue of events.
    #[inline]
    pub fn clear_events(&mut self) {
        self.events.clear();
    }

    /// Takes the events queued since the last call, oldest first.
    #[inline]
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// Starts a new run. Instance ids go on counting, since the game may still hold old ones.
    pub fn reset(&mut self, seed: u64) {
        self.state.reset(&self.catalog.0, seed);
        self.events.clear();
    }

    /// Starts the run afresh under an edited catalog, so that the edit shows on every shelf.
    pub fn reload(&mut self, catalog: &Catalog) {
        let minted = self.state.player.minted;
        *self = Self::new(catalog, self.seed());
        self.state.player.minted = minted;
    }

    /// The shop's state as one line of text, to keep inside the game's own save.
    pub fn save(&self) -> String {
        save::write(&self.catalog.0, &self.state, None)
    }

    /// Returns to a saved state, and tells what in it the catalog no longer has.
    ///
    /// # Errors
    /// If the save is newer, cut or damaged. The shop then stays as it was.
    pub fn restore(&mut self, save: &str) -> Result<Vec<SaveWarning>, SaveError> {
        let read = save::read(&self.catalog.0, save)?;
        self.resume(read.state);
        Ok(read.warnings)
    }

    pub(crate) fn resume(&mut self, state: State) {
        self.state = state;
        self.events.clear();
    }
}
