use super::draft::{Draft, Drafted, check_quantity, times};
use crate::base::id::Id;
use crate::base::list::PushWith;
use crate::counter::queries::Counter;
use crate::game::instance::{Instance, InstanceId};
use crate::game::ports::Change;
use crate::price::quote::MAX_MOVING_UNITS;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::state::context::Subject;
use crate::state::effect::Effect;
use crate::state::memory::Sale;

impl<'a> Draft<'a> {
    /// Sells as many as can be sold. Only a sale of none is refused, for the first reason met.
    pub(super) fn sell_item(&mut self, item: &Id, quantity: i64) -> Drafted {
        self.context.vendor()?;
        check_quantity(quantity)?;
        let (mut wanted, mut obstacle) = (quantity, None);
        for instance in self.newest(|held| held.item == *item) {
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
        for (at, &id) in instances.iter().enumerate() {
            if instances[..at].contains(&id) {
                return Err(Refusal::NotHeld);
            }
            self.sell_instance(self.held(id)?)?;
        }
        Ok(())
    }

    fn sell_instance(&mut self, instance: &'a Instance) -> Drafted {
        let total = Counter(self.context).bid_after(instance, self.sold(&instance.item))?.amount();
        self.within_quota(&instance.item, 1)?;
        if self.vendor_money().is_some_and(|money| money < total) {
            return Err(Refusal::VendorBroke);
        }
        self.record(Sale {
            item: instance.item.clone(),
            instance: Some(instance.clone()),
            quantity: 1,
            total,
        })
    }

    fn sell_plain(&mut self, item: &Id, most: i64) -> Drafted {
        let (catalog, held, before) =
            (self.context.catalog, self.context.game.count(item), self.sold(item));
        let good = catalog.good(item, None).ok_or(Refusal::NotBought)?;
        let bid = |sold: i64| {
            Counter(self.context)
                .bid_of(Subject::selling(good, &[], before + sold))
                .map(|bid| bid.amount())
        };
        if held < 1 && (bid(0).is_ok() || !catalog.items[good.item].parts.is_empty()) {
            return Err(self.why_not_held(|part| part.item == *item));
        }
        let first = bid(0)?;
        let (most, money) =
            (self.within_quota(item, most.min(held))?, self.vendor_money().unwrap_or(i64::MAX));
        let (mut quantity, mut total) = (0, 0_i64);
        if !self.context.pricing().bid.moves() {
            quantity = money.checked_div(first).map_or(most, |payable| payable.min(most));
            total = times(first, quantity)?;
        } else if most > MAX_MOVING_UNITS {
            return Err(Refusal::TooLarge);
        } else {
            while quantity < most && bid(quantity)? <= money - total {
                (total, quantity) = (total + bid(quantity)?, quantity + 1);
            }
        }
        if quantity < 1 {
            return Err(Refusal::VendorBroke);
        }
        self.record(Sale { item: item.clone(), instance: None, quantity, total })
    }

    fn sold(&self, item: &Id) -> i64 {
        self.sold.get(item)
    }

    /// How many of `most` units the quota still allows: at least one.
    fn within_quota(&self, item: &Id, most: i64) -> Result<i64, Refusal> {
        let left = Counter(self.context).quota(item).map_or(most, |left| left - self.sold(item));
        if left < 1 { Err(Refusal::OverQuota) } else { Ok(left.min(most)) }
    }

    fn record(&mut self, sale: Sale) -> Drafted {
        let (catalog, vendor, Sale { item, instance, quantity, total }) =
            (self.context.catalog, self.context.vendor()?, sale.clone());
        let good = catalog
            .good(&item, instance.as_ref().and_then(|copy| copy.rarity.as_ref()))
            .ok_or(Refusal::NotBought)?;
        self.gain_from_vendor(total)?;
        self.count_trade(good.item, -quantity);
        *self.sold.entry(&item) += quantity;
        if vendor.quota.is_some() {
            self.effects.push(Effect::UseQuota {
                period: self.context.period(vendor.quota_resets),
                item: item.clone(),
                units: quantity,
            });
        }
        self.effects.extend((vendor.buyback > 0).then_some(Effect::RememberSale(sale)));
        let (id, rarity) = (instance.as_ref().map(|copy| copy.id), catalog.rarity_id(good));
        self.changes.push(
            instance
                .map_or(Change::Items { item: item.clone(), count: -quantity }, Change::Discard),
        );
        self.events.push_with(|| Event::Sold {
            vendor: vendor.id.clone(),
            item,
            rarity,
            instance: id,
            quantity,
            total,
        });
        Ok(())
    }
}
