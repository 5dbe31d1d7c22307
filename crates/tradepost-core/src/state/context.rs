//! Reads a shop and a game as they stand, with whatever changes are pending.

use smallvec::SmallVec;

use super::demand::Week;
use super::memory::{Choice, Counts, Sale, ShelfState, Slot, State, Stock, VendorState};
use super::pending::{NOTHING, Pending, Turn};
use super::subject::Subject;
use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, Number};
use crate::catalog::{
    Band, Contents, Currency, DAY, Gate, Good, Goods, Period, Pricing, STANDING, Vendor, Worth,
    along,
};
use crate::formula::Formula;
use crate::game::instance::Instance;
use crate::game::ports::Game;
use crate::names::Name;
use crate::protocol::refusal::{Refusal, within_limit};

/// So much of each of these items, currencies and loots.
pub(crate) type Amounts<'a> = SmallVec<[(&'a Id, i64); 8]>;

/// A reading from one vendor's side of the counter, or from nobody's.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) catalog: &'a Contents,
    pub(crate) at: Option<usize>,
    pub(crate) visit: u64,
    // Nothing outside this module can read round the pending changes.
    pub(super) state: &'a State,
    pub(super) pending: &'a Pending,
    pub(super) game: &'a dyn Game,
}

/// Formulas, and the game's variables.
impl<'a> Context<'a> {
    pub(crate) fn new(
        catalog: &'a Contents,
        state: &'a State,
        game: &'a dyn Game,
        at: Option<usize>,
    ) -> Self {
        let visit = at.map_or(0, |at| state.vendors[at].visit);
        Self { catalog, at, visit, state, pending: &NOTHING, game }
    }

    /// The same at another counter, with nothing pending.
    pub(crate) fn at_vendor(&self, at: usize) -> Self {
        Self::new(self.catalog, self.state, self.game, Some(at))
    }

    pub(crate) fn seed(&self) -> u64 {
        self.state.seed
    }

    pub(crate) fn skips_traits(&self) -> bool {
        self.state.skips_traits
    }

    pub(crate) fn evaluate(&self, formula: &Formula, of: &Subject) -> Result<Number, Refusal> {
        formula.evaluate(|name| name.value(self, of)).ok_or(Refusal::NoPrice)
    }

    /// A count from a formula: rounded down, and 0 if there is no result.
    pub(crate) fn whole(&self, formula: &Formula, of: &Subject) -> i64 {
        self.evaluate(formula, of).map_or(0, |count| count.floor().to_i64())
    }

    /// A weight from a formula, in millionths.
    pub(crate) fn weight(&self, formula: &Formula, of: &Subject) -> u64 {
        self.evaluate(formula, of).map_or(0, |weight| weight.to_weight())
    }

    /// Which of the catalog's switches are on, from bit 1 up.
    pub(crate) fn switches(&self) -> usize {
        let is_on = |name: &Name| match *name {
            // Most are perks, which are quicker to count than to evaluate.
            Name::Owned(Some(item)) => self.owned(item) > 0,
            _ => name.value(self, &Subject::default()).is_some_and(|it| it != Number::ZERO),
        };
        let switches = self.catalog.switches.iter().rev();
        switches.fold(0, |bits, name| (bits | usize::from(is_on(name))) << 1)
    }

    pub(crate) fn var(&self, at: usize) -> Number {
        let var = &self.catalog.vars[at];
        let value =
            self.game.var(&var.id).map_or_else(|| var.start.clone(), |value| var.settle(value));
        let highest = self.state.player.highest.iter().filter(|(other, _)| *other == at);
        if var.forward {
            highest.map(|(_, it)| it.clone()).fold(value.storable(), Number::max)
        } else {
            value
        }
    }

    pub(crate) fn day(&self) -> i64 {
        self.var(DAY).floor().to_i64()
    }

    #[inline]
    pub(crate) fn period(&self, period: &Period) -> u64 {
        match period {
            Period::Never => 0,
            Period::Visit => self.visit,
            Period::Days(days) => ((self.day() - 1) / days).unsigned_abs(),
            // A formula's periods can begin below 0.
            Period::Formula(formula) => {
                let value = self.whole(formula, &Subject::default()).clamp(-MAX_AMOUNT, MAX_AMOUNT);
                (value + MAX_AMOUNT).unsigned_abs()
            }
        }
    }

    /// Whether a `when` holds, if there is one. One without a result does not.
    pub(crate) fn passes(&self, gate: Option<&Gate>, of: &Subject) -> bool {
        gate.is_none_or(|gate| self.evaluate(&gate.when, of).is_ok_and(|it| it != Number::ZERO))
    }

    /// What goods come to just now.
    pub(crate) fn amounts<'g>(
        &self,
        goods: &'g Goods,
        of: &Subject,
    ) -> Result<Amounts<'g>, Refusal> {
        let mut amounts = Amounts::from_iter(goods.amounts.iter().map(|(id, count)| (id, *count)));
        for (at, formula) in &goods.formulas {
            let (id, exact) = (amounts[*at].0, self.evaluate(formula, of)?);
            let currency =
                self.catalog.find_currency(id).filter(|_| self.catalog.find_item(id).is_none());
            amounts[*at].1 =
                within_limit(currency.map_or(exact.to_i64(), |it| it.amount(&exact)).max(0))?;
        }
        Ok(amounts)
    }

    pub(crate) fn worth(&self, of: &Subject) -> Option<Worth<'a>> {
        Some(Worth {
            catalog: self.catalog,
            vendor: self.vendor().ok(),
            good: of.good?,
            is_sold: of.is_sold(),
        })
    }

    pub(crate) fn curve(&self, ends: &[Number; 2]) -> Number {
        if ends[0] == ends[1] { ends[0].clone() } else { along(ends, &self.var(STANDING)) }
    }
}

/// The player.
impl<'a> Context<'a> {
    pub(crate) fn balance(&self, currency: &Currency) -> i64 {
        self.game.balance(&currency.id).saturating_add(self.pending.money[currency.at])
    }

    /// A balance as formulas read it: without what a cap will take, and below 0 only on credit.
    pub(crate) fn money(&self, currency: &Currency) -> Number {
        let least = if currency.debt.is_some() { -MAX_AMOUNT } else { 0 };
        currency.number(self.balance(currency).clamp(least, currency.cap.unwrap_or(MAX_AMOUNT)))
    }

    pub(crate) fn choices(&self) -> &'a [Choice] {
        self.pending.choices.as_ref().unwrap_or(&self.state.player.choices)
    }

    /// How far below 0 spending can go.
    pub(crate) fn credit(&self, currency: &Currency) -> i64 {
        let debt =
            currency.debt.as_ref().and_then(|debt| self.evaluate(debt, &Subject::default()).ok());
        debt.map_or(0, |debt| currency.amount(&debt).clamp(0, MAX_AMOUNT))
    }

    /// The lowest that a trade may leave a balance. One that is too low already may stay so.
    pub(crate) fn floor(&self, currency: &Currency, not_counted: i64) -> i64 {
        self.balance(currency).saturating_sub(not_counted).min(-self.credit(currency))
    }

    /// The plain copies held.
    pub(crate) fn count(&self, item: &Id) -> i64 {
        let pending = self.pending.stacks.iter().find(|(id, _)| id == item);
        self.game.count(item).saturating_add(pending.map_or(0, |(_, count)| *count))
    }

    /// The loose instances held, mostly the oldest first.
    pub(crate) fn instances(&self) -> impl DoubleEndedIterator<Item = &'a Instance> + use<'a> {
        let (pending, held) = (self.pending, self.game.instances().iter());
        held.filter(|held| pending.find_discarded(held).is_err()).chain(&pending.stored)
    }

    /// Plain copies and instances, fitted parts included.
    pub(crate) fn owned(&self, item: usize) -> i64 {
        let id = &self.catalog.items[item].id;
        let among = |held| Instance::count_among(held, id);
        let Pending { stored, discarded, .. } = self.pending;
        self.count(id)
            .saturating_add(self.game.count_instances(id) + among(stored) - among(discarded))
    }

    /// The ranks of all parts on the roster, added up.
    pub(crate) fn roster(&self) -> i64 {
        let parts = self.instances().filter(|held| held.on_roster).flat_map(|held| &held.parts);
        let rarities = parts.map(|part| self.catalog.find_rarity(part.rarity.as_ref()?));
        rarities.map(|rarity| rarity.map_or(1, |at| self.catalog.rarities[at].rank)).sum()
    }

    #[inline]
    pub(crate) fn counts(&self, item: usize) -> Counts {
        self.pending.counts.get(item).unwrap_or_else(|| self.state.player.counts(item))
    }

    pub(crate) fn is_at_counter(&self) -> bool {
        self.at.is_some() && self.at == self.state.player.at
    }

    pub(crate) fn just_bought(&self) -> bool {
        self.state.player.just_bought
    }

    /// The copies in an item's pool, if it has one: all of them, less those on shelves or withdrawn.
    pub(crate) fn copies(&self, item: usize) -> Option<i64> {
        let mut left = self.catalog.items[item].copies?.saturating_sub(self.counts(item).withdrawn);
        for vendor in 0..self.catalog.vendors.len() {
            let pending = if self.at == Some(vendor) { self.pending } else { &NOTHING };
            let slots = Self { at: Some(vendor), pending, ..*self }.slots();
            let offered = slots.filter(|(_, slot)| slot.good.item == item);
            left = offered.filter_map(|(_, slot)| slot.left).fold(left, i64::saturating_sub);
        }
        Some(left.max(0))
    }
}

/// The vendor.
impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn vendor(&self) -> Result<&'a Vendor, Refusal> {
        self.at.map(|at| &self.catalog.vendors[at]).ok_or(Refusal::NoVendor)
    }

    #[inline]
    pub(super) fn memory(&self) -> Option<&'a VendorState> {
        self.at.map(|at| &self.state.vendors[at])
    }

    pub(super) fn shelf(&self, shelf: usize) -> Result<&'a ShelfState, Refusal> {
        self.memory().map(|memory| &memory.shelves[shelf]).ok_or(Refusal::NoVendor)
    }

    pub(crate) fn pricing(&self) -> &'a Pricing {
        self.vendor().map_or(&self.catalog.pricing, |vendor| &vendor.pricing)
    }

    /// What asks, bids and rerolls are in.
    pub(crate) fn currency(&self) -> &'a Currency {
        &self.catalog.currencies[self.vendor().map_or(0, |vendor| vendor.currency)]
    }

    pub(crate) fn is_open(&self) -> bool {
        self.vendor().is_ok_and(|vendor| self.passes(vendor.gate.as_ref(), &Subject::default()))
    }

    /// Whether this visit's number is new to the vendor.
    pub(crate) fn is_new_visit(&self) -> bool {
        self.memory().is_some_and(|memory| memory.visits.get(self.visit).is_none())
    }

    /// Whether it still knows of a visit, or has yet to.
    pub(crate) fn admits(&self, visit: u64) -> bool {
        let vendor = self.vendor().ok().zip(self.memory());
        vendor.is_some_and(|(vendor, memory)| memory.visits.admits(visit, vendor.remembers))
    }

    /// The highest visit number so far.
    pub(crate) fn furthest_visit(&self) -> Option<u64> {
        self.memory()?.visits.kept().last().map(|(number, _)| *number)
    }

    /// A shelf's offers as they were drawn. Read each through [`current`](Self::current).
    #[inline]
    pub(crate) fn stock(&self, shelf: usize) -> Option<&'a Stock> {
        match self.pending.stocks.get(shelf) {
            Some((Turn::Fills | Turn::Returns, stock)) => Some(stock),
            _ => self.memory()?.shelves[shelf].stock(),
        }
    }

    #[inline]
    pub(crate) fn current(&self, shelf: usize, slot: &'a Slot) -> &'a Slot {
        if self.pending.slots.is_empty() {
            return slot;
        }
        self.pending.find_slot(shelf, slot.number).map_or(slot, |at| &self.pending.slots[at].1)
    }

    pub(crate) fn slot(&self, shelf: usize, number: usize) -> Option<&'a Slot> {
        let stock = self.stock(shelf)?;
        Some(self.current(shelf, &stock.slots[stock.find(number)?]))
    }

    /// What is on the shelves, each with its shelf's position.
    pub(crate) fn slots(self) -> impl Iterator<Item = (usize, &'a Slot)> {
        (0..self.memory().map_or(0, |memory| memory.shelves.len())).flat_map(move |shelf| {
            let slots = self.stock(shelf).map_or(&[][..], |stock| &stock.slots);
            slots.iter().map(move |slot| (shelf, self.current(shelf, slot)))
        })
    }

    pub(crate) fn restocks(&self, shelf: usize) -> i64 {
        self.shelf(shelf).map_or(0, |shelf| shelf.stockings.max(1) - 1)
    }

    /// The rerolls of this visit before the one being made, on one shelf or on all.
    pub(crate) fn rerolls(&self, shelf: Option<usize>) -> i64 {
        let visit = self.memory().and_then(|memory| memory.visits.get(self.visit));
        let id = shelf.and_then(|shelf| Some(&self.vendor().ok()?.shelves[shelf].id));
        let counts = visit.into_iter().flat_map(|visit| &visit.rerolls);
        let counts = counts.filter(|(shelf, _)| id.is_none_or(|id| id == *shelf));
        counts.fold(0, |sum, (_, &count)| sum.saturating_add(count.max(0)))
    }

    /// The sales that can be bought back, the latest first.
    pub(crate) fn sales(&self) -> &'a [Sale] {
        match self.pending.has_sales {
            true => &self.pending.sales,
            false => self.memory().map_or(&[], |memory| &memory.sales),
        }
    }

    pub(crate) fn traded(&self, item: usize) -> i64 {
        self.pending.traded.get(item).or_else(|| self.memory()?.traded.get(item)).unwrap_or(0)
    }

    /// What the vendor can pay out, if that is limited.
    pub(crate) fn vendor_money(&self) -> Option<i64> {
        let takings = self.memory()?.takings.saturating_add(self.pending.takings);
        Some(self.vendor().ok()?.money?.saturating_add(takings).max(0))
    }

    /// How many more of a good the vendor buys in this period, if it has a quota.
    pub(crate) fn quota(&self, good: Good) -> Option<i64> {
        let (vendor, used) = (self.vendor().ok()?, &self.memory()?.quotas);
        let most = self.whole(vendor.quota.as_ref()?, &Subject::of(good));
        let period = self.period(&vendor.quota_resets);
        let sold = used.get(period).and_then(|sold| sold.get(&self.catalog.items[good.item].id));
        let left = sold.copied().into_iter().chain(self.pending.sold.get(good.item));
        let left = left.fold(most, |left, sold| left.saturating_sub(sold));
        Some(if used.admits(period, vendor.remembers) { left.max(0) } else { 0 })
    }

    /// Whether the vendor takes a good. With nobody at the counter, anything can be quoted.
    pub(crate) fn takes(&self, good: Good) -> bool {
        self.vendor().ok().is_none_or(|vendor| {
            let added = || self.game.also_buys(&vendor.id, &self.catalog.items[good.item].id);
            !vendor.refuses.contains(good)
                && (vendor.buys.contains(good) || vendor.may_buy.contains(good) && added())
        })
    }

    /// The prices that any vendor has for a good from before a balance patch.
    pub(crate) fn old_prices(&self, vendor: usize, good: Good) -> Option<Band> {
        self.state.vendors[vendor].old_prices.get(&good).copied()
    }

    pub(crate) fn week(&self) -> Week {
        let drawn = self.vendor().ok().zip(self.memory()).and_then(|(vendor, memory)| {
            let demand = vendor.pricing.demand.as_ref()?;
            Some(demand.draw(self.state.seed, vendor, demand.week_of(self.day()), &memory.forced))
        });
        drawn.unwrap_or_default()
    }

    pub(crate) fn demand(&self, item: usize) -> Number {
        let Some(demand) = &self.pricing().demand else { return Number::ONE };
        match self.week() {
            week if week.wanted.contains(&item) => demand.want.clone(),
            week if week.glut == Some(item) => demand.glut.clone(),
            _ => Number::ONE,
        }
    }
}
