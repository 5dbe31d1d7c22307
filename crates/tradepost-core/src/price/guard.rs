//! The bounds on a vendor's prices, and the guard that is defined by them.

use crate::base::number::Number;
use crate::catalog::{Band, Contents, Good, Guard, LowestAsk, STANDING, TraitRoll, Vendor};
use crate::formula::{Interval, Name};
use crate::state::context::{along, fixed};
use crate::state::memory::State;

/// The lowest and highest ask for a good rolled within `band`, by one pass of interval arithmetic.
pub(crate) fn ask_bounds(catalog: &Contents, vendor: &Vendor, good: Good, band: Band) -> [i64; 2] {
    if band == Band::FREE {
        return [0, 0];
    }
    let amount = |end: &Number| catalog.currency.amount(end).max(1);
    // An offer from before a balance patch may be on any shelf.
    let is_old = !catalog.can_offer(vendor, good) || catalog.band(good) != Some(band);
    let shelves = vendor.shelves.iter().filter(|shelf| is_old || catalog.can_hold(shelf, good));
    let each = shelves
        .map(|shelf| shelf.ask.bounds(|name| range(catalog, vendor, name, Some(good), Some(band))));
    each.reduce(Interval::union).map_or([1, i64::MAX], |all| {
        [all.low().map_or(1, amount), all.high().map_or(i64::MAX, amount)]
    })
}

/// The lowest and highest bid before the guard.
pub(crate) fn bid_bounds(catalog: &Contents, vendor: &Vendor, good: Good) -> [i64; 2] {
    let bounds = vendor.pricing.bid.bounds(|name| range(catalog, vendor, name, Some(good), None));
    let amount = |end| catalog.currency.bid(end);
    [bounds.low().map_or(0, amount), bounds.high().map_or(i64::MAX, amount)]
}

/// The lowest ask that `buyer`'s bid for a good must stay under, if any.
pub(crate) fn lowest_ask(
    catalog: &Contents,
    state: Option<&State>,
    buyer: usize,
    good: Good,
) -> Option<i64> {
    let sellers = match catalog.vendors[buyer].pricing.guard {
        Guard::Off => return None,
        Guard::Own => buyer..buyer + 1,
        Guard::Everywhere => 0..catalog.vendors.len(),
    };
    let mut lowest = None;
    let mut consider = |ask: i64| lowest = Some(lowest.map_or(ask, |lowest: i64| lowest.min(ask)));
    for today in
        catalog.items[good.item].lowest_asks.get_or_init(|| lowest_asks(catalog, good.item))
    {
        if today.rarity == good.rarity && sellers.contains(&today.vendor) {
            consider(today.ask);
        }
    }
    for (memory, vendor) in state
        .map_or(&[][..], |state| &state.vendors[sellers.clone()])
        .iter()
        .zip(&catalog.vendors[sellers])
    {
        if !memory.old_prices.is_empty()
            && let Some(&band) = memory.old_prices.get(&good)
        {
            consider(ask_bounds(catalog, vendor, good, band)[0]);
        }
    }
    lowest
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

/// Every value that a name can ever have at a vendor, for a good whose rolled price is in `band`.
pub(crate) fn range(
    catalog: &Contents,
    vendor: &Vendor,
    name: &Name,
    good: Option<Good>,
    band: Option<Band>,
) -> Option<Interval> {
    let (pricing, standing) = (&vendor.pricing, &catalog.vars[STANDING]);
    let curve = |ends| Interval::spanning(along(ends, &standing.min), along(ends, &standing.max));
    Some(match (name, band, &pricing.demand) {
        (Name::Var(var), ..) => {
            Interval::spanning(catalog.vars[*var].min.clone(), catalog.vars[*var].max.clone())
        }
        (Name::Price, Some(Band(low, high)), _) => {
            Interval::spanning(catalog.currency.number(low), catalog.currency.number(high))
        }
        (Name::Demand, _, Some(demand)) => {
            Interval::spanning(demand.glut.clone(), demand.want.clone())
                .union(Interval::exactly(Number::ONE))
        }
        (Name::Demand, _, None) => Interval::exactly(Number::ONE),
        (Name::AskCurve, ..) => curve(&pricing.curves.ask),
        (Name::BidCurve, ..) => curve(&pricing.curves.bid),
        (Name::Sale | Name::Trait(_, Some(_)), ..) => Interval::spanning(Number::ZERO, Number::ONE),
        (Name::Trait(id, None), ..) => {
            let rule = catalog.traits.iter().find(|rule| rule.id == *id)?;
            let TraitRoll::Number(low, high) = rule.roll else { return None };
            let band = Interval::spanning(low.into(), high.into());
            if good.is_some_and(|good| rule.on.contains(good)) {
                band
            } else {
                band.union(Interval::exactly(Number::ZERO))
            }
        }
        (Name::Traded, ..) => return None,
        (
            Name::Owned(_)
            | Name::Bought(_)
            | Name::Seen
            | Name::Copies
            | Name::Taken
            | Name::Restocks,
            ..,
        )
        | (Name::Rerolls | Name::Visit | Name::Roster, ..) => Interval::at_least(Number::ZERO),
        _ => Interval::exactly(fixed(catalog, pricing, name, good?)?),
    })
}
