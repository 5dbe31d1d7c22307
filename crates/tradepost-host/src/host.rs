//! One player's shop, as every engine integration uses it. The engine's own code only converts
//! types.

use tradepost_core::{
    Catalog, Command, Event, Instance, Mistake, Number, Pack, Plan, Purse, Refusal, Reply, Request,
    SaveError, SaveWarning, Shop,
};
use tradepost_load::Diagnostics;

use crate::exchange::Exchange;
use crate::holdings::same_id;
use crate::{Holdings, Player, Script, Session};

/// One player's shop, for a game whose code the shop must not call. The player is either the file's
/// stand-in, or a copy of the game's own, which the game keeps up to date.
#[derive(Debug)]
pub struct Host {
    pub(crate) session: Session,
    pub(crate) has_stand_in: bool,
    pub(crate) exchange: Option<Exchange>,
    pub(crate) plan: Option<Plan>,
    /// Whether nothing has changed since `plan` was made.
    pub(crate) is_plan_current: bool,
    /// The refusal of the latest script line, for an `expect` after it.
    refused: Option<Refusal>,
}

impl Host {
    /// A new run with the stand-in player.
    pub fn new(catalog: &Catalog, seed: u64) -> Self {
        Self::of(Session::new(catalog, seed), true)
    }

    /// A new run for a game's own player, who has nothing so far.
    pub fn for_game(catalog: &Catalog, seed: u64) -> Self {
        let session = Session { shop: Shop::new(catalog, seed), player: Player::default() };
        Self::of(session, false)
    }

    fn of(session: Session, has_stand_in: bool) -> Self {
        Self {
            session,
            has_stand_in,
            exchange: None,
            plan: None,
            is_plan_current: false,
            refused: None,
        }
    }

    /// The shop and the player.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Mutable access to the shop and the player.
    pub fn session_mut(&mut self) -> &mut Session {
        self.is_plan_current = false;
        &mut self.session
    }

    /// What the player has, with a balance in every currency.
    pub fn holdings(&self) -> Holdings {
        let (player, currencies) = (&self.session.player, self.session.catalog().currencies());
        let money = currencies.map(|it| (it.id().clone(), player.balance(it.id()))).collect();
        Holdings { money, ..Holdings::of(player) }
    }

    /// How much the player has of an item, instances included, or else of a currency.
    ///
    /// # Errors
    /// If there is neither.
    pub fn held(&self, id: &str) -> Result<i64, Mistake> {
        let (player, catalog) = (&self.session.player, self.session.catalog());
        if catalog.item(id).is_none() && catalog.currencies().any(|it| it.id() == id) {
            return Ok(player.balance(id));
        }
        self.session.counter().check_id("item", id)?;
        Ok(player.totals().get(id).copied().unwrap_or(0))
    }

    /// Copies in the holdings of the game's own player, replacing the stand-in if it was in use.
    /// The game then checks room itself, so `player.slots` and `player.stack` no longer apply.
    ///
    /// # Errors
    /// If an amount is out of range, or two instances have one id. The copy then stays as it was.
    pub fn hold(&mut self, holdings: Holdings) -> Result<(), Mistake> {
        holdings.check()?;
        self.has_stand_in = false;
        let player = &mut self.session_mut().player;
        player.lift_limits();
        holdings.replace(player);
        Ok(())
    }

    /// Adds one instance to the copy of the player, replacing any older version of it or of its
    /// parts.
    ///
    /// # Errors
    /// If one of its ids is that of another item's copy.
    pub fn hold_instance(&mut self, instance: Instance) -> Result<(), Mistake> {
        let player = &mut self.session_mut().player;
        for held in player.instances().iter().flat_map(Instance::with_parts) {
            if let Some(copy) =
                instance.with_parts().find(|it| it.id == held.id && it.item != held.item)
            {
                return Err(same_id(copy, &held.item));
            }
        }
        instance.parts.iter().chain([&instance]).for_each(|copy| _ = player.destroy(copy.id));
        player.store(instance);
        Ok(())
    }

    /// Sets a variable within its range. Call [`refresh`](Self::refresh) when all are set.
    ///
    /// # Errors
    /// If there is no such variable.
    pub fn set_var(&mut self, var: &str, value: Number) -> Result<(), Mistake> {
        self.session.counter().check_id("variable", var)?;
        let value = self.session.catalog().var(var).map(|it| it.settle(value));
        self.session_mut().player.set(var, value.unwrap_or_default());
        Ok(())
    }

    /// Stocks any shelf at the counter that is due.
    pub fn refresh(&mut self) {
        let Session { shop, player } = self.session_mut();
        shop.refresh(player);
    }

    /// Says whether a vendor takes an item of its `may_buy` list.
    ///
    /// # Errors
    /// If there is no such vendor or item.
    pub fn set_also_buys(&mut self, vendor: &str, item: &str, takes: bool) -> Result<(), Mistake> {
        self.session.counter().check_id("vendor", vendor)?;
        self.session.counter().check_id("item", item)?;
        self.session_mut().player.set_also_buys(vendor, item, takes);
        Ok(())
    }

    /// Answers a request in JSON, as [`Shop::call`] does.
    ///
    /// # Errors
    /// If it is not a request, or names something that the catalog lacks.
    pub fn call(&mut self, request: &str) -> Result<String, Mistake> {
        let Session { shop, player } = self.session_mut();
        shop.call(request, player)
    }

    /// Answers a request that changes nothing.
    ///
    /// # Errors
    /// If it is a command to execute, or names something that the catalog lacks.
    pub fn ask(&mut self, request: &Request) -> Result<Reply, Mistake> {
        if let Request::Execute(_) = request {
            return Err(Mistake::new("this is a command, not a question", "execute it instead"));
        }
        self.session.shop.answer(request, &mut self.session.player)
    }

    /// Takes the events since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.session.drain_events().collect()
    }

    /// The commands that begin the run, or that lead to its next visit. The run's day and variables
    /// advance at once.
    ///
    /// # Errors
    /// The refusal that stops the run from beginning or advancing.
    pub fn run_commands(&mut self, begins: bool) -> Result<Vec<Command>, Refusal> {
        let session = self.session_mut();
        if begins && session.catalog().run().is_none() {
            let mut trial = session.clone();
            trial.begin()?;
            let visits = trial.drain_events().filter_map(|event| match event {
                Event::Entered { vendor, visit, .. } => Some(Command::visit(&vendor, visit)),
                _ => None,
            });
            return Ok(visits.collect());
        }
        let (later, commands) = session.after_next_visit()?;
        session.player.vars = later.player.vars;
        Ok(commands)
    }

    /// Saves the shop. The save includes the stand-in if it is in use, and any other players.
    pub fn save(&self) -> String {
        if self.has_stand_in || self.session.player.party.is_some() {
            self.session.save()
        } else {
            self.session.shop.save()
        }
    }

    /// Returns to a saved state.
    ///
    /// # Errors
    /// If the save is newer, cut or damaged. Everything then stays as it was.
    pub fn restore(&mut self, save: &str) -> Result<Vec<SaveWarning>, SaveError> {
        if self.has_stand_in {
            return self.session_mut().restore(save);
        }
        let mut whole = self.session.clone();
        let warnings = self.session_mut().shop.restore(save)?;
        whole.player.party = None;
        self.session.player.party = whole.restore(save).ok().and(whole.player.party);
        Ok(warnings)
    }

    /// Runs a whole script. Returns what `tradepost run --json` prints, and the events.
    ///
    /// # Errors
    /// If a line cannot run, or an `expect` fails. The shop and the player then stay as they were.
    pub fn run(&mut self, script: &str) -> Result<(String, Vec<Event>), Diagnostics> {
        let (mut session, mut refused) = (self.session.clone(), self.refused);
        let (mut lines, mut events) = (String::new(), Vec::new());
        for statement in Script::parse("script", script)?.statements() {
            let outcome =
                statement.run(&mut session, refused).map_err(|it| it.diagnostic().clone())?;
            if statement.verb() != "expect" {
                lines += &(statement.to_json(&outcome, &session) + "\n");
            }
            refused = outcome.refused;
            events.extend(outcome.events);
        }
        (*self.session_mut(), self.refused) = (session, refused);
        Ok((lines, events))
    }
}
