//! Rolls a copy's traits.

use smallvec::SmallVec;

use crate::catalog::{Good, TraitRoll};
use crate::context::{Context, Subject};
use crate::dice::{Dice, hash, position};
use crate::formula::Memo;
use crate::id::Id;
use crate::instance::{Trait, TraitValue};
use crate::list::List;

const MAX_PICKS: usize = 16;
const TRAIT: u64 = hash("trait");

pub(crate) fn roll_traits(context: &Context, good: Good, dice: Dice, memo: &Memo) -> List<Trait> {
    let (mut traits, dice) = (SmallVec::<[_; 8]>::new(), dice.with(TRAIT));
    for rule in context.catalog.traits.iter().filter(|rule| rule.on.contains(good)) {
        let mut dice = dice.to_roll(rule.key);

        match &rule.roll {
            TraitRoll::Number(low, high) => traits.push((&rule.id, Ok(dice.between(*low, *high)))),
            TraitRoll::Picks { weights, count } => {
                let (mut total, mut picked) =
                    (weights.iter().map(|(_, weight)| weight).sum(), [0; MAX_PICKS]);
                for count in 0..context
                    .whole(count, &Subject::of(good), memo)
                    .clamp(0, MAX_PICKS as i64) as usize
                {
                    if total == 0 {
                        break;
                    }
                    let left = weights.iter().enumerate().map(|(at, pick)| {
                        if picked[..count].contains(&(at as u16)) { 0 } else { pick.1 }
                    });
                    let at = position(dice.below(total), left);
                    let (pick, weight) = &weights[at];
                    (picked[count], total) = (at as u16, total - weight);
                    if pick != "none" {
                        traits.push((&rule.id, Err(pick)));
                    }
                }
            }
        }
    }
    let value = |rolled: Result<i64, &Id>| {
        rolled.map_or_else(|pick| TraitValue::Pick(pick.clone()), TraitValue::Number)
    };
    traits
        .iter()
        .map(|&(name, rolled)| Trait { name: name.clone(), value: value(rolled) })
        .collect()
}
