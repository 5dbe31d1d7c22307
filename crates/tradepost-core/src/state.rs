//! All that a shop remembers, and the only ways in which it changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalog::{Band, Contents, Good, Vendor};
use crate::dice::Dice;
use crate::id::Id;
use crate::instance::Trait;
use crate::recent::Recent;

/// Names one offer as it was drawn. After a reroll or a restock it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OfferId {
    pub(crate) shelf: usize,
    pub(crate) slot: usize,
    pub(crate) stamp: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) seed: u64,
    pub(crate) at: Option<usize>,
    pub(crate) vendors: Vec<VendorState>,
    /// Units bought in the run, by item.
    pub(crate) bought: BTreeMap<usize, i64>,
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
    pub(crate) forced: BTreeMap<usize, i64>,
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
}

impl Stock {
    pub(crate) fn find(&self, number: usize) -> Option<usize> {
        self.slots.binary_search_by_key(&number, |slot| slot.number).ok()
    }
}

/// One change that a plan makes to the state. Shelves are those of the vendor at the counter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Enter { vendor: usize, visit: u64 },
    Leave,
    Open { shelf: usize, period: u64 },
    Stock { shelf: usize, stock: Stock },
    CountReroll { shelf: Id },
    Take { shelf: usize, slot: usize, quantity: i64 },
    Takings(i64),
    Want { vendor: usize, item: usize, week: i64 },
    Mint { up_to: u64 },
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
        let (vendors, bought) = (vendors.collect(), BTreeMap::new());
        Self { seed, at: None, vendors, bought, minted: 0, just_bought: false }
    }

    pub(crate) fn apply(&mut self, catalog: &Contents, effect: Effect) {
        match effect {
            Effect::Enter { vendor, visit } => {
                self.at = Some(vendor);
                let state = &mut self.vendors[vendor];
                state.visit = visit;
                if !state.visits.kept.contains_key(&visit) {
                    state.visits.insert(visit, Visit::default(), catalog.vendors[vendor].remembers);
                }
            }
            Effect::Leave => self.at = None,
            Effect::Want { vendor, item, week } => {
                self.vendors[vendor].forced.insert(item, week);
            }
            Effect::Mint { up_to } => self.minted = up_to,
            at_counter => _ = self.apply_at_counter(catalog, at_counter),
        }
    }

    /// Planning has checked all that could make this return `None`.
    fn apply_at_counter(&mut self, catalog: &Contents, effect: Effect) -> Option<()> {
        let vendor = &mut self.vendors[self.at?];
        match effect {
            Effect::Open { shelf, period } => vendor.shelves[shelf].period = period,
            Effect::Stock { shelf, stock } => {
                let (shelf, seller) = (&mut vendor.shelves[shelf], &catalog.vendors[self.at?]);
                shelf.stocks.insert(shelf.period, stock, seller.remembers);
                if !vendor.old_prices.is_empty() {
                    vendor.find_old_prices(catalog, seller);
                }
            }
            Effect::CountReroll { shelf } => {
                let count =
                    vendor.visits.kept.get_mut(&vendor.visit)?.rerolls.entry(shelf).or_default();
                *count = count.saturating_add(1);
            }
            Effect::Take { shelf, slot, quantity } => {
                let shelf = &mut vendor.shelves[shelf];
                let stock = shelf.stocks.kept.get_mut(&shelf.period)?;
                let at = stock.find(slot)?;
                let slot = &mut stock.slots[at];
                slot.left = slot.left.map(|left| left - quantity);
                let bought = self.bought.entry(slot.good.item).or_default();
                *bought = bought.saturating_add(quantity);
                self.just_bought = true;
            }
            Effect::Takings(amount) => vendor.takings = vendor.takings.saturating_add(amount),
            Effect::Enter { .. } | Effect::Leave | Effect::Want { .. } | Effect::Mint { .. } => {}
        }
        Some(())
    }
}
