use super::context::Context;
use super::counters::{Mark, MarkKey};
use super::memory::{Choice, Counts, Sale, Slot, Stock};
use super::pending::{Pending, Turn};
use crate::base::id::Id;
use crate::catalog::{Contents, Currency, Good, Shelf, Vendor};
use crate::game::instance::{Instance, InstanceId};
use crate::game::ports::Change;
use crate::protocol::refusal::{Refusal, within_limit};

/// Writes a command's changes over a shop and a game, which themselves stay as they are.
pub(crate) struct Editor<'a> {
    pub(crate) catalog: &'a Contents,
    /// Things as they were. Nothing outside this file can read them.
    before: Context<'a>,
    pending: &'a mut Pending,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(before: Context<'a>, pending: &'a mut Pending) -> Self {
        pending.clear(before.at);
        let forward = before.catalog.forward_vars.iter();
        pending.highest.extend(forward.map(|&at| (at, before.var(at))));
        Self { catalog: before.catalog, before, pending }
    }

    /// Things as they stand after all that has been written.
    pub(crate) fn now(&self) -> Context<'_> {
        Context { pending: self.pending, ..self.before }
    }

    /// Who is at the counter, for longer than a context lasts.
    pub(crate) fn vendor(&self) -> Result<&'a Vendor, Refusal> {
        self.before.vendor()
    }

    /// What the vendor at the counter deals in.
    pub(crate) fn currency(&self) -> &'a Currency {
        self.before.currency()
    }

    /// How low a balance could go before anything was written.
    pub(crate) fn floor(&self, currency: &Currency) -> i64 {
        self.before.floor(currency, 0)
    }

    /// The highest instance id that this command has given out.
    pub(crate) fn minted(&self) -> Option<u64> {
        self.pending.minted
    }

    /// What the player has gained of a currency, or paid if negative.
    pub(crate) fn gained(&self, currency: &Currency) -> i64 {
        self.pending.money[currency.at]
    }

    pub(crate) fn gain(&mut self, currency: &Currency, amount: i64) -> Result<(), Refusal> {
        let gained = within_limit(self.gained(currency).saturating_add(amount))?;
        self.pending.money[currency.at] = gained;
        Ok(())
    }

    /// The same, out of the vendor's own money.
    pub(crate) fn gain_from_vendor(&mut self, amount: i64) -> Result<(), Refusal> {
        if let Some(money) = self.now().vendor_money() {
            within_limit(money.saturating_sub(amount))?;
            self.pending.takings = self.pending.takings.saturating_sub(amount);
        }
        self.gain(self.before.currency(), amount)
    }

    pub(crate) fn add_items(&mut self, item: &Id, count: i64) {
        match self.pending.stacks.iter_mut().find(|(id, _)| id == item) {
            Some((_, net)) => *net = net.saturating_add(count),
            None => self.pending.stacks.push((item.clone(), count)),
        }
    }

    pub(crate) fn store(&mut self, instance: Instance) {
        self.pending.stored.push(instance);
    }

    pub(crate) fn stored(&self) -> usize {
        self.pending.stored.len()
    }

    /// What comes and goes again within a command never reaches the pack.
    pub(crate) fn discard(&mut self, instance: Instance) {
        if let Some(at) = self.pending.stored.iter().rposition(|new| new.id == instance.id) {
            self.pending.stored.remove(at);
        } else if let Err(at) = self.pending.find_discarded(&instance) {
            self.pending.discarded.insert(at, instance);
        }
    }

    /// Lists the changes to the pack, and tells whether it has room for them.
    pub(crate) fn fits(&self, changes: &mut Vec<Change>) -> bool {
        self.pending.list_goods(changes);
        self.would_fit(changes)
    }

    pub(crate) fn would_fit(&self, changes: &[Change]) -> bool {
        changes.is_empty() || self.before.game.fits(changes)
    }

    /// The plain copies held before anything was written.
    pub(crate) fn held_before(&self, item: &Id) -> i64 {
        self.before.count(item)
    }

    /// A new instance. Its id is above every one in the pack, which may be older than the shop.
    pub(crate) fn mint(&mut self, good: Good) -> Result<Instance, Refusal> {
        let last = self.pending.minted.unwrap_or_else(|| {
            let held = self
                .before
                .game
                .highest_instance()
                .max(Instance::highest_among(&self.pending.stored));
            held.max(self.before.state.player.minted)
        });
        let id = *self.pending.minted.insert(last.checked_add(1).ok_or(Refusal::TooLarge)?);
        let instance = Instance::of(InstanceId(id), self.catalog.items[good.item].id.clone());
        Ok(Instance { rarity: self.catalog.rarity_id(good), ..instance })
    }

    fn counts(&mut self, item: usize) -> &mut Counts {
        self.pending.counts.entry(item, self.before.state.player.counts(item))
    }

    /// Counts an offer, if any formula can read that.
    pub(crate) fn see(&mut self, item: usize) {
        if self.catalog.items[item].counts_seen {
            let seen = &mut self.counts(item).seen;
            *seen = seen.saturating_add(1);
        }
    }

    /// Takes copies from an item's pool if it has one, or returns them if negative.
    pub(crate) fn withdraw(&mut self, item: usize, copies: i64) {
        if self.catalog.items[item].copies.is_some() {
            let withdrawn = &mut self.counts(item).withdrawn;
            *withdrawn = withdrawn.saturating_add(copies).max(0);
        }
    }

    /// Counts units that the player buys, or sells if negative, for moving prices and pools.
    pub(crate) fn trade(&mut self, item: usize, units: i64) {
        if self.catalog.counts_traded {
            let traded = self.now().traded(item).saturating_add(units);
            *self.pending.traded.entry(item, 0) = traded;
        }
        self.withdraw(item, units);
    }

    /// Takes units off a shelf.
    pub(crate) fn take(&mut self, shelf: usize, mut slot: Slot, units: i64) {
        slot.left = slot.left.map(|left| (left - units).max(0));
        slot.taken = slot.taken.saturating_add(units);
        slot.locked = slot.locked.filter(|_| slot.left != Some(0));
        let bought = &mut self.counts(slot.good.item).bought;
        *bought = bought.saturating_add(units);
        self.pending.just_bought = true;
        self.trade(slot.good.item, units);
        self.put_slot(shelf, slot);
    }

    pub(crate) fn put_slot(&mut self, shelf: usize, slot: Slot) {
        match self.pending.find_slot(shelf, slot.number) {
            Ok(at) => self.pending.slots[at].1 = slot,
            Err(at) => self.pending.slots.insert(at, (shelf, slot)),
        }
    }

    pub(crate) fn use_quota(&mut self, item: usize, period: u64, units: i64) {
        self.pending.quota_period = period;
        *self.pending.sold.entry(item, 0) += units;
    }

    /// The sales that can be bought back, the latest first.
    pub(crate) fn sales(&mut self) -> &mut Vec<Sale> {
        if !std::mem::replace(&mut self.pending.has_sales, true) {
            self.before.sales().clone_into(&mut self.pending.sales);
        }
        &mut self.pending.sales
    }

    pub(crate) fn set_marks(&mut self, marks: impl IntoIterator<Item = (MarkKey, Mark)>) {
        self.pending.marks.extend(marks);
    }

    /// How many draws a loot has made before this one.
    pub(crate) fn next_draw(&mut self, loot: usize) -> u64 {
        let draws =
            self.pending.draws.entry(loot, self.before.state.player.draws.get(loot).unwrap_or(0));
        std::mem::replace(draws, draws.wrapping_add(1))
    }

    pub(crate) fn choices(&mut self) -> &mut Vec<Choice> {
        self.pending.choices.get_or_insert_with(|| self.before.choices().to_vec())
    }

    /// Puts the vendor's money back, if this period is later than any that it was reset for.
    pub(crate) fn reset_till(&mut self, period: u64) {
        let last = self.before.memory().and_then(|memory| memory.till_period);
        self.pending.till_period = Some(period).filter(|_| Some(period) > last);
    }

    /// A shelf's offers, for more to be added.
    pub(crate) fn extend_shelf(&mut self, shelf: usize) -> Option<&mut Vec<Slot>> {
        if self.filling(shelf).is_none() {
            let (old, stocks) = (self.before.stock(shelf)?, &mut self.pending.stocks);
            stocks.resize_with(stocks.len().max(shelf + 1), Default::default);
            stocks[shelf] = (Turn::Fills, old.clone());
        }
        self.filling(shelf).map(|stock| &mut stock.slots)
    }

    pub(crate) fn want(&mut self, vendor: usize, item: usize, week: i64) {
        self.pending.want = Some((vendor, item, week));
    }

    pub(crate) fn enter(&mut self, vendor: usize, visit: u64) {
        (self.before.at, self.before.visit) = (Some(vendor), visit);
        (self.pending.at, self.pending.entered) = (Some(vendor), Some(visit));
    }

    pub(crate) fn leave(&mut self) {
        (self.before.at, self.pending.at) = (None, None);
    }

    /// Turns each shelf to its present period, and tells of those that it is new to. They must then
    /// be filled.
    pub(crate) fn turn_shelves(&mut self, mut is_due: impl FnMut(&Shelf)) -> Result<(), Refusal> {
        let (vendor, memory) = (self.vendor()?, self.before.memory().ok_or(Refusal::NoVendor)?);

        let stocks = &mut self.pending.stocks;
        if stocks.len() < vendor.shelves.len() {
            stocks.resize_with(vendor.shelves.len(), Default::default);
        }
        for ((shelf, memory), (turn, stock)) in
            vendor.shelves.iter().zip(&memory.shelves).zip(stocks)
        {
            let period = self.before.period(&shelf.restock);
            *turn = match memory
                .stocks
                .is_new(period, vendor.remembers)
                .ok_or(Refusal::VisitForgotten)?
            {
                true => Turn::Fills,
                false if period != memory.period => Turn::Returns,
                false => continue,
            };
            memory.clear_into(stock, shelf, period, 0);
            if *turn == Turn::Fills {
                is_due(shelf)
            }
        }
        Ok(())
    }

    /// Clears a shelf to be filled again in the same period.
    pub(crate) fn clear_for_reroll(&mut self, shelf: &Shelf) -> Result<(), Refusal> {
        let old = self.before.stock(shelf.at).ok_or(Refusal::NoReroll)?;
        self.pending.rerolled = Some(shelf.at);
        let stocks = &mut self.pending.stocks;
        stocks.resize_with(stocks.len().max(shelf.at + 1), Default::default);
        stocks[shelf.at].0 = Turn::Fills;
        self.before.shelf(shelf.at)?.clear_into(
            &mut stocks[shelf.at].1,
            shelf,
            old.period,
            old.rerolls.wrapping_add(1),
        );
        Ok(())
    }

    /// What a shelf is being filled with, if it is.
    #[inline]
    pub(crate) fn filling(&mut self, shelf: usize) -> Option<&mut Stock> {
        let (turn, stock) = self.pending.stocks.get_mut(shelf)?;
        (*turn == Turn::Fills).then_some(stock)
    }
}
