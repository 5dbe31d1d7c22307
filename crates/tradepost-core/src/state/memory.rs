//! All that a shop remembers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::counts::Counts;
use crate::base::dice::Dice;
use crate::base::id::Id;
use crate::base::list::List;
use crate::base::recent::Recent;
use crate::catalog::{Band, Contents, Good, Vendor};
use crate::game::instance::{Instance, Trait};

/// Names one offer as it was drawn. After a reroll or a restock it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OfferId {
    pub(crate) shelf: usize,
    pub(crate) slot: usize,
    pub(crate) stamp: u64,
}

/// A sale that can be undone for exactly what it paid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sale {
    /// What was sold.
    pub item: Id,
    /// The very copy, unless they were plain ones.
    pub instance: Option<Instance>,
    /// How many.
    pub quantity: i64,
    /// What the vendor paid for all of them.
    pub total: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub(crate) seed: u64,
    pub(crate) at: Option<usize>,
    pub(crate) vendors: Vec<VendorState>,
    /// Units bought in the run.
    pub(crate) bought: Counts,
    /// Offers made in the run, kept only if a formula reads them.
    pub(crate) seen: Counts,
    /// Copies that are out of their pool and on no shelf.
    pub(crate) withdrawn: Counts,
    /// The highest instance id given out.
    pub(crate) minted: u64,
    pub(crate) just_bought: bool,
    /// Set where nothing will ever look at traits.
    pub(crate) skips_traits: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VendorState {
    /// The number of the present or latest visit.
    pub(crate) visit: u64,
    pub(crate) visits: Recent<Visit>,
    pub(crate) shelves: Vec<ShelfState>,
    /// Whether they may have locked or pooled offers, which outlast their period.
    pub(crate) can_carry: bool,
    /// Money taken less money paid, kept only for a vendor whose money is limited.
    pub(crate) takings: i64,
    /// Forced wants, each with its week.
    pub(crate) forced: BTreeMap<usize, i64>,
    /// Units that the player has bought here less those sold, kept only if a formula reads them.
    pub(crate) traded: BTreeMap<usize, i64>,
    /// Units sold here in each period of the quota.
    pub(crate) quotas: Recent<BTreeMap<Id, i64>>,
    /// The latest first.
    pub(crate) sales: Vec<Sale>,
    /// Prices on offer from before a balance patch. The guard must stay under these too.
    pub(crate) old_prices: BTreeMap<Good, Band>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Visit {
    /// By shelf.
    pub(crate) rerolls: BTreeMap<Id, i64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShelfState {
    /// What all its draws in this run are keyed by.
    pub(crate) dice: Dice,
    pub(crate) period: u64,
    /// How many periods it has been stocked for.
    pub(crate) stockings: i64,
    pub(crate) stocks: Recent<Box<Stock>>,
}

/// Boxed, so that one that has been drawn goes to its shelf by a swap of pointers.
pub(crate) type Stocks = Vec<Box<Stock>>;

/// A shelf's offers for one period.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stock {
    /// The period that it is for. A visit sets this even where nothing is drawn.
    pub(crate) period: u64,
    /// How often it has been rerolled in this period.
    pub(crate) rerolls: u64,
    /// What its draws were keyed by.
    pub(crate) dice: Dice,
    pub(crate) slots: Vec<Slot>,
    /// Whether any offer was restored or carried over, and may have traits that no draw would replace.
    pub(crate) has_old_offers: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot {
    /// From 1. Kept here so that an item leaving the catalog moves no other.
    pub(crate) number: usize,
    pub(crate) good: Good,
    /// At least 1, unless the good costs only other things.
    pub(crate) price: i64,
    pub(crate) left: Option<i64>,
    pub(crate) traits: List<Trait>,
    pub(crate) sale: bool,
    /// Units bought from it.
    pub(crate) taken: i64,
    /// The ask that it was locked at.
    pub(crate) locked: Option<i64>,
    pub(crate) refills: u64,
}

impl Slot {
    /// Makes it a fresh offer, but for its price and its traits.
    #[inline(always)]
    pub(crate) fn renew(
        &mut self,
        number: usize,
        item: usize,
        rarity: Option<usize>,
        left: Option<i64>,
    ) {
        (self.number, self.good, self.left) = (number, Good { item, rarity }, left);
        (self.sale, self.taken, self.locked, self.refills) = (false, 0, None, 0);
    }
}

impl Stock {
    #[cold]
    pub(crate) fn empty(&mut self) {
        self.slots.clear();
        self.has_old_offers = false;
    }

    #[inline]
    pub(crate) fn find(&self, number: usize) -> Option<usize> {
        let usual = number.wrapping_sub(1);
        if self.slots.get(usual).is_some_and(|slot| slot.number == number) {
            return Some(usual);
        }
        self.slots.binary_search_by_key(&number, |slot| slot.number).ok()
    }
}

impl ShelfState {
    #[inline(always)]
    pub(crate) fn dice_for(&self, period: u64, rerolls: u64) -> Dice {
        self.dice.with(period).with(rerolls)
    }

    #[inline]
    pub(crate) fn stock(&self) -> Option<&Stock> {
        self.stocks.get(self.period).map(|stock| &**stock)
    }

    #[inline]
    pub(crate) fn slots(&self) -> &[Slot] {
        self.stock().map_or(&[], |stock| &stock.slots)
    }

    pub(crate) fn slot(&mut self, number: usize) -> Option<&mut Slot> {
        let stock = self.stocks.get_mut(self.period)?;
        stock.find(number).map(|at| &mut stock.slots[at])
    }
}

impl VendorState {
    pub(crate) fn new(vendor: &Vendor, seed: u64) -> Self {
        let (shelves, can_carry) = (
            vec![ShelfState::default(); vendor.shelves.len()],
            vendor.shelves.iter().any(|shelf| shelf.has_pools),
        );
        let mut state = Self { shelves, can_carry, ..Self::default() };
        state.reset(vendor, seed);
        state
    }

    /// Drops those that are no longer on offer.
    #[inline(always)]
    pub(crate) fn forget_old_prices(&mut self, catalog: &Contents, vendor: &Vendor) {
        if !self.old_prices.is_empty() {
            self.find_old_prices(catalog, vendor);
        }
    }

    pub(crate) fn find_old_prices(&mut self, catalog: &Contents, vendor: &Vendor) {
        self.old_prices.clear();
        let stocks = self.shelves.iter().flat_map(|shelf| shelf.stocks.kept());
        for &Slot { good, price, .. } in stocks.flat_map(|(_, stock)| &stock.slots) {
            let in_band =
                catalog.band(good).is_some_and(|Band(low, high)| (low..=high).contains(&price));
            if !in_band || !catalog.can_offer(vendor, good) {
                let Band(low, high) = self.old_prices.entry(good).or_insert(Band(price, price));
                (*low, *high) = (price.min(*low), price.max(*high));
            }
        }
    }

    fn reset(&mut self, vendor: &Vendor, seed: u64) {
        let Self {
            visit,
            visits,
            shelves,
            takings,
            forced,
            traded,
            quotas,
            sales,
            old_prices,
            can_carry: _,
        } = self;
        (*visit, *takings) = (0, 0);
        visits.clear();
        quotas.clear();
        sales.clear();
        if !(forced.is_empty() && traded.is_empty() && old_prices.is_empty()) {
            (*forced, *traded, *old_prices) = Default::default();
        }
        let key = Dice::new(seed).with(vendor.key);
        for (ShelfState { dice, period, stockings, stocks }, shelf) in
            shelves.iter_mut().zip(&vendor.shelves)
        {
            (*dice, *period, *stockings) = (key.with(shelf.key), 0, 0);
            stocks.clear();
        }
    }
}

impl State {
    pub(crate) fn new(catalog: &Contents, seed: u64) -> Self {
        let vendors = catalog.vendors.iter().map(|vendor| VendorState::new(vendor, seed));
        Self { seed, vendors: vendors.collect(), ..Self::default() }
    }

    /// Starts a new run in the same memory. Instance ids go on counting.
    pub(crate) fn reset(&mut self, catalog: &Contents, new_seed: u64) {
        let Self {
            seed,
            at,
            vendors,
            bought,
            seen,
            withdrawn,
            just_bought,
            minted: _,
            skips_traits: _,
        } = self;
        (*seed, *at, *just_bought) = (new_seed, None, false);
        [bought, seen, withdrawn].into_iter().for_each(Counts::clear);
        for (memory, vendor) in vendors.iter_mut().zip(&catalog.vendors) {
            memory.reset(vendor, new_seed);
        }
    }
}
