//! Goods that are sold to a vendor join its shelf, if it has one that resells.

use super::draft::{Draft, Drafted};
use crate::base::list::List;
use crate::catalog::{Band, Good, MAX_SLOTS, Shelf};
use crate::game::instance::Trait;
use crate::protocol::refusal::Refusal;
use crate::state::Slot;

impl<'a> Draft<'a> {
    /// The shelf that a good joins, and its offer there, if it has one that is just the same.
    fn resale(&self, good: Good, traits: &List<Trait>) -> Option<(&'a Shelf, Band, Option<Slot>)> {
        let vendor = self.shop.vendor().ok()?;
        let shelf = vendor.reselling_shelf()?;
        let band = self.catalog.band_at(Some(vendor), good)?;
        let mut slots = self.now().slots().filter(|(at, _)| *at == shelf.at).map(|(_, slot)| slot);
        Some((shelf, band, slots.find(|slot| slot.good == good && slot.traits == *traits).cloned()))
    }

    pub(super) fn resell(&mut self, good: Good, traits: &List<Trait>, units: i64) {
        match self.resale(good, traits) {
            Some((shelf, _, Some(slot))) => {
                let left = slot.left.map(|left| (left + units).min(crate::MAX_AMOUNT));
                self.shop.put_slot(shelf.at, Slot { left, ..slot });
            }
            Some((shelf, Band(low, high), None)) => {
                let Some(slots) = self.shop.extend_shelf(shelf.at) else { return };
                let last = slots.last().map_or(0, |slot| slot.number).max(shelf.listed.len());
                if slots.iter().filter(|slot| slot.resold).count() < MAX_SLOTS as usize {
                    let (number, price, traits) =
                        (last.saturating_add(1), (low + high + 1) / 2, traits.clone());
                    slots.push(Slot {
                        number,
                        good,
                        price,
                        left: Some(units),
                        traits,
                        resold: true,
                        ..Slot::default()
                    });
                }
            }
            None => {}
        }
    }

    /// Takes goods off that shelf again, for a buyback.
    pub(super) fn unsell(&mut self, good: Good, traits: &List<Trait>, units: i64) -> Drafted {
        let Some((shelf, _, slot)) = self.resale(good, traits) else { return Ok(()) };
        let slot = slot
            .filter(|slot| slot.left.is_none_or(|left| left >= units))
            .ok_or(Refusal::SoldOut)?;
        let left = slot.left.map(|left| left - units);
        self.shop.put_slot(
            shelf.at,
            Slot { left, locked: slot.locked.filter(|_| left != Some(0)), ..slot },
        );
        Ok(())
    }
}
