//! What a save holds. Old saves must stay readable: a new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::base::dice::Dice;
use crate::base::id::Id;
use crate::base::list::List;
use crate::base::number::Number;
use crate::base::recent::Recent;
use crate::catalog::PeriodRule;
use crate::protocol::change::{Change, Sale};
use crate::protocol::event::Event;
use crate::protocol::instance::OwnFields;
use crate::protocol::traits::Trait;
use crate::state::Visit;

/// Structs whose fields are left out while they are empty.
macro_rules! saved {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$more:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(super) struct $name {
            $($(#[$more])* #[serde(skip_serializing_if = "is_default")] pub(super) $field: $type,)*
        }
    )*};
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

saved! {
    /// Any of the records.
    struct Saved {
        /// Those of each currency, the currency of prices first. Amounts count the smallest part.
        decimals: Vec<(Id, u32)>,
        /// A hash of every `was` in the file, to tell whether the game has heard of them.
        renames: u64,
        /// For one record, whether it is shared. It has no say in what an update has moved to the other side.
        shared: Option<bool>,
        world: Option<SavedWorld>,
        player: Option<SavedPlayer>,
        accounts: BTreeMap<Id, SavedAccount>,
        vendors: BTreeMap<Id, SavedVendor>,
        stand_in: Option<StandIn>,
    }

    struct SavedWorld {
        seed: u64,
        clocks: BTreeMap<Id, Number>,
        counters: SavedCounters,
    }

    struct SavedPlayer {
        name: Option<Id>,
        /// The variables that only go forward, and are not the time.
        clocks: BTreeMap<Id, Number>,
        at: Option<Id>,
        just_bought: bool,
        minted: u64,
        counters: SavedCounters,
        /// Each with its loot, and its items with their rarities.
        choices: SavedChoices,
        receipts: Vec<SavedReceipt>,
    }

    struct SavedReceipt {
        events: Vec<Event>,
        changes: Vec<Change>,
        owned: Vec<(Id, i64)>,
        /// The values that the player's counters had, and the vendor's.
        counters: [SavedCounters; 2],
        /// Those that had none.
        unset: [SavedCounters; 2],
    }

    struct SavedAccount {
        visit: u64,
        visits: Recent<Visit>,
        /// What the periods of `quotas` count.
        quota_resets: PeriodRule,
        quotas: Recent<BTreeMap<Id, i64>>,
        buyback: Vec<Sale>,
        lists_seen: BTreeMap<Id, i64>,
        taken: Vec<SavedTaken>,
    }

    /// The units that the player has bought from one shared offer.
    struct SavedTaken {
        shelf: Id,
        /// What its period counts.
        restock: PeriodRule,
        period: u64,
        item: Id,
        slot: usize,
        refills: u64,
        units: i64,
    }

    struct SavedVendor {
        /// What its takings and locked asks are in.
        currency: Id,
        takings: i64,
        /// The latest period that its money was reset in, and what that counts.
        till: Option<(PeriodRule, u64)>,
        #[serde(alias = "forced")]
        wants: BTreeMap<Id, i64>,
        counters: SavedCounters,
        shelves: BTreeMap<Id, SavedShelf>,
    }

    struct SavedCounter {
        /// What its periods count.
        resets: PeriodRule,
        values: Vec<SavedMark>,
    }

    #[derive(Eq, PartialOrd, Ord)]
    struct SavedMark {
        item: Option<Id>,
        loot: Option<Id>,
        value: Number,
        day: i64,
        period: u64,
        /// Whether its item or loot was known to be gone.
        dormant: bool,
    }

    struct SavedShelf {
        /// What its periods count.
        restock: PeriodRule,
        drawn: bool,
        /// Hashes of what decides its offers, and their units.
        rules: Option<[u64; 2]>,
        period: u64,
        stockings: i64,
        stocks: Recent<SavedStock>,
    }

    /// A list has only those offers that differ from what a new game would be dealt.
    struct SavedStock {
        rerolls: u64,
        offers: Vec<SavedOffer>,
        /// The items of its list that were not stocked.
        absent: Vec<Id>,
        /// As in `VendorRecord::updated`.
        updated: Option<bool>,
    }

    /// Without a price, traits or stock, it has those that the file gives it.
    struct SavedOffer {
        /// A listed offer goes by its item instead.
        slot: usize,
        item: Id,
        rarity: Option<Id>,
        price: Option<i64>,
        traits: Option<List<Trait>>,
        #[serde(alias = "left")]
        stock: Option<i64>,
        returned: i64,
        taken: i64,
        lock: bool,
        #[serde(alias = "locked")]
        locked_at: Option<i64>,
        refills: u64,
        sale: bool,
        resold: bool,
        own: OwnFields,
    }
}

/// The stand-in player, which the rules do not read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StandIn(pub(super) Box<RawValue>);

impl PartialEq for StandIn {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

pub(super) type SavedCounters = BTreeMap<Id, SavedCounter>;
pub(super) type SavedChoices = Vec<(Id, Vec<(Id, Option<Id>)>)>;

/// What happened to goods that today's file lacks. It is saved again, so that a once-only purchase
/// stays bought if a later file brings its item back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dormant {
    /// Each with its vendor, unless it is the player's, and its counter.
    pub(super) marks: Vec<(Option<usize>, usize, SavedMark)>,
    /// Those of currencies, so that a balance keeps its worth if its currency comes back.
    pub(super) decimals: Vec<(Id, u32)>,
    /// Each with the key of its stock.
    pub(super) offers: Vec<(Dice, SavedOffer)>,
}

impl Dormant {
    pub(crate) fn clear(&mut self) {
        self.marks.clear();
        self.offers.clear();
        self.decimals.clear();
    }
}
