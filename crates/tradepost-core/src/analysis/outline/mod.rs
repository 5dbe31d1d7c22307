//! All that a catalog can ever offer and take, at any price that it can ever have.
//!
//! This is what the audit reasons about. Games never need it.

mod term;

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::ranges::offered_goods;
use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, MILLION, Number};
use crate::base::problem::Key;
pub use crate::catalog::{Allowance, Good};
use crate::catalog::{
    Band, Bucket, Catalog, Contents, Item, MAX_SLOTS, Rarity, Shelf, TraitRoll, Vendor, Worth,
};
use crate::formula::Formula;
pub use crate::names::{Name, Source};
use crate::price::guard::highest_bid;
use crate::price::limits::Limits;
pub use crate::price::limits::Span;
use term::Side;
pub use term::Term;

/// A catalog, read for its extremes. Vendors, shelves and items go by their positions.
pub struct Outline<'a> {
    pub(super) catalog: &'a Contents,
}

/// What one shelf can hold.
pub struct Supply {
    /// Each good, and how many offers of it a fresh shelf has on average, if that never varies.
    pub goods: Vec<(Good, Option<Number>)>,
    /// The most offers that it has at once.
    pub slots: i64,
    /// Whether its goods depend on the seed.
    pub varies: bool,
    /// Whether an item can be in several of them.
    pub repeats: bool,
    /// Whether a slot that is bought out can be drawn again.
    pub refills: bool,
}

/// How much one vendor can take.
pub struct Appetite {
    /// The money that it starts with, if that is limited.
    pub money: Option<i64>,
    /// Whether it lets sales be bought back.
    pub has_buyback: bool,
}

impl<'a> Outline<'a> {
    /// Reads a catalog.
    pub fn of(catalog: &'a Catalog) -> Self {
        Self { catalog: &catalog.0 }
    }

    /// The keys that the rest of this says nothing true about.
    pub fn unproven(&self) -> &'a [Key] {
        &self.catalog.unproven
    }

    /// Every good that a shelf, a recipe or a barter can hand out, in order.
    pub fn goods(&self) -> Vec<Good> {
        let catalog = self.catalog;
        let offered = catalog.vendors.iter().flat_map(|vendor| offered_goods(catalog, vendor));
        let plain = (0..catalog.items.len()).map(|item| catalog.plain(item));
        let is_held = |good: &Good| {
            let item = &catalog.items[good.item];
            item.parts.is_empty()
        };
        BTreeSet::from_iter(offered.chain(plain).filter(is_held)).into_iter().collect()
    }

    /// An item as recipes and barter hand it out.
    pub fn plain(&self, item: &str) -> Option<Good> {
        self.catalog.good(item, None)
    }

    /// A good's item and rarity.
    pub fn describe(&self, good: Good) -> (&'a Item, Option<&'a Rarity>) {
        (&self.catalog.items[good.item], good.rarity.map(|at| &self.catalog.rarities[at]))
    }

    /// The size of an item's pool, if it has one.
    pub fn copies(&self, item: usize) -> Option<i64> {
        self.catalog.items[item].copies
    }

    /// Whether a good fits one of an assembly's places.
    pub fn fits(&self, assembly: usize, place: usize, good: Good) -> bool {
        self.catalog.items[assembly].parts[place].contains(good)
    }

    /// The traits of a good that any price reads. Each comes with the most of its picks that one
    /// copy can have, and with what formulas call it or its picks.
    pub fn priced_traits(&self, good: Good) -> Vec<(i64, Vec<(Name, Span)>)> {
        let rules =
            self.catalog.traits.iter().filter(|rule| rule.is_read && rule.on.contains(good));
        let each = rules.map(|rule| {
            let (most, span) = match &rule.roll {
                TraitRoll::Number(low, high) => (i64::MAX, Span::whole(*low, *high)),
                TraitRoll::Picks { count, .. } => {
                    (count.fixed().map_or(i64::MAX, |count| count.to_i64()), Span::whole(0, 1))
                }
            };
            (most, rule.names().into_iter().map(|(_, name)| (name, span.clone())).collect())
        });
        each.collect()
    }

    /// What a shelf can hold.
    pub fn supply(&self, vendor: usize, shelf: usize) -> Supply {
        let (catalog, seller) = (self.catalog, &self.catalog.vendors[vendor]);
        let shelf = &seller.shelves[shelf];
        let can_weigh = |formula: &Formula, good| self.most(seller, formula, good) > Number::ZERO;
        let slots = shelf.slots.as_ref().map_or(shelf.listed.len() as i64, |slots| {
            self.most(seller, slots, None).floor().to_i64().clamp(0, MAX_SLOTS)
        });
        let (mut goods, is_even) = (BTreeMap::new(), draws_evenly(shelf, slots));
        for bucket in shelf.buckets.iter().filter(|bucket| can_weigh(&bucket.weight, None)) {
            for item in bucket.items() {
                let (good, item) = (catalog.dealt(item, bucket), &catalog.items[item]);
                let own = item.weight();
                if shelf.weight.iter().chain(own).all(|weight| can_weigh(weight, Some(good)))
                    && item.copies != Some(0)
                    && shelf.stock != Some(0)
                    && slots > 0
                {
                    let sum: &mut Number = goods.entry(good).or_default();
                    if is_even {
                        *sum = &*sum + &offers_of(shelf, slots, bucket, good.item);
                    }
                }
            }
        }
        Supply {
            goods: goods.into_iter().map(|(good, mean)| (good, is_even.then_some(mean))).collect(),
            slots,
            varies: shelf.slots.is_some() || shelf.buckets.len() > 1,
            repeats: shelf.slots.is_some() && !shelf.distinct,
            refills: shelf.refill.as_ref().is_some_and(|rule| can_weigh(rule, None)),
        }
    }

    /// Whether a shelf is ever stocked again.
    pub fn restocks(&self, vendor: usize, shelf: usize) -> bool {
        self.catalog.vendors[vendor].shelves[shelf].restock.ends()
    }

    /// How much a vendor can take.
    pub fn appetite(&self, vendor: usize) -> Appetite {
        let vendor = &self.catalog.vendors[vendor];
        Appetite { money: vendor.money, has_buyback: vendor.buyback > 0 }
    }

    /// The most of a good that a vendor takes in one period, and whether another ever comes.
    pub fn quota(&self, vendor: usize, good: Good) -> Option<(i64, bool)> {
        let vendor = &self.catalog.vendors[vendor];
        let quota = vendor.quota.as_ref()?;
        let most = self.most(vendor, quota, Some(good)).floor().to_i64();
        let is_the_games = |(_, name): &(Id, Name)| {
            name.source() == Source::Good
                || matches!(name, Name::Var(_) | Name::Visit | Name::Demand)
        };
        // One that the player can raise without end is none.
        (most < MAX_AMOUNT || quota.names.iter().all(is_the_games))
            .then_some((most.max(0), vendor.quota_resets.ends()))
    }

    /// The money that a shelf charges for a good.
    pub fn ask(&self, vendor: usize, shelf: usize, good: Good) -> Term<'a> {
        let seller = &self.catalog.vendors[vendor];
        let is_free = self.catalog.band_at(Some(seller), good) == Some(Band::FREE);
        let side = if is_free { Side::Free } else { Side::Ask };
        self.term(vendor, Some(shelf), Some(good), &seller.shelves[shelf].ask.formula, side)
    }

    /// The items and other currencies that it charges as well.
    pub fn costs(&self, vendor: usize, shelf: usize, good: Good) -> Vec<(&'a Id, Term<'a>)> {
        let costs = self.catalog.items[good.item].costs().iter();
        let term = |what: &Id, formula| {
            let side = Side::Cost(self.catalog.token(what));
            self.term(vendor, Some(shelf), Some(good), formula, side)
        };
        costs.map(|(what, formula)| (what, term(what, formula))).collect()
    }

    /// The weights and counts that must all be above 0 for a shelf to offer a good.
    pub fn gates(&self, vendor: usize, shelf: usize, good: Good) -> Vec<Term<'a>> {
        let (catalog, row) = (self.catalog, &self.catalog.vendors[vendor].shelves[shelf]);
        let bucket = row
            .buckets
            .iter()
            .find(|bucket| bucket.holds(good.item) && catalog.dealt(good.item, bucket) == good);
        let weights = row
            .weight
            .iter()
            .chain(catalog.items[good.item].weight())
            .chain(bucket.map(|bucket| &bucket.weight));
        weights
            .chain(&row.slots)
            .map(|formula| self.term(vendor, Some(shelf), Some(good), formula, Side::Gate))
            .collect()
    }

    /// What a vendor pays for a good, if it can ever take it.
    pub fn bid(&self, vendor: usize, good: Good) -> Option<Term<'a>> {
        let (catalog, buyer) = (self.catalog, &self.catalog.vendors[vendor]);
        let is_priced = Worth { catalog, vendor: Some(buyer), good, is_sold: true }.can_be_sold();
        (is_priced && buyer.can_take(good)).then(|| {
            let most = highest_bid(catalog, None, vendor, good).unwrap_or(MAX_AMOUNT);
            self.term(vendor, None, Some(good), &buyer.pricing.bid, Side::Bid(most))
        })
    }

    /// The bid that a vendor's list or the item states, if any, and its key.
    pub fn stated_bid(&self, vendor: usize, good: Good) -> Option<(Key, i64)> {
        let (catalog, vendor) = (self.catalog, &self.catalog.vendors[vendor]);
        let bid = Worth { catalog, vendor: Some(vendor), good, is_sold: true }.stated_bid()?;
        let table = match vendor.prices.get(good.item).and_then(|listing| listing.bid) {
            Some(_) => Key::root("vendor").at(&vendor.id).at("prices"),
            None => Key::root("item"),
        };
        Some((table.at(&catalog.items[good.item].id).at("bid"), bid))
    }

    /// What a shelf's reroll costs, `first_reroll` aside.
    pub fn reroll(&self, vendor: usize, shelf: usize) -> Option<Term<'a>> {
        let formula = self.catalog.vendors[vendor].shelves[shelf].reroll.as_ref()?;
        Some(self.term(
            vendor,
            Some(shelf),
            None,
            formula,
            Side::Cost(Some(self.catalog.currency())),
        ))
    }

    /// A vendor's `fraction` for items without their own.
    pub fn fraction(&self, vendor: usize, item: usize) -> &'a Number {
        let own = self.catalog.items[item].fraction.as_ref();
        own.unwrap_or(&self.catalog.vendors[vendor].pricing.fraction)
    }

    /// The findings that the file allows.
    pub fn allowances(&self) -> &'a [Allowance] {
        &self.catalog.allowances
    }

    fn term(
        &self,
        vendor: usize,
        shelf: Option<usize>,
        good: Option<Good>,
        formula: &'a Formula,
        side: Side<'a>,
    ) -> Term<'a> {
        let vendor = &self.catalog.vendors[vendor];
        let (ever, shelf) =
            (Limits::new(self.catalog, vendor, good), shelf.map(|at| &vendor.shelves[at]));
        let ever = Limits { is_sold: matches!(side, Side::Bid(_)), ..ever };
        Term {
            ever: if shelf.is_some() { Limits { shelf, ..ever.offered() } } else { ever },
            formula,
            side,
        }
    }

    /// The highest result of a formula that is not a price.
    fn most(&self, vendor: &Vendor, formula: &Formula, good: Option<Good>) -> Number {
        let bounds = formula.bounds(|name| name.range(&Limits::new(self.catalog, vendor, good)));
        bounds.high().cloned().unwrap_or(MAX_AMOUNT.into())
    }
}

/// Whether each slot has the same odds whatever the player does, and whatever its neighbours drew.
fn draws_evenly(shelf: &Shelf, slots: i64) -> bool {
    let (mut items, buckets) = (BTreeSet::new(), &shelf.buckets);
    let never_runs_out = || {
        buckets.iter().all(|bucket| {
            bucket.entries.len() as i64 >= slots && bucket.items().all(|item| items.insert(item))
        })
    };
    let mut formulas = buckets.iter().map(|bucket| &bucket.weight).chain(&shelf.slots);
    !shelf.derived.is_weighted
        && formulas.all(|formula| formula.fixed().is_some())
        && (shelf.slots.is_none()
            || (!shelf.skip_bought
                && (!shelf.distinct || buckets.len() == 1 || { never_runs_out }())))
}

/// How many offers of an item come from one bucket on average, on a shelf that draws evenly.
fn offers_of(shelf: &Shelf, slots: i64, bucket: &Bucket, item: usize) -> Number {
    let weight =
        |bucket: &Bucket| (&bucket.weight.fixed().unwrap_or_default() * &MILLION.into()).to_i64();
    let (is_drawn, items) = (shelf.slots.is_some(), bucket.entries.len() as i64);
    let rivals = shelf.buckets.iter().filter(|rival| is_drawn || rival.holds(item));
    let share = Number::ratio(weight(bucket), rivals.map(weight).sum::<i64>().max(1));
    match is_drawn {
        true if shelf.distinct => &share * &Number::ratio(slots.min(items), items),
        true => &share * &Number::ratio(slots, items),
        false => share,
    }
}
