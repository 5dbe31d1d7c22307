//! Rolls a copy's traits.

use crate::catalog::{Good, TraitRoll};
use crate::context::{Context, Subject};
use crate::dice::{Dice, hash, position};
use crate::formula::Memo;
use crate::instance::{Trait, TraitValue};

const MAX_PICKS: usize = 16;
const TRAIT: u64 = hash("trait");

#[inline(always)]
pub(crate) fn roll_traits(
    context: &Context,
    good: Good,
    dice: Dice,
    memo: &Memo,
    traits: &mut Vec<Trait>,
) {
    let dice = dice.with(TRAIT);
    for rule in &context.catalog.traits {
        let mut dice = dice.to_roll(rule.key);
        match &rule.roll {
            _ if !rule.on.contains(good) => {}
            TraitRoll::Number(low, high) => {
                let number = dice.between(*low, *high);
                traits.push(Trait { name: rule.id.clone(), value: TraitValue::Number(number) });
            }
            TraitRoll::Picks { weights, total, count, count_by_rarity } => {
                let known = good.rarity.and_then(|rarity| count_by_rarity.get(rarity).copied());
                let count =
                    known.unwrap_or_else(|| context.whole(count, || Subject::of(good), memo));
                let (mut left, mut picked) = (*total, [0; MAX_PICKS]);
                for turn in 0..count.clamp(0, MAX_PICKS as i64) as usize {
                    if left == 0 {
                        break;
                    }
                    // The mark steps over those picked already, which are kept in order.
                    let mut mark = dice.below(left);
                    let find = |mark| position(mark, weights.iter().map(|(_, weight)| *weight));
                    let mut at = find(mark);
                    for &earlier in &picked[..turn] {
                        if at < earlier {
                            break;
                        }
                        mark += weights[earlier].1;
                        at = find(mark);
                    }
                    let (pick, weight) = &weights[at];
                    (picked[turn], left) = (at, left - weight);
                    picked[..=turn].sort_unstable();
                    if pick != "none" {
                        traits.push(Trait {
                            name: rule.id.clone(),
                            value: TraitValue::Pick(pick.clone()),
                        });
                    }
                }
            }
        }
    }
}
