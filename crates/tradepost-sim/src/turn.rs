use std::fmt;

use tradepost::{
    Catalog, Command, Counter, Event, Id, Offer, Player, Purse, Refusal, Script, Session,
};

use crate::route::Route;

use crate::tally::{Measure, Tally};

const DAYS_APART: u64 = 7;

/// A kind of player. It keeps nothing between turns, so that any run can be played alone.
pub trait Strategy: Sync {
    /// What reports call it.
    fn name(&self) -> &str;

    /// Does its shopping at one counter.
    fn shop(&self, turn: &mut Turn);

    /// Whether it looks at traits. If not, and no formula does, runs are quicker for not rolling any.
    fn reads_traits(&self) -> bool {
        true
    }
}

/// A player's stay at one counter.
pub struct Turn<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) session: &'a mut Session,
    pub(crate) route: &'a Route,
    pub(crate) tally: &'a mut Tally,
    /// The run as a script, if one is wanted.
    pub(crate) script: Option<&'a mut String>,
    pub(crate) visit: u64,
    /// The money as of the last event counted.
    pub(crate) money: i64,
    pub(crate) has_hit_cap: bool,
}

impl<'a> Turn<'a> {
    /// The counter where the player stands.
    pub fn counter(&self) -> Counter<'_> {
        self.session.counter()
    }

    /// What the player holds.
    pub fn player(&self) -> &Player {
        &self.session.player
    }

    /// The visit's number, from 1.
    pub fn visit(&self) -> u64 {
        self.visit
    }

    /// How many visits come after this one.
    pub fn visits_left(&self) -> u64 {
        self.route.visits - self.visit
    }

    /// Carries out a command, and counts what comes of it.
    ///
    /// # Errors
    /// Why nothing happened.
    pub fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        let line =
            self.script.is_some().then(|| Script::line(&command, self.catalog, &self.counter()));
        self.session.execute(command)?;
        line.inspect(|line| self.write(line));
        self.count_events();
        Ok(())
    }

    fn write(&mut self, line: impl fmt::Display) {
        self.script.iter_mut().for_each(|script| **script += &format!("{line}\n"));
    }

    /// Plays a whole run.
    pub(crate) fn play(&mut self, strategy: &dyn Strategy, seed: u64) {
        let (route, money) = (self.route, self.catalog.currency().id());
        self.session.skip_traits(!strategy.reads_traits());
        self.session.restart(seed);
        self.money = self.session.player.balance(money);
        for visit in 1..=route.visits {
            (self.visit, self.has_hit_cap) = (visit, false);
            self.travel();
            self.tally.arrive(visit, self.money);
            for stop in &route.stops {
                if route.reward.is_none() || self.execute(Command::visit(stop, visit)).is_ok() {
                    let is_broke = !self.tally.look(self.catalog, self.session.counter(), |_| true);
                    self.tally.add(Measure::BrokeStops, is_broke.into());
                    strategy.shop(self);
                    // A choice that is left open would refuse every later trade.
                    while self.counter().choices().next().is_some() {
                        let _ = self
                            .execute(Command::choose(Some(1)))
                            .or_else(|_| self.execute(Command::choose(None)));
                    }
                }
            }
            self.tally.add(Measure::CapVisits, self.has_hit_cap.into());
        }
        self.tally.end_run(seed, self.money);
    }

    /// A refusal on the way, such as a reward past the limit, only leaves the player poorer.
    fn travel(&mut self) {
        let Some(reward) = self.route.reward else {
            if self.session.next_visit().is_ok() {
                self.write("next");
            } else {
                self.tally.missed_rewards += 1;
                let _ = self.execute(Command::visit(&self.route.stops[0], self.visit));
            }
            return self.count_events();
        };
        let day = 1 + (self.visit - 1) * DAYS_APART;
        let _ = self.session.execute(Command::leave());
        let _ = self.session.set("day", day as i64);
        self.write(format_args!("leave\nset day {day}"));
        let _ = self.execute(Command::earn(if self.visit > 1 { reward } else { 0 }));
    }

    fn count_events(&mut self) {
        let (catalog, mut net) = (self.catalog, 0_i64);
        let is_money = |currency: &Id| currency == catalog.currency().id();
        let pays_money = self.session.counter().currency().id() == catalog.currency().id();
        for event in self.session.shop.events() {
            let (measure, amount) = match *event {
                Event::Earned { ref currency, amount, .. } if is_money(currency) => {
                    (Measure::Rewards, amount)
                }
                Event::MoneyLost { ref currency, amount, .. } if is_money(currency) => {
                    (Measure::LostToCap, -amount)
                }
                Event::Sold { total, .. } => (Measure::Sales, total),
                Event::BoughtBack { total, .. } => (Measure::Goods, -total),
                Event::Bought { ref item, ref rarity, quantity, total, .. } => {
                    self.tally.buy(catalog, item, rarity.as_ref(), quantity);
                    (Measure::Goods, -total)
                }
                Event::Rerolled { ref shelf, price, .. } => {
                    self.tally
                        .look(catalog, self.session.counter(), |offer| offer.shelf().id() == shelf);
                    (Measure::Rerolls, -price)
                }
                Event::Refilled { ref shelf, slot, .. } => {
                    let is_new =
                        |offer: &Offer| offer.shelf().id() == shelf && offer.slot() == slot;
                    self.tally.look(catalog, self.session.counter(), is_new);
                    continue;
                }
                _ => continue,
            };
            // What a vendor takes or pays in another currency is not money.
            let is_traded = !matches!(measure, Measure::Rewards | Measure::LostToCap);
            let amount = if is_traded && !pays_money { 0 } else { amount };
            self.tally.add(measure, amount.abs());
            net = net.saturating_add(amount);
        }
        self.session.shop.clear_events();
        // What no event accounts for is a recipe's fee, or money that a purchase gives.
        let money = self.session.player.balance(catalog.currency().id());
        let rest =
            money.saturating_sub(std::mem::replace(&mut self.money, money)).saturating_sub(net);
        if rest != 0 {
            let measure = if rest < 0 { Measure::Fees } else { Measure::OtherIncome };
            self.tally.add(measure, rest.saturating_abs());
        }
        self.has_hit_cap |= catalog.currency().cap().is_some_and(|cap| money >= cap);
    }
}

impl fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("visit", &self.visit).finish_non_exhaustive()
    }
}
