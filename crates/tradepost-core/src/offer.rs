use std::fmt;

use crate::catalog::{Item, Rarity, Shelf};
use crate::context::{Context, Subject};
use crate::instance::Trait;
use crate::quote::{Priced, Quote};
use crate::refusal::Refusal;
use crate::state::{OfferId, Slot, Stock};

/// One slot of a shelf: an item, its price and its stock.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    context: Context<'a>,
    shelf: (usize, &'a Shelf),
    stock: &'a Stock,
    pub(crate) contents: &'a Slot,
}

impl<'a> Offer<'a> {
    /// Every offer at the counter, by shelf and then by slot.
    pub(crate) fn all(context: Context<'a>) -> impl Iterator<Item = Self> {
        let shelves = context.vendor().map_or(&[][..], |vendor| &vendor.shelves).iter().enumerate();
        let stocked = shelves.filter_map(move |shelf| Some((shelf, context.stock(shelf.0)?)));
        stocked.flat_map(move |(shelf, stock)| {
            stock.slots.iter().map(move |contents| Self { context, shelf, stock, contents })
        })
    }

    pub(crate) fn in_slot(context: Context<'a>, shelf: usize, slot: usize) -> Option<Self> {
        let stock = context.stock(shelf)?;
        let shelf = (shelf, &context.vendor().ok()?.shelves[shelf]);
        Some(Self { context, shelf, stock, contents: &stock.slots[stock.find(slot)?] })
    }

    pub(crate) fn find(context: Context<'a>, id: OfferId) -> Option<Self> {
        Self::in_slot(context, id.shelf, id.slot).filter(|offer| offer.id() == id)
    }

    /// The offers of one item in the order that they are bought: those in stock, cheapest first.
    pub(crate) fn of_item(context: Context<'a>, item: usize) -> Vec<Self> {
        let mut offers =
            Vec::from_iter(Self::all(context).filter(|offer| offer.contents.good.item == item));
        offers.sort_by_key(|offer| {
            let ask = offer.ask().map_or(i64::MAX, |quote| quote.amount());
            (offer.is_sold_out(), ask, &offer.shelf().id)
        });
        offers
    }

    /// What to buy it by, with [`Command::buy_offer`](crate::Command::buy_offer).
    pub fn id(&self) -> OfferId {
        let Slot { number, good, price, .. } = *self.contents;
        let stamp = self.stock.dice.with(good.item as u64).with(price.unsigned_abs()).next();
        OfferId { shelf: self.shelf.0, slot: number, stamp }
    }

    /// The shelf that it is on.
    pub fn shelf(&self) -> &'a Shelf {
        self.shelf.1
    }

    /// Its place on the shelf, from 1.
    pub fn slot(&self) -> usize {
        self.contents.number
    }

    /// What is offered.
    pub fn item(&self) -> &'a Item {
        &self.context.catalog.items[self.contents.good.item]
    }

    /// The item's own rarity, or the one dealt to this slot.
    pub fn rarity(&self) -> Option<&'a Rarity> {
        self.contents.good.rarity.map(|rarity| &self.context.catalog.rarities[rarity])
    }

    /// What was rolled for it.
    pub fn traits(&self) -> &'a [Trait] {
        &self.contents.traits
    }

    /// The units left; `None` if unlimited.
    pub fn stock(&self) -> Option<i64> {
        self.contents.left
    }

    /// Whether no unit is left.
    pub fn is_sold_out(&self) -> bool {
        self.contents.left == Some(0)
    }

    /// What one unit costs now.
    ///
    /// # Errors
    /// If the formula divides by zero, or its result is past the limit.
    pub fn ask(&self) -> Result<Quote<'a>, Refusal> {
        let Slot { good, price, .. } = *self.contents;
        let subject = Subject { good: Some(good), price: Some(price), shelf: Some(self.shelf.0) };
        Quote::new(self.context, Priced::Ask(subject))
    }
}

impl fmt::Debug for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Offer({}/{}: {})", self.shelf().id, self.slot(), self.item().id)
    }
}
