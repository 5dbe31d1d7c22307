//! Draws a shelf's offers. What a seed rolls is a promise, so the keys and their order are fixed.

use crate::catalog::{Band, Bucket, Good, Shelf, TraitRoll, Vendor};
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

pub(crate) fn stock(
    context: &Context,
    vendor: &Vendor,
    shelf: &Shelf,
    period: u64,
    rerolls: u64,
) -> Stock {
    let (catalog, dice) =
        (context.catalog, shelf_dice(context.state.seed, vendor, shelf, period, rerolls));
    let count = shelf.slots.unwrap_or(shelf.listed.len());
    let mut slots = Vec::<Slot>::with_capacity(count);
    for number in 1..=count {
        let (dice, drawn) = match shelf.listed.get(number - 1) {
            // A listed offer is keyed by its item, so that listing another changes no price.
            Some(&item) => {
                let dice = dice.with(hash(&catalog.items[item].id));
                (dice, draw(dice, shelf, |bucket, _| bucket.holds(item).then_some(item)))
            }
            None => {
                let dice = dice.with(number as u64);
                let absent =
                    |item| !shelf.distinct || slots.iter().all(|slot| slot.good.item != item);
                let new = |item| !shelf.skip_bought || !context.state.bought.contains_key(&item);
                let drawn = draw(dice, shelf, |bucket, dice| {
                    dice.choose(&bucket.items, |i| absent(i) && new(i))
                })
                .or_else(|| draw(dice, shelf, |bucket, dice| dice.choose(&bucket.items, absent)));
                (dice, drawn)
            }
        };
        let Some(Good { item, rarity }) = drawn else { break };
        let good = Good { item, rarity: catalog.items[item].rarity.or(rarity) };
        let Some(Band(low, high)) = catalog.band(good) else { continue };
        let price = dice.to_roll(PRICE).between(low, high);
        slots.push(Slot {
            number,
            good,
            price,
            left: shelf.stock,
            traits: traits(context, good, dice),
        });
    }
    Stock { rerolls, dice, slots }
}

/// A rarity by weight, then an item of it. A rarity with no item to give drops out of the draw.
fn draw(
    dice: Dice,
    shelf: &Shelf,
    pick: impl Fn(&Bucket, &mut Dice) -> Option<usize>,
) -> Option<Good> {
    let (mut for_rarity, mut for_item) = (dice.to_roll(RARITY), dice.to_roll(ITEM));
    // One bit for each bucket; a shelf has at most 64.
    let mut spent = 0_u64;
    loop {
        let buckets = shelf.buckets.iter().take(64).enumerate();
        let at =
            for_rarity.weighted(buckets.map(|(at, bucket)| bucket.weight * (!spent >> at & 1)))?;
        match pick(&shelf.buckets[at], &mut for_item) {
            Some(item) => return Some(Good { item, rarity: shelf.buckets[at].dealt() }),
            None => spent |= 1 << at,
        }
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
                let count = context
                    .evaluate(count, Subject::of(good))
                    .map_or(0, |count| count.floor().to_i64());
                let mut left = Vec::from_iter(weights);
                for _ in 0..count.min(MAX_PICKS) {
                    let Some(at) = dice.weighted(left.iter().map(|(_, weight)| *weight)) else {
                        break;
                    };
                    traits.push(rolled(TraitValue::Pick(left.remove(at).0.clone())));
                }
            }
        }
    }
    traits
}
