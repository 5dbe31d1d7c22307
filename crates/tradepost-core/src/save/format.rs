//! What a save holds. Old saves must stay readable: a new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::memory::SavedMemory;
use crate::base::id::Id;
use crate::base::list::List;
use crate::base::recent::Recent;
use crate::catalog::{Contents, PeriodRule, Vendor};
use crate::game::instance::Trait;
use crate::game::player::Player;
use crate::state::{Counts, Sale, State, Stock, Visit};

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) seed: u64,
    pub(super) at: Option<Id>,
    pub(super) just_bought: bool,
    pub(super) minted: u64,
    pub(super) bought: BTreeMap<Id, i64>,
    pub(super) seen: BTreeMap<Id, i64>,
    pub(super) withdrawn: BTreeMap<Id, i64>,
    pub(super) vendors: BTreeMap<Id, SavedVendor>,
    pub(super) player: Option<Player>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) memory: SavedMemory,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedVendor {
    pub(super) visit: u64,
    pub(super) visits: Recent<Visit>,
    pub(super) takings: i64,
    /// The latest period that its money was reset in, and what that counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) till: Option<(PeriodRule, u64)>,
    /// What the periods of `quotas` count, if that is a formula.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) quota_formula: Option<PeriodRule>,
    pub(super) forced: BTreeMap<Id, i64>,
    pub(super) traded: BTreeMap<Id, i64>,
    pub(super) quotas: Recent<BTreeMap<Id, i64>>,
    pub(super) sales: Vec<Sale>,
    pub(super) shelves: BTreeMap<Id, SavedShelf>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedShelf {
    /// What its periods count.
    pub(super) restock: PeriodRule,
    pub(super) period: u64,
    pub(super) stockings: i64,
    pub(super) stocks: Recent<SavedStock>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedStock {
    pub(super) rerolls: u64,
    pub(super) offers: Vec<SavedOffer>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedOffer {
    pub(super) slot: usize,
    pub(super) item: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rarity: Option<Id>,
    pub(super) price: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) left: Option<i64>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub(super) traits: List<Trait>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sale: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) taken: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) locked: Option<i64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) refills: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) resold: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn quota_formula(vendor: &Vendor) -> Option<PeriodRule> {
    Some(vendor.quota_resets.rule()).filter(|rule| matches!(rule, PeriodRule::Formula(_)))
}

impl Saved {
    pub(super) fn new(catalog: &Contents, state: &State, player: Option<&Player>) -> Self {
        let id = |(item, count): (usize, i64)| (catalog.items[item].id.clone(), count);
        let counts = |count: fn(Counts) -> i64| {
            let counts = state.player.counts.iter().copied().map(count).enumerate();
            counts.filter(|(_, count)| *count != 0).map(id).collect()
        };
        let known = catalog.vendors.iter().zip(&state.vendors);
        let met = known
            .filter(|(_, memory)| !memory.visits.kept().is_empty() || !memory.forced.is_empty());
        let vendors = met.map(|(vendor, memory)| {
            let shelves = vendor.shelves.iter().zip(&memory.shelves).map(|(shelf, memory)| {
                let stocks = memory.stocks.map(|_, stock| SavedStock::new(catalog, stock));
                (
                    shelf.id.clone(),
                    SavedShelf {
                        restock: shelf.restock.rule(),
                        period: memory.period,
                        stockings: memory.stockings,
                        stocks,
                    },
                )
            });
            let saved = SavedVendor {
                visit: memory.visit,
                visits: memory.visits.clone(),
                takings: memory.takings,
                till: memory.till_period.map(|period| (vendor.money_resets.rule(), period)),
                quota_formula: quota_formula(vendor),
                forced: memory.forced.iter().map(|(&item, &week)| id((item, week))).collect(),
                traded: memory.traded.iter().map(id).collect(),
                quotas: memory.quotas.clone(),
                sales: memory.sales.clone(),
                shelves: shelves.collect(),
            };
            (vendor.id.clone(), saved)
        });
        Self {
            seed: state.seed,
            at: state.player.at.map(|at| catalog.vendors[at].id.clone()),
            just_bought: state.player.just_bought,
            minted: state.player.minted,
            bought: counts(|counts| counts.bought),
            seen: counts(|counts| counts.seen),
            withdrawn: counts(|counts| counts.withdrawn),
            vendors: vendors.collect(),
            player: player.cloned(),
            memory: SavedMemory::new(catalog, &state.player),
        }
    }
}

impl SavedStock {
    fn new(catalog: &Contents, stock: &Stock) -> Self {
        let offers = stock.slots.iter().map(|slot| SavedOffer {
            slot: slot.number,
            item: catalog.items[slot.good.item].id.clone(),
            rarity: catalog.rarity_id(slot.good),
            price: slot.price,
            left: slot.left,
            traits: slot.traits.clone(),
            sale: slot.sale,
            taken: slot.taken,
            locked: slot.locked,
            refills: slot.refills,
            resold: slot.resold,
        });
        Self { rerolls: stock.rerolls, offers: offers.collect() }
    }
}
