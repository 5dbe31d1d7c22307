//! What is kept between commands: one record for each owner.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::counters::{CounterKey, Counters};
use super::limits::SharedOffer;
use super::receipts::Receipt;
use super::stock::ShelfState;
use crate::base::dice::{Dice, Secret};
use crate::base::id::Id;
use crate::base::number::Number;
use crate::base::recent::Recent;
use crate::catalog::{Contents, Good, Vendor};
use crate::formula::Count;
use crate::protocol::change::Sale;

#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    pub(crate) world: WorldRecord,
    pub(crate) player: PlayerRecord,
    /// In the catalog's order.
    pub(crate) vendors: Vec<VendorRecord>,
    /// The vendors at which anything has happened. A large shop need not look at the others.
    pub(crate) met: Vec<usize>,
    pub(crate) secrets: Secrets,
}

/// What draws are sealed with, if anything. No save holds them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Secrets {
    pub(crate) shared: Option<Secret>,
    pub(crate) own: Option<Secret>,
}

/// What is the same for everyone.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorldRecord {
    pub(crate) seed: u64,
    /// The highest value so far of each variable that only goes forward.
    pub(crate) clocks: BTreeMap<usize, Number>,
}

/// What goes with the player from one vendor to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerRecord {
    /// One of several players has a name, and with it draws of their own.
    pub(crate) name: Option<Id>,
    /// The vendor at whose counter the player stands.
    pub(crate) at: Option<usize>,
    /// The highest instance id given out.
    pub(crate) minted: u64,
    pub(crate) just_bought: bool,
    /// All that are not kept for each vendor, the shared ones too.
    pub(crate) counters: Counters,
    /// The first is open, and the rest wait their turn.
    pub(crate) choices: Vec<Choice>,
    /// What can be taken back at this counter, the latest last.
    pub(crate) receipts: Vec<Receipt>,
    /// By vendor.
    pub(crate) accounts: Vec<Account>,
}

/// What a loot has shown, for the player to keep one of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) loot: usize,
    pub(crate) options: Vec<Good>,
}

/// One player's dealings with one vendor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// The number of the present or latest visit.
    pub(crate) visit: u64,
    pub(crate) visits: Recent<Visit>,
    /// The units of each item sold in each period of the quota.
    pub(crate) quotas: Recent<BTreeMap<Id, i64>>,
    /// Those that can be bought back, the latest first.
    pub(crate) sales: Vec<Sale>,
    /// By shelf: how often the player has seen its list stocked, if its offers are not counted singly.
    pub(crate) lists_seen: BTreeMap<usize, i64>,
    /// The units that the player has bought from shared offers.
    pub(crate) taken: BTreeMap<SharedOffer, i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visit {
    /// By shelf.
    pub(crate) rerolls: BTreeMap<Id, i64>,
}

/// What a vendor has. The file says which parts of it all players share.
#[derive(Clone, Debug, Default)]
pub(crate) struct VendorRecord {
    pub(crate) shelves: Vec<ShelfState>,
    pub(crate) till: Till,
    /// The items that the game has made it want, each with the week.
    pub(crate) wants: BTreeMap<usize, i64>,
    /// The stocks, by shelf and period, whose rules an update has changed. The next visit fills their
    /// gaps, and if the flag is set works out their units again. Both can depend on the game.
    pub(crate) updated: BTreeMap<(usize, u64), bool>,
    /// All that are kept for each vendor.
    pub(crate) counters: Counters,
    is_met: bool,
}

/// What has become of a vendor's money. It changes only if that is limited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Till {
    /// Money taken less money paid.
    pub(crate) takings: i64,
    /// The latest period in which it was reset.
    pub(crate) period: Option<u64>,
}

impl Records {
    pub(crate) fn new(catalog: &Contents, seed: u64) -> Self {
        let mut records = Self::default();
        for vendor in &catalog.vendors {
            let shelves = vec![ShelfState::default(); vendor.shelves.len()];
            records.vendors.push(VendorRecord { shelves, ..VendorRecord::default() });
            records.player.accounts.push(Account::default());
        }
        records.meet_all();
        records.reset(catalog, seed);
        records
    }

    /// The same run before anything happened.
    pub(crate) fn blank(&self, catalog: &Contents) -> Self {
        Self { secrets: self.secrets, ..Self::new(catalog, self.world.seed) }
    }

    #[inline]
    pub(crate) fn meet(&mut self, vendor: usize) {
        if !std::mem::replace(&mut self.vendors[vendor].is_met, true) {
            self.met.push(vendor);
        }
    }

    pub(crate) fn meet_all(&mut self) {
        (0..self.vendors.len()).for_each(|vendor| self.meet(vendor));
    }

    pub(crate) fn name_player(&mut self, name: Option<Id>) {
        let shared = self.secrets.shared;
        self.secrets.own = name.as_ref().map(|name| shared.unwrap_or_default().of(name)).or(shared);
        self.player.name = name;
    }

    /// Counts the pooled copies on all shelves, after a load. Where an update has shrunk a pool, the
    /// shelves give up what it no longer has.
    pub(crate) fn count_shelved(&mut self, catalog: &Contents) {
        let mut shelved = BTreeMap::<usize, i64>::new();
        for VendorRecord { shelves, counters, .. } in &mut self.vendors {
            let stocks = shelves.iter_mut().filter_map(|it| it.stocks.get_mut(it.period));
            for slot in stocks.flat_map(|stock| &mut stock.slots) {
                let (item, key) =
                    (slot.good.item, |count| CounterKey::built_in(catalog, count, slot.good.item));
                let (Some(copies), Some(left)) = (catalog.items[item].copies, slot.left()) else {
                    continue;
                };
                let withdrawn =
                    self.player.counters.get(key(Count::Withdrawn).number).map_or(0, |it| it.whole);
                let shelved = shelved.entry(item).or_default();
                let excess = left
                    .saturating_add(*shelved)
                    .saturating_add(withdrawn)
                    .saturating_sub(copies)
                    .clamp(0, left);
                // Copies that are resold need not have come from the pool.
                let excess = if excess > 0 && catalog.vendors.iter().any(|it| it.resells(slot.good))
                {
                    0
                } else {
                    excess
                };
                counters.add(key(Count::Shelved), left - excess);
                *shelved = shelved.saturating_add(left - excess);
                slot.stock = slot.stock.map(|stock| stock - excess);
                slot.lock = slot.lock.filter(|_| excess < left);
            }
        }
    }

    /// Starts a new run in the same memory. Instance ids go on counting.
    pub(crate) fn reset(&mut self, catalog: &Contents, seed: u64) {
        // A vendor's dice follow from the seed.
        if seed != self.world.seed {
            self.meet_all();
        }
        self.world = WorldRecord { seed, clocks: BTreeMap::new() };
        let PlayerRecord {
            at,
            just_bought,
            counters,
            choices,
            receipts,
            accounts,
            minted: _,
            name: _,
        } = &mut self.player;
        (*at, *just_bought) = (None, false);
        counters.clear();
        choices.clear();
        receipts.clear();
        for at in self.met.drain(..) {
            accounts[at].reset();
            self.vendors[at].reset(&catalog.vendors[at], seed);
        }
    }
}

impl Account {
    fn reset(&mut self) {
        let Self { visit, visits, quotas, sales, lists_seen, taken } = self;
        *visit = 0;
        visits.clear();
        quotas.clear();
        sales.clear();
        // Unlike `clear`, this keeps a map's memory.
        lists_seen.retain(|_, _| false);
        taken.retain(|_, _| false);
    }
}

impl VendorRecord {
    fn reset(&mut self, vendor: &Vendor, seed: u64) {
        let Self { shelves, till, wants, updated, counters, is_met } = self;
        (*till, *wants, *updated, *is_met) = Default::default();
        counters.clear();
        let key = Dice::new(seed).with(vendor.key);
        for (state, shelf) in shelves.iter_mut().zip(&vendor.shelves) {
            let ShelfState { dice, period, stockings, stocks } = state;
            (*dice, *period, *stockings) = (key.with(shelf.key), 0, 0);
            stocks.clear();
        }
    }
}
