use std::collections::BTreeSet;

use super::builder::{Builder, Scope, label};
use super::select::sorted;
use crate::catalog::{Bucket, Good, Restock, Selection, Shelf, Vendor};
use crate::definition::{RestockDef, ShelfDef, Table, VendorDef};
use crate::dice::hash;
use crate::id::Id;
use crate::number::Number;
use crate::problem::Key;

/// Bounds the memory that a long run can take.
const MAX_OFFERS: u64 = 8_000_000;

/// The most offers that a shelf can have in memory.
fn remembered(vendor: &Vendor, shelf: &Shelf) -> u64 {
    let periods = if shelf.restock == Restock::Never { 1 } else { vendor.remembers };
    periods as u64 * shelf.slots.unwrap_or(shelf.listed.len()) as u64
}

impl Builder {
    pub(super) fn vendors(&mut self, table: &Table<VendorDef>) {
        // Every shelf comes first, since a shelf that deals rarities decides what is traded.
        let root = Key::root("vendor");
        let shelves = Vec::from_iter(table.iter().map(|(id, def)| {
            let key = root.at(id).at("shelf");
            Vec::from_iter(def.shelf.iter().map(|(id, def)| self.shelf(&key, id, def)))
        }));
        let mut offers = 0;
        for ((id, def), shelves) in table.iter().zip(shelves) {
            let key = self.entry(&root, id);
            let vendor = self.vendor(&key, id, def, shelves);
            let before = offers;
            offers += vendor.shelves.iter().map(|shelf| remembered(&vendor, shelf)).sum::<u64>();
            if before <= MAX_OFFERS && offers > MAX_OFFERS {
                let message = format!(
                    "with this vendor the shop could have to remember over {MAX_OFFERS} offers"
                );
                self.fail(&key, message, "lower `remembers`, or draw a few offers with `slots`");
            }
            self.catalog.vendors.push(vendor);
        }
    }

    fn vendor(&mut self, key: &Key, id: &Id, def: &VendorDef, shelves: Vec<Shelf>) -> Vendor {
        let buys = match &def.buys {
            Some(selectors) => self.select(&key.at("buys"), selectors),
            None => {
                let buckets = shelves.iter().flat_map(|shelf| &shelf.buckets);
                let items = sorted(buckets.flat_map(|bucket| &bucket.items).copied().collect());
                Selection { items, rarities: Vec::new() }
            }
        };
        let refuses = self.select(&key.at("refuses"), &def.refuses);
        let pricing = self.pricing(&key.at("pricing"), &def.pricing);
        let wantable = buys.items.iter().copied().filter(|&item| {
            let refused = refuses.contains(self.catalog.plain(item));
            pricing.demand.is_some() && self.catalog.items[item].traded && !refused
        });
        Vendor {
            id: id.clone(),
            key: hash(id),
            name: label(&def.name, id),
            description: def.description.clone(),
            wantable: wantable.collect(),
            buys,
            may_buy: self.select(&key.at("may_buy"), &def.may_buy),
            refuses,
            money: self.amount(&key.at("money"), def.money.as_ref()),
            first_reroll: def.first_reroll.clone().unwrap_or(Number::ONE),
            remembers: def.remembers.unwrap_or(64).max(1),
            pricing,
            shelves,
        }
    }

    fn shelf(&mut self, table: &Key, id: &Id, def: &ShelfDef) -> Shelf {
        let key = self.entry(table, id);
        let selected = self.select_in_order(&key.at("items"), &def.items).items;
        let buckets = self.buckets(&key.at("rarities"), def, &sorted(selected.clone()));
        let offered = |item: usize| buckets.iter().any(|bucket| bucket.holds(item));
        for (at, selector) in def.items.iter().enumerate() {
            if let Some(item) = self.catalog.find_item(selector).filter(|&item| !offered(item)) {
                self.not_offered(&key.at("items").at(at), item);
            }
        }
        let mut seen = BTreeSet::new();
        let listed = selected
            .into_iter()
            .filter(|&item| def.slots.is_none() && offered(item) && seen.insert(item));
        let drawn = def.slots.is_some();
        Shelf {
            id: id.clone(),
            key: hash(id),
            name: label(&def.name, id),
            slots: def.slots,
            listed: listed.collect(),
            buckets,
            distinct: def.distinct,
            skip_bought: def.skip_bought,
            stock: def.stock.or(drawn.then_some(1)),
            restock: match &def.restock {
                Some(RestockDef::Days(days)) => Restock::Days(*days.max(&1)),
                Some(RestockDef::Word(word)) if word == "visit" => Restock::Visit,
                None if drawn => Restock::Visit,
                _ => Restock::Never,
            },
            reroll: def
                .reroll
                .as_ref()
                .map(|price| self.formula(&key.at("reroll"), &price.0, Scope::Reroll)),
        }
    }

    /// Explains why a shelf cannot hold an item that it names.
    fn not_offered(&mut self, key: &Key, item: usize) {
        let item = &self.catalog.items[item];
        let (id, cause) = (&item.id, Key::root("item").at(&item.id));
        if item.price.is_some() {
            let message =
                format!("`{id}` is never offered here: the shelf does not draw its rarity");
            return self
                .catalog
                .warnings
                .push(key.problem(message, "give that rarity a weight in `rarities`"));
        }
        let problem = match item.parts.is_empty() {
            true => key.problem(
                format!("`{id}` is on a shelf but has no price"),
                "give it a `price`, or a rarity that has one",
            ),
            false => {
                key.problem(format!("`{id}` only comes from assembling"), "offer its parts instead")
            }
        };
        self.report(problem.because_of(cause));
    }

    fn buckets(&mut self, key: &Key, def: &ShelfDef, pool: &[usize]) -> Vec<Bucket> {
        let mut buckets = Vec::new();
        for (id, weight) in self.weights(key, &def.rarities) {
            let rarity = self.rarity(&key.at(&id), &id);
            buckets.extend(rarity.map(|at| Bucket {
                rarity: Some((at, id)),
                weight,
                items: Vec::new(),
            }));
        }
        if buckets.is_empty() {
            buckets.push(Bucket { rarity: None, weight: 1, items: Vec::new() });
        }
        if !self.afford(key, pool.len() * (buckets.len() - 1)) {
            return Vec::new();
        }
        for bucket in &mut buckets {
            let dealt = bucket.dealt();
            bucket.items.extend(pool.iter().filter(|&&item| self.deal(item, dealt)));
        }
        // An item priced by one dealt rarity must be priced by all of them.
        let by_rarity = |item: &&usize| self.catalog.items[**item].price.is_none();
        let needy = buckets.iter().flat_map(|bucket| &bucket.items).find(by_rarity).copied();
        for (rarity, id) in buckets.iter().filter_map(|bucket| bucket.rarity.as_ref()) {
            if let (Some(item), None) = (needy, self.catalog.rarities[*rarity].price) {
                let message = format!(
                    "`{}` would have no price when `{id}` is drawn",
                    self.catalog.items[item].id
                );
                let problem =
                    key.at(id).problem(message, format!("give `[rarity.{id}]` a `price`"));
                self.report(problem.because_of(Key::root("rarity").at(id)));
            }
        }
        buckets.retain(|bucket| !bucket.items.is_empty());
        buckets
    }

    /// Whether a slot that drew this rarity can hold the item. If so, notes what that makes of it.
    fn deal(&mut self, at: usize, dealt: Option<usize>) -> bool {
        let own = self.catalog.items[at].rarity;
        let band = self.catalog.band(Good { item: at, rarity: own.or(dealt) });
        let (item, rarities) = (&mut self.catalog.items[at], &self.catalog.rarities);
        if band.is_none() || !item.parts.is_empty() || own.zip(dealt).is_some_and(|(a, b)| a != b) {
            return false;
        }
        if own.is_none() && dealt.is_some() {
            (item.instanced, item.traded) = (true, true);
            let known = item.plainest.into_iter().chain(dealt).filter(|_| item.price.is_none());
            item.plainest = known.min_by_key(|&rarity| (rarities[rarity].rank, rarity));
        }
        true
    }
}
