//! What can be worked out about drawing before any shelf is stocked.

use super::builder::Builder;
use crate::catalog::{Bucket, Contents, Item, Shelf, Vendor};
use crate::context::{fixed, millionths};
use crate::formula::{Formula, Name};

impl Builder {
    pub(super) fn prepare_draws(&mut self) {
        let mut vendors = std::mem::take(&mut self.catalog.vendors);
        if self.readers_of_seen > 0 {
            self.count_offers(&mut vendors);
        }
        for vendor in &mut vendors {
            for at in 0..vendor.shelves.len() {
                let shelf = &vendor.shelves[at];
                let sums = shelf
                    .buckets
                    .iter()
                    .map(|bucket| running_weights(&self.catalog, vendor, shelf, bucket));
                let sums = Vec::from_iter(sums);
                for (bucket, sums) in vendor.shelves[at].buckets.iter_mut().zip(sums) {
                    bucket.running_weights = sums.unwrap_or_default();
                }
            }
        }
        self.catalog.vendors = vendors;
    }

    /// Where only shelves' weights read `seen`, only their items need counting.
    fn count_offers(&mut self, vendors: &mut [Vendor]) {
        let reads =
            |shelf: &&Shelf| shelf.weight.as_ref().is_some_and(|weight| weight.reads(&Name::Seen));
        let (readers, items) = (
            vendors.iter().flat_map(|vendor| &vendor.shelves).filter(reads),
            &mut self.catalog.items,
        );
        if readers.clone().count() < self.readers_of_seen {
            items.iter_mut().for_each(|item| item.counts_seen = true);
        }
        let held = |shelf: &Shelf| {
            Vec::from_iter(shelf.buckets.iter().flat_map(|bucket| &bucket.items).copied())
        };
        readers.flat_map(held).for_each(|item| items[item].counts_seen = true);
        for shelf in vendors.iter_mut().flat_map(|vendor| &mut vendor.shelves) {
            shelf.has_counted_items |= held(shelf).into_iter().any(|item| items[item].counts_seen);
        }
    }
}

fn running_weights(
    catalog: &Contents,
    vendor: &Vendor,
    shelf: &Shelf,
    bucket: &Bucket,
) -> Option<Vec<u64>> {
    if !shelf.is_weighted || shelf.has_pools || shelf.skip_bought || shelf.slots.is_none() {
        return None;
    }
    let (mut sum, mut sums) = (0, vec![0]);
    for &item in &bucket.items {
        let formulas = || shelf.weight.iter().chain(Item::weight(&catalog.items[item]));
        formulas()
            .flat_map(|formula| &formula.names)
            .all(|(_, name)| name.depends_on_the_good_alone())
            .then_some(())?;
        let read = |name: &Name| fixed(catalog, &vendor.pricing, name, catalog.dealt(item, bucket));
        sum += millionths(formulas().map(|formula: &Formula| formula.evaluate(read)));
        sums.push(sum);
    }
    Some(sums)
}
