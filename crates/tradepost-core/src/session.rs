use crate::base::number::Number;
use crate::catalog::Catalog;
use crate::counter::queries::Counter;
use crate::game::player::Player;
use crate::protocol::command::Command;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::save::{self, SaveError, SaveWarning};
use crate::shop::Shop;

/// A shop together with the stand-in player: a whole small game, for prototypes, tools and tests.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Session {
    /// The shop.
    pub shop: Shop,
    /// Who trades with it.
    pub player: Player,
}

impl Session {
    /// A new run, with the player as the file's `[player]` describes.
    pub fn new(catalog: &Catalog, seed: u64) -> Self {
        let mut session = Self { shop: Shop::new(catalog, seed), player: Player::default() };
        session.restart(seed);
        session
    }

    /// Begins a new run in the same memory, just as [`new`](Self::new) would.
    pub fn restart(&mut self, seed: u64) {
        self.shop.reset(seed);
        self.shop.state.player.minted = 0;
        self.player.restart(&self.shop.catalog().0);
        for at in 0..self.catalog().0.start.pack.len() {
            let (id, count) = &self.catalog().0.start.pack[at];
            let is_item = self.catalog().item(id).is_some();
            let given = self.execute(if is_item {
                Command::give(id, *count, None)
            } else {
                Command::earn_in(id, *count)
            });
            debug_assert_eq!(given, Ok(()), "loading checks that the starting pack fits");
        }
        self.shop.clear_events();
    }

    /// Stops rolling offers' traits, unless a formula reads one. No other roll depends on them.
    #[doc(hidden)]
    pub fn skip_traits(&mut self, skip: bool) {
        self.shop.state.skips_traits =
            skip && !self.catalog().0.traits.iter().any(|rule| rule.is_read);
    }

    /// What the shop is made from.
    pub fn catalog(&self) -> &Catalog {
        self.shop.catalog()
    }

    /// The counter where the player stands.
    #[inline]
    pub fn counter(&self) -> Counter<'_> {
        self.shop.counter(&self.player)
    }

    /// Carries out a command whole.
    ///
    /// # Errors
    /// Why nothing happened.
    #[inline]
    pub fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        self.shop.execute(command, &mut self.player)
    }

    /// Takes the events queued since the last call, oldest first.
    #[inline]
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.shop.drain_events()
    }

    /// Sets a variable within its range, and stocks any shelf at the counter that is then due.
    ///
    /// # Errors
    /// If there is no such variable.
    pub fn set(&mut self, var: &str, value: impl Into<Number>) -> Result<(), Refusal> {
        let value = self.catalog().var(var).ok_or(Refusal::UnknownId)?.settle(value.into());
        self.player.set(var, value);
        self.refresh();
        Ok(())
    }

    /// Enters the present visit again, or leaves if its shelves are by now forgotten.
    fn refresh(&mut self) {
        let (counter, just_bought) = (self.counter(), self.shop.state.player.just_bought);
        let again = counter.vendor().map(|vendor| Command::visit(vendor.id(), counter.visit()));
        match again.map(|again| self.execute(again)) {
            // A vendor that has closed refuses each trade, which says more than an empty counter.
            Some(Err(Refusal::Closed)) => {}
            Some(Err(_)) => _ = self.execute(Command::leave()),
            _ => self.shop.state.player.just_bought = just_bought,
        }
    }

    /// Goes to the first counter: the run's first visit, or else the first vendor that is open.
    ///
    /// # Errors
    /// If there is none.
    pub fn begin(&mut self) -> Result<(), Refusal> {
        if self.catalog().run().is_some() {
            return self.next_visit();
        }
        let vendors = self.catalog().vendors();
        let is_open = |id| self.shop.counter_of(id, &self.player).is_some_and(|it| it.is_open());
        let first = vendors.iter().find(|vendor| is_open(vendor.id())).or(vendors.first());
        self.execute(Command::visit(first.ok_or(Refusal::NoVendor)?.id(), 0))
    }

    /// Goes on under an edited catalog: the same player at the same visit, with every shelf drawn
    /// afresh so that the edit shows. [`restore`](Self::restore) would keep the old shelves.
    pub fn reload(&mut self, catalog: &Catalog) {
        let counter = self.counter();
        let run = catalog.run().filter(|_| self.stage() > 0);
        let reached = run.map(|run| Command::visit(run.vendor(), self.stage()));
        let here = counter.vendor().map(|vendor| Command::visit(vendor.id(), counter.visit()));
        self.shop.reload(catalog);
        self.player.fit_to(&catalog.0);
        for command in reached.into_iter().chain([Command::leave()]).chain(here) {
            // A vendor that has gone leaves the player away from the counter.
            let _ = self.execute(command);
        }
        self.shop.clear_events();
    }

    /// The shop's state and the player, as one line of text.
    pub fn save(&self) -> String {
        save::write(&self.catalog().0, &self.shop.state, Some(&self.player))
    }

    /// A number that differs between any two states but by chance, and is the same on any platform.
    pub fn state_hash(&self) -> u64 {
        crate::base::dice::hash(&self.save())
    }

    /// Returns to a saved state, and tells what in it the catalog no longer has. The player keeps
    /// such things. A save from [`Shop::save`] has no player, and leaves this one as it is.
    ///
    /// # Errors
    /// If the save is newer, cut or damaged. Everything then stays as it was.
    pub fn restore(&mut self, save: &str) -> Result<Vec<SaveWarning>, SaveError> {
        let read = save::read(&self.catalog().0, save)?;
        self.shop.resume(read.state);
        if let Some(player) = read.player {
            self.player = player;
        }
        self.refresh();
        Ok(read.warnings)
    }
}
