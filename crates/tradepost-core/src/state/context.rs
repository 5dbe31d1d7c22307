//! What formulas read: the value of each name as things stand.

use crate::base::fraction::Fraction;
use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, MAX_WEIGHT, MILLION, Number};
use crate::catalog::{Band, Contents, Currency, DAY, Good, Pricing, Restock, STANDING, Vendor};
use crate::formula::{Formula, Memo, Name, Reader};
use crate::game::instance::{Instance, Trait, TraitValue};
use crate::game::ports::Game;
use crate::protocol::refusal::Refusal;
use crate::state::demand::Week;
use crate::state::memory::{Sale, ShelfState, Slot, State, Stock, VendorState};

/// A reading of the shop and the game from one vendor's side of the counter, or from nobody's.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) catalog: &'a Contents,
    pub(crate) state: &'a State,
    pub(crate) game: &'a dyn Game,
    pub(crate) at: Option<usize>,
    pub(crate) visit: u64,
}

/// What a formula is being worked out for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject<'a> {
    pub(crate) good: Option<Good>,
    pub(crate) shelf: Option<usize>,
    pub(crate) slot: Option<&'a Slot>,
    pub(crate) traits: &'a [Trait],
    // What the command being planned has done so far with this item, which the state lacks:
    /// Units bought, or sold if negative.
    pub(crate) traded: i64,
    /// Those of them that came from this slot.
    pub(crate) taken: i64,
    /// Offers made.
    pub(crate) seen: i64,
    /// Copies taken from the pool.
    pub(crate) drawn: i64,
}

impl<'a> Subject<'a> {
    #[inline]
    pub(crate) fn of(good: Good) -> Self {
        Self { good: Some(good), ..Self::default() }
    }

    #[inline]
    pub(crate) fn on(shelf: usize) -> Self {
        Self { shelf: Some(shelf), ..Self::default() }
    }

    #[inline]
    pub(crate) fn offered(shelf: usize, slot: &'a Slot) -> Self {
        Self { slot: Some(slot), shelf: Some(shelf), traits: &slot.traits, ..Self::of(slot.good) }
    }

    /// A unit is priced as things stand once it has gone, so selling walks a curve back down the
    /// very steps that buying went up.
    pub(crate) fn selling(good: Good, traits: &'a [Trait], sold_before: i64) -> Self {
        Self { traits, traded: -1 - sold_before, ..Self::of(good) }
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        catalog: &'a Contents,
        state: &'a State,
        game: &'a dyn Game,
        at: Option<usize>,
    ) -> Self {
        Self { catalog, state, game, at, visit: at.map_or(0, |at| state.vendors[at].visit) }
    }

    #[inline]
    pub(crate) fn vendor(&self) -> Result<&'a Vendor, Refusal> {
        self.at.map(|at| &self.catalog.vendors[at]).ok_or(Refusal::NoVendor)
    }

    #[inline]
    pub(crate) fn memory(&self) -> Option<&'a VendorState> {
        self.at.map(|at| &self.state.vendors[at])
    }

    #[inline]
    pub(crate) fn pricing(&self) -> &'a Pricing {
        self.vendor().map_or(&self.catalog.pricing, |vendor| &vendor.pricing)
    }

    #[inline]
    pub(crate) fn stock(&self, shelf: usize) -> Option<&'a Stock> {
        self.memory()?.shelves.get(shelf)?.stock()
    }

    /// What is on the shelves, each with its shelf's position.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (usize, &'a Slot)> + use<'a> {
        let shelves = self.memory().map_or(&[][..], |memory| &memory.shelves).iter().enumerate();
        shelves.flat_map(|(at, shelf)| shelf.slots().iter().map(move |slot| (at, slot)))
    }

    /// The sales that can be bought back, the latest first.
    pub(crate) fn sales(&self) -> &'a [Sale] {
        self.memory().map_or(&[], |memory| &memory.sales)
    }

    pub(crate) fn period(&self, rule: Restock) -> u64 {
        rule.period(self.visit, if let Restock::Days(_) = rule { self.day() } else { 1 })
    }

    /// The copies in an item's pool, if it has one: all of them, less those on shelves or withdrawn.
    #[inline(always)]
    pub(crate) fn copies(&self, item: usize) -> Option<i64> {
        self.catalog.items[item].copies.map(|all| self.left_of(all, item))
    }

    #[inline(never)]
    fn left_of(&self, all: i64, item: usize) -> i64 {
        let shelves = self.state.vendors.iter().flat_map(|vendor| &vendor.shelves);
        let offered = shelves
            .flat_map(ShelfState::slots)
            .filter(|slot| slot.good.item == item)
            .filter_map(|slot| slot.left);
        offered.fold(all.saturating_sub(self.state.withdrawn.get(item)), i64::saturating_sub).max(0)
    }

    /// The balance, and whatever debt is allowed.
    #[inline]
    pub(crate) fn spendable(&self, currency: &Currency) -> i64 {
        let debt =
            currency.debt.as_ref().and_then(|debt| self.evaluate(debt, Subject::default()).ok());
        self.game
            .balance(&currency.id)
            .saturating_add(debt.map_or(0, |debt| currency.amount(&debt).clamp(0, MAX_AMOUNT)))
    }

    /// A count from a formula: rounded down, and 0 if there is no result.
    #[inline(never)]
    pub(crate) fn whole(&self, formula: &Formula, subject: &Subject, memo: &Memo) -> i64 {
        self.result(formula, subject, memo, |count| count.floor().to_i64()).unwrap_or(0)
    }

    /// The weight that one formula gives.
    #[inline(always)]
    pub(crate) fn weight(&self, formula: &Formula, subject: &Subject, memo: &Memo) -> u64 {
        let quick = formula.quickly(&Reading(self, subject), memo);
        quick.and_then(whole_weight).unwrap_or_else(|| {
            millionths([quick
                .map(Number::from)
                .or_else(|| self.evaluate_in_full(formula, subject).ok())])
        })
    }

    /// Which of the catalog's switches are on, from bit 1 up.
    #[inline]
    pub(crate) fn switches(&self) -> usize {
        if self.catalog.switches.is_empty() { 0 } else { self.read_switches() }
    }

    #[inline(always)]
    fn read_switches(&self) -> usize {
        let held = self.game.instances();
        let is_on = |name: &Name| match *name {
            Name::Owned(Some(item)) => self.owned(item, held) > 0,
            _ => self.is_on(name),
        };
        let switches = self.catalog.switches.iter().rev();
        switches.fold(0, |bits, name| (bits | usize::from(is_on(name))) << 1)
    }

    #[inline(never)]
    fn is_on(&self, name: &Name) -> bool {
        self.read(name, &Subject::default()).is_some_and(|value| value != Number::ZERO)
    }

    /// Plain copies and instances, fitted parts included.
    #[inline(always)]
    fn owned(&self, item: usize, held: &[Instance]) -> i64 {
        let id = &self.catalog.items[item].id;
        match self.game.count(id) {
            plain if held.is_empty() => plain,
            plain => plain.saturating_add(copies_among(held, id)),
        }
    }

    /// The names whose values are whole numbers.
    #[inline(always)]
    fn counter(&self, name: &Name, subject: &Subject) -> Option<i64> {
        let own = subject.good.map(|good| good.item);
        let pending = |item: usize| if own == Some(item) { subject.traded } else { 0 };
        Some(match name {
            Name::Owned(item) => item.or(own).map(|item| {
                self.owned(item, self.game.instances()).saturating_add(pending(item)).max(0)
            })?,
            Name::Bought(item) => item
                .or(own)
                .map(|item| self.state.bought.get(item).saturating_add(pending(item).max(0)))?,
            Name::Seen => self.state.seen.get(own?).saturating_add(subject.seen),
            Name::Copies => self.copies(own?).map_or(1, |copies| copies - subject.drawn),
            Name::Traded => self
                .memory()
                .zip(own)
                .map_or(0, |(memory, item)| memory.traded.get(&item).copied().unwrap_or(0))
                .saturating_add(subject.traded),
            Name::Taken => subject.slot.map_or(0, |slot| slot.taken).saturating_add(subject.taken),
            Name::Restocks => self
                .memory()
                .zip(subject.shelf)
                .map_or(0, |(memory, at)| memory.shelves[at].stockings.max(1) - 1),
            Name::Rerolls => subject.shelf.map_or(0, |shelf| self.rerolls(Some(shelf))),
            Name::Visit => i64::try_from(self.visit).ok()?,
            Name::Roster => self.roster(),
            Name::Sale => subject.slot.is_some_and(|slot| slot.sale).into(),
            Name::Trait(id, pick) => {
                let values =
                    subject.traits.iter().filter(|rolled| rolled.name == *id).map(|rolled| {
                        match &rolled.value {
                            TraitValue::Number(number) => *number,
                            TraitValue::Pick(picked) => i64::from(Some(picked) == pick.as_ref()),
                        }
                    });
                values.max().unwrap_or(0)
            }
            _ => return None,
        })
    }

    /// What the vendor can pay out, if that is limited.
    pub(crate) fn vendor_money(&self) -> Option<i64> {
        Some(self.vendor().ok()?.money?.saturating_add(self.memory()?.takings).max(0))
    }

    pub(crate) fn balance(&self) -> i64 {
        self.game.balance(&self.catalog.currency.id)
    }

    /// The rerolls of this visit, on one shelf or on all.
    pub(crate) fn rerolls(&self, shelf: Option<usize>) -> i64 {
        let visit = self.memory().and_then(|memory| memory.visits.get(self.visit));
        let id = shelf.and_then(|shelf| Some(&self.vendor().ok()?.shelves[shelf].id));
        let counts = visit.into_iter().flat_map(|visit| &visit.rerolls);
        let counts = counts.filter(|(shelf, _)| id.is_none_or(|id| id == *shelf));
        counts.fold(0, |sum, (_, &count)| sum.saturating_add(count.max(0)))
    }

    #[inline(always)]
    pub(crate) fn var(&self, at: usize) -> Number {
        let var = &self.catalog.vars[at];
        self.game.var(&var.id).map_or_else(|| var.start.clone(), |value| var.settle(value))
    }

    pub(crate) fn day(&self) -> i64 {
        self.var(DAY).floor().to_i64()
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

    pub(crate) fn curve(&self, ends: &[Number; 2]) -> Number {
        if ends[0] == ends[1] { ends[0].clone() } else { along(ends, &self.var(STANDING)) }
    }

    /// The ranks of all parts on the roster, added up.
    fn roster(&self) -> i64 {
        let mut sum = 0;
        for assembly in self.game.instances().iter().filter(|instance| instance.on_roster) {
            for part in &assembly.parts {
                let rarity = part.rarity.as_ref().and_then(|id| self.catalog.find_rarity(id));
                sum += rarity.map_or(1, |rarity| self.catalog.rarities[rarity].rank);
            }
        }
        sum
    }

    #[inline(always)]
    pub(crate) fn read(&self, name: &Name, subject: &Subject) -> Option<Number> {
        Some(match (name, subject.slot) {
            (Name::Var(var), _) => self.var(*var),
            (Name::Price, Some(slot)) => self.catalog.currency.number(slot.price),
            (Name::Demand, _) => self.demand(subject.good?.item),
            (Name::AskCurve, _) => self.curve(&self.pricing().curves.ask),
            (Name::BidCurve, _) => self.curve(&self.pricing().curves.bid),
            (Name::Price | Name::Value | Name::Fraction | Name::Rank | Name::Data(_), _) => {
                fixed(self.catalog, self.pricing(), name, subject.good?)?
            }
            _ => self.counter(name, subject)?.into(),
        })
    }

    /// The same for a shelf, if it fits machine words.
    #[inline(always)]
    pub(crate) fn read_on(&self, shelf: usize, name: &Name) -> Option<Fraction> {
        match *name {
            Name::Var(at) => self.small_var(at),
            _ => Reading(self, &Subject::on(shelf)).look_up(name),
        }
    }

    #[inline(never)]
    fn small_var(&self, at: usize) -> Option<Fraction> {
        self.var(at).small()
    }

    pub(crate) fn evaluate(&self, formula: &Formula, subject: Subject) -> Result<Number, Refusal> {
        self.result(formula, &subject, &Memo::default(), Number::clone)
    }

    /// What a formula's result is turned into. Most results thus never leave machine words.
    #[inline(always)]
    pub(crate) fn result<T>(
        &self,
        formula: &Formula,
        subject: &Subject,
        memo: &Memo,
        turn: impl Fn(&Number) -> T,
    ) -> Result<T, Refusal> {
        match formula.quickly(&Reading(self, subject), memo) {
            Some(small) => Ok(turn(&small.into())),
            None => self.evaluate_in_full(formula, subject).map(|exact| turn(&exact)),
        }
    }

    #[cold]
    fn evaluate_in_full(&self, formula: &Formula, subject: &Subject) -> Result<Number, Refusal> {
        formula.evaluate(|name| self.read(name, subject)).ok_or(Refusal::NoPrice)
    }
}

struct Reading<'a>(&'a Context<'a>, &'a Subject<'a>);

impl Reading<'_> {
    #[inline(never)]
    fn look_up(&self, name: &Name) -> Option<Fraction> {
        self.0.read(name, self.1)?.small()
    }
}

impl Reader for Reading<'_> {
    /// An offer's price is read in place, and the rest by a call.
    #[inline(always)]
    fn read(&self, name: &Name) -> Option<Fraction> {
        match (name, self.1.slot) {
            (Name::Price, Some(slot)) => self.0.catalog.currency.number(slot.price).small(),
            _ => self.look_up(name),
        }
    }
}

#[inline(never)]
fn copies_among(held: &[Instance], item: &Id) -> i64 {
    held.iter().flat_map(Instance::with_parts).filter(|copy| copy.item == *item).count() as i64
}

/// A weight in millionths, if it is a whole number within bounds.
#[inline(always)]
fn whole_weight(Fraction(weight, under): Fraction) -> Option<u64> {
    (under.get() == 1 && (0..=MAX_WEIGHT).contains(&weight)).then(|| (weight * MILLION) as u64)
}

/// The product of some weights in millionths; 0 if any is below 0 or has no result.
#[inline(never)]
pub(crate) fn millionths(weights: impl IntoIterator<Item = Option<Number>>) -> u64 {
    let factors = weights.into_iter().map(|weight| weight.unwrap_or_default().max(Number::ZERO));
    factors
        .fold(Number::from(MILLION), |product, factor| &product * &factor)
        .to_i64()
        .min(MAX_WEIGHT * MILLION)
        .unsigned_abs()
}

pub(crate) fn along([from, to]: &[Number; 2], standing: &Number) -> Number {
    from.lerp(to, &(standing * &Number::ratio(1, 100)))
}

/// A name that depends on the good alone. Away from an offer, `price` is the good's value.
#[inline(always)]
pub(crate) fn fixed(
    catalog: &Contents,
    pricing: &Pricing,
    name: &Name,
    good: Good,
) -> Option<Number> {
    let item = &catalog.items[good.item];
    match name {
        Name::Price | Name::Value => {
            let Band(low, high) = catalog.band(good)?;
            Some(Number::ratio(low + high, 2 * catalog.currency.scale))
        }
        Name::Fraction => Some(item.fraction.as_ref().unwrap_or(&pricing.fraction).clone()),
        Name::Rank => Some(good.rarity.map_or(0, |rarity| catalog.rarities[rarity].rank).into()),
        Name::Data(column) => item.number(column),
        _ => None,
    }
}
