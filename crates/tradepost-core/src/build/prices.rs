//! A vendor's own list of prices.

use super::builder::Builder;
use crate::base::problem::Key;
use crate::catalog::{Listing, PriceList};
use crate::definition::{ListingDef, ShelfDef, Table, VendorDef};

impl Builder {
    pub(super) fn price_list(&mut self, vendor: &Key, table: &Table<ListingDef>) -> PriceList {
        let mut list = Vec::with_capacity(table.len());
        for (id, def) in table {
            let key = vendor.at("prices").at(id);
            let Some(item) = self.item(&key, id) else { continue };
            let ask = self.band(&key.at("ask"), def.ask.as_ref());
            let bid = self.amount(&key.at("bid"), def.bid.as_ref());

            let item = (item, &mut self.catalog.items[item]);
            item.1.traded |= ask.is_some() || bid.is_some();
            if !item.1.parts.is_empty() {
                self.fail(&key, "an assembly has no price of its own", "list its parts instead");
            } else {
                list.push((item.0, Listing { ask, bid, stock: def.stock }));
            }
        }

        list.sort_unstable_by_key(|(item, _)| *item);
        PriceList(list)
    }

    /// The one shelf of a vendor that has asks and no shelves.
    pub(super) fn shelf_for_list(&self, def: &VendorDef, prices: &PriceList) -> Option<ShelfDef> {
        let has_ask = |id: &&crate::base::id::Id| {
            self.catalog.find_item(id).and_then(|it| prices.get(it)?.ask).is_some()
        };
        let items = Vec::from_iter(def.prices.keys().filter(has_ask).cloned());
        (def.shelf.is_empty() && !items.is_empty())
            .then(|| ShelfDef { items, ..ShelfDef::default() })
    }
}
