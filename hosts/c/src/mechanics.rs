//! Conditions, limits, choices and odds, which the offers' own struct has no room for.

use std::mem::MaybeUninit;

use tradepost::{Id, Offer};

use crate::memory::{Kept, TradepostText, place};
use crate::queries::{TradepostDetail, TradepostHolding};
use crate::shop::{TradepostShop, with_shop};
use crate::status::TradepostStatus;

/// More about one offer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostTerms {
    /// The items, currencies and loot that one unit gives in place of itself.
    pub gives: *const TradepostDetail,
    /// How many there are.
    pub give_count: usize,
    /// What to tell the player while it is not available; else empty.
    pub hint: TradepostText,
    /// How many more its conditions allow; -1 if they do not count.
    pub allowance: i64,
    /// 0 while a `when` keeps it from being bought.
    pub available: u8,
}

/// Where the player stands.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostCounter {
    /// The vendor's id; else empty.
    pub vendor: TradepostText,
    /// The currency that it deals in.
    pub currency: TradepostText,
    /// The items of the open choice, each with any rarity as its `pick`, and its slot as its `number`.
    pub choices: *const TradepostDetail,
    /// How many there are.
    pub choice_count: usize,
    /// The sales that can be bought back, the latest first. Each `bid` is the whole sale's.
    pub sales: *const TradepostHolding,
    /// How many there are.
    pub sale_count: usize,
    /// 1 if the vendor has closed since the player came.
    pub closed: u8,
}

/// One outcome of a draw. One with neither an item nor a rarity is that it gives nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostChance {
    /// The item's id; else empty.
    pub item: TradepostText,
    /// The id of a rarity, for all of its items together; else empty.
    pub rarity: TradepostText,
    /// Its share of the next draw, from 0 to 1.
    pub now: f64,
    /// Its share in the long run; -1 if that cannot be worked out.
    pub long_run: f64,
}

impl TradepostTerms {
    fn new(offer: Offer, kept: &mut Kept) -> Self {
        let detail = |(id, number): (&Id, i64)| TradepostDetail {
            id: kept.text(id),
            pick: <_>::default(),
            number,
        };
        let gives = offer.gives().into_iter().map(detail).collect();
        let (gives, give_count) = kept.list(gives);
        Self {
            gives,
            give_count,
            hint: kept.text(offer.hint().unwrap_or_default()),
            allowance: offer.allowance().map_or(-1, |(left, _)| left),
            available: offer.is_available().into(),
        }
    }
}

/// The terms of each offer, in the order of `tradepost_offers`.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_terms(
    shop: *mut TradepostShop,
    terms: Option<&mut MaybeUninit<*const TradepostTerms>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        shop.hand_out_list("terms", (place(terms)?, place(count)?), |shop, kept| {
            shop.host
                .session()
                .counter()
                .offers()
                .map(|offer| TradepostTerms::new(offer, kept))
                .collect()
        })
    })
}

/// The vendor, any open choice, and what can be bought back.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_counter(
    shop: *mut TradepostShop,
    counter: Option<&mut MaybeUninit<TradepostCounter>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        place(counter)?.write(shop.hand_out("counter", |shop, kept| {
            let (counter, catalog) = (shop.host.session().counter(), shop.host.session().catalog());
            let choices =
                counter.choices().zip(1..).map(|((item, rarity), number)| TradepostDetail {
                    id: kept.text(item.id()),
                    pick: kept.text(rarity.map_or("", |it| it.id())),
                    number,
                });
            let choices = choices.collect();
            let sales = counter.sales().iter().map(|sale| TradepostHolding {
                item: kept.text(&sale.item),
                name: kept.text(catalog.item(&sale.item).map_or("", |it| it.name())),
                instance: sale.instance.as_ref().map_or(0, |it| it.id.0),
                count: sale.quantity,
                bid: sale.total,
            });
            let sales = sales.collect();
            let ((choices, choice_count), (sales, sale_count)) =
                (kept.list(choices), kept.list(sales));
            Ok(TradepostCounter {
                vendor: kept.text(counter.vendor().map_or("", |it| it.id())),
                currency: kept.text(counter.currency().id()),
                choices,
                choice_count,
                sales,
                sale_count,
                closed: (counter.vendor().is_some() && !counter.is_open()).into(),
            })
        })?);
        Ok(())
    })
}

/// The odds of a loot, or of a drawn shelf as `VENDOR/SHELF`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_odds(
    shop: *mut TradepostShop,
    of: TradepostText,
    chances: Option<&mut MaybeUninit<*const TradepostChance>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        // SAFETY: the host vouches for its pointers.
        let odds = shop.host.session().odds(unsafe { of.read() }?)?;
        shop.hand_out_list("odds", (place(chances)?, place(count)?), |_, kept| {
            let each = odds.rows.iter().map(|row| TradepostChance {
                item: kept.text(row.item.as_deref().unwrap_or_default()),
                rarity: kept.text(row.rarity.as_deref().unwrap_or_default()),
                now: row.now,
                long_run: row.long_run.unwrap_or(-1.0),
            });
            each.collect()
        })
    })
}
