use std::fmt;
use std::iter::Zip;
use std::ops::RangeInclusive;
use std::slice::Iter;

use smallvec::SmallVec;

use crate::base::id::Id;
use crate::catalog::{Band, Good, Item, Rarity, Shelf};
use crate::formula::Memo;
use crate::game::instance::Trait;
use crate::price::quote::{MAX_MOVING_UNITS, Priced, Quote};
use crate::protocol::refusal::{Refusal, within_limit};
use crate::state::context::{Context, Subject};
use crate::state::memory::{OfferId, ShelfState, Slot, Stock};

/// One slot of a shelf: an item, its price and its stock.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    context: Context<'a>,
    shelf: &'a Shelf,
    stock: &'a Stock,
    pub(crate) contents: &'a Slot,
    ask: Result<i64, Refusal>,
}

/// The offers at a counter, by shelf and then by slot. They share what their asks have in common.
struct Offers<'a> {
    context: Context<'a>,
    memo: Memo,
    switches: usize,
    shelves: Zip<Iter<'a, Shelf>, Iter<'a, ShelfState>>,
    row: Option<Row<'a>>,
}

/// What is left to go through of one shelf.
type Row<'a> = (&'a Shelf, &'a Stock, Iter<'a, Slot>);

#[inline(always)]
fn row<'a>((shelf, memory): (&'a Shelf, &'a ShelfState)) -> Option<Row<'a>> {
    memory.stock().map(|stock| (shelf, stock, stock.slots.iter()))
}

impl<'a> Iterator for Offers<'a> {
    type Item = Offer<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Offer<'a>> {
        loop {
            if let Some((shelf, stock, slots)) = &mut self.row
                && let Some(slot) = slots.next()
            {
                return Some(Offer::new(
                    &self.context,
                    shelf,
                    stock,
                    slot,
                    self.switches,
                    &self.memo,
                ));
            }
            self.row = row(self.shelves.next()?);
        }
    }

    /// Nested loops keep in registers what `next` must keep in memory.
    #[inline(always)]
    fn fold<T, F: FnMut(T, Offer<'a>) -> T>(self, mut folded: T, mut fold: F) -> T {
        let (Self { context, switches, shelves, row: begun, .. }, memo) = (self, Memo::default());
        if let Some((shelf, stock, slots)) = begun {
            for slot in slots {
                folded = fold(folded, Offer::new(&context, shelf, stock, slot, switches, &memo));
            }
        }
        shelves.filter_map(row).fold(
            folded,
            #[inline(always)]
            |folded, (shelf, stock, slots)| {
                slots.fold(
                    folded,
                    #[inline(always)]
                    |folded, slot| {
                        fold(folded, Offer::new(&context, shelf, stock, slot, switches, &memo))
                    },
                )
            },
        )
    }
}

impl<'a> Offer<'a> {
    #[inline(always)]
    fn new(
        context: &Context<'a>,
        shelf: &'a Shelf,
        stock: &'a Stock,
        contents: &'a Slot,
        switches: usize,
        memo: &Memo,
    ) -> Self {
        let ask = Quote::ask(context, shelf, contents, switches, memo);
        Self { context: *context, shelf, stock, contents, ask }
    }

    /// Every offer at the counter.
    #[inline(always)]
    pub(crate) fn all(context: Context<'a>) -> impl Iterator<Item = Self> {
        let (shelves, memory) = context
            .vendor()
            .ok()
            .zip(context.memory())
            .map_or((&[][..], &[][..]), |(vendor, memory)| (&vendor.shelves, &memory.shelves));
        let (switches, shelves) = (context.switches(), shelves.iter().zip(memory));
        Offers { context, memo: Memo::default(), switches, shelves, row: None }
    }

    #[inline(always)]
    pub(crate) fn in_slot(context: Context<'a>, at: usize, slot: usize) -> Option<Self> {
        let (stock, shelf) = (context.stock(at)?, &context.vendor().ok()?.shelves[at]);
        let contents = &stock.slots[stock.find(slot)?];
        Some(Self::new(&context, shelf, stock, contents, context.switches(), &Memo::default()))
    }

    #[inline(always)]
    pub(crate) fn find(context: Context<'a>, id: OfferId) -> Option<Self> {
        Self::in_slot(context, id.shelf, id.slot).filter(|offer| offer.id() == id)
    }

    /// The offers of one item in the order that they are bought: those in stock, cheapest first.
    pub(crate) fn of_item(context: Context<'a>, item: usize) -> SmallVec<[Self; 8]> {
        let slots = context.slots().filter(|(_, slot)| slot.good.item == item);
        let mut offers = SmallVec::<[Self; 8]>::from_iter(
            slots.filter_map(|(at, slot)| Self::in_slot(context, at, slot.number)),
        );
        offers.sort_unstable_by_key(|offer| {
            (offer.is_sold_out(), offer.ask.unwrap_or(i64::MAX), &offer.shelf().id, offer.slot())
        });
        offers
    }

    /// What to buy it by, with [`Command::buy_offer`](crate::Command::buy_offer).
    #[inline]
    pub fn id(&self) -> OfferId {
        let Slot { number, good, price, refills, .. } = *self.contents;
        let stamp = self.stock.dice.stamp([good.item as u64, price as u64, refills]);
        OfferId { shelf: self.shelf.at, slot: number, stamp }
    }

    /// The shelf that it is on.
    pub fn shelf(&self) -> &'a Shelf {
        self.shelf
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

    /// The positions of its item and rarity in the catalog.
    #[doc(hidden)]
    pub fn good(&self) -> Good {
        self.contents.good
    }

    /// What was rolled for it.
    pub fn traits(&self) -> &'a [Trait] {
        &self.contents.traits
    }

    /// The band that its price was rolled in. `None` if it costs only other things.
    #[inline]
    pub fn band(&self) -> Option<RangeInclusive<i64>> {
        let band = self.context.catalog.band(self.contents.good).filter(|&band| band != Band::FREE);
        band.map(|Band(low, high)| low..=high)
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
    #[inline]
    pub fn ask(&self) -> Result<Quote<'a>, Refusal> {
        Ok(Quote::known(self.ask?, self.context, Priced::Ask(self.subject(0, 0))))
    }

    /// The items and other currencies that one unit costs as well.
    pub fn costs(&self) -> impl Iterator<Item = (&'a Id, Result<Quote<'a>, Refusal>)> + use<'a> {
        let (context, subject) = (self.context, self.subject(0, 0));
        self.item()
            .costs()
            .iter()
            .map(move |cost| (&cost.0, Quote::new(context, Priced::Cost(subject, cost))))
    }

    /// The money that several units cost: the sum of their prices, which may move with each.
    ///
    /// # Errors
    /// If there is no price, the total is past the limit, or a moving price is over 1,000 units.
    pub fn total(&self, quantity: i64) -> Result<i64, Refusal> {
        self.sum(None, quantity.max(0), 0)
    }

    /// Whether it is its vendor's sale.
    pub fn is_on_sale(&self) -> bool {
        self.contents.sale
    }

    /// Whether it keeps its place and price over rerolls and restocks.
    pub fn is_locked(&self) -> bool {
        self.contents.locked.is_some()
    }

    /// The unit after `taken` from here, in a command that bought `before` from other offers.
    #[inline]
    pub(crate) fn subject(&self, taken: i64, before: i64) -> Subject<'a> {
        Subject { traded: before + taken, taken, ..Subject::offered(self.shelf.at, self.contents) }
    }

    /// The total of the ask, or of one other cost.
    #[inline]
    pub(crate) fn sum(
        &self,
        cost: Option<usize>,
        quantity: i64,
        before: i64,
    ) -> Result<i64, Refusal> {
        if cost.is_none() && (quantity, before) == (1, 0) {
            return self.ask;
        }
        let cost = cost.map(|at| &self.item().costs()[at]);
        let unit = |taken| {
            let subject = self.subject(taken, before);
            Ok(Quote::new(
                self.context,
                cost.map_or(Priced::Ask(subject), |cost| Priced::Cost(subject, cost)),
            )?
            .amount())
        };
        let total = match cost.map_or(&*self.shelf.ask, |cost| &cost.1).moves() {
            false => unit(0)?.saturating_mul(quantity),
            true if quantity > MAX_MOVING_UNITS => i64::MAX,
            true => (0..quantity).map(unit).sum::<Result<i64, Refusal>>()?,
        };
        within_limit(total)
    }
}

impl fmt::Debug for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Offer({}/{}: {})", self.shelf().id, self.slot(), self.item().id)
    }
}
