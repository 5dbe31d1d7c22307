//! The stand-in's way through the file's `[run]`.

use crate::base::id::Id;
use crate::base::number::Number;
use crate::catalog::{Catalog, DAY, Run};
use crate::protocol::command::Command;
use crate::protocol::refusal::Refusal;
use crate::session::Session;
use crate::state::{Context, Subject};

impl Session {
    /// How many visits of the file's `[run]` have begun.
    pub fn stage(&self) -> u64 {
        let vendors = self.catalog().run().into_iter().flat_map(Run::vendors);
        let counters = vendors.filter_map(|id| self.shop.counter_of(id, &self.player));
        counters.filter_map(|counter| counter.0.furthest_visit()).max().unwrap_or(0)
    }

    /// What the player would earn on the way to the run's next visit.
    ///
    /// # Errors
    /// If there is no next visit.
    pub fn next_reward(&self) -> Result<i64, Refusal> {
        let (visit, run) = (self.stage() + 1, self.catalog().run());
        if run.is_some_and(|run| !run.is_plain() && visit <= run.visits) {
            let mut later = self.clone();
            later.pass_time(visit);
            return later.reward_before(visit);
        }
        self.reward_before(visit)
    }

    fn before(&self, visit: u64) -> Context<'_> {
        let mut context = self.counter().0;
        context.visit = visit;
        context
    }

    fn reward_before(&self, visit: u64) -> Result<i64, Refusal> {
        let run = self.catalog().run().filter(|run| visit <= run.visits).ok_or(Refusal::RunOver)?;
        if visit == 1 {
            return Ok(0);
        }
        let reward = self.before(visit).evaluate(&run.reward, &Subject::default())?;
        Ok(self.catalog().currency().amount(&reward).max(0))
    }

    /// Sets the day and the scheduled variables for a visit of the run, and returns them.
    #[doc(hidden)]
    pub fn pass_time(&mut self, visit: u64) -> Vec<(Id, Number)> {
        let (now, vars) = (self.before(visit), &self.catalog().0.vars);
        let Some(run) = self.catalog().run() else { return Vec::new() };
        let day = (run.days > 0 && visit > 1).then(|| (DAY, &now.var(DAY) + &run.days.into()));
        let scheduled = run.schedule.iter().filter_map(|(at, formula)| {
            Some((*at, now.evaluate(formula, &Subject::default()).ok()?))
        });
        let values = day.into_iter().chain(scheduled);
        let values = Vec::from_iter(
            values.map(|(at, it)| (vars[at].id.clone(), vars[at].settle(it).storable())),
        );
        values.iter().for_each(|(var, value)| self.player.set(var, value.clone()));
        values
    }

    /// The commands that pay what is earned before a visit of the run.
    ///
    /// # Errors
    /// If there is no such visit, or a formula has no result.
    #[doc(hidden)]
    pub fn rewards(&self, visit: u64) -> Result<Vec<Command>, Refusal> {
        let (catalog, money) = (self.catalog(), self.reward_before(visit)?);
        let Some(run) = catalog.run().filter(|_| visit > 1) else { return Ok(Vec::new()) };
        let goods = self.before(visit).amounts(&run.gives, &Subject::default())?;
        let goods = goods.into_iter().filter(|(_, count)| *count > 0).map(|(id, count)| {
            let is_money = catalog.item(id).is_none() && catalog.0.find_currency(id).is_some();
            if is_money { Command::earn_in(id, count) } else { Command::give(id, count, None) }
        });
        Ok((money > 0).then(|| Command::earn(money)).into_iter().chain(goods).collect())
    }

    /// Earns the reward and begins the run's next visit, with the first of its vendors that is open.
    ///
    /// # Errors
    /// Why nothing happened.
    pub fn next_visit(&mut self) -> Result<(), Refusal> {
        let run = self.catalog().run().ok_or(Refusal::RunOver)?;
        if !run.is_plain() {
            return self.after_next_visit().map(|(later, _)| *self = later);
        }
        let number = self.stage() + 1;
        let (reward, visit) = (self.reward_before(number)?, Command::visit(run.vendor(), number));
        // Nothing may be earned on the way to a visit that is refused.
        if self.catalog().vendor(run.vendor()).is_some_and(|vendor| vendor.can_refuse()) {
            drop(self.shop.plan(visit.clone(), &self.player)?);
        }
        if reward > 0 {
            self.execute(Command::earn(reward))?;
        }
        self.execute(visit)
    }

    /// The session at the next visit, and the commands that lead there. A visit at which all are
    /// closed passes by, if time does; a gift that has no room is lost.
    pub(crate) fn after_next_visit(&self) -> Result<(Self, Vec<Command>), Refusal> {
        let (mut later, mut done, catalog) = (self.clone(), Vec::new(), self.catalog());
        let run = catalog.run().ok_or(Refusal::RunOver)?;
        for visit in self.stage() + 1..=run.visits {
            let has_moved = !later.pass_time(visit).is_empty() || run.days > 0;
            let rewards = later.rewards(visit)?.into_iter();
            done.extend(rewards.filter(|reward| later.execute(reward.clone()).is_ok()));
            let mut visits = run.vendors.iter().map(|vendor| Command::visit(vendor, visit));
            if let Some(visit) = visits.find(|visit| later.execute(visit.clone()).is_ok()) {
                done.push(visit);
                return Ok((later, done));
            }
            has_moved.then_some(()).ok_or(Refusal::Closed)?;
        }
        Err(Refusal::RunOver)
    }
}

#[doc(hidden)]
impl Catalog {
    /// The variables that the shop reads and its `[run]` does not set.
    pub fn unmoved_vars(&self) -> impl Iterator<Item = &Id> {
        let is_moved = |at: usize| {
            let moves =
                |run: &Run| at == DAY && run.days > 0 || run.schedule.iter().any(|it| it.0 == at);
            self.run().is_some_and(moves)
        };
        let vars = self.0.vars.iter().enumerate();
        vars.filter(move |(at, var)| self.depends_on(&var.id) && !is_moved(*at))
            .map(|(_, var)| &var.id)
    }

    /// The file's goals.
    pub fn goals(&self) -> &[crate::Goal] {
        &self.0.goals
    }
}
