//! A shop as a list of actions, each at the best price that the real formulas can ever give.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tradepost::{Catalog, Id, MAX_AMOUNT, Number};
use tradepost_core::outline::{Name, Outline, Span, Supply, Term};

use crate::action::{Action, Deed, Lap, Limit};
use crate::clock::{Clock, Stop, Timed};
use crate::extreme::{Best, Region, lowest};
use crate::things::{Thing, Things};

/// Keeps the audit under 500 MB.
const MAX_ACTIONS: usize = 2_500_000;
/// A price that moves with each unit is taken as it stands after this many.
const LONG_RUN: i64 = 1_000_000;

pub(crate) struct Economy<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) outline: Outline<'a>,
    pub(crate) things: Things,
    pub(crate) actions: Vec<Action>,
    /// By vendor and shelf.
    pub(crate) supplies: Vec<Vec<Supply>>,
    /// Purchases that the same vendor may pay more for.
    pub(crate) flips: Vec<Lap>,
    choices: BTreeMap<(Vec<usize>, bool), usize>,
    /// The variants that fit into some assembly.
    parts: BTreeSet<usize>,
}

/// One variant at one vendor.
struct Trade<'a> {
    vendor: usize,
    variant: usize,
    /// The shelves that can hold it.
    shelves: &'a [usize],
    /// Whether `traded` can only be moved by paying the prices that it sets.
    walks_back: bool,
}

impl<'a> Economy<'a> {
    pub(crate) fn of(catalog: &'a Catalog, clock: &Clock) -> Timed<Self> {
        let outline = Outline::of(catalog);
        let things = Things::of(catalog, &outline, clock)?;
        let (actions, supplies, flips, choices, parts) = Default::default();
        let mut economy =
            Self { catalog, outline, things, actions, supplies, flips, choices, parts };
        for (at, item) in catalog.items().iter().enumerate() {
            for place in 0..item.part_count() {
                clock.check()?;
                economy.parts.extend(economy.fitting(at, place));
            }
        }
        for vendor in 0..catalog.vendors().len() {
            economy.add_vendor(vendor, clock)?;
        }
        for (at, recipe) in catalog.recipes().iter().enumerate() {
            let mut flows = Vec::new();
            recipe.inputs().iter().for_each(|(id, count)| economy.take(id, *count, &mut flows));
            economy.hand_out(recipe.outputs(), &mut flows);
            economy.actions.push(Action::new(Deed::Craft(at), recipe.fee(), -recipe.fee(), flows));
        }
        Ok(economy)
    }

    fn add_vendor(&mut self, vendor: usize, clock: &Clock) -> Timed {
        let shelves = 0..self.catalog.vendors()[vendor].shelves().len();
        let supplies = Vec::from_iter(shelves.map(|shelf| self.outline.supply(vendor, shelf)));
        let mut offered = BTreeMap::<usize, Vec<usize>>::new();
        for (shelf, supply) in supplies.iter().enumerate() {
            for variant in supply.goods.iter().flat_map(|&(good, _)| self.things.of_good(good)) {
                offered.entry(variant).or_default().push(shelf);
            }
        }
        self.supplies.push(supplies);
        if let Some(&till) = self.things.tills.get(&vendor) {
            // So that a coin in the till is never worth more than one in hand, and the best price stays best.
            self.actions.push(Action::new(Deed::Recount, 0, -1, vec![(till, 1)]));
        }
        for variant in self.things.variants() {
            clock.tick()?;
            let shelves = offered.get(&variant).map_or(&[][..], Vec::as_slice);
            let bid = self.outline.bid(vendor, self.things.good(variant));
            if bid.is_some() || !shelves.is_empty() {
                let mut trade = Trade { vendor, variant, shelves, walks_back: false };
                trade.walks_back = self.walks_back(&trade, bid, &offered);
                self.add_trade(&trade, bid);
            }
            if self.actions.len() > MAX_ACTIONS {
                return Err(Stop::TooLarge);
            }
        }
        Ok(())
    }

    /// If no step of a curve fetches more on the way down than it cost on the way up, then going
    /// to and fro gains nothing, and only the curve's far ends can feed a loop.
    fn walks_back(
        &self,
        trade: &Trade,
        bid: Option<Term>,
        offered: &BTreeMap<usize, Vec<usize>>,
    ) -> bool {
        let &Trade { vendor, variant, shelves, .. } = trade;
        let (good, traits) = (self.things.good(variant), self.things.traits(variant));
        let asks = || shelves.iter().map(|&shelf| self.outline.ask(vendor, shelf, good));
        if !asks().chain(bid).any(|term| term.reads(&Name::Traded)) {
            return false;
        }
        let siblings = self.things.of_item(good.item);
        let has_cheaper_way = shelves.iter().any(|&shelf| self.has_lock(vendor, shelf))
            || (siblings.len() > 1 && offered.range(siblings).next().is_some())
            || (bid.is_some()
                && (self.outline.appetite(vendor).has_buyback || self.parts.contains(&variant)));
        let never_gains = |(ask, bid): (Term, Term)| {
            let spread = |step: &[_]| {
                let held = [step, traits].concat();
                Best::Lowest.burden(&ask, &held) + Best::Highest.burden(&bid, &held)
            };
            let steps = vec![(Name::Traded, Span::whole(-MAX_AMOUNT, MAX_AMOUNT))];
            lowest(spread, steps, |_| None).0 >= 0
        };
        !has_cheaper_way && asks().filter_map(|ask| Some((ask, bid?))).all(never_gains)
    }

    fn has_lock(&self, vendor: usize, shelf: usize) -> bool {
        self.catalog.vendors()[vendor].shelves()[shelf].has_lock()
    }

    fn add_trade(&mut self, trade: &Trade, bid: Option<Term>) {
        let good = self.things.good(trade.variant);
        let buys = Vec::from_iter(trade.shelves.iter().map(|&shelf| self.add_buy(trade, shelf)));
        let quota = self.outline.quota(trade.vendor, good);
        let Some(bid) = bid.filter(|_| quota.is_none_or(|(most, _)| most > 0)) else { return };
        let sell =
            self.add_sell(trade, &bid, quota.map(|(most, renews)| Limit::Units { most, renews }));

        let is_for_money = self.outline.describe(good).0.gives().is_none()
            && trade
                .shelves
                .first()
                .is_some_and(|&at| self.outline.costs(trade.vendor, at, good).is_empty());
        let cheapest = buys.into_iter().min_by_key(|&buy| self.actions[buy].price);
        if let Some(buy) = cheapest.filter(|_| is_for_money && !trade.walks_back) {
            let gain = self.actions[sell].price - self.actions[buy].price;
            if gain > 0
                && self.outline.appetite(trade.vendor).money.is_none_or(|money| money >= gain)
            {
                self.flips.push(vec![(buy, 1), (sell, 1)]);
            }
        }
    }

    fn add_buy(&mut self, trade: &Trade, shelf: usize) -> usize {
        let &Trade { vendor, variant, .. } = trade;
        let (supply, stock) = (
            &self.supplies[vendor][shelf],
            self.catalog.vendors()[vendor].shelves()[shelf].stock(),
        );
        let (good, has_reroll) =
            (self.things.good(variant), self.outline.reroll(vendor, shelf).is_some());
        let offers = if supply.repeats { supply.slots } else { 1 };
        let units = stock
            .map(|stock| stock.saturating_mul(offers))
            .into_iter()
            .chain(self.outline.copies(good.item));
        let limit = units.min().filter(|_| !supply.refills);
        let limit =
            limit.map(|most| Limit::Units { most, renews: self.outline.restocks(vendor, shelf) });

        let mut counters = Vec::from_iter(trade.walks_back.then_some(Name::Traded));
        if !self.has_lock(vendor, shelf) {
            counters.push(Name::Bought(None));
            counters
                .extend((stock.is_none() && !has_reroll && !supply.refills).then_some(Name::Taken));
        }
        let after = |units| {
            Vec::from_iter(
                counters.iter().map(|name| (name.clone(), Span::whole(units, MAX_AMOUNT))),
            )
        };
        let [first, lasting] = [0, LONG_RUN].map(|units| self.buy(trade, shelf, after(units)));
        self.add_pair(first, Some(lasting), limit)
    }

    fn buy(
        &mut self,
        &Trade { vendor, variant, .. }: &Trade,
        shelf: usize,
        mut held: Region,
    ) -> Action {
        let good = self.things.good(variant);
        held.extend_from_slice(self.things.traits(variant));
        let price = Best::Lowest.of(&self.outline.ask(vendor, shelf, good), &held);
        let (mut money, mut flows) = (-price, self.reserves(vendor, good.item, price, -1));
        for (what, cost) in self.outline.costs(vendor, shelf, good) {
            self.take(what, Best::Lowest.of(&cost, &held), &mut flows);
        }
        match self.outline.describe(good).0.gives() {
            Some(goods) => money += self.hand_out(goods, &mut flows),
            None => flows.push((variant, 1)),
        }
        Action::new(Deed::Buy { vendor, shelf, variant }, price, money, flows)
    }

    fn add_sell(&mut self, trade: &Trade, bid: &Term, limit: Option<Limit>) -> usize {
        let &Trade { vendor, variant, walks_back, .. } = trade;
        let sell = |after: Option<i64>| {
            let mut held = self.things.traits(variant).to_vec();
            held.extend(after.map(|units| (Name::Traded, Span::whole(-MAX_AMOUNT, -1 - units))));
            let price = Best::Highest.of(bid, &held);
            let mut flows = self.reserves(vendor, self.things.good(variant).item, -price, 1);
            flows.push((variant, -1));
            Action::new(Deed::Sell { vendor, variant }, price, price, flows)
        };
        let (first, lasting) =
            (sell(walks_back.then_some(0)), walks_back.then(|| sell(Some(LONG_RUN))));
        self.add_pair(first, lasting, limit)
    }

    /// Adds an action at its first price, and again at its lasting one if that is worse.
    fn add_pair(&mut self, first: Action, lasting: Option<Action>, limit: Option<Limit>) -> usize {
        let is_worse =
            |lasting: &Action| (lasting.money, &lasting.flows) != (first.money, &first.flows);
        let lasting = lasting.filter(|lasting| limit.is_none() && is_worse(lasting));
        let at = self.actions.len();
        self.actions
            .push(Action { limit: limit.or(lasting.as_ref().map(|_| Limit::Price)), ..first });
        self.actions.extend(lasting);
        at
    }

    fn reserves(&self, vendor: usize, item: usize, money: i64, copies: i64) -> Vec<(usize, i64)> {
        let till = self.things.tills.get(&vendor).map(|&till| (till, money));
        till.into_iter().chain(self.things.pools.get(&item).map(|&pool| (pool, copies))).collect()
    }

    /// Uses up items of any rarity, or another currency. An assembly counts as its parts.
    fn take(&mut self, id: &Id, count: i64, flows: &mut Vec<(usize, i64)>) {
        if let Some(&token) = self.things.tokens.get(id) {
            flows.push((token, -count));
        } else if let Some(good) = self.outline.plain(id) {
            let places = self.outline.describe(good).0.part_count();
            let mut choices =
                Vec::from_iter((0..places).map(|place| self.fitting(good.item, place)));
            choices.extend((places == 0).then(|| self.things.of_item(good.item).collect()));
            flows.extend(choices.into_iter().map(|among| (self.choice(among, true), -count)));
        }
    }

    /// Gives items and currencies, and tells how much of that is money.
    fn hand_out(&mut self, goods: &[(Id, i64)], flows: &mut Vec<(usize, i64)>) -> i64 {
        let mut money = 0;
        for (id, count) in goods {
            match (self.outline.plain(id), self.things.tokens.get(id)) {
                (Some(good), _) => {
                    let rolls: Range<usize> = self.things.of_good(good);
                    flows.push((self.choice(rolls.collect(), false), *count));
                    flows.extend(self.things.pools.get(&good.item).map(|&pool| (pool, -count)));
                }
                (None, Some(&token)) => flows.push((token, *count)),
                (None, None) => money += count,
            }
        }
        money
    }

    fn fitting(&self, assembly: usize, place: usize) -> Vec<usize> {
        let fits = |&variant: &usize| self.outline.fits(assembly, place, self.things.good(variant));
        self.things.variants().filter(fits).collect()
    }

    /// One thing for several variants: any can be paid as it, or it can turn out to be any.
    fn choice(&mut self, among: Vec<usize>, is_paid: bool) -> usize {
        if let [only] = among[..] {
            return only;
        }
        *self.choices.entry((among, is_paid)).or_insert_with_key(|(among, _)| {
            let (choice, way) = (self.things.all.len(), if is_paid { 1 } else { -1 });
            self.things.all.push(Thing::Choice);
            let recount =
                |&variant| Action::new(Deed::Recount, 0, 0, vec![(variant, -way), (choice, way)]);
            self.actions.extend(among.iter().map(recount));
            choice
        })
    }

    /// The prices that a deed depends on.
    pub(crate) fn terms(&self, deed: Deed) -> Vec<(Term<'a>, Best)> {
        let outline = &self.outline;
        match deed {
            Deed::Buy { vendor, shelf, variant } => {
                let good = self.things.good(variant);
                let costs = outline.costs(vendor, shelf, good).into_iter().map(|(_, cost)| cost);
                costs
                    .chain([outline.ask(vendor, shelf, good)])
                    .map(|it| (it, Best::Lowest))
                    .collect()
            }
            Deed::Sell { vendor, variant } => Vec::from_iter(
                outline.bid(vendor, self.things.good(variant)).map(|it| (it, Best::Highest)),
            ),
            Deed::Reroll { vendor, shelf } => {
                Vec::from_iter(outline.reroll(vendor, shelf).map(|it| (it, Best::Lowest)))
            }
            Deed::Craft(_) | Deed::Recount => Vec::new(),
        }
    }

    /// What a lap gains in money.
    pub(crate) fn money(&self, lap: &Lap) -> Number {
        let add = |sum, &(at, count): &(usize, i64)| {
            &sum + &(&Number::from(self.actions[at].money) * &count.into())
        };
        lap.iter().fold(Number::ZERO, add)
    }

    /// What it gains or loses of each thing.
    pub(crate) fn net(&self, lap: &Lap) -> BTreeMap<usize, i128> {
        let mut net = BTreeMap::<usize, i128>::new();
        for &(at, times) in lap {
            for &(thing, count) in &self.actions[at].flows {
                let sum = net.entry(thing).or_default();
                *sum = sum.saturating_add(i128::from(count) * i128::from(times));
            }
        }
        net
    }
}
