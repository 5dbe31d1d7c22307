use super::builder::{Builder, label};
use super::select::sorted;
use super::shelves::period;
use crate::base::dice::hash;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::base::problem::{Key, suggest};
use crate::catalog::{Bucket, MAX_SLOTS, Restock, Selection, Shelf, Vendor};
use crate::definition::{Table, VendorDef};
use crate::names::Scope;

/// Bounds the memory that a long run can take.
const MAX_OFFERS: u64 = 8_000_000;

/// The most offers that a shelf can have in memory.
fn remembered(vendor: &Vendor, shelf: &Shelf) -> u64 {
    let slots = shelf.slots.as_ref().map(|slots| {
        slots.fixed().map_or(MAX_SLOTS, |fixed| fixed.to_i64().clamp(0, MAX_SLOTS)).unsigned_abs()
    });
    let periods = if shelf.restock == Restock::Never { 1 } else { vendor.remembers };
    periods as u64 * slots.unwrap_or(shelf.listed.len() as u64)
}

impl Builder {
    pub(super) fn vendors(&mut self, table: &Table<VendorDef>) {
        // Every shelf comes first, since a shelf that deals rarities decides what is traded.
        let root = Key::root("vendor");
        let shelves = Vec::from_iter(table.iter().map(|(id, def)| {
            let key = root.at(id).at("shelf");
            Vec::from_iter(
                def.shelf.iter().enumerate().map(|(at, (id, def))| self.shelf(&key, at, id, def)),
            )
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

    fn vendor(&mut self, key: &Key, id: &Id, def: &VendorDef, mut shelves: Vec<Shelf>) -> Vendor {
        let mut buys = match &def.buys {
            Some(selectors) => self.select(&key.at("buys"), selectors),
            None => {
                let buckets = shelves.iter().flat_map(|shelf| &shelf.buckets);
                let items = sorted(buckets.flat_map(Bucket::items).collect());
                Selection { items, ..Selection::default() }
            }
        };
        let mut may_buy = self.select(&key.at("may_buy"), &def.may_buy);
        for list in [&mut buys, &mut may_buy] {
            list.items.retain(|&item| self.catalog.items[item].can_be_sold());
        }

        for (at, id) in def.sale.iter().enumerate().filter(|(_, id)| !def.shelf.contains_key(*id)) {
            let fix = suggest(id, shelves.iter().map(|shelf| shelf.id.as_str()));
            self.fail(&key.at("sale").at(at), format!("this vendor has no shelf `{id}`"), fix);
        }

        let refuses = self.select(&key.at("refuses"), &def.refuses);
        let pricing = self.pricing(&key.at("pricing"), &def.pricing);
        for (shelf, (id, def)) in shelves.iter_mut().zip(&def.shelf) {
            shelf.ask =
                self.ask(&key.at("shelf").at(id), &def.ask).unwrap_or_else(|| pricing.ask.clone());
        }
        let wantable = buys.items.iter().copied().filter(|&item| {
            let refused = refuses.contains(self.catalog.plain(item));
            pricing.demand.is_some() && self.catalog.items[item].traded && !refused
        });
        let mut dealing_order = Vec::from_iter(0..shelves.len());
        dealing_order.sort_by_key(|&at| &shelves[at].id);
        Vendor {
            id: id.clone(),
            key: hash(id),
            name: label(&def.name, id),
            description: def.description.clone(),
            wantable: wantable.collect(),
            buys,
            may_buy,
            sale: dealing_order
                .iter()
                .copied()
                .filter(|&at| def.sale.contains(&shelves[at].id))
                .collect(),
            dealing_order,

            buyback: def.buyback,
            quota: self.optional(&key.at("quota"), &def.quota, Scope::Item),
            quota_resets: period(&def.quota_resets, Restock::Visit),
            refuses,
            money: self.amount(&key.at("money"), def.money.as_ref()),
            first_reroll: def.first_reroll.clone().unwrap_or(Number::ONE),
            remembers: def.remembers.unwrap_or(64).max(1),
            pricing,
            shelves,
        }
    }
}
