//! A game can give the stand-in player anything, and what is written must load again.

use std::collections::BTreeSet;

use super::format::Saved;
use crate::base::number::MAX_AMOUNT;
use crate::game::instance::{Instance, InstanceId};

impl Saved {
    /// Makes each instance's id its own. A sale whose copy the player holds again is forgotten.
    pub(super) fn mend(&mut self) {
        let mut ids = BTreeSet::new();
        if let Some(player) = &mut self.player {
            player.stacks.values_mut().for_each(|count| *count = MAX_AMOUNT.min(*count));
            let mut held = std::mem::take(&mut player.instances);
            while let Some(mut copy) = held.pop() {
                claim(&mut copy, &mut ids);
                let mut parts = copy.parts.to_vec();
                for part in &mut parts {
                    claim(part, &mut ids);
                    // A part has none of its own, so any come loose.
                    held.extend(std::mem::take(&mut part.parts).iter().cloned());
                }
                player.instances.push(Instance { parts: parts.into(), ..copy });
            }
            player.instances.sort_by_key(|copy| copy.id);
        }
        for vendor in self.vendors.values_mut() {
            vendor.sales.retain(|sale| {
                let mut copies = sale.instance.iter().flat_map(Instance::with_parts);
                let mut parts = sale.instance.iter().flat_map(|copy| &copy.parts);
                parts.all(|part| part.parts.is_empty()) && copies.all(|copy| ids.insert(copy.id))
            });
        }
    }
}

fn claim(copy: &mut Instance, ids: &mut BTreeSet<InstanceId>) {
    while !ids.insert(copy.id) {
        copy.id = InstanceId(
            ids.last()
                .map_or(0, |last| last.0)
                .max(copy.id.0)
                .checked_add(1)
                .unwrap_or(copy.id.0.wrapping_sub(1)),
        );
    }
}
