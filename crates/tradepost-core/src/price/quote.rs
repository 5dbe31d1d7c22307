//! The one price function.

use std::fmt;

use serde::Serialize;

use crate::base::id::Id;
use crate::base::number::Number;
use crate::catalog::{Band, Good, Shelf};
use crate::formula::{CASES, Formula, Memo};
use crate::game::instance::Instance;
use crate::price::guard::lowest_ask;
use crate::protocol::refusal::{Refusal, within_limit};
use crate::state::context::{Context, Subject};
use crate::state::memory::Slot;

/// The most units in one trade whose price moves with each, since each is priced in turn.
pub(crate) const MAX_MOVING_UNITS: i64 = 1_000;

/// A price with its breakdown. Asking for one changes nothing.
#[derive(Clone, Copy)]
pub struct Quote<'a> {
    amount: i64,
    context: Context<'a>,
    of: Priced<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Priced<'a> {
    Ask(Subject<'a>),
    Bid(Subject<'a>),
    /// One of an item's other costs.
    Cost(Subject<'a>, &'a (Id, Formula)),
    Assembly(&'a Instance),
    Reroll(usize),
}

/// One line of a price's breakdown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What kind of line it is.
    pub kind: StepKind,
    /// The name, formula or part that it is about, if any.
    pub label: String,
    /// The input's value, or the price after this step, in the units of the shop file.
    pub value: Number,
}

/// What a [`Step`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// A name that the formula reads.
    Input,
    /// The formula's result, before rounding.
    Formula,
    /// Rounding changed the result.
    Rounded,
    /// The result was under the lowest price allowed.
    Raised,
    /// The guard held a bid under the lowest ask.
    Guard,
    /// The bid for one part of an assembly.
    Part,
    /// The offer is locked at this price.
    Locked,
    /// The sum of an assembly's parts.
    Sum,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, label, value } = self;
        match kind {
            StepKind::Input | StepKind::Formula | StepKind::Part => write!(f, "{label} = {value}"),
            StepKind::Rounded => write!(f, "rounded to {value}"),
            StepKind::Raised => write!(f, "raised to the least price, {value}"),
            StepKind::Guard => write!(f, "held at {value} by the guard, just under the lowest ask"),
            StepKind::Locked => write!(f, "locked at {value}"),
            StepKind::Sum => write!(f, "{value} in all"),
        }
    }
}

impl<'a> Quote<'a> {
    #[inline(always)]
    pub(crate) fn new(context: Context<'a>, of: Priced<'a>) -> Result<Self, Refusal> {
        let amount =
            Pricer { context: &context, steps: None, memo: &Memo::default() }.price(&of)?;
        Ok(Self::known(amount, context, of))
    }

    #[inline]
    pub(crate) fn known(amount: i64, context: Context<'a>, of: Priced<'a>) -> Self {
        Self { amount, context, of }
    }

    /// The amount alone, for one of many asks that share their switches and a memo.
    #[inline(always)]
    pub(crate) fn ask(
        context: &Context,
        shelf: &Shelf,
        slot: &Slot,
        switches: usize,
        memo: &Memo,
    ) -> Result<i64, Refusal> {
        #[cold]
        fn in_full(
            context: &Context,
            shelf: &Shelf,
            slot: &Slot,
            case: usize,
            memo: &Memo,
        ) -> Result<i64, Refusal> {
            Pricer { context, steps: None, memo }
                .ask(shelf.ask.case(case), &Subject::offered(shelf.at, slot))
        }
        let case = (switches % CASES) | usize::from(slot.sale);
        let known = slot.locked.or_else(|| shelf.markups[case].ask(slot.price));
        known.map_or_else(|| in_full(context, shelf, slot, case, memo), Ok)
    }

    /// The price of one unit.
    #[inline]
    pub fn amount(&self) -> i64 {
        self.amount
    }

    /// How the price came about. The last step's value is the price.
    pub fn breakdown(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut pricer =
            Pricer { context: &self.context, steps: Some(&mut steps), memo: &Memo::default() };
        let repeated = pricer.price(&self.of);
        debug_assert_eq!(repeated, Ok(self.amount));
        steps
    }
}

impl fmt::Debug for Quote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quote").field("amount", &self.amount).finish_non_exhaustive()
    }
}

/// Works out a price, and writes down its steps only if someone wants them.
struct Pricer<'a> {
    context: &'a Context<'a>,
    steps: Option<&'a mut Vec<Step>>,
    memo: &'a Memo,
}

impl Pricer<'_> {
    fn price(&mut self, of: &Priced) -> Result<i64, Refusal> {
        let Context { catalog, state, at, .. } = *self.context;
        let (currency, pricing) = (&catalog.currency, self.context.pricing());
        let amount = match of {
            Priced::Ask(subject) => {
                let on_shelf = self
                    .context
                    .vendor()
                    .ok()
                    .zip(subject.shelf)
                    .map(|(vendor, shelf)| &vendor.shelves[shelf].ask);
                self.ask(on_shelf.unwrap_or(&pricing.ask), subject)?
            }
            Priced::Cost(subject, (what, formula)) => {
                let exact = self.formula(formula, subject)?;
                let count = catalog
                    .token(what)
                    .map_or_else(|| exact.to_i64(), |token| token.amount(&exact))
                    .max(0);
                let rounded = catalog.token(what).map_or(count.into(), |token| token.number(count));
                if rounded != exact {
                    self.note(StepKind::Rounded, "", &rounded);
                }
                count
            }
            Priced::Bid(subject) => {
                let good = subject.good.filter(|&good| {
                    catalog.band(good).is_some() && catalog.items[good.item].can_be_sold()
                });
                let good = good.ok_or(Refusal::NotBought)?;
                let bid = self.work_out(&pricing.bid, subject, |exact| currency.bid(exact))?;
                match at.and_then(|buyer| lowest_ask(catalog, Some(state), buyer, good)) {
                    Some(ask) if ask <= bid => self.amount(StepKind::Guard, "", ask - 1),
                    _ => bid,
                }
            }
            Priced::Assembly(assembly) => {
                let mut sum = 0_i64;
                for part in &assembly.parts {
                    let good =
                        catalog.good(&part.item, part.rarity.as_ref()).ok_or(Refusal::NotBought)?;
                    let bid = Quote::new(
                        *self.context,
                        Priced::Bid(Subject::selling(good, &part.traits, 0)),
                    )?
                    .amount;
                    sum = sum.saturating_add(self.amount(
                        StepKind::Part,
                        catalog.items[good.item].name(),
                        bid,
                    ));
                }
                self.amount(StepKind::Sum, "", sum)
            }
            &Priced::Reroll(shelf) => {
                let vendor = self.context.vendor()?;
                let formula = vendor.shelves[shelf].reroll.as_ref().ok_or(Refusal::NoReroll)?;
                let mut exact = self.formula(formula, &Subject::on(shelf))?;
                if vendor.first_reroll != Number::ONE && self.context.rerolls(None) == 0 {
                    exact = &exact * &vendor.first_reroll;
                    self.note(StepKind::Input, "first_reroll", &vendor.first_reroll);
                    self.note(StepKind::Formula, "first reroll of the visit", &exact);
                }
                self.rounded(&exact, currency.amount(&exact).max(0))
            }
        };
        within_limit(amount)
    }

    #[inline(always)]
    fn ask(&mut self, formula: &Formula, subject: &Subject) -> Result<i64, Refusal> {
        let catalog = self.context.catalog;
        if let Some(&Slot { locked: Some(ask), .. }) = subject.slot {
            return Ok(self.amount(StepKind::Locked, "", ask));
        }
        let is_free = |good: Good| catalog.items[good.item].price == Some(Band::FREE);
        if catalog.has_barter && subject.good.is_some_and(is_free) {
            return Ok(self.amount(StepKind::Sum, "", 0));
        }
        within_limit(self.work_out(
            formula,
            subject,
            #[inline(always)]
            |exact| catalog.currency.amount(exact).max(1),
        )?)
    }

    /// A formula's result, as `round` makes an amount of it.
    #[inline(always)]
    fn work_out(
        &mut self,
        formula: &Formula,
        subject: &Subject,
        round: impl Fn(&Number) -> i64,
    ) -> Result<i64, Refusal> {
        let amount = self.context.result(formula, subject, self.memo, round)?;
        if self.steps.is_some() {
            let exact = self.formula(formula, subject)?;
            self.rounded(&exact, amount);
        }
        Ok(amount)
    }

    fn formula(&mut self, formula: &Formula, subject: &Subject) -> Result<Number, Refusal> {
        let exact = self.context.result(formula, subject, self.memo, Number::clone)?;
        if self.steps.is_some() {
            for (label, name) in &formula.names {
                if let Some(value) = self.context.read(name, subject) {
                    self.note(StepKind::Input, label, &value);
                }
            }
        }
        self.note(StepKind::Formula, &formula.text, &exact);
        Ok(exact)
    }

    fn rounded(&mut self, exact: &Number, amount: i64) -> i64 {
        if self.steps.is_some() && self.context.catalog.currency.number(amount) != *exact {
            let is_raised = self.context.catalog.currency.amount(exact) < amount;
            self.amount(if is_raised { StepKind::Raised } else { StepKind::Rounded }, "", amount);
        }
        amount
    }

    #[inline(always)]
    fn amount(&mut self, kind: StepKind, label: &str, amount: i64) -> i64 {
        self.note(kind, label, &self.context.catalog.currency.number(amount));
        amount
    }

    #[inline(always)]
    fn note(&mut self, kind: StepKind, label: &str, value: &Number) {
        if let Some(steps) = &mut self.steps {
            steps.push(Step { kind, label: label.to_owned(), value: value.clone() });
        }
    }
}
