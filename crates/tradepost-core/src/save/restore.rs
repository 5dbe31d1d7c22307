//! Fits a save to today's catalog.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::envelope::SaveError;
use super::format::{Saved, SavedOffer, SavedVendor, quota_formula};

use crate::base::id::Id;
use crate::base::number::MAX_AMOUNT;
use crate::catalog::{Band, Contents, Vendor};
use crate::game::instance::Instance;
use crate::game::player::Player;
use crate::state::{Counts, PlayerState, ShelfState, Slot, State, Stock, VendorState};

/// Something in a save that the catalog no longer has. Whatever the player owns is kept.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SaveWarning {
    /// An item is gone, or has no price any more. Its offers are dropped.
    Item(Id),
    /// A rarity is gone. Its copies are priced as the plainest.
    Rarity(Id),
    /// A currency is gone.
    Currency(Id),
    /// A vendor is gone.
    Vendor(Id),
    /// A shelf is gone, or restocks by another rule and so starts afresh.
    Shelf(Id),
    /// A counter is gone, or is kept or reset by another rule and so starts afresh.
    Counter(Id),
    /// A loot is gone, and any choice that it had open.
    Loot(Id),
}

impl fmt::Display for SaveWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(id) => {
                write!(f, "the item `{id}` is no longer traded; the player keeps any copies")
            }
            Self::Rarity(id) => {
                write!(f, "the rarity `{id}` is gone; its copies are priced as the plainest")
            }
            Self::Currency(id) => {
                write!(f, "the currency `{id}` is gone; the player keeps the balance")
            }
            Self::Counter(id) => {
                write!(f, "the counter `{id}` is gone or kept differently; it starts afresh")
            }
            Self::Loot(id) => write!(f, "the loot `{id}` is gone, and any choice that it had open"),
            Self::Vendor(id) => write!(f, "the vendor `{id}` is gone, and its shelves with it"),
            Self::Shelf(id) => write!(
                f,
                "the shelf `{id}` is gone or restocks differently; its offers are dropped"
            ),
        }
    }
}

pub(crate) struct Restored {
    pub(crate) state: State,
    pub(crate) player: Option<Player>,
    pub(crate) warnings: Vec<SaveWarning>,
}

pub(super) fn restore(catalog: &Contents, saved: Saved) -> Result<Restored, SaveError> {
    if !is_sound(&saved) {
        return Err(SaveError::Damaged);
    }
    let Saved {
        seed,
        at,
        just_bought,
        minted,
        bought,
        seen,
        withdrawn,
        vendors,
        mut player,
        memory,
    } = saved;
    let mut reader = Reader { catalog, seed, warnings: BTreeSet::new() };
    let at = at.and_then(|id| catalog.find_vendor(&id));
    let mut state = State::new(catalog, seed);
    state.player = PlayerState { at, minted, just_bought, ..PlayerState::default() };
    memory.restore(&mut reader, &mut state.player);
    type Field = fn(&mut Counts) -> &mut i64;
    let fields: [(_, Field); 3] = [
        (bought, |it| &mut it.bought),
        (seen, |it| &mut it.seen),
        (withdrawn, |it| &mut it.withdrawn),
    ];
    for (saved, field) in fields {
        for (item, count) in reader.counts::<Vec<_>>(&saved) {
            *field(state.player.counts_mut(item)) = count;
        }
    }

    for (id, saved) in vendors {
        match catalog.find_vendor(&id) {
            Some(at) => state.vendors[at] = reader.vendor(&catalog.vendors[at], saved),
            None => _ = reader.warnings.insert(SaveWarning::Vendor(id)),
        }
    }
    if let Some(player) = &mut player {
        player.fit_to(catalog);
        reader.look_over(player);
    }
    Ok(Restored { state, player, warnings: reader.warnings.into_iter().collect() })
}

/// A checksum catches accidents only, so what the engine relies on is checked as well.
fn is_sound(saved: &Saved) -> bool {
    let amount = |amount: i64| (0..=MAX_AMOUNT).contains(&amount);
    let shelves = saved.vendors.values().flat_map(|vendor| vendor.shelves.values());
    let offers_are_sound = shelves.flat_map(|shelf| shelf.stocks.kept()).all(|(_, stock)| {
        stock.offers.is_sorted_by(|a, b| a.slot < b.slot)
            && stock.offers.iter().all(|offer| {
                amount(offer.price)
                    && offer.left.is_none_or(amount)
                    && offer.locked.is_none_or(amount)
            })
    });
    let visit_is_open =
        |id| saved.vendors.get(id).is_some_and(|at| at.visits.get(at.visit).is_some());
    let player_is_sound = |player: &Player| {
        player.stacks.values().all(|&count| amount(count))
            && player.instances.is_sorted_by(|a, b| a.id < b.id)
    };
    let mut sales = saved.vendors.values().flat_map(|vendor| &vendor.sales);
    let held = saved
        .player
        .iter()
        .flat_map(|player| &player.instances)
        .chain(sales.clone().filter_map(|sale| sale.instance.as_ref()));
    let mut ids = BTreeSet::new();
    let is_flat = held.clone().flat_map(|copy| &copy.parts).all(|part| part.parts.is_empty());
    is_flat
        && held.flat_map(Instance::with_parts).all(|copy| ids.insert(copy.id))
        && offers_are_sound
        && sales.all(|sale| amount(sale.total) && amount(sale.quantity))
        && saved.withdrawn.values().all(|&copies| amount(copies))
        && saved.at.as_ref().is_none_or(visit_is_open)
        && saved.player.as_ref().is_none_or(player_is_sound)
}

pub(super) struct Reader<'a> {
    pub(super) catalog: &'a Contents,
    seed: u64,
    pub(super) warnings: BTreeSet<SaveWarning>,
}

impl Reader<'_> {
    /// Looks an item up, with a warning if it or its rarity has gone.
    pub(super) fn item(&mut self, item: &Id, rarity: Option<&Id>) -> Option<usize> {
        let gone = rarity.filter(|id| self.catalog.find_rarity(id).is_none());
        self.warnings.extend(gone.cloned().map(SaveWarning::Rarity));
        let found = self.catalog.find_item(item);
        self.warnings.extend(found.is_none().then(|| SaveWarning::Item(item.clone())));
        found
    }

    fn counts<T: FromIterator<(usize, i64)>>(&mut self, saved: &BTreeMap<Id, i64>) -> T {
        saved.iter().filter_map(|(id, &count)| Some((self.item(id, None)?, count))).collect()
    }

    fn vendor(&mut self, vendor: &Vendor, saved: SavedVendor) -> VendorState {
        let SavedVendor { visit, visits, takings, till, forced, traded, mut quotas, sales, .. } =
            saved;
        if saved.quota_formula != quota_formula(vendor) {
            quotas.clear();
        }
        let mut forced: BTreeMap<_, _> = self.counts(&forced);
        forced.retain(|&item, _| vendor.can_want(self.catalog.plain(item)));
        let mut shelves = VendorState::new(vendor, self.seed).shelves;
        for (id, saved) in saved.shelves {
            let Some(at) = vendor
                .find_shelf(&id)
                .filter(|&at| vendor.shelves[at].restock.rule() == saved.restock)
            else {
                self.warnings.insert(SaveWarning::Shelf(id));
                continue;
            };
            let stocks = saved.stocks.map(|period, stock| Stock {
                period,
                rerolls: stock.rerolls,
                dice: shelves[at].dice_for(period, stock.rerolls),
                slots: stock.offers.iter().filter_map(|offer| self.slot(vendor, offer)).collect(),
            });
            shelves[at] = ShelfState {
                dice: shelves[at].dice,
                period: saved.period,
                stockings: saved.stockings.min(MAX_AMOUNT),
                stocks,
            };
        }
        let mut state = VendorState {
            visit,
            visits,
            shelves,
            takings,
            till_period: till
                .filter(|(rule, _)| *rule == vendor.money_resets.rule())
                .map(|(_, period)| period),
            forced,
            traded: self.counts(&traded),
            quotas,
            sales,
            ..VendorState::default()
        };
        state.find_old_prices(self.catalog, vendor);
        state
    }

    fn slot(&mut self, vendor: &Vendor, offer: &SavedOffer) -> Option<Slot> {
        self.item(&offer.item, offer.rarity.as_ref())?;
        let good = self.catalog.good(&offer.item, offer.rarity.as_ref())?;
        let Some(band) = self.catalog.band_at(Some(vendor), good) else {
            self.warnings.insert(SaveWarning::Item(offer.item.clone()));
            return None;
        };
        let SavedOffer { slot: number, price, left, sale, taken, locked, refills, resold, .. } =
            *offer;
        Some(Slot {
            number,
            good,
            // It may have cost only other things when it was drawn.
            price: price.max((band != Band::FREE).into()),
            left,
            sale,
            taken,
            locked,
            refills,
            resold,
            traits: offer.traits.clone(),
        })
    }

    fn look_over(&mut self, player: &Player) {
        player.stacks().for_each(|(item, _)| _ = self.item(item, None));
        for instance in player.instances.iter().flat_map(Instance::with_parts) {
            self.item(&instance.item, instance.rarity.as_ref());
        }
        let gone = player
            .money
            .0
            .iter()
            .filter(|(id, held)| *held != 0 && self.catalog.find_currency(id).is_none());
        self.warnings.extend(gone.map(|(id, _)| SaveWarning::Currency(id.clone())));
    }
}
