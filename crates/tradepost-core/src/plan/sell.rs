use std::collections::BTreeSet;

use super::draft::{Draft, Drafted, check_quantity, times};
use crate::counter::Counter;
use crate::event::Event;
use crate::instance::{Instance, InstanceId};
use crate::ports::Change;
use crate::refusal::Refusal;

impl<'a> Draft<'a> {
    /// Sells as many as can be sold. Only a sale of none is refused, for the first reason met.
    pub(super) fn sell_item(&mut self, item: &str, quantity: i64) -> Drafted {
        self.context.vendor()?;
        check_quantity(quantity)?;
        let (mut wanted, mut obstacle) = (quantity, None);
        for instance in self.newest(|held| held.item == item) {
            match self.sell_instance(instance) {
                Ok(()) if wanted == 1 => return Ok(()),
                Ok(()) => wanted -= 1,
                Err(Refusal::TooLarge) => return Err(Refusal::TooLarge),
                // An older, cheaper copy is not what was quoted.
                Err(Refusal::VendorBroke) if wanted == quantity => {
                    return Err(Refusal::VendorBroke);
                }
                Err(Refusal::VendorBroke) => return Ok(()),
                Err(refusal) => obstacle = obstacle.or(Some(refusal)),
            }
        }
        match self.sell_plain(item, wanted) {
            Err(refusal) if refusal == Refusal::TooLarge || wanted == quantity => {
                Err(obstacle.unwrap_or(refusal))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn sell_instances(&mut self, instances: &[InstanceId]) -> Drafted {
        self.context.vendor()?;
        instances.first().ok_or(Refusal::BadQuantity)?;
        let mut sold = BTreeSet::new();
        for &id in instances {
            if !sold.insert(id) {
                return Err(Refusal::NotHeld);
            }
            self.sell_instance(self.held(id)?)?;
        }
        Ok(())
    }

    fn sell_instance(&mut self, instance: &'a Instance) -> Drafted {
        let total = Counter(self.context).bid_for(instance)?.amount();
        self.payable(total, 1)?;
        self.gain_from_vendor(total)?;
        self.changes.push(Change::Discard(instance.clone()));
        self.events.push(Event::Sold {
            vendor: self.context.vendor()?.id.clone(),
            item: instance.item.clone(),
            rarity: instance.rarity.clone(),
            instance: Some(instance.id),
            quantity: 1,
            total,
        });
        Ok(())
    }

    fn sell_plain(&mut self, item: &str, most: i64) -> Drafted {
        let (catalog, held) = (self.context.catalog, self.context.game.count(item));
        let good = catalog.good(item, None).ok_or(Refusal::NotBought)?;
        let bid = Counter(self.context).bid_for_good(good);
        if held < 1 && (bid.is_ok() || !catalog.items[good.item].parts.is_empty()) {
            return Err(self.why_not_held(|part| part.item == item));
        }
        let bid = bid?.amount();
        let quantity = self.payable(bid, most.min(held))?;
        let total = times(bid, quantity)?;
        self.gain_from_vendor(total)?;
        self.changes.push(Change::Items { item: item.into(), count: -quantity });
        let (vendor, rarity) = (self.context.vendor()?.id.clone(), catalog.rarity_id(good));
        self.events.push(Event::Sold {
            vendor,
            item: item.into(),
            rarity,
            instance: None,
            quantity,
            total,
        });
        Ok(())
    }

    /// How many of `most` units the vendor can pay for: at least one.
    fn payable(&self, bid: i64, most: i64) -> Result<i64, Refusal> {
        let units = self.vendor_money().and_then(|money| money.checked_div(bid)).unwrap_or(most);
        if units < 1 { Err(Refusal::VendorBroke) } else { Ok(units.min(most)) }
    }
}
