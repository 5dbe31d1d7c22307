//! Which copies the file can make. A player may hold others, from an earlier file or from the game.

use super::limits::Limits;
use crate::catalog::{Contents, Good, Guard, TraitRoll, TraitRule, Vendor};
use crate::protocol::instance::{Trait, TraitValue};

/// The most that one trait can have.
pub const MAX_PICKS: i64 = 16;

impl TraitRule {
    pub(crate) fn among(&self, traits: &[Trait]) -> Vec<Trait> {
        traits.iter().filter(|it| it.name == self.id).cloned().collect()
    }

    /// Whether it can give just these.
    pub(crate) fn can_roll(&self, ever: &Limits, traits: &[Trait]) -> bool {
        match (&self.roll, traits) {
            (TraitRoll::Number(low, high), [Trait { value: TraitValue::Number(number), .. }]) => {
                (low..=high).contains(&number)
            }
            (TraitRoll::Number(..), _) => false,
            (TraitRoll::Picks { weights, count, .. }, _) => {
                let is_picked = |pick| {
                    traits.iter().any(|it| matches!(&it.value, TraitValue::Pick(it) if it == pick))
                };
                let known = weights.iter().filter(|(pick, _)| is_picked(pick)).count() as i64;
                let none = i64::from(weights.iter().any(|(pick, _)| pick == "none"));
                let ends = count.bounds(|name| name.range(ever)).ends();
                let [least, most] = ends
                    .map(|it| it.floor().to_i64().clamp(0, MAX_PICKS.min(weights.len() as i64)));
                known == traits.len() as i64 && (least - none..=most).contains(&known)
            }
        }
    }
}

impl Contents {
    /// The audit knows only the copies that the file can make, and the guard those of any rarity.
    /// Any other could be sold and bought back at a gain for ever.
    pub(crate) fn can_resell(&self, vendor: &Vendor, good: Good, traits: &[Trait]) -> bool {
        let shelves = self.vendors.iter().flat_map(|it| &it.shelves);
        let mut buckets =
            shelves.chain(self.loot.iter().map(|it| &it.table)).flat_map(|it| &it.buckets);
        let is_rolled = |one: &Trait| {
            let rule =
                self.traits.iter().find(|rule| rule.id == one.name && rule.on.contains(good));
            rule.is_some_and(|rule| {
                rule.can_roll(&Limits::at(self, None, Some(good)), &rule.among(traits))
            })
        };
        traits.iter().all(is_rolled)
            && (vendor.pricing.guard != Guard::Off
                || good == self.plain(good.item)
                || buckets.any(|it| it.holds(good.item) && self.dealt(good.item, it) == good))
    }
}
