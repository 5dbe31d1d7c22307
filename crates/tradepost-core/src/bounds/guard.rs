//! The bounds on a vendor's prices, and the guard that is defined by them.

use super::limits::Limits;
use crate::base::number::Number;
use crate::catalog::{Band, Contents, Good, Guard, LowestAsk, Shelf, Vendor};
use crate::formula::{Interval, Name};

/// The lowest and highest ask for a good on any of a vendor's shelves, by one pass of interval
/// arithmetic. `None` if it is never offered there.
pub fn ask_bounds(ever: Limits) -> Option<[i64; 2]> {
    let (vendor, good) = ever.vendor.zip(ever.good)?;
    let shelves = vendor.shelves.iter().filter(|shelf| ever.catalog.can_hold(vendor, shelf, good));
    let each = shelves.filter_map(|shelf| shelf_ask_bounds(ever.offered(), shelf, |_| None));
    each.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
}

/// The same on one shelf, where some names may be `known`.
pub(crate) fn shelf_ask_bounds(
    ever: Limits,
    shelf: &Shelf,
    known: impl Fn(&Name) -> Option<Number>,
) -> Option<[i64; 2]> {
    if ever.band? == Band::FREE {
        return Some([0, 0]);
    }
    let (ever, least) = (Limits { shelf: Some(shelf), ..ever }, ever.pricing().least_ask);
    let amount = |end: &Number| ever.currency().amount(end).max(least);
    let bounds = shelf
        .ask
        .formula
        .bounds(|name| known(name).map(Interval::from).or_else(|| name.range(&ever)));
    Some([bounds.low().map_or(least, amount), bounds.high().map_or(i64::MAX, amount)])
}

/// The lowest and highest bid before the guard.
pub fn bid_bounds(catalog: &Contents, vendor: &Vendor, good: Good) -> [i64; 2] {
    let ever = Limits { is_sold: true, ..Limits::new(catalog, vendor, Some(good)) };
    let bounds = vendor.pricing.bid.bounds(|name| name.range(&ever));
    let amount = |end| ever.currency().bid(end);
    [bounds.low().map_or(0, amount), bounds.high().map_or(i64::MAX, amount)]
}

/// The most that `buyer` may pay for a good: just under the lowest ask in its currency, if any.
pub fn highest_bid(catalog: &Contents, buyer: usize, good: Good) -> Option<i64> {
    let sellers = match catalog.vendors[buyer].pricing.guard {
        Guard::Off => return None,
        Guard::Own => buyer..buyer + 1,
        Guard::Everywhere => 0..catalog.vendors.len(),
    };
    let is_rival = |at: &usize| {
        sellers.contains(at) && catalog.vendors[*at].currency == catalog.vendors[buyer].currency
    };
    let asks = catalog.items[good.item].lowest_asks.get_or_init(|| lowest_asks(catalog, good.item));
    let asks = asks.iter().filter(|it| it.rarity == good.rarity && is_rival(&it.vendor));
    asks.map(|it| (it.ask - 1).max(0)).min()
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
            let asks =
                ask_bounds(Limits { is_guard: true, ..Limits::new(catalog, seller, Some(good)) });
            found.extend(asks.map(|[ask, _]| LowestAsk { vendor, rarity: good.rarity, ask }));
        }
    }
    found.into()
}
