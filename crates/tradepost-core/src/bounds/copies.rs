//! Which copies the file can make. A player may hold others, from an earlier file or from the game.

use super::limits::Limits;
use crate::base::id::Id;
use crate::catalog::{Contents, Good, Guard, TraitRoll, TraitRule, Vendor};
use crate::protocol::instance::{Instance, Trait, TraitValue};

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
                let is_picked = |pick: &Id| {
                    traits.iter().any(|it| matches!(&it.value, TraitValue::Pick(it) if it == pick))
                };
                let rolled =
                    || weights.iter().filter(|(_, weight)| *weight > 0).map(|(pick, _)| pick);
                let known = rolled().filter(|pick| is_picked(pick)).count() as i64;
                let none = i64::from(rolled().any(|pick| pick == "none"));
                let ends = count.bounds(|name| name.range(ever)).ends();
                let [least, most] = ends
                    .map(|it| it.floor().to_i64().clamp(0, MAX_PICKS.min(rolled().count() as i64)));
                known == traits.len() as i64 && (least - none..=most).contains(&known)
            }
        }
    }
}

impl Contents {
    /// A trait of a copy or its parts that lies outside the `range` of the file, with that range.
    #[inline]
    pub(crate) fn out_of_range<'a>(
        &self,
        whole: &'a Instance,
    ) -> Option<(&'a Instance, &'a Trait, [i64; 2])> {
        self.traits.iter().find_map(|rule| {
            let [low, high] = rule.range?;
            let is_wrong = |it: &&Trait| {
                it.name == rule.id
                    && !matches!(it.value, TraitValue::Number(it) if (low..=high).contains(&it))
            };
            whole
                .with_parts()
                .find_map(|copy| Some((copy, copy.traits.iter().find(is_wrong)?, [low, high])))
        })
    }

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
