//! All that a shop remembers, and the only ways in which it changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalog::{Band, Contents, Good, Vendor};
use crate::dice::Dice;
use crate::id::Id;
use crate::instance::{Instance, Trait};
use crate::recent::Recent;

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

/// Numbers by item.
pub(crate) type Counts = BTreeMap<usize, i64>;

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
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VendorState {
    /// The number of the present or latest visit.
    pub(crate) visit: u64,
    pub(crate) visits: Recent<Visit>,
    pub(crate) shelves: Vec<ShelfState>,
    /// Money taken less money paid, kept only for a vendor whose money is limited.
    pub(crate) takings: i64,
    /// Forced wants, each with its week.
    pub(crate) forced: Counts,
    /// Units that the player has bought here, less those sold.
    pub(crate) traded: Counts,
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
    pub(crate) period: u64,
    /// How many periods it has been stocked for.
    pub(crate) stockings: i64,
    pub(crate) stocks: Recent<Stock>,
}

/// A shelf's offers for one period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stock {
    /// How often it has been rerolled in this period.
    pub(crate) rerolls: u64,
    /// What its draws were keyed by.
    pub(crate) dice: Dice,
    pub(crate) slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    /// From 1. Kept here so that an item leaving the catalog moves no other.
    pub(crate) number: usize,
    pub(crate) good: Good,
    pub(crate) price: i64,
    pub(crate) left: Option<i64>,
    pub(crate) traits: Vec<Trait>,
    pub(crate) sale: bool,
    /// Units bought from it.
    pub(crate) taken: i64,
    /// The ask that it was locked at.
    pub(crate) locked: Option<i64>,
    pub(crate) refills: u64,
}

impl Stock {
    pub(crate) fn find(&self, number: usize) -> Option<usize> {
        self.slots.binary_search_by_key(&number, |slot| slot.number).ok()
    }
}

impl ShelfState {
    pub(crate) fn stock(&self) -> Option<&Stock> {
        self.stocks.kept.get(&self.period)
    }

    fn slot(&mut self, number: usize) -> Option<&mut Slot> {
        let stock = self.stocks.kept.get_mut(&self.period)?;
        stock.find(number).map(|at| &mut stock.slots[at])
    }
}

/// One change that a plan makes to the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Enter { vendor: usize, visit: u64 },
    Leave,
    Want { vendor: usize, item: usize, week: i64 },
    Mint { up_to: u64 },
    Withdraw { item: usize, copies: i64 },
    // The rest are about the vendor at the counter.
    Open { shelf: usize, period: u64 },
    Stock { shelf: usize, stock: Stock },
    Refill { shelf: usize, slot: Slot },
    Lock { shelf: usize, slot: usize, ask: Option<i64> },
    CountReroll { shelf: Id },
    Take { shelf: usize, slot: usize, quantity: i64 },
    Trade { item: usize, units: i64 },
    UseQuota { period: u64, item: Id, units: i64 },
    RememberSale(Sale),
    ForgetSale(usize),
    Takings(i64),
}

fn add<K: Ord>(counts: &mut BTreeMap<K, i64>, key: K, more: i64) {
    let count = counts.entry(key).or_default();
    *count = count.saturating_add(more);
}

impl VendorState {
    pub(crate) fn find_old_prices(&mut self, catalog: &Contents, vendor: &Vendor) {
        self.old_prices.clear();
        let stocks = self.shelves.iter().flat_map(|shelf| shelf.stocks.kept.values());
        for &Slot { good, price, .. } in stocks.flat_map(|stock| &stock.slots) {
            let in_band =
                catalog.band(good).is_some_and(|Band(low, high)| (low..=high).contains(&price));
            if !in_band || !catalog.can_offer(vendor, good) {
                let Band(low, high) = self.old_prices.entry(good).or_insert(Band(price, price));
                (*low, *high) = (price.min(*low), price.max(*high));
            }
        }
    }
}

impl State {
    pub(crate) fn new(catalog: &Contents, seed: u64) -> Self {
        let vendors = catalog.vendors.iter().map(|vendor| VendorState {
            shelves: vec![ShelfState::default(); vendor.shelves.len()],
            ..VendorState::default()
        });
        Self { seed, vendors: vendors.collect(), ..Self::default() }
    }

    pub(crate) fn apply(&mut self, catalog: &Contents, effect: Effect) {
        match effect {
            Effect::Enter { vendor, visit } => {
                self.at = Some(vendor);
                let state = &mut self.vendors[vendor];
                state.visit = visit;
                state.visits.open(visit, catalog.vendors[vendor].remembers);
            }
            Effect::Leave => self.at = None,
            Effect::Want { vendor, item, week } => {
                _ = self.vendors[vendor].forced.insert(item, week)
            }
            Effect::Mint { up_to } => self.minted = up_to,
            Effect::Withdraw { item, copies } => {
                let withdrawn = self.withdrawn.entry(item).or_default();
                *withdrawn = withdrawn.saturating_add(copies).max(0);
            }
            at_counter => _ = self.apply_at_counter(catalog, at_counter),
        }
    }

    /// Planning has checked all that could make this return `None`.
    fn apply_at_counter(&mut self, catalog: &Contents, effect: Effect) -> Option<()> {
        let (vendor, seller) = (&mut self.vendors[self.at?], &catalog.vendors[self.at?]);
        let mut see = |slots: &[Slot]| {
            let fresh = slots.iter().filter(|slot| catalog.counts_seen && slot.locked.is_none());
            fresh.for_each(|slot| add(&mut self.seen, slot.good.item, 1));
        };
        match effect {
            Effect::Open { shelf, period } => {
                let shelf = &mut vendor.shelves[shelf];
                let old = std::mem::replace(&mut shelf.period, period);
                shelf.stockings =
                    shelf.stockings.saturating_add(i64::from(shelf.stock().is_none()));
                // Locked offers move on and pooled copies go back, so neither is there to return to.
                let left = shelf.stocks.kept.get_mut(&old).filter(|_| old != period)?;
                for slot in left.slots.iter_mut().filter(|slot| {
                    slot.locked.is_some() || catalog.items[slot.good.item].copies.is_some()
                }) {
                    (slot.left, slot.locked) = (Some(0), None);
                }
            }
            Effect::Stock { shelf, stock } => {
                see(&stock.slots);
                let shelf = &mut vendor.shelves[shelf];
                shelf.stocks.insert(shelf.period, stock, seller.remembers);
                if !vendor.old_prices.is_empty() {
                    vendor.find_old_prices(catalog, seller);
                }
            }
            Effect::Refill { shelf, slot } => {
                see(std::slice::from_ref(&slot));
                let number = slot.number;
                *vendor.shelves[shelf].slot(number)? = slot;
                if !vendor.old_prices.is_empty() {
                    vendor.find_old_prices(catalog, seller);
                }
            }
            Effect::Lock { shelf, slot, ask } => vendor.shelves[shelf].slot(slot)?.locked = ask,
            Effect::CountReroll { shelf } => {
                add(&mut vendor.visits.kept.get_mut(&vendor.visit)?.rerolls, shelf, 1)
            }
            Effect::Take { shelf, slot, quantity } => {
                let slot = vendor.shelves[shelf].slot(slot)?;
                (slot.left, slot.taken) =
                    (slot.left.map(|left| left - quantity), slot.taken.saturating_add(quantity));
                slot.locked = slot.locked.filter(|_| slot.left != Some(0));
                add(&mut self.bought, slot.good.item, quantity);
                self.just_bought = true;
            }
            Effect::Trade { item, units } => add(&mut vendor.traded, item, units),
            Effect::UseQuota { period, item, units } => {
                add(vendor.quotas.open(period, seller.remembers)?, item, units)
            }
            Effect::RememberSale(sale) => {
                vendor.sales.insert(0, sale);
                vendor.sales.truncate(seller.buyback);
            }
            Effect::ForgetSale(at) => _ = vendor.sales.remove(at),
            Effect::Takings(amount) => vendor.takings = vendor.takings.saturating_add(amount),
            Effect::Enter { .. }
            | Effect::Leave
            | Effect::Want { .. }
            | Effect::Mint { .. }
            | Effect::Withdraw { .. } => {}
        }
        Some(())
    }
}
