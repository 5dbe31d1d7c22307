//! The validated, immutable definition of a shop. Its parts name each other by position.

mod allowance;
mod bucket;
mod clauses;
mod counter;
mod currency;
mod goods;
mod item;
mod period;
mod pricing;
mod rarity;
mod recipe;
mod run;
mod selection;
mod shelf;
mod traits;
mod var;
mod vendor;
mod worth;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hasher};
use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

pub use allowance::Allowance;
pub(crate) use bucket::{Bucket, Entry, Grade};
pub(crate) use clauses::{Buying, Crafting, Selling};
pub(crate) use counter::{About, CounterRule, Occasion};
pub use currency::Currency;
pub(crate) use currency::MAX_CURRENCIES;
pub use goods::Loot;
pub(crate) use goods::{Gate, Goods, MAX_DRAWS};
pub(crate) use item::{Band, LowestAsk, Terms};
pub use item::{Good, Item};
pub(crate) use period::{Period, PeriodRule};
pub(crate) use pricing::{Curves, Demand, Guard, Pricing, along};
pub use rarity::Rarity;
pub use recipe::Recipe;
pub use run::{Goal, Run};
pub(crate) use selection::Selection;
pub use shelf::Shelf;
pub(crate) use shelf::{Derived, MAX_SLOTS, Odds};
pub(crate) use traits::{TraitRoll, TraitRule};
pub use var::Var;
pub(crate) use var::{DAY, STANDING};
pub use vendor::Vendor;
pub(crate) use worth::{Listing, PriceList, Worth};

use crate::base::id::Id;

use crate::base::problem::Problem;
use crate::names::Name;

/// Everything that a shop file defines. Cloning is cheap, and clones can cross threads.
#[derive(Clone, Debug)]
pub struct Catalog(pub(crate) Arc<Contents>);

/// Equal to its clones only. A file that is loaded again gives another catalog.
impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Catalog {}

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub(crate) name: String,
    pub(crate) description: String,
    /// The one that prices are in, and then the others.
    pub(crate) currencies: Vec<Currency>,
    /// Whether any formula reads `traded`.
    pub(crate) counts_traded: bool,
    /// Whether any reads `bought` or `taken`.
    pub(crate) reads_purchases: bool,
    /// Whether any item costs only things other than money.
    pub(crate) has_barter: bool,
    /// Whether anything has a `when`.
    pub(crate) has_gates: bool,
    pub(crate) loot_gives_money: bool,
    pub(crate) counters: Vec<CounterRule>,
    pub(crate) loot: Vec<Loot>,
    /// The names that asks have cases for.
    pub(crate) switches: Vec<Name>,
    pub(crate) start: Start,
    pub(crate) vars: Vec<Var>,
    /// The positions of those that only go forward.
    pub(crate) forward_vars: Vec<usize>,
    pub(crate) pricing: Pricing,
    /// Rarities, items and traits are sorted by id, so that the file's order changes no roll.
    pub(crate) rarities: Vec<Rarity>,
    pub(crate) items: Vec<Item>,
    pub(crate) traits: Vec<TraitRule>,
    pub(crate) grades: Vec<Grade>,
    /// The position of each item.
    pub(crate) index: HashTable<usize>,
    /// The same for vendors, if there are many.
    pub(crate) vendor_index: HashTable<usize>,
    pub(crate) vendors: Vec<Vendor>,
    pub(crate) recipes: Vec<Recipe>,
    pub(crate) run: Option<Run>,
    pub(crate) allowances: Vec<Allowance>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) translations: BTreeMap<Id, BTreeMap<Id, String>>,
    pub(crate) warnings: Vec<Problem>,
}

/// How the stand-in player begins.
#[derive(Debug, Default)]
pub(crate) struct Start {
    pub(crate) money: i64,
    pub(crate) slots: Option<i64>,
    pub(crate) stack: Option<i64>,
    /// Items, and amounts of other currencies.
    pub(crate) pack: Vec<(Id, i64)>,
}

#[inline]
fn hash_id(id: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(id.as_bytes());
    hasher.finish()
}

impl Contents {
    /// Makes each item findable by its id.
    pub(crate) fn index_items(&mut self) {
        let hash = |&at: &usize| hash_id(&self.items[at].id);
        self.index = HashTable::with_capacity(self.items.len());
        (0..self.items.len()).for_each(|at| _ = self.index.insert_unique(hash(&at), at, hash));
    }

    pub(crate) fn find_item(&self, id: &str) -> Option<usize> {
        self.index.find(hash_id(id), |&at| self.items[at].id == id).copied()
    }

    pub(crate) fn find_rarity(&self, id: &str) -> Option<usize> {
        self.rarities.iter().position(|rarity| rarity.id == id)
    }

    #[inline]
    pub(crate) fn find_vendor(&self, id: &str) -> Option<usize> {
        if self.vendor_index.is_empty() {
            return self.vendors.iter().position(|vendor| vendor.id == id);
        }
        self.vendor_index.find(hash_id(id), |&at| self.vendors[at].id == id).copied()
    }

    pub(crate) fn index_vendors(&mut self) {
        let Self { vendors, vendor_index, .. } = self;
        for at in (0..vendors.len()).filter(|_| vendors.len() > 8) {
            vendor_index
                .insert_unique(hash_id(&vendors[at].id), at, |&at| hash_id(&vendors[at].id));
        }
    }

    pub(crate) fn find_recipe(&self, id: &str) -> Option<&Recipe> {
        self.recipes.iter().find(|recipe| recipe.id == id)
    }

    pub(crate) fn find_currency(&self, id: &str) -> Option<&Currency> {
        self.currencies.iter().find(|currency| currency.id == id)
    }

    /// The currency that prices are written in.
    pub(crate) fn currency(&self) -> &Currency {
        &self.currencies[0]
    }

    /// Any other currency.
    pub(crate) fn token(&self, id: &str) -> Option<&Currency> {
        self.find_currency(id).filter(|currency| currency.at > 0)
    }

    pub(crate) fn find_loot(&self, id: &str) -> Option<usize> {
        self.loot.iter().position(|loot| loot.table.id == id)
    }

    /// Whether a counter follows this event about a good.
    pub(crate) fn is_counted(&self, occasion: Occasion, good: Option<Good>) -> bool {
        self.counters.iter().any(|rule| rule.after_for(occasion, good).is_some())
    }

    pub(crate) fn rank(&self, good: Good) -> i64 {
        good.rarity.map_or(0, |rarity| self.rarities[rarity].rank)
    }

    /// An item as it comes out of a bucket, which holds none of another rarity.
    #[inline]
    pub(crate) fn dealt(&self, item: usize, bucket: &Bucket) -> Good {
        Good { item, rarity: bucket.rarity.or_else(|| self.items[item].rarity) }
    }

    /// An item as it comes without a roll: of its own rarity, or else its plainest.
    pub(crate) fn plain(&self, item: usize) -> Good {
        Good { item, rarity: self.items[item].rarity.or(self.items[item].plainest) }
    }

    /// A held copy. A rarity that has left the catalog counts as the item's plainest.
    #[inline]
    pub(crate) fn good(&self, item: &str, rarity: Option<&Id>) -> Option<Good> {
        let item = self.find_item(item)?;
        let rolled = self.items[item].rarity.or_else(|| self.find_rarity(rarity?));
        Some(if rolled.is_some() { Good { item, rarity: rolled } } else { self.plain(item) })
    }

    #[inline]
    pub(crate) fn band(&self, good: Good) -> Option<Band> {
        self.items[good.item].price.or_else(|| self.rarities[good.rarity?].price)
    }

    /// The same at a vendor, which may have a price of its own.
    pub(crate) fn band_at(&self, vendor: Option<&Vendor>, good: Good) -> Option<Band> {
        vendor.and_then(|vendor| vendor.prices.get(good.item)?.ask).or_else(|| self.band(good))
    }

    /// Whether a shelf can ever offer a good in its band: a dealt rarity counts if it sets the band.
    pub(crate) fn can_hold(&self, vendor: &Vendor, shelf: &Shelf, good: Good) -> bool {
        let has_own_band = self.band_at(Some(vendor), Good { rarity: None, ..good }).is_some();
        let holds = |bucket: &Bucket| {
            (has_own_band || bucket.rarity == good.rarity) && bucket.holds(good.item)
        };
        shelf.buckets.iter().any(holds) || shelf.resells && vendor.can_take(good)
    }

    pub(crate) fn can_offer(&self, vendor: &Vendor, good: Good) -> bool {
        vendor.shelves.iter().any(|shelf| self.can_hold(vendor, shelf, good))
    }

    #[inline]
    pub(crate) fn rarity_id(&self, good: Good) -> Option<Id> {
        good.rarity.map(|rarity| self.rarities[rarity].id.clone())
    }
}

impl Catalog {
    /// The shop's title.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A line that introduces the shop.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// The currency that prices are in.
    pub fn currency(&self) -> &Currency {
        self.0.currency()
    }

    /// That currency, and then all others.
    pub fn currencies(&self) -> impl Iterator<Item = &Currency> + Clone {
        self.0.currencies.iter()
    }

    /// What a vendor's asks, bids, rerolls and money are in.
    pub fn currency_of(&self, vendor: &Vendor) -> &Currency {
        self.0.currencies.get(vendor.currency).unwrap_or(self.currency())
    }

    /// Every item, in order of id.
    pub fn items(&self) -> &[Item] {
        &self.0.items
    }

    /// The item with this id.
    pub fn item(&self, id: &str) -> Option<&Item> {
        self.0.find_item(id).map(|item| &self.0.items[item])
    }

    /// Every rarity, in order of id.
    pub fn rarities(&self) -> &[Rarity] {
        &self.0.rarities
    }

    /// The rarity with this id.
    pub fn rarity(&self, id: &str) -> Option<&Rarity> {
        self.0.find_rarity(id).map(|rarity| &self.0.rarities[rarity])
    }

    /// An item's own rarity. Without one, its copies may be dealt one.
    pub fn rarity_of(&self, item: &Item) -> Option<&Rarity> {
        self.0.rarities.get(item.rarity?)
    }

    /// Every vendor, in the file's order.
    pub fn vendors(&self) -> &[Vendor] {
        &self.0.vendors
    }

    /// The vendor with this id.
    pub fn vendor(&self, id: &str) -> Option<&Vendor> {
        self.0.find_vendor(id).map(|vendor| &self.0.vendors[vendor])
    }

    /// Every loot, in the file's order.
    pub fn loot(&self) -> &[Loot] {
        &self.0.loot
    }

    /// Every recipe, in the file's order.
    pub fn recipes(&self) -> &[Recipe] {
        &self.0.recipes
    }

    /// `standing`, `day`, `shortage`, and then the file's own variables.
    pub fn vars(&self) -> &[Var] {
        &self.0.vars
    }

    /// The variable with this id.
    pub fn var(&self, id: &str) -> Option<&Var> {
        self.0.vars.iter().find(|var| var.id == id)
    }

    /// Whether a variable can change any price or shelf, and so is worth showing.
    pub fn depends_on(&self, var: &str) -> bool {
        let at = self.0.vars.iter().position(|known| known.id == var && known.min != known.max);
        at.is_some_and(|at| {
            self.0.vars[at].is_read || self.0.vendors.iter().any(|vendor| vendor.depends_on(at))
        })
    }

    /// The run plan, if the file has one.
    pub fn run(&self) -> Option<&Run> {
        self.0.run.as_ref()
    }

    /// Each language of `[translate]`, with each text that it translates.
    #[doc(hidden)]
    pub fn translations(&self) -> &BTreeMap<Id, BTreeMap<Id, String>> {
        &self.0.translations
    }

    /// A text of the file in a language such as `zh-CN`, else in `zh`, else as it is.
    pub fn translate<'a>(&'a self, language: &str, text: &'a str) -> &'a str {
        let within = |language: &str| self.0.translations.get(language)?.get(text);
        let found = within(language).or_else(|| within(language.split_once('-')?.0));
        found.map_or(text, String::as_str)
    }
}
