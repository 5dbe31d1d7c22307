//! What is kept between commands.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::counters::Marks;
use crate::base::by_item::ByItem;
use crate::base::dice::Dice;
use crate::base::id::Id;
use crate::base::list::List;
use crate::base::number::Number;
use crate::base::recent::Recent;
use crate::catalog::{Band, Contents, Good, Shelf, Vendor};
use crate::game::instance::{Instance, Trait};

/// A sale that can be undone for exactly what it paid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    pub(crate) player: PlayerState,
    pub(crate) vendors: Vec<VendorState>,
    /// Set where nothing will ever look at traits.
    pub(crate) skips_traits: bool,
}

/// What goes with the player from one vendor to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerState {
    pub(crate) at: Option<usize>,
    /// By item, up to the last that has any.
    pub(crate) counts: Vec<Counts>,
    /// The highest instance id given out.
    pub(crate) minted: u64,
    pub(crate) just_bought: bool,
    pub(crate) marks: Marks,
    /// How many draws each loot has made.
    pub(crate) draws: ByItem<u64>,
    /// The first is open, and the rest wait their turn.
    pub(crate) choices: Vec<Choice>,
    /// For each variable that only goes forward.
    pub(crate) highest: Vec<(usize, Number)>,
}

/// What a loot has shown, for the player to keep one of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) loot: usize,
    pub(crate) options: Vec<Good>,
}

/// What has become of one item in the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) bought: i64,
    /// Offers made, kept only if a formula reads them.
    pub(crate) seen: i64,
    /// Copies that are out of its pool and on no shelf.
    pub(crate) withdrawn: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VendorState {
    /// The number of the present or latest visit.
    pub(crate) visit: u64,
    pub(crate) visits: Recent<Visit>,
    pub(crate) shelves: Vec<ShelfState>,
    /// Money taken less money paid, kept only for a vendor whose money is limited.
    pub(crate) takings: i64,
    /// The latest period in which that money was reset.
    pub(crate) till_period: Option<u64>,
    /// Forced wants, each with its week.
    pub(crate) forced: BTreeMap<usize, i64>,
    /// Units that the player has bought here less those sold, kept only if a formula reads them.
    pub(crate) traded: ByItem<i64>,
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
    pub(crate) stocks: Recent<Stock>,
}

/// A shelf's offers for one period.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stock {
    pub(crate) period: u64,
    /// How often it has been rerolled in this period.
    pub(crate) rerolls: u64,
    /// What its draws were keyed by.
    pub(crate) dice: Dice,
    /// In order of number.
    pub(crate) slots: Vec<Slot>,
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
    /// Whether it was sold to the vendor, rather than drawn.
    pub(crate) resold: bool,
}

impl Stock {
    pub(crate) fn find(&self, number: usize) -> Option<usize> {
        self.slots.binary_search_by_key(&number, |slot| slot.number).ok()
    }
}

impl ShelfState {
    pub(crate) fn dice_for(&self, period: u64, rerolls: u64) -> Dice {
        self.dice.with(period).with(rerolls)
    }

    /// Begins the shelf's next stock. Only locked offers stay, so the copies in the others are
    /// back in their pools.
    #[inline(always)]
    pub(super) fn clear_into(&self, stock: &mut Stock, shelf: &Shelf, period: u64, rerolls: u64) {
        (stock.period, stock.rerolls, stock.dice) =
            (period, rerolls, self.dice_for(period, rerolls));
        stock.slots.clear();
        if shelf.derived.carries {
            self.carry(stock);
        }
    }

    #[inline(never)]
    fn carry(&self, stock: &mut Stock) {
        stock.slots.extend(self.slots().iter().filter(|slot| slot.locked.is_some()).cloned());
    }

    pub(crate) fn stock(&self) -> Option<&Stock> {
        self.stocks.get(self.period)
    }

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
        let shelves = vec![ShelfState::default(); vendor.shelves.len()];
        let mut state = Self { shelves, ..Self::default() };
        state.reset(vendor, seed);
        state
    }

    pub(crate) fn find_old_prices(&mut self, catalog: &Contents, vendor: &Vendor) {
        self.old_prices.clear();
        let stocks = self.shelves.iter().flat_map(|shelf| shelf.stocks.kept());
        for &Slot { good, price, .. } in stocks.flat_map(|(_, stock)| &stock.slots) {
            let in_band = catalog
                .band_at(Some(vendor), good)
                .is_some_and(|Band(low, high)| (low..=high).contains(&price));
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
            till_period,
            forced,
            traded,
            quotas,
            sales,
            old_prices,
        } = self;
        (*visit, *takings, *till_period, *forced, *old_prices) = Default::default();
        visits.clear();
        traded.clear();
        quotas.clear();
        sales.clear();
        let key = Dice::new(seed).with(vendor.key);
        for (memory, shelf) in shelves.iter_mut().zip(&vendor.shelves) {
            let ShelfState { dice, period, stockings, stocks } = memory;
            (*dice, *period, *stockings) = (key.with(shelf.key), 0, 0);
            stocks.clear();
        }
    }
}

impl PlayerState {
    pub(crate) fn counts(&self, item: usize) -> Counts {
        self.counts.get(item).copied().unwrap_or_default()
    }

    pub(crate) fn counts_mut(&mut self, item: usize) -> &mut Counts {
        if self.counts.len() <= item {
            self.counts.resize(item + 1, Counts::default());
        }
        &mut self.counts[item]
    }
}

impl State {
    pub(crate) fn new(catalog: &Contents, seed: u64) -> Self {
        let vendors = catalog.vendors.iter().map(|vendor| VendorState::new(vendor, seed));
        Self { seed, vendors: vendors.collect(), ..Self::default() }
    }

    /// Starts a new run in the same memory. Instance ids go on counting.
    pub(crate) fn reset(&mut self, catalog: &Contents, seed: u64) {
        let PlayerState { at, counts, just_bought, marks, draws, choices, highest, minted: _ } =
            &mut self.player;
        (self.seed, *at, *just_bought) = (seed, None, false);
        counts.fill(Counts::default());
        marks.clear();
        draws.clear();
        choices.clear();
        highest.clear();
        for (memory, vendor) in self.vendors.iter_mut().zip(&catalog.vendors) {
            memory.reset(vendor, seed);
        }
    }
}
