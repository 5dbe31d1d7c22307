use std::fmt;
use std::iter::{Enumerate, Zip};
use std::ops::RangeInclusive;
use std::slice::Iter;

use smallvec::SmallVec;

use crate::catalog::{Band, Item, Rarity, Shelf};
use crate::context::{Context, Subject};
use crate::formula::{Formula, Memo};

use crate::id::Id;
use crate::instance::Trait;

use crate::quote::{MAX_MOVING_UNITS, Priced, Quote};
use crate::refusal::{Refusal, within_limit};
use crate::state::{OfferId, ShelfState, Slot, Stock};

/// One slot of a shelf: an item, its price and its stock.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    context: Context<'a>,
    pub(crate) shelf: (usize, &'a Shelf),
    stock: &'a Stock,
    pub(crate) contents: &'a Slot,
    /// Its ask, if that has been worked out already.
    ask: Option<i64>,
}

/// The offers at a counter, by shelf and then by slot.
struct Offers<'a> {
    context: Context<'a>,
    shelves: Enumerate<Zip<Iter<'a, Shelf>, Iter<'a, ShelfState>>>,
    /// The shelf being gone through, with its ask formula, and what is left of it.
    row: Option<((usize, &'a Shelf), &'a Stock, &'a Formula)>,
    slots: Iter<'a, Slot>,
    /// If there is one, each offer is priced in passing, which is cheaper than one at a time.
    memo: Option<Memo>,
}

impl<'a> Iterator for Offers<'a> {
    type Item = Offer<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Offer<'a>> {
        let contents = loop {
            if let Some(contents) = self.slots.next() {
                break contents;
            }
            let (at, (shelf, memory)) = self.shelves.next()?;
            if let Some(stock) = memory.stock() {
                self.row = Some(((at, shelf), stock, self.context.vendor().ok()?.ask_on(at)));
                self.slots = stock.slots.iter();
            }
        };
        let (shelf, stock, formula) = self.row?;
        let offer = Offer { context: self.context, shelf, stock, contents, ask: None };
        let ask = self
            .memo
            .as_ref()
            .and_then(|memo| Quote::ask(&self.context, formula, &offer.subject(0, 0), memo).ok());
        Some(Offer { ask, ..offer })
    }
}

impl<'a> Offer<'a> {
    /// Every offer at the counter. With a memo, their asks are worked out too.
    #[inline]
    pub(crate) fn all(context: Context<'a>, memo: Option<Memo>) -> impl Iterator<Item = Self> {
        let (shelves, memory) = context
            .vendor()
            .ok()
            .zip(context.memory())
            .map_or((&[][..], &[][..]), |(vendor, memory)| (&vendor.shelves, &memory.shelves));
        Offers {
            context,
            shelves: shelves.iter().zip(memory).enumerate(),
            row: None,
            slots: [].iter(),
            memo,
        }
    }

    pub(crate) fn in_slot(context: Context<'a>, shelf: usize, slot: usize) -> Option<Self> {
        let stock = context.stock(shelf)?;
        let shelf = (shelf, &context.vendor().ok()?.shelves[shelf]);
        Some(Self { context, shelf, stock, contents: &stock.slots[stock.find(slot)?], ask: None })
    }

    pub(crate) fn find(context: Context<'a>, id: OfferId) -> Option<Self> {
        Self::in_slot(context, id.shelf, id.slot).filter(|offer| offer.id() == id)
    }

    /// The offers of one item in the order that they are bought: those in stock, cheapest first.
    pub(crate) fn of_item(context: Context<'a>, item: usize) -> SmallVec<[Self; 8]> {
        let mut offers = SmallVec::<[Self; 8]>::from_iter(
            Self::all(context, None).filter(|offer| offer.contents.good.item == item),
        );
        offers.sort_unstable_by_key(|offer| {
            let ask = offer.ask().map_or(i64::MAX, |quote| quote.amount());
            (offer.is_sold_out(), ask, &offer.shelf().id, offer.slot())
        });
        offers
    }

    /// What to buy it by, with [`Command::buy_offer`](crate::Command::buy_offer).
    pub fn id(&self) -> OfferId {
        let Slot { number, good, price, refills, .. } = *self.contents;
        let stamp =
            self.stock.dice.with(good.item as u64).with(price.unsigned_abs()).with(refills).next();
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

    /// The band that its price was rolled in. `None` if it costs only other things.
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
        let priced = || Priced::Ask(self.subject(0, 0));
        self.ask.map_or_else(
            || Quote::new(self.context, priced()),
            |ask| Ok(Quote::known(ask, self.context, priced())),
        )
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
        let (slot, shelf) = (self.contents, Some(self.shelf.0));
        Subject {
            slot: Some(slot),
            shelf,
            traits: &slot.traits,
            traded: before + taken,
            taken,
            ..Subject::of(slot.good)
        }
    }

    /// The total of the ask, or of one other cost.
    pub(crate) fn sum(
        &self,
        cost: Option<usize>,
        quantity: i64,
        before: i64,
    ) -> Result<i64, Refusal> {
        let cost = cost.map(|at| &self.item().costs()[at]);
        let unit = |taken| {
            let subject = self.subject(taken, before);
            Ok(Quote::new(
                self.context,
                cost.map_or(Priced::Ask(subject), |cost| Priced::Cost(subject, cost)),
            )?
            .amount())
        };
        let total = match cost
            .map_or(self.context.vendor()?.ask_on(self.shelf.0), |cost| &cost.1)
            .moves()
        {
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
