//! The part of a save that holds counters, loot and clocks. A shop without them writes none of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::restore::{Reader, SaveWarning};
use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, Number};
use crate::catalog::{Contents, PeriodRule};
use crate::state::{Choice, Mark, MarkKey, PlayerState};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedMemory {
    counters: BTreeMap<Id, SavedCounter>,
    /// By loot.
    draws: BTreeMap<Id, u64>,
    /// Each with its loot, and its items with their rarities.
    choices: Vec<(Id, Vec<SavedGood>)>,
    /// By variable.
    highest: BTreeMap<Id, Number>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct SavedCounter {
    /// What its periods count.
    resets: PeriodRule,
    values: Vec<SavedMark>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct SavedMark {
    /// Its vendor, item and loot, as far as it is kept by those.
    of: [Option<Id>; 3],
    value: Number,
    day: i64,
    period: u64,
}

impl SavedMemory {
    pub(super) fn new(catalog: &Contents, player: &PlayerState) -> Self {
        let (item, loot) =
            (|at: usize| catalog.items[at].id.clone(), |at: usize| catalog.loot[at].id().clone());
        let mut saved = Self::default();
        for (key, Mark { value, day, period }) in &player.marks {
            let rule = &catalog.counters[key.counter];
            let counter = saved.counters.entry(rule.id.clone()).or_default();
            let of = [
                key.vendor.map(|at| catalog.vendors[at].id.clone()),
                key.item.map(item),
                key.loot.map(loot),
            ];
            counter.resets = rule.resets.rule();
            counter.values.push(SavedMark { of, value: value.clone(), day: *day, period: *period });
        }
        saved.counters.values_mut().for_each(|counter| counter.values.sort());
        saved.draws.extend(player.draws.iter().map(|(at, draws)| (loot(at), draws)));
        saved.highest.extend(
            player.highest.iter().map(|(at, value)| (catalog.vars[*at].id.clone(), value.clone())),
        );
        for choice in &player.choices {
            let options =
                choice.options.iter().map(|&good| (item(good.item), catalog.rarity_id(good)));
            saved.choices.push((loot(choice.loot), options.collect()));
        }
        saved
    }

    pub(super) fn restore(self, reader: &mut Reader, player: &mut PlayerState) {
        let catalog = reader.catalog;
        for (id, saved) in self.counters {
            let found = catalog.counters.iter().position(|rule| rule.id == id);
            let fits = |&at: &usize| {
                let (rule, per) = (&catalog.counters[at], catalog.counters[at].per);
                let is_kept_alike = |mark: &SavedMark| {
                    mark.of.each_ref().map(Option::is_some) == [per.vendor, per.item, per.loot]
                };
                rule.resets.rule() == saved.resets && saved.values.iter().all(is_kept_alike)
            };
            let Some(counter) = found.filter(fits) else {
                reader.warnings.insert(SaveWarning::Counter(id));
                continue;
            };
            player.marks.extend(saved.values.into_iter().filter_map(
                |SavedMark { of: [vendor, item, loot], value, day, period }| {
                    let find = |id: Option<Id>, find: fn(&Contents, &str) -> Option<usize>| {
                        id.map_or(Some(None), |id| find(catalog, &id).map(Some))
                    };
                    let (vendor, item) =
                        (find(vendor, Contents::find_vendor)?, find(item, Contents::find_item)?);
                    let key =
                        MarkKey { counter, vendor, item, loot: find(loot, Contents::find_loot)? };
                    Some((
                        key,
                        Mark {
                            value: catalog.counters[counter].settle(&value),
                            day: day.clamp(0, MAX_AMOUNT),
                            period,
                        },
                    ))
                },
            ));
        }
        let loot = |id: Id, reader: &mut Reader| {
            let found = catalog.find_loot(&id);
            reader.warnings.extend(found.is_none().then_some(SaveWarning::Loot(id)));
            found
        };
        player.draws = self
            .draws
            .into_iter()
            .filter_map(|(id, draws)| Some((loot(id, reader)?, draws)))
            .collect();
        for (id, options) in self.choices {
            let known = options
                .iter()
                .filter(|(item, rarity)| reader.item(item, rarity.as_ref()).is_some());
            let options = Vec::from_iter(
                known.filter_map(|(item, rarity)| catalog.good(item, rarity.as_ref())),
            );
            let loot = loot(id, reader).filter(|_| !options.is_empty());
            player.choices.extend(loot.map(|loot| Choice { loot, options }));
        }
        for (at, var) in catalog.vars.iter().enumerate().filter(|(_, var)| var.forward) {
            player
                .highest
                .extend(self.highest.get(&var.id).map(|value| (at, var.settle(value.clone()))));
        }
    }
}

/// An item and its rarity.
type SavedGood = (Id, Option<Id>);
