//! What is counted of runs. Its size depends on the shop, never on how many there are.

use std::cmp::Reverse;

use tradepost::{Catalog, Counter, Id, Offer};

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
    /// The first `count` are those of `now` that are not 0.
    touched: Vec<usize>,
    count: usize,
    pub(crate) moments: Vec<Moments>,
}

impl Counters {
    fn new(size: usize) -> Self {
        Self {
            now: vec![0; size],
            touched: vec![0; size + 1],
            count: 0,
            moments: vec![Moments::default(); size],
        }
    }

    /// Whether a counter is new to the run is a toss-up, so this takes no branch on it.
    #[inline]
    fn add(&mut self, at: usize, more: i64) {
        let before = self.now[at];
        self.now[at] = before.saturating_add(more);
        self.touched[self.count] = at;
        self.count += usize::from(before == 0 && more != 0);
    }

    #[inline(always)]
    fn add_good(&mut self, catalog: &Catalog, item: usize, rarity: Option<usize>, more: i64) {
        self.add(item, more);
        if let Some(rarity) = rarity {
            self.add(catalog.items().len() + rarity, more);
        }
    }

    fn sample(&mut self) {
        for &at in &self.touched[..std::mem::take(&mut self.count)] {
            self.moments[at].add(std::mem::take(&mut self.now[at]));
        }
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
    /// By measure: the present run's, and all before it.
    now: [i64; MEASURES],
    pub(crate) measures: [Moments; MEASURES],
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
            now: [0; MEASURES],
            measures: Default::default(),
            seen: goods.clone(),
            bought: goods,
            money: (0..points).map(|point| (visit(point), Histogram::default())).collect(),
            poorest: (i64::MAX, 0),
            richest: (i64::MIN, Reverse(0)),
        }
    }

    pub(crate) fn add(&mut self, measure: Measure, more: i64) {
        self.now[measure as usize] = self.now[measure as usize].saturating_add(more);
    }

    /// Counts new offers as seen, and tells whether any is affordable or there are none.
    #[inline(never)]
    pub(crate) fn look(
        &mut self,
        catalog: &Catalog,
        counter: Counter,
        is_new: impl Fn(&Offer) -> bool,
    ) -> bool {
        let (money, mut seen, mut dear) = (counter.spendable(), 0, 0);
        counter.offers().for_each(|offer| {
            if !offer.is_sold_out() && is_new(&offer) {
                self.seen.add_good(catalog, offer.good().item, offer.good().rarity, 1);
                seen += 1;
                dear += usize::from(offer.ask().map_or(i64::MAX, |ask| ask.amount()) > money);
            }
        });
        seen == 0 || dear < seen
    }

    pub(crate) fn buy(&mut self, catalog: &Catalog, item: &Id, rarity: Option<&Id>, quantity: i64) {
        let rarity = rarity.and_then(|id| catalog.rarities().iter().position(|it| it.id() == id));
        if let Some(item) = catalog.item(item).and_then(|item| catalog.items().element_offset(item))
        {
            self.bought.add_good(catalog, item, rarity, quantity);
        }
        self.add(Measure::Purchases, quantity);
    }

    pub(crate) fn arrive(&mut self, visit: u64, money: i64) {
        if let Ok(at) = self.money.binary_search_by_key(&visit, |point| point.0) {
            self.money[at].1.add(money);
        }
    }

    pub(crate) fn end_run(&mut self, seed: u64, money: i64) {
        let now = |measure: Measure| self.now[measure as usize];
        let spent = [Measure::Goods, Measure::Rerolls, Measure::Fees]
            .map(now)
            .into_iter()
            .fold(0, i64::saturating_add);
        self.add(
            Measure::TradeGain,
            now(Measure::Sales).saturating_add(now(Measure::OtherIncome)) - spent,
        );
        self.add(Measure::FinalMoney, money);
        for (all, now) in self.measures.iter_mut().zip(&mut self.now) {
            all.add(std::mem::take(now));
        }
        self.seen.sample();
        self.bought.sample();
        (self.poorest, self.richest) =
            (self.poorest.min((money, seed)), self.richest.max((money, Reverse(seed))));
        self.runs += 1;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.missed_rewards += other.missed_rewards;
        self.measures.iter_mut().zip(&other.measures).for_each(|(own, other)| own.merge(other));
        self.seen.merge(&other.seen);
        self.bought.merge(&other.bought);
        self.money.iter_mut().zip(&other.money).for_each(|(own, other)| own.1.merge(&other.1));
        (self.poorest, self.richest) =
            (self.poorest.min(other.poorest), self.richest.max(other.richest));
    }
}
