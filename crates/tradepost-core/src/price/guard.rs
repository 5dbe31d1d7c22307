//! The bounds on a vendor's prices, and the guard that is defined by them.

use super::limits::Limits;
use crate::base::number::Number;
use crate::catalog::{Band, Contents, Good, Guard, LowestAsk, Vendor};
use crate::formula::Interval;
use crate::state::Context;

/// The lowest and highest ask for a good rolled within `band`, by one pass of interval arithmetic.
pub(crate) fn ask_bounds(catalog: &Contents, vendor: &Vendor, good: Good, band: Band) -> [i64; 2] {
    if band == Band::FREE {
        return [0, 0];
    }
    let amount = |end: &Number| catalog.currency().amount(end).max(1);
    // An offer from before a balance patch may be on any shelf.
    let is_old = !catalog.can_offer(vendor, good) || catalog.band(good) != Some(band);
    let shelves = vendor.shelves.iter().filter(|shelf| is_old || catalog.can_hold(shelf, good));
    let ever = Limits { band: Some(band), ..Limits::new(catalog, vendor, Some(good)) };
    let each = shelves.map(|shelf| shelf.ask.formula.bounds(|name| name.range(&ever)));
    each.reduce(Interval::union).map_or([1, i64::MAX], |all| {
        [all.low().map_or(1, amount), all.high().map_or(i64::MAX, amount)]
    })
}

/// The lowest and highest bid before the guard.
pub(crate) fn bid_bounds(catalog: &Contents, vendor: &Vendor, good: Good) -> [i64; 2] {
    let bounds =
        vendor.pricing.bid.bounds(|name| name.range(&Limits::new(catalog, vendor, Some(good))));
    let amount = |end| catalog.currency().bid(end);
    [bounds.low().map_or(0, amount), bounds.high().map_or(i64::MAX, amount)]
}

/// The lowest ask that `buyer`'s bid for a good must stay under, if any.
pub(crate) fn lowest_ask(
    catalog: &Contents,
    now: Option<&Context>,
    buyer: usize,
    good: Good,
) -> Option<i64> {
    let sellers = match catalog.vendors[buyer].pricing.guard {
        Guard::Off => return None,
        Guard::Own => buyer..buyer + 1,
        Guard::Everywhere => 0..catalog.vendors.len(),
    };
    let today =
        catalog.items[good.item].lowest_asks.get_or_init(|| lowest_asks(catalog, good.item));
    let today = today.iter().filter(|it| it.rarity == good.rarity && sellers.contains(&it.vendor));
    let old = sellers.clone().filter_map(|seller| {
        Some(ask_bounds(catalog, &catalog.vendors[seller], good, now?.old_prices(seller, good)?)[0])
    });
    today.map(|today| today.ask).chain(old).min()
}

fn lowest_asks(catalog: &Contents, item: usize) -> Box<[LowestAsk]> {
    let own = catalog.items[item].rarity;
    let dealt = (0..catalog.rarities.len()).filter(|_| own.is_none()).map(Some);
    let mut found = Vec::new();
    for (vendor, seller) in
        catalog.vendors.iter().enumerate().filter(|(_, seller)| seller.stocks(item))
    {
        for good in dealt.clone().chain([own]).map(|rarity| Good { item, rarity }) {
            let band = catalog.band(good).filter(|_| catalog.can_offer(seller, good));
            found.extend(band.map(|band| LowestAsk {
                vendor,
                rarity: good.rarity,
                ask: ask_bounds(catalog, seller, good, band)[0],
            }));
        }
    }
    found.into()
}
