//! Draws a shelf's offers. What a seed rolls is a promise, so the keys and their order are fixed.

use std::collections::BTreeMap;

use crate::catalog::{Band, Good, MAX_SLOTS, Shelf, TraitRoll, Vendor};
use crate::context::{Context, Subject};
use crate::dice::{Dice, hash};
use crate::instance::{Trait, TraitValue};
use crate::state::{Slot, Stock};

const MAX_PICKS: i64 = 16;

const RARITY: u64 = hash("rarity");
const ITEM: u64 = hash("item");
const PRICE: u64 = hash("price");
const TRAIT: u64 = hash("trait");

pub(crate) fn shelf_dice(
    seed: u64,
    vendor: &Vendor,
    shelf: &Shelf,
    period: u64,
    rerolls: u64,
) -> Dice {
    Dice::new(seed).with(vendor.key).with(shelf.key).with(period).with(rerolls)
}

/// Deals offers for one command, and counts them so that later draws know of earlier ones.
pub(crate) struct Dealer<'a> {
    context: Context<'a>,
    vendor: &'a Vendor,
    /// By item: offers made, and copies taken from its pool.
    dealt: BTreeMap<usize, (i64, i64)>,
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(context: Context<'a>, vendor: &'a Vendor) -> Self {
        Self { context, vendor, dealt: BTreeMap::new() }
    }

    /// Returns a shelf's pooled copies before it is drawn again, but for those that are locked.
    pub(crate) fn release(&mut self, shelf: usize) {
        let slots = self.context.stock(shelf).into_iter().flat_map(|stock| &stock.slots);
        for slot in slots.filter(|slot| {
            slot.locked.is_none() && self.context.catalog.items[slot.good.item].copies.is_some()
        }) {
            self.dealt.entry(slot.good.item).or_default().1 -= slot.left.unwrap_or(0);
        }
    }

    /// A whole shelf. Its locked offers stay where they are.
    pub(crate) fn stock(&mut self, at: usize, period: u64, rerolls: u64) -> Stock {
        let (context, shelf) = (self.context, &self.vendor.shelves[at]);
        let dice = shelf_dice(context.state.seed, self.vendor, shelf, period, rerolls);
        let count = shelf.slots.as_ref().map_or(shelf.listed.len(), |slots| {
            context.whole(slots, Subject::on(at)).clamp(0, MAX_SLOTS) as usize
        });
        let old = context.stock(at).into_iter().flat_map(|stock| &stock.slots);
        let mut slots = Vec::from_iter(old.filter(|slot| slot.locked.is_some()).cloned());
        let (locked, odds) = (slots.len(), context.odds(at));
        slots.reserve(count);
        for number in 1..=count {
            if slots[..locked].iter().all(|slot| slot.number != number) {
                match self.slot(at, &odds, dice, number, &slots) {
                    Some(slot) => slots.push(slot),
                    None if shelf.slots.is_some() => break,
                    None => {}
                }
            }
        }
        slots.sort_by_key(|slot| slot.number);
        Stock { rerolls, dice, slots }
    }

    /// What takes the place of an offer that has been bought.
    pub(crate) fn refill(&mut self, at: usize, old: &Slot, beside: &[Slot]) -> Option<Slot> {
        let refills = old.refills.wrapping_add(1);
        let dice = self.context.stock(at)?.dice.with(const { hash("refill") }).with(refills);
        Some(Slot { refills, ..self.slot(at, &self.context.odds(at), dice, old.number, beside)? })
    }

    fn slot(
        &mut self,
        at: usize,
        odds: &[u64],
        dice: Dice,
        number: usize,
        beside: &[Slot],
    ) -> Option<Slot> {
        let (Context { catalog, state, .. }, shelf) = (self.context, &self.vendor.shelves[at]);
        let (dice, good) = match shelf.listed.get(number.checked_sub(1)?) {
            // A listed offer is keyed by its item, so that listing another changes no price.
            Some(&item) => {
                let dice = dice.with(hash(&catalog.items[item].id));
                let pick = |bucket: usize, _: &mut Dice| {
                    Some(item).filter(|_| {
                        shelf.buckets[bucket].holds(item) && self.weight(at, bucket, item) > 0
                    })
                };
                (dice, self.draw(dice, shelf, odds, pick)?)
            }
            None => {
                let dice = dice.with(number as u64);
                let absent =
                    |item| !shelf.distinct || beside.iter().all(|slot| slot.good.item != item);
                let new = |item| !shelf.skip_bought || !state.bought.contains_key(&item);
                let among = |allowed: &dyn Fn(usize) -> bool| {
                    self.draw(dice, shelf, odds, |bucket, dice| {
                        self.pick(at, bucket, dice, allowed)
                    })
                };
                (dice, among(&|item| absent(item) && new(item)).or_else(|| among(&absent))?)
            }
        };
        let Band(low, high) = catalog.band(good)?;
        let copies =
            self.context.copies(good.item).map(|copies| copies - self.subject(at, good).drawn);
        let left =
            copies.map_or(shelf.stock, |copies| Some(shelf.stock.unwrap_or(copies).min(copies)));
        if copies.is_some() || catalog.counts_seen {
            let (seen, drawn) = self.dealt.entry(good.item).or_default();
            (*seen, *drawn) = (*seen + 1, *drawn + copies.and(left).unwrap_or(0));
        }
        let (price, traits) =
            (dice.to_roll(PRICE).between(low, high), traits(&self.context, good, dice));
        Some(Slot {
            number,
            good,
            price,
            left,
            traits,
            sale: false,
            taken: 0,
            locked: None,
            refills: 0,
        })
    }

    /// A bucket by weight, then an item of it. A bucket with no item to give drops out of the draw.
    fn draw(
        &self,
        dice: Dice,
        shelf: &Shelf,
        odds: &[u64],
        pick: impl Fn(usize, &mut Dice) -> Option<usize>,
    ) -> Option<Good> {
        let (mut for_bucket, mut for_item) = (dice.to_roll(RARITY), dice.to_roll(ITEM));
        // One bit for each bucket; a shelf has at most 64.
        let mut spent = 0_u64;
        loop {
            let at = for_bucket.weighted(
                odds.iter().take(64).enumerate().map(|(at, weight)| weight * (!spent >> at & 1)),
            )?;
            match pick(at, &mut for_item) {
                Some(item) => return Some(self.context.catalog.dealt(item, &shelf.buckets[at])),
                None => spent |= 1 << at,
            }
        }
    }

    fn pick(
        &self,
        at: usize,
        bucket: usize,
        dice: &mut Dice,
        allowed: &dyn Fn(usize) -> bool,
    ) -> Option<usize> {
        let (shelf, items) =
            (&self.vendor.shelves[at], &self.vendor.shelves[at].buckets[bucket].items);
        if !shelf.is_weighted {
            return dice.choose(items, allowed);
        }
        let weights = Vec::from_iter(
            items.iter().map(|&item| if allowed(item) { self.weight(at, bucket, item) } else { 0 }),
        );
        Some(items[dice.weighted(weights.into_iter())?])
    }

    fn subject(&self, shelf: usize, good: Good) -> Subject<'a> {
        let (seen, drawn) = self.dealt.get(&good.item).copied().unwrap_or_default();
        Subject { shelf: Some(shelf), seen, drawn, ..Subject::of(good) }
    }

    /// The shelf's weight for an item times the item's own; 0 if its pool is empty.
    fn weight(&self, at: usize, bucket: usize, item: usize) -> u64 {
        let (catalog, shelf) = (self.context.catalog, &self.vendor.shelves[at]);
        let subject = self.subject(at, catalog.dealt(item, &shelf.buckets[bucket]));
        let own = catalog.items[item].terms.as_ref().and_then(|terms| terms.weight.as_ref());
        let is_left = self.context.copies(item).is_none_or(|copies| copies > subject.drawn);
        if is_left { self.context.weight(shelf.weight.iter().chain(own), subject) } else { 0 }
    }
}

pub(crate) fn traits(context: &Context, good: Good, dice: Dice) -> Vec<Trait> {
    let mut traits = Vec::new();
    for rule in context.catalog.traits.iter().filter(|rule| rule.on.contains(good)) {
        let mut dice = dice.with(TRAIT).to_roll(rule.key);
        let rolled = |value| Trait { name: rule.id.clone(), value };
        match &rule.roll {
            TraitRoll::Number(low, high) => {
                traits.push(rolled(TraitValue::Number(dice.between(*low, *high))))
            }
            TraitRoll::Picks { weights, count } => {
                let mut left = Vec::from_iter(weights);
                for _ in 0..context.whole(count, Subject::of(good)).min(MAX_PICKS) {
                    let Some(at) = dice.weighted(left.iter().map(|(_, weight)| *weight)) else {
                        break;
                    };
                    let (pick, _) = left.remove(at);
                    traits.extend((pick != "none").then(|| rolled(TraitValue::Pick(pick.clone()))));
                }
            }
        }
    }
    traits
}
