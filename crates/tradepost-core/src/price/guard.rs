//! The bounds on a vendor's prices, and the guard that is defined by them.

use super::limits::Limits;
use crate::base::number::Number;
use crate::catalog::{Band, Contents, Good, Guard, LowestAsk, Vendor};
use crate::formula::Interval;
use crate::state::Context;

/// The lowest and highest ask for a good rolled within `band`, by one pass of interval arithmetic.
pub(crate) fn ask_bounds(ever: Limits, vendor: &Vendor, good: Good, band: Band) -> [i64; 2] {
    let (catalog, ever) = (ever.catalog, Limits { good: Some(good), band: Some(band), ..ever });
    if band == Band::FREE {
        return [0, 0];
    }
    let least = vendor.pricing.least_ask;
    let amount = |end: &Number| catalog.currencies[vendor.currency].amount(end).max(least);
    // An offer from before a balance patch may be on any shelf.
    let is_old =
        !catalog.can_offer(vendor, good) || catalog.band_at(Some(vendor), good) != Some(band);
    let shelves =
        vendor.shelves.iter().filter(|shelf| is_old || catalog.can_hold(vendor, shelf, good));
    let each = shelves.map(|shelf| {
        let ever = Limits { shelf: Some(shelf), ..ever };
        shelf.ask.formula.bounds(|name| name.range(&ever))
    });
    each.reduce(Interval::union).map_or([least, i64::MAX], |all| {
        [all.low().map_or(least, amount), all.high().map_or(i64::MAX, amount)]
    })
}

/// The lowest and highest bid before the guard.
pub(crate) fn bid_bounds(catalog: &Contents, vendor: &Vendor, good: Good) -> [i64; 2] {
    let ever = Limits { is_sold: true, ..Limits::new(catalog, vendor, Some(good)) };
    let bounds = vendor.pricing.bid.bounds(|name| name.range(&ever));
    let amount = |end| catalog.currencies[vendor.currency].bid(end);
    [bounds.low().map_or(0, amount), bounds.high().map_or(i64::MAX, amount)]
}

fn lowest(catalog: &Contents, seller: &Vendor, good: Good, band: Band) -> i64 {
    ask_bounds(Limits { is_guard: true, ..Limits::new(catalog, seller, None) }, seller, good, band)
        [0]
}

/// The most that `buyer` may pay for a good: just under the lowest ask in its currency, if any.
pub(crate) fn highest_bid(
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
    let is_rival = |at: &usize| {
        sellers.contains(at) && catalog.vendors[*at].currency == catalog.vendors[buyer].currency
    };
    let today =
        catalog.items[good.item].lowest_asks.get_or_init(|| lowest_asks(catalog, good.item));
    let today = today.iter().filter(|it| it.rarity == good.rarity && is_rival(&it.vendor));
    let old = sellers.clone().filter_map(|seller| {
        let band = now?.old_prices(seller, good).filter(|_| is_rival(&seller))?;
        Some(lowest(catalog, &catalog.vendors[seller], good, band))
    });
    today.map(|today| today.ask).chain(old).min().map(|ask| (ask - 1).max(0))
}

fn lowest_asks(catalog: &Contents, item: usize) -> Box<[LowestAsk]> {
    let own = catalog.items[item].rarity;
    let dealt = (0..catalog.rarities.len()).filter(|_| own.is_none()).map(Some);
    let mut found = Vec::new();
    for (vendor, seller) in catalog
        .vendors
        .iter()
        .enumerate()
        .filter(|(_, seller)| seller.stocks(item) || seller.reselling_shelf().is_some())
    {
        for good in dealt.clone().chain([own]).map(|rarity| Good { item, rarity }) {
            let band =
                catalog.band_at(Some(seller), good).filter(|_| catalog.can_offer(seller, good));
            found.extend(band.map(|band| LowestAsk {
                vendor,
                rarity: good.rarity,
                ask: lowest(catalog, seller, good, band),
            }));
        }
    }
    found.into()
}
