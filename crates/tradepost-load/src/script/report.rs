//! An outcome as one line of JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use tradepost_core::{Counter, Event, Instance, Pack, Purse, Quote, Sale, Session, Step, Trait};

use super::grammar::Statement;
use super::run::Outcome;

#[derive(Serialize)]
struct Report<'a> {
    line: usize,
    refused: Option<&'a str>,
    money: i64,
    pack: BTreeMap<&'a str, i64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    instances: &'a [Instance],
    /// Other currencies.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    purse: BTreeMap<&'a str, i64>,
    events: &'a [Event],
    #[serde(flatten)]
    look: Option<Look<'a>>,
    #[serde(flatten)]
    why: Option<Why>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<String>,
}

#[derive(Serialize)]
struct Look<'a> {
    offers: Vec<Offered<'a>>,
    bids: BTreeMap<&'a str, i64>,
    rerolls: BTreeMap<&'a str, i64>,
    wanted: Vec<&'a str>,
    glut: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    buyback: &'a [Sale],
}

#[derive(Serialize)]
struct Offered<'a> {
    shelf: &'a str,
    slot: usize,
    item: &'a str,
    rarity: Option<&'a str>,
    ask: Option<i64>,
    stock: Option<i64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    traits: &'a [Trait],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    costs: BTreeMap<&'a str, Option<i64>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sale: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    locked: bool,
}

#[derive(Serialize)]
struct Why {
    ask: Option<Vec<Step>>,
    bid: Option<Vec<Step>>,
}

impl Statement<'_> {
    /// Its outcome, and how things then stand, as one line of JSON.
    pub fn to_json(&self, outcome: &Outcome, session: &Session) -> String {
        let counter = session.counter();
        let steps = |quote: Result<Quote, _>| quote.ok().map(|quote| quote.breakdown());
        let report = Report {
            line: self.line(),
            refused: outcome.refused.map(|refusal| refusal.code()),
            money: counter.money(),
            pack: session.player.totals(),
            instances: session.player.instances(),
            purse: session
                .catalog()
                .currencies()
                .skip(1)
                .map(|other| (other.id().as_str(), session.player.balance(other.id())))
                .collect(),
            events: &outcome.events,
            hash: (self.verb() == "hash").then(|| format!("{:016x}", session.state_hash())),
            look: (self.verb() == "look").then(|| look(session, counter)),
            why: self
                .subject()
                .filter(|_| self.verb() == "why")
                .map(|item| Why { ask: steps(counter.ask(item)), bid: steps(counter.bid(item)) }),
        };
        serde_json::to_string(&report).expect("a report has only text keys")
    }
}

fn look<'a>(session: &'a Session, counter: Counter<'a>) -> Look<'a> {
    let offers = counter.offers().map(|offer| Offered {
        shelf: offer.shelf().id(),
        slot: offer.slot(),
        item: offer.item().id(),
        rarity: offer.rarity().map(|rarity| rarity.id().as_str()),
        ask: offer.ask().ok().map(|ask| ask.amount()),
        stock: offer.stock(),
        traits: offer.traits(),
        costs: offer
            .costs()
            .map(|(id, cost)| (id.as_str(), cost.ok().map(|cost| cost.amount())))
            .collect(),
        sale: offer.is_on_sale(),
        locked: offer.is_locked(),
    });
    let items = counter.vendor().into_iter().flat_map(|_| session.catalog().items());
    let bids =
        items.filter_map(|item| Some((item.id().as_str(), counter.bid(item.id()).ok()?.amount())));
    let shelves = counter.vendor().into_iter().flat_map(|vendor| vendor.shelves());
    let rerolls = shelves.filter_map(|shelf| {
        Some((shelf.id().as_str(), counter.reroll_price(shelf.id()).ok()?.amount()))
    });
    Look {
        offers: offers.collect(),
        bids: bids.collect(),
        rerolls: rerolls.collect(),
        buyback: counter.sales(),
        wanted: counter.wanted().into_iter().map(|item| item.id().as_str()).collect(),
        glut: counter.glut().map(|item| item.id().as_str()),
    }
}
