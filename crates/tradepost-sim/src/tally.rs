//! What is counted of runs. Its size depends on the shop, never on how many there are.

use std::cmp::Reverse;

use tradepost::{Catalog, Id, Item, Offer, Rarity};

use crate::estimate::{Histogram, Moments};

/// The visits at which money is recorded, at most.
const MAX_POINTS: u64 = 40;

/// One number about a run.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    Rewards,
    Sales,
    OtherIncome,
    Goods,
    Rerolls,
    Fees,
    LostToCap,
    Purchases,
    BrokeStops,
    CapVisits,
    TradeGain,
    FinalMoney,
}

const MEASURES: usize = Measure::FinalMoney as usize + 1;

/// Counters that are added to during a run, and sampled at its end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counters {
    now: Vec<i64>,
    touched: Vec<usize>,
    pub(crate) moments: Vec<Moments>,
}

impl Counters {
    fn new(size: usize) -> Self {
        Self { now: vec![0; size], touched: Vec::new(), moments: vec![Moments::default(); size] }
    }

    #[inline]
    fn add(&mut self, at: usize, more: i64) {
        if self.now[at] == 0 && more != 0 {
            self.touched.push(at);
        }
        self.now[at] = self.now[at].saturating_add(more);
    }

    #[inline(always)]
    fn add_good(
        &mut self,
        catalog: &Catalog,
        item: Option<&Item>,
        rarity: Option<&Rarity>,
        more: i64,
    ) {
        let (items, rarities) = (catalog.items(), catalog.rarities());
        if let Some(at) = item.and_then(|item| items.element_offset(item)) {
            self.add(at, more);
        }
        if let Some(at) = rarity.and_then(|rarity| rarities.element_offset(rarity)) {
            self.add(items.len() + at, more);
        }
    }

    fn sample(&mut self) {
        self.touched
            .drain(..)
            .for_each(|at| self.moments[at].add(std::mem::take(&mut self.now[at])));
    }

    fn merge(&mut self, other: &Self) {
        self.moments.iter_mut().zip(&other.moments).for_each(|(own, other)| own.merge(other));
    }
}

/// The runs of one kind of player.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) runs: u64,
    pub(crate) missed_rewards: u64,
    pub(crate) measures: Counters,
    /// By item, and then by rarity.
    pub(crate) seen: Counters,
    pub(crate) bought: Counters,
    /// Money on arriving at some visits, each with its number.
    pub(crate) money: Vec<(u64, Histogram)>,
    /// The final money and seed of the poorest run, and of the richest.
    pub(crate) poorest: (i64, u64),
    pub(crate) richest: (i64, Reverse<u64>),
}

impl Tally {
    pub(crate) fn new(catalog: &Catalog, visits: u64) -> Self {
        let (goods, points) = (
            Counters::new(catalog.items().len() + catalog.rarities().len()),
            visits.min(MAX_POINTS),
        );
        let visit = |point: u64| 1 + point * (visits - 1) / (points - 1).max(1);
        Self {
            runs: 0,
            missed_rewards: 0,
            measures: Counters::new(MEASURES),
            seen: goods.clone(),
            bought: goods,
            money: (0..points).map(|point| (visit(point), Histogram::default())).collect(),
            poorest: (i64::MAX, 0),
            richest: (i64::MIN, Reverse(0)),
        }
    }

    pub(crate) fn add(&mut self, measure: Measure, more: i64) {
        self.measures.add(measure as usize, more);
    }

    #[inline]
    pub(crate) fn see(&mut self, catalog: &Catalog, offer: &Offer) {
        self.seen.add_good(catalog, Some(offer.item()), offer.rarity(), 1);
    }

    pub(crate) fn buy(&mut self, catalog: &Catalog, item: &Id, rarity: Option<&Id>, quantity: i64) {
        self.bought.add_good(
            catalog,
            catalog.item(item),
            rarity.and_then(|id| catalog.rarity(id)),
            quantity,
        );
        self.add(Measure::Purchases, quantity);
    }

    pub(crate) fn arrive(&mut self, visit: u64, money: i64) {
        if let Ok(at) = self.money.binary_search_by_key(&visit, |point| point.0) {
            self.money[at].1.add(money);
        }
    }

    pub(crate) fn end_run(&mut self, seed: u64, money: i64) {
        let now = |measure: Measure| self.measures.now[measure as usize];
        let spent = [Measure::Goods, Measure::Rerolls, Measure::Fees]
            .map(now)
            .into_iter()
            .fold(0, i64::saturating_add);
        self.add(
            Measure::TradeGain,
            now(Measure::Sales).saturating_add(now(Measure::OtherIncome)) - spent,
        );
        self.add(Measure::FinalMoney, money);
        [&mut self.measures, &mut self.seen, &mut self.bought]
            .into_iter()
            .for_each(Counters::sample);
        (self.poorest, self.richest) =
            (self.poorest.min((money, seed)), self.richest.max((money, Reverse(seed))));
        self.runs += 1;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.missed_rewards += other.missed_rewards;
        self.measures.merge(&other.measures);
        self.seen.merge(&other.seen);
        self.bought.merge(&other.bought);
        self.money.iter_mut().zip(&other.money).for_each(|(own, other)| own.1.merge(&other.1));
        (self.poorest, self.richest) =
            (self.poorest.min(other.poorest), self.richest.max(other.richest));
    }
}
