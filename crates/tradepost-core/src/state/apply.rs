//! The only way in which a shop's state changes.

use super::memory::{ShelfState, State, VendorState};
use super::pending::{Pending, Turn};
use crate::catalog::{Contents, Vendor};

impl State {
    /// Takes over what a command has changed. That was all checked, so this cannot fail.
    pub(crate) fn apply(&mut self, catalog: &Contents, pending: &mut Pending) {
        let player = &mut self.player;
        (player.at, player.just_bought) = (pending.at, pending.just_bought);
        player.minted = pending.minted.unwrap_or(player.minted);
        pending.counts.iter().for_each(|(item, counts)| *player.counts_mut(item) = counts);
        if !pending.marks.is_empty() {
            player.marks.extend(pending.marks.drain());
        }
        pending.draws.iter().for_each(|(loot, draws)| *player.draws.entry(loot, 0) = draws);
        if let Some(choices) = pending.choices.take() {
            player.choices = choices;
        }
        std::mem::swap(&mut player.highest, &mut pending.highest);
        if let Some((vendor, item, week)) = pending.want {
            self.vendors[vendor].forced.insert(item, week);
        }
        if let Some(at) = pending.at {
            self.vendors[at].apply_shelves(catalog, &catalog.vendors[at], pending);
            self.vendors[at].apply_trades(catalog, &catalog.vendors[at], pending);
        }
    }
}

impl VendorState {
    fn apply_shelves(&mut self, catalog: &Contents, vendor: &Vendor, pending: &mut Pending) {
        if let Some(visit) = pending.entered {
            self.visit = visit;
            self.visits
                .add(visit, vendor.remembers)
                .into_iter()
                .for_each(|new| new.rerolls.clear());
        }
        if let Some((shelf, visit)) = pending.rerolled.zip(self.visits.get_mut(self.visit)) {
            let rerolls = visit.rerolls.entry(vendor.shelves[shelf].id.clone()).or_default();
            *rerolls = rerolls.saturating_add(1);
        }
        for ((shelf, memory), (turn, stock)) in
            vendor.shelves.iter().zip(&mut self.shelves).zip(&mut pending.stocks)
        {
            if *turn == Turn::Stays {
                continue;
            }
            if memory.period != stock.period && shelf.derived.carries {
                memory.empty_what_moves_on(catalog);
            }
            memory.period = stock.period;
            if *turn == Turn::Fills {
                memory.stockings += i64::from(pending.entered.is_some());
                // The old offers' memory serves for the next that are drawn.
                std::mem::swap(memory.stocks.entry(stock.period, vendor.remembers), stock);
            }
        }
        for (shelf, slot) in &pending.slots {
            self.shelves[*shelf].slot(slot.number).into_iter().for_each(|old| old.clone_from(slot));
        }
        if !self.old_prices.is_empty() {
            self.find_old_prices(catalog, vendor);
        }
    }

    fn apply_trades(&mut self, catalog: &Contents, vendor: &Vendor, pending: &mut Pending) {
        if pending.till_period.is_some() {
            (self.takings, self.till_period) = (0, pending.till_period);
        }
        self.takings = self.takings.saturating_add(pending.takings);
        pending.traded.iter().for_each(|(item, units)| *self.traded.entry(item, 0) = units);
        if pending.has_sales {
            std::mem::swap(&mut self.sales, &mut pending.sales);
        }
        for (item, units) in pending.sold.iter() {
            let (period, room) = (pending.quota_period, vendor.remembers);
            self.quotas.add(period, room).into_iter().for_each(|new| new.clear());
            let sold = self.quotas.entry(period, room).entry(catalog.items[item].id.clone());
            let sold = sold.or_default();
            *sold = sold.saturating_add(units);
        }
    }
}

impl ShelfState {
    /// Locked offers move on and pooled copies go back, so neither is there to return to.
    fn empty_what_moves_on(&mut self, catalog: &Contents) {
        for slot in self.stocks.get_mut(self.period).into_iter().flat_map(|stock| &mut stock.slots)
        {
            if slot.locked.is_some() || catalog.items[slot.good.item].copies.is_some() {
                (slot.left, slot.locked) = (Some(0), None);
            }
        }
    }
}
