//! Decides which slots of a shelf are drawn, and under what key.

use super::draw::{Draw, ItemScales, first_try};
use super::traits::roll_traits;
use super::weights::weigh_buckets;
use crate::base::dice::{Dice, Weights, hash};
use crate::base::number::MAX_AMOUNT;
use crate::catalog::{Band, Contents, Entry, Good, Grade, MAX_SLOTS, Occasion, Odds, Shelf};
use crate::state::{Editor, Slot, Stock, Subject};

/// Room to weigh things in. What it holds means nothing once a dealer is done.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scales {
    buckets: Weights,
    items: ItemScales,
}

/// Deals offers for the vendor at the counter.
pub(crate) struct Dealer<'e, 'a> {
    editor: &'e mut Editor<'a>,
    scales: &'e mut Scales,
    /// Which shared odds `scales` holds.
    weighed: Option<usize>,
}

impl<'e, 'a> Dealer<'e, 'a> {
    pub(crate) fn new(editor: &'e mut Editor<'a>, scales: &'e mut Scales) -> Self {
        Self { editor, scales, weighed: None }
    }

    /// Fills a shelf that has been cleared, round any offers that were locked. A drawn shelf stops
    /// where it runs out of goods.
    #[inline]
    pub(crate) fn fill(&mut self, shelf: &Shelf) -> Option<()> {
        let (catalog, locked) = (self.editor.catalog, self.editor.filling(shelf.at)?.slots.len());
        let (count, mut next) = (shelf.derived.count.unwrap_or_else(|| self.count(shelf)), 1);
        if shelf.derived.is_even && locked == 0 {
            self.weigh(shelf, Subject::on(shelf.at));
            let stock = self.editor.filling(shelf.at)?;
            next += deal_evenly(catalog, shelf, odds(shelf, &self.scales.buckets), stock, count);
        }
        if next > count {
            return Some(());
        }
        // A counter of offers can change any weight.
        self.scales.items.keep(!catalog.is_counted(Occasion::Offer, None));
        let filled = self.fill_from(shelf, next..count + 1, locked);
        self.scales.items.keep(false);
        filled
    }

    #[inline(never)]
    fn fill_from(
        &mut self,
        shelf: &Shelf,
        numbers: std::ops::Range<usize>,
        locked: usize,
    ) -> Option<()> {
        for number in numbers {
            let Stock { slots, dice, .. } = self.editor.filling(shelf.at)?;
            if slots[..locked].iter().any(|slot| slot.number == number) {
                continue;
            }
            let dice = *dice;
            match self.offer(shelf, number, dice) {
                Some(slot) => {
                    self.scales.items.dealt.push(slot.good.item);
                    self.editor.filling(shelf.at)?.slots.push(slot);
                }
                None if shelf.is_drawn() => break,
                None => {}
            }
        }
        if locked > 0 {
            self.editor.filling(shelf.at)?.slots.sort_unstable_by_key(|slot| slot.number);
        }
        Some(())
    }

    /// What takes the place of an offer whose last unit is about to be bought.
    pub(crate) fn refill(&mut self, shelf: &Shelf, old: &Slot) -> Option<Slot> {
        let refills = old.refills.wrapping_add(1);
        let dice = self.editor.now().stock(shelf.at)?.dice;
        let dice = dice.with(const { hash("refill") }).with(refills);
        Some(Slot { refills, ..self.offer(shelf, old.number, dice)? })
    }

    /// One good of a loot, beside those that are shown with it.
    pub(crate) fn loot(&mut self, at: usize, dice: Dice, shown: &[Good]) -> Option<Good> {
        let (catalog, of) = (self.editor.catalog, Subject::looted(at));
        let shelf = &catalog.loot[at].table;
        self.weigh(shelf, of);
        let draw =
            Draw { now: &self.editor.now(), shelf, listed: None, of, shown, skips_bought: false };
        let entry = draw.entry(odds(shelf, &self.scales.buckets), &mut self.scales.items, dice)?;
        Some(Good { item: entry.item(), rarity: catalog.grades[entry.grade()].rarity })
    }

    /// Marks one of the offers just drawn for the vendor's `sale` shelves.
    pub(crate) fn put_on_sale(&mut self, shelves: &[usize]) -> Option<()> {
        let is_open = |slot: &&mut Slot| slot.locked.is_none();
        let (mut dice, mut count) = (Dice::default(), 0);
        for &shelf in shelves {
            if let Some(stock) = self.editor.filling(shelf) {
                dice = if count == 0 { stock.dice } else { dice };
                count += stock.slots.iter_mut().filter(is_open).count() as u64;
            }
        }
        let mut mark = dice.to_roll(const { hash("sale") }).below(count);
        for &shelf in shelves {
            let slots = self.editor.filling(shelf).map_or(&mut [][..], |stock| &mut stock.slots);
            for slot in slots.iter_mut().filter(is_open) {
                slot.sale = mark == 0;
                mark = mark.checked_sub(1)?;
            }
        }
        Some(())
    }

    #[cold]
    fn count(&self, shelf: &Shelf) -> usize {
        let count = |slots| self.editor.now().whole(slots, &Subject::on(shelf.at));
        shelf.slots.as_ref().map_or(0, count).clamp(0, MAX_SLOTS) as usize
    }

    /// Draws a good, rolls its price and traits, takes its stock from its pool, and counts it.
    #[inline(always)]
    fn offer(&mut self, shelf: &Shelf, number: usize, dice: Dice) -> Option<Slot> {
        self.weigh(shelf, Subject::on(shelf.at));
        let (now, catalog) = (self.editor.now(), self.editor.catalog);
        // A listed slot is keyed by its item, so that listing another changes no price.
        let listed = shelf.listed.get(number.wrapping_sub(1)).copied();
        (listed.is_some() || shelf.is_drawn()).then_some(())?;
        let dice = dice.with(listed.map_or(number as u64, |item| catalog.items[item].key));
        let draw = Draw {
            now: &now,
            shelf,
            listed,
            of: Subject::on(shelf.at),
            shown: &[],
            skips_bought: shelf.skip_bought,
        };
        let entry = draw.entry(odds(shelf, &self.scales.buckets), &mut self.scales.items, dice)?;

        let mut slot = fresh(catalog, shelf, number, entry, dice);
        if !catalog.traits.is_empty() && !now.skips_traits() {
            slot.traits = roll_traits(&now, slot.good, dice, true);
        }
        if let Some(stock) = &shelf.stock_formula {
            slot.left =
                Some(now.whole(stock, &Subject::offered(shelf.at, &slot)).clamp(0, MAX_AMOUNT));
        }
        slot.left =
            now.vendor().ok().and_then(|it| it.prices.get(entry.item())?.stock).or(slot.left);
        if shelf.derived.has_pools
            && let Some(copies) = now.copies(entry.item())
        {
            slot.left = Some(copies.min(slot.left.unwrap_or(copies)));
        }
        if !catalog.counters.is_empty() {
            self.editor.count(Occasion::Offer, &[Subject::offered(shelf.at, &slot)]);
        }
        if shelf.derived.has_counted_items {
            self.editor.see(entry.item());
        }
        Some(slot)
    }

    /// Works out the weights of a shelf's buckets, unless they are known.
    #[inline]
    fn weigh(&mut self, shelf: &Shelf, of: Subject) {
        self.weighed = match shelf.derived.odds {
            Odds::Fixed(_) => return,
            Odds::Shared(key) if self.weighed == Some(key) => return,
            Odds::Shared(key) => Some(key),
            Odds::ForEachSlot => None,
        };
        weigh_buckets(&self.editor.now(), shelf, of, &mut self.scales.buckets);
    }
}

fn odds<'a>(shelf: &'a Shelf, weighed: &'a Weights) -> &'a Weights {
    if let Odds::Fixed(weights) = &shelf.derived.odds { weights } else { weighed }
}

#[inline(always)]
fn fresh(catalog: &Contents, shelf: &Shelf, number: usize, entry: Entry, dice: Dice) -> Slot {
    let Grade { rarity, band: Band(low, high) } = catalog.grades[entry.grade()];
    let price = dice.to_roll(const { hash("price") }).between(low, high);
    Slot {
        number,
        good: Good { item: entry.item(), rarity },
        price,
        left: shelf.stock,
        ..Slot::default()
    }
}

/// A shortcut for an empty shelf of plain goods: fills slots for as long as the first try does, and
/// tells how many.
#[inline(never)]
fn deal_evenly(
    catalog: &Contents,
    shelf: &Shelf,
    odds: &Weights,
    stock: &mut Stock,
    count: usize,
) -> usize {
    let (key, slots) = (stock.dice, &mut stock.slots);
    while slots.len() < count {
        let (number, dice) = (slots.len() + 1, key.with(slots.len() as u64 + 1));
        let is_new =
            |entry: &Entry| !shelf.distinct || slots.iter().all(|it| it.good.item != entry.item());
        let Some(entry) = first_try(shelf, odds, dice).filter(is_new) else { break };
        slots.extend(std::iter::once_with(|| fresh(catalog, shelf, number, entry, dice)));
    }
    slots.len()
}
