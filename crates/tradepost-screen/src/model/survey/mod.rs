//! Reads the shop into a view, once after each change. Every price and refusal is the engine's.

mod odds;
mod offers;
mod pack;

use std::cmp::Ordering;
use std::sync::Arc;

use tradepost_core::{Command, Counter, Event, Game, Id, Quote, Refusal, Shop, Vendor};
use tradepost_host::Session;

use crate::draw::sprite::Icon;
use crate::model::choices::Choices;
use crate::model::look::Look;
use crate::model::reader::Reader;
use crate::model::state::State;
use crate::model::view::{Dial, Price, Task, View, World};

struct Survey<'a> {
    reader: Arc<Reader>,
    shop: &'a Shop,
    game: &'a dyn Game,
    counter: Counter<'a>,
    choices: &'a Choices,
}

impl std::ops::Deref for Survey<'_> {
    type Target = Arc<Reader>;
    fn deref(&self) -> &Arc<Reader> {
        &self.reader
    }
}

pub(crate) fn survey(
    shop: &Shop,
    game: &dyn Game,
    session: Option<&Session>,
    state: &State,
    choices: &Choices,
) -> View {
    let (catalog, counter) = (shop.catalog(), shop.counter(game));
    let survey = Survey { reader: state.reader(catalog).into(), shop, game, counter, choices };
    let between = catalog.run().and_then(|run| run.between()).filter(|_| session.is_some());
    let vendor = counter.vendor().filter(|vendor| Some(vendor.id()) != between);
    let shelves = vendor.into_iter().flat_map(|vendor| vendor.shelves());
    let shelves = Vec::from_iter(shelves.map(|shelf| survey.shelf(shelf)));
    let news = counter.wanted().into_iter().chain(counter.glut());
    let (coin, money) = (counter.currency(), game.balance(counter.currency().id()));
    let credit = Some(counter.spendable().saturating_sub(money)).filter(|&credit| credit > 0);
    let credit = credit
        .map(|credit| state.words.with("credit", [("price", survey.amount(coin, credit).into())]));
    let icon =
        |id: &Id| state.theme.0.image.currency.get(id.as_str())?.picture().map(Icon::Picture);
    let (pack, jobs) = (survey.pack(), survey.jobs());
    View {
        title: survey.text(catalog.name()),
        vendor: vendor.map(|vendor| survey.trader(vendor)),
        vendor_money: counter.vendor_money(),
        standing: counter.var("standing").filter(|_| catalog.depends_on("standing")),
        can_sell: catalog.items().iter().any(|item| counter.buys(item.id())),
        coin: coin.id().clone(),
        money,
        spendable: counter.spendable().max(0),
        purse: catalog
            .currencies()
            .filter(|other| other.id() != coin.id())
            .map(|other| (survey.goods(other.id(), game.balance(other.id())), icon(other.id())))
            .chain(credit.map(|credit| (credit, None)))
            .collect(),
        odds: choices.odds.map(|of| survey.odds(of, &shelves, &jobs)).unwrap_or_default(),
        is_sold_out: shelves.iter().flat_map(|row| &row.cards).all(|card| card.is_sold()),
        has_bulk: vendor.is_some_and(|it| it.shelves().iter().any(|it| it.stock() != Some(1))),
        shelves,
        junk: survey.junk(&pack),
        pack,
        has_assemblies: jobs.iter().any(|job| job.task == Task::Assemble),
        jobs,
        choice: counter.choices().map(|(item, rarity)| survey.look(item, rarity, &[])).collect(),
        basket: survey.try_out(choices.settlement()).map(|(_, net)| net),
        week: counter.week(),
        news: news.map(|item| (survey.look(item, None, &[]), counter.demand(item.id()))).collect(),
        world: session.map(|session| survey.world(session)),
        reader: survey.reader,
    }
}

fn price(quote: Result<Quote, Refusal>) -> Price {
    Price {
        amount: quote.map(|quote| quote.amount()),
        steps: quote.map(|quote| quote.breakdown()).unwrap_or_default(),
        trend: Ordering::Equal,
    }
}

impl Survey<'_> {
    /// The units that a command would trade, and the money that the player would gain by it.
    fn try_out(&self, command: Command) -> Result<(i64, i64), Refusal> {
        let plan = self.shop.plan(command.confirm(), self.game)?;
        Ok(plan.events().iter().fold((0, 0), |(units, net), event| match event {
            Event::Sold { quantity, total, .. } => (units + quantity, net + total),
            Event::Bought { quantity, total, .. } | Event::BoughtBack { quantity, total, .. } => {
                (units + quantity, net - total)
            }
            _ => (units, net),
        }))
    }

    /// The most units that would go through, and at least 1. It is often the guess.
    fn most(&self, guess: i64, trade: impl Fn(i64) -> Command) -> i64 {
        let passes = |quantity: i64| self.try_out(trade(quantity)).is_ok();
        match guess.max(1) {
            guess if passes(guess) && !passes(guess.saturating_add(1)) => guess,
            _ if !passes(2) => 1,
            // One binary digit at a time.
            _ => (0..20)
                .rev()
                .fold(0, |most, digit| most | i64::from(passes(most | 1 << digit)) << digit),
        }
    }

    fn is_loot(&self, id: &Id) -> bool {
        self.catalog.loot().iter().any(|loot| loot.id() == id)
    }

    /// One that is closed says why.
    fn trader(&self, vendor: &Vendor) -> (Id, Look) {
        let (id, mut look) = self.vendor(vendor);
        look.is_closed =
            self.shop.counter_of(&id, self.game).is_some_and(|counter| !counter.is_open());
        if look.is_closed {
            look.description = vendor
                .hint()
                .map_or_else(|| self.words.refusal(Refusal::Closed), |hint| self.text(hint))
                .into();
        }
        (id, look)
    }

    fn world(&self, session: &Session) -> World {
        let run = self.catalog.run();
        let vendors = self.catalog.vendors().iter();
        let vendors = vendors.filter(|it| run.is_none_or(|run| run.between() != Some(it.id())));
        let vars = self.catalog.vars().iter().filter(|var| self.catalog.depends_on(var.id()));
        let dials = Vec::from_iter(vars.filter_map(|var| {
            let value = session.counter().var(var.id())?;
            let step =
                var.step().cloned().or_else(|| (var.max() - var.min()).checked_div(&10.into()))?;
            let steps = [
                (value > *var.min()).then(|| &value - &step),
                (value < *var.max()).then(|| &value + &step),
            ];
            Some(Dial { id: var.id().clone(), name: self.input(var.id()), value, steps })
        }));
        World {
            vendors: vendors.map(|vendor| self.trader(vendor)).collect(),
            shows_dials: self.choices.shows_dials && !dials.is_empty(),
            dials,
            run: run.map(|run| (session.stage(), run.visits())),
            reward: session.next_reward().ok(),
            slots: session.player.slots(),
            seed: session.shop.seed(),
        }
    }
}
