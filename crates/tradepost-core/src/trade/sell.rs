use smallvec::SmallVec;

use super::draft::{Draft, Drafted, check_quantity, times};
use super::pace::MAX_STEPS;
use crate::base::id::Id;
use crate::catalog::{Good, Occasion, Vendor};
use crate::counter::queries::Counter;
use crate::game::instance::{Instance, InstanceId};
use crate::protocol::event::Event;
use crate::protocol::refusal::{Refusal, within_limit};
use crate::state::{Sale, Subject};

impl<'a> Draft<'a> {
    /// What could be sold after a draw would tell what it gave.
    fn buyer(&self) -> Drafted<&'a Vendor> {
        if self.has_drawn() { Err(Refusal::OneAtATime) } else { self.trader() }
    }

    /// Sells as many as can be sold. Only a sale of none is refused, for the first reason met.
    pub(super) fn sell_item(&mut self, item: &Id, quantity: i64) -> Drafted {
        let vendor = self.buyer()?;
        check_quantity(quantity)?;
        let touches = |other: usize| self.catalog.items[other].id == *item;
        let formulas = vendor.quota.iter().chain(vendor.gate.iter().map(|gate| &gate.when));
        let moves = formulas.chain([&vendor.pricing.bid]).any(|it| it.moves(&touches))
            || self.catalog.afters(Occasion::Sell, self.catalog.good(item, None)).next().is_some();
        let mut copies = self.newest(|held| held.item == *item);
        copies.reverse();
        let (mut left, mut tries, mut stop) = (quantity, copies.len() + MAX_STEPS, None);
        while left > 0 && stop.is_none() {
            let most = if moves { 1 } else { left };
            stop = self
                .sell_next(item, &mut copies, most, moves, &mut tries)
                .map(|it| left -= it)
                .err();
        }
        self.scratch.instances = copies;
        stop.filter(|&refusal| left == quantity || refusal == Refusal::TooLarge).map_or(Ok(()), Err)
    }

    /// Sells the newest of `copies` that can be sold, or else up to `most` plain ones.
    fn sell_next(
        &mut self,
        item: &Id,
        copies: &mut Vec<Instance>,
        most: i64,
        moves: bool,
        tries: &mut usize,
    ) -> Drafted<i64> {
        let mut obstacle = None;
        let mut count_try =
            || tries.checked_sub(1).map(|left| *tries = left).ok_or(Refusal::TooLarge);
        for at in (0..copies.len()).rev() {
            count_try()?;
            let sold = self.sell_instance(copies[at].clone());
            // A later unit may lift a quota or a price, so such a copy is tried again.
            if !(moves
                && matches!(sold, Err(Refusal::OverQuota | Refusal::NoPrice | Refusal::NotBought)))
            {
                copies.remove(at);
            }
            match sold {
                Ok(()) => return Ok(1),
                // An older, cheaper copy is not what was quoted.
                Err(refusal @ (Refusal::VendorBroke | Refusal::TooLarge)) => return Err(refusal),
                Err(refusal) => obstacle = obstacle.or(Some(refusal)),
            }
        }
        let sold = self.sell_plain(item, most).map_err(|refusal| obstacle.unwrap_or(refusal))?;
        count_try().map(|()| sold)
    }

    pub(super) fn sell_instances(&mut self, instances: &[InstanceId]) -> Drafted {
        self.buyer()?;
        instances.first().ok_or(Refusal::BadQuantity)?;
        instances.iter().try_for_each(|&id| self.sell_instance(self.held(id)?.clone()))
    }

    fn sell_instance(&mut self, instance: Instance) -> Drafted {
        let bid = Counter(self.now()).bid_for(&instance)?.amount();
        let good = self.catalog.good(&instance.item, instance.rarity.as_ref());
        self.sell(good.ok_or(Refusal::NotBought)?, Some(instance), 1, bid).map(drop)
    }

    fn sell_plain(&mut self, item: &Id, most: i64) -> Drafted<i64> {
        let good = self.catalog.good(item, None).ok_or(Refusal::NotBought)?;
        let (held, bid) = (self.now().count(item), Counter(self.now()).bid_of(good, &[]));
        if held < 1 && (bid.is_ok() || !self.catalog.items[good.item].parts.is_empty()) {
            return Err(self.why_not_held(|part| part.item == *item));
        }
        self.sell(good, None, most.min(held), bid?.amount())
    }

    /// Sells as many of `most` as the quota and the vendor's money allow, and tells how many.
    fn sell(
        &mut self,
        good: Good,
        instance: Option<Instance>,
        most: i64,
        bid: i64,
    ) -> Drafted<i64> {
        let (vendor, now) = (self.buyer()?, self.now());
        // An assembly's parts count against their own quotas as well.
        let parts = instance.iter().flat_map(|whole| &whole.parts);
        let parts = parts.filter_map(|part| self.catalog.good(&part.item, part.rarity.as_ref()));
        let goods = SmallVec::<[Good; 17]>::from_iter(parts.chain([good]));
        let alike = |one: &Good| goods.iter().filter(|it| it.item == one.item).count() as i64;
        let quota = goods.iter().filter_map(|one| Some(now.quota(*one)? / alike(one))).min();
        let payable = now.vendor_money().and_then(|money| money.checked_div(bid));
        let units = match (quota.unwrap_or(most), payable.unwrap_or(most)) {
            (..1, _) => return Err(Refusal::OverQuota),
            (_, ..1) => return Err(Refusal::VendorBroke),
            (quota, payable) => most.min(quota).min(payable),
        };
        if quota.is_some() {
            let period = now.period(&vendor.quota_resets);
            goods.iter().for_each(|good| self.shop.use_quota(good.item, period, units));
        }
        let (item, total) = (self.catalog.items[good.item].id.clone(), times(bid, units)?);
        let traits = instance.as_ref().map(|copy| copy.traits.clone()).unwrap_or_default();
        self.shop.count(Occasion::Sell, &[Subject::selling(good, &traits).unsold()]);
        self.gain_from_vendor(total)?;
        self.shop.trade(good.item, -units);
        for &(pooled, copies) in self.catalog.items[good.item].returns() {
            self.shop.withdraw(pooled, -times(copies, units)?);
        }
        self.resell(good, &traits, units);
        match &instance {
            Some(instance) => self.shop.discard(instance.clone()),
            None => self.shop.add_items(&item, -units),
        }
        self.record(good, Sale { item, instance, quantity: units, total }).map(|()| units)
    }

    /// A line's plain copies are one event, and are bought back as one lot.
    fn record(&mut self, good: Good, mut sale: Sale) -> Drafted {
        let (vendor, is_plain) = (self.shop.vendor()?, sale.instance.is_none());
        let mut replaced = 0;
        if let (true, [.., Event::Sold { instance: None, quantity, total, .. }]) =
            (is_plain, &self.events[self.first_event..])
        {
            (sale.quantity, sale.total) = (sale.quantity + quantity, sale.total + total);
            replaced = self.events.pop().into_iter().count();
        }
        self.events.push(Event::Sold {
            vendor: vendor.id.clone(),
            item: sale.item.clone(),
            rarity: self.catalog.rarity_id(good),
            instance: sale.instance.as_ref().map(|copy| copy.id),
            quantity: sale.quantity,
            total: within_limit(sale.total)?,
        });
        if vendor.buyback > 0 {
            self.shop.sales().drain(..replaced);
            self.shop.sales().insert(0, sale);
            self.shop.sales().truncate(vendor.buyback);
        }
        Ok(())
    }
}
