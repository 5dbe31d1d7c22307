//! What each kind of trade consists of, in the order that it happens.
//!
//! The engine executes these clauses and the audit reasons about them. Each matches on all of
//! them, so a new one does not compile until both know what it means.

use super::counter::Occasion;
use super::goods::{Amount, Asset, Gate, Goods};
use super::item::{Good, Item};
use super::recipe::Recipe;
use super::service::Service;
use super::shelf::Shelf;
use super::vendor::Vendor;
use crate::formula::{Count, Formula};

/// Of buying one unit of an offer.
#[derive(Clone, Copy)]
pub enum Buying<'a> {
    When(&'a Gate),
    Counters(Occasion),
    /// It adds to a built-in counter.
    Adds(Count),
    /// It leaves its offer and its pool, and counts against the shelf's limit.
    Stock,
    /// The ask goes into the vendor's till.
    Ask,
    /// The player gives up those of these components that are held. The ask has their credit in it.
    Components(&'a [(usize, i64)]),
    Costs(&'a [(Asset, Formula)]),
    Gives(&'a Goods),
    /// The player gets the unit itself.
    Copy,
}

/// Of selling one unit.
#[derive(Clone, Copy)]
pub enum Selling {
    /// It counts against the vendor's quota for this good.
    Quota(Good),
    Counters(Occasion),
    /// The bid comes out of the vendor's till.
    Bid,
    /// It takes from a built-in counter.
    Subtracts(Count),
    /// So many copies go back to an item's pool, if that has one.
    Returns(usize, i64),
    /// It joins the shelf that resells.
    Resold,
    /// The player gives up the unit itself.
    Copy,
}

/// Of using a recipe once.
#[derive(Clone, Copy)]
pub enum Crafting<'a> {
    When(&'a Gate),
    Counters(Occasion),
    Takes(Amount),
    Makes(&'a Goods),
}

/// Of a service on one copy.
#[derive(Clone, Copy)]
pub enum Servicing<'a> {
    When(&'a Gate),
    /// The player hands over the copy, so that no cost can take it.
    Copy,
    /// The ask goes into the vendor's till.
    Ask(&'a Formula),
    Costs(&'a [(Asset, Formula)]),
    /// A copy of the item that it becomes leaves that item's pool.
    Becomes(usize),
    /// The player gets the copy back, changed.
    Result,
}

impl<'a> Buying<'a> {
    pub fn clauses(shelf: &'a Shelf, item: &'a Item) -> impl Iterator<Item = Self> {
        let goods = item.goods().map_or(Self::Copy, Self::Gives);
        let effects = [
            Self::Counters(Occasion::Buy),
            Self::Adds(Count::Traded),
            Self::Adds(Count::Bought),
            Self::Adds(Count::Taken),
            Self::Stock,
            Self::Ask,
            Self::Components(item.components()),
            Self::Costs(item.costs()),
            goods,
        ];
        Self::gates(shelf, item).map(Self::When).chain(effects)
    }

    pub(crate) fn gates(shelf: &'a Shelf, item: &'a Item) -> impl Iterator<Item = &'a Gate> {
        shelf.gate.iter().chain(item.gate())
    }
}

impl Selling {
    /// An assembly's `parts` count against their own quotas as well.
    pub fn clauses(
        vendor: &Vendor,
        (good, item): (Good, &Item),
        parts: &[Good],
    ) -> impl Iterator<Item = Self> + Clone {
        let counted = parts.iter().copied().chain([good]).filter(|_| vendor.quota.is_some());
        let returns = item.returns().iter().map(|&(item, copies)| Self::Returns(item, copies));
        (counted.map(Self::Quota))
            .chain([Self::Counters(Occasion::Sell), Self::Bid, Self::Subtracts(Count::Traded)])
            .chain([Self::Returns(good.item, 1)])
            .chain(returns)
            .chain(vendor.reselling_shelf().map(|_| Self::Resold))
            .chain([Self::Copy])
    }
}

impl<'a> Crafting<'a> {
    pub fn clauses(recipe: &'a Recipe) -> impl Iterator<Item = Self> {
        (recipe.gate.iter().map(Self::When))
            .chain([Self::Counters(Occasion::Craft)])
            .chain(recipe.costs.iter().copied().map(Self::Takes))
            .chain([Self::Makes(&recipe.outputs)])
    }
}

impl<'a> Servicing<'a> {
    pub fn clauses(service: &'a Service) -> impl Iterator<Item = Self> {
        (service.gate.iter().map(Self::When))
            .chain([Self::Copy, Self::Ask(&service.ask), Self::Costs(&service.costs)])
            .chain(service.becomes.map(Self::Becomes))
            .chain([Self::Result])
    }
}
