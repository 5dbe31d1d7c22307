use std::fmt;

use tradepost_core::{
    Catalog, Command, Currency, Event, Id, Number, Pack, ParseNumberError, Purse, Quote, Refusal,
    Session,
};

use super::grammar::{Act, Check, Statement, Terms};
use super::words::{Line, Word};
use crate::diagnostic::Diagnostic;
use crate::files::{read_save, write_atomically};

/// What came of one statement.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Why nothing happened, if nothing did.
    pub refused: Option<Refusal>,
    /// What happened.
    pub events: Vec<Event>,
    /// What a loaded save has that the catalog lacks.
    pub warnings: Vec<Diagnostic>,
}

/// Why a statement could not run, or did not hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ScriptError {
    /// An `expect` failed.
    Unmet(Diagnostic),
    /// It names something unknown, or a file that cannot be used.
    Invalid(Diagnostic),
}

impl ScriptError {
    /// The report.
    pub fn diagnostic(&self) -> &Diagnostic {
        let (Self::Unmet(diagnostic) | Self::Invalid(diagnostic)) = self;
        diagnostic
    }
}

impl From<Diagnostic> for ScriptError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Invalid(diagnostic)
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic().fmt(f)
    }
}

impl std::error::Error for ScriptError {}

impl Statement<'_> {
    /// The command that it stands for, for a host to carry out in its own way; `None` if it only
    /// shows, checks or stands in for the game.
    ///
    /// # Errors
    /// If it names something unknown.
    pub fn command(&self, session: &mut Session) -> Result<Option<Command>, Diagnostic> {
        Runner::new(self.line, session).command(&self.act)
    }

    /// Runs it. `before` is the refusal in the outcome of the statement before, for `expect`.
    ///
    /// # Errors
    /// If it cannot run or does not hold. Nothing has then changed.
    pub fn run(
        &self,
        session: &mut Session,
        before: Option<Refusal>,
    ) -> Result<Outcome, ScriptError> {
        let mut runner = Runner::new(self.line, session);
        let refused = match &self.act {
            Act::Expect(check) => runner.check(*check, before).map(|()| before)?,
            act => runner.act(act)?.err(),
        };
        Ok(Outcome { refused, warnings: runner.warnings, events: session.drain_events().collect() })
    }
}

struct Runner<'a> {
    line: Line<'a>,
    catalog: Catalog,
    session: &'a mut Session,
    warnings: Vec<Diagnostic>,
}

type Checked<T> = Result<T, Diagnostic>;

impl<'a> Runner<'a> {
    fn new(line: Line<'a>, session: &'a mut Session) -> Self {
        Self { line, catalog: session.catalog().clone(), session, warnings: Vec::new() }
    }

    /// The shop's command for an act, if it is one.
    fn command(&self, act: &Act) -> Checked<Option<Command>> {
        let catalog = &self.catalog;
        Ok(Some(match *act {
            Act::Visit(vendor, number) => Command::visit(self.vendor(vendor)?, number),
            Act::Leave => Command::leave(),
            Act::Buy(what, quantity, terms) => self.on(terms, self.purchase(what, quantity)?)?,
            Act::Sell(item, quantity, terms) => {
                self.on(terms, Command::sell(self.item(item)?, quantity))?
            }
            Act::SellInstances(ref ids, terms) => {
                self.on(terms, Command::sell_instances(ids.iter().copied()))?
            }
            Act::Reroll(shelf, terms) => self.on(terms, Command::reroll(self.shelf(shelf)?))?,
            Act::Craft(recipe, quantity) => Command::craft(
                self.known("recipe", recipe, catalog.recipes().iter().map(|r| r.id()))?,
                quantity,
            ),
            Act::Assemble(item, ref parts) => {
                Command::assemble(self.item(item)?, parts.iter().copied())
            }
            Act::Disassemble(assembly) => Command::take_apart(assembly),
            Act::Roster(assembly, on) => Command::roster(assembly, on),
            Act::Earn(amount, None) => Command::earn(self.amount(amount)?),
            Act::Earn(amount, Some(id)) => {
                let id = self.known("currency", id, catalog.currencies().map(Currency::id))?;
                Command::earn_in(
                    id,
                    self.amount_in(self.currency(id).unwrap_or(catalog.currency()), amount)?,
                )
            }
            Act::Lock(what, on) => match self.slot(what) {
                Some((shelf, slot)) => Command::lock(self.shelf(shelf)?, Some(slot), on),
                None => Command::lock(self.shelf(what)?, None, on),
            },
            Act::BuyBack(number, terms) => {
                self.on(terms, Command::buy_back(number.try_into().unwrap_or(0)))?
            }
            Act::Basket(terms, ref lines) => {
                let lines: Vec<_> =
                    lines.iter().map(|line| self.command(line)).collect::<Checked<_>>()?;
                self.on(terms, Command::basket(lines.into_iter().flatten()))?
            }
            Act::Withdraw(item, copies) => Command::withdraw(self.item(item)?, copies),
            Act::Give(item, quantity, rarity) => {
                let rarity = rarity.map(|word| {
                    self.known("rarity", word, catalog.rarities().iter().map(|r| r.id()))
                });
                Command::give(self.item(item)?, quantity, rarity.transpose()?)
            }
            Act::Want(vendor, item) => Command::want(self.vendor(vendor)?, self.item(item)?),
            _ => return Ok(None),
        }))
    }

    fn act(&mut self, act: &Act) -> Checked<Result<(), Refusal>> {
        Ok(match (self.command(act)?, act) {
            (Some(command), _) => self.session.execute(command),
            (_, Act::Next) => self.session.next_visit(),
            (_, Act::Set(var, value)) => {
                let var =
                    self.known("variable", *var, self.catalog.vars().iter().map(|var| var.id()))?;
                self.session.set(var, value.clone())
            }
            (_, Act::Destroy(id)) => {
                self.session.player.destroy(*id).then_some(()).ok_or(Refusal::NotHeld)
            }
            _ => return self.unrefusable(act).map(Ok),
        })
    }

    fn unrefusable(&mut self, act: &Act) -> Checked<()> {
        let line = self.line;
        let at =
            |file: Word, error: Diagnostic| line.fault(file.span(), error.message(), error.fix());
        match *act {
            Act::Show(Some(item)) => _ = self.item(item)?,
            Act::Allow(vendor, item, on) => {
                let (vendor, item) = (self.vendor(vendor)?, self.item(item)?);
                self.session.player.set_also_buys(vendor, item, on);
            }
            Act::Reset => self.session.shop.reset(self.session.shop.seed()),
            Act::Save(file) => {
                write_atomically(file.text, self.session.save()).map_err(|error| at(file, error))?
            }
            Act::Load(file) => {
                let save = read_save(file.text).map_err(|error| at(file, error))?;
                let warnings = self
                    .session
                    .restore(&save)
                    .map_err(|error| at(file, Diagnostic::of_save(file.text, &error)))?;

                self.warnings.extend(
                    warnings.iter().map(|warning| Diagnostic::of_save_warning(file.text, warning)),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn check(&self, check: Check, before: Option<Refusal>) -> Result<(), ScriptError> {
        let (counter, currency) = (self.session.counter(), self.catalog.currency());
        let money = |word| Ok::<_, Diagnostic>(currency.show(self.amount(word)?));
        let price = |quote: Result<Quote, Refusal>| {
            quote.map_or_else(|why| format!("none ({})", why.code()), |q| currency.show(q.amount()))
        };
        let (what, expected, found) = match check {
            Check::Money(amount) => {
                ("money".to_owned(), money(amount)?, currency.show(counter.money()))
            }
            Check::Has(item, count) => {
                let held = match self.currency(item.text) {
                    Some(currency) => currency.number(self.session.player.balance(item.text)),
                    None => self
                        .session
                        .player
                        .totals()
                        .get(self.item(item)?)
                        .copied()
                        .unwrap_or(0)
                        .into(),
                };
                (format!("count of `{}`", item.text), count.to_string(), held.to_string())
            }
            Check::Ask(item, amount) => (
                format!("ask for `{}`", item.text),
                money(amount)?,
                price(counter.ask(self.item(item)?)),
            ),
            Check::Bid(item, amount) => (
                format!("bid for `{}`", item.text),
                money(amount)?,
                price(counter.bid(self.item(item)?)),
            ),
            Check::Refused(refusal) => (
                "refusal".to_owned(),
                refusal.code().into(),
                before.map_or("none", Refusal::code).into(),
            ),
        };
        if expected == found {
            return Ok(());
        }
        let message = format!("the {what} is {found}, not {expected}");
        let fix = "put `look` or `why ITEM` before this line to see how things stand";
        Err(ScriptError::Unmet(self.line.fault(0..self.line.text.trim_end().len(), message, fix)))
    }

    /// A word as `SHELF/SLOT`.
    fn slot<'w>(&self, what: Word<'w>) -> Option<(Word<'w>, usize)> {
        let (shelf, slot) =
            what.text.rsplit_once('/').filter(|_| self.catalog.item(what.text).is_none())?;
        Some((what.shortened(shelf), slot.parse().ok()?))
    }

    fn purchase(&self, what: Word, quantity: i64) -> Checked<Command> {
        Ok(match self.slot(what) {
            Some((shelf, slot)) => Command::buy_slot(self.shelf(shelf)?, slot, quantity),
            None => Command::buy(self.item(what)?, quantity),
        })
    }

    fn currency(&self, id: &str) -> Option<&Currency> {
        self.catalog
            .currencies()
            .find(|currency| currency.id() == id)
            .filter(|_| self.catalog.item(id).is_none())
    }

    fn on(&self, terms: Terms, mut command: Command) -> Checked<Command> {
        if let Some(total) = terms.at {
            command = command.at(self.amount(total)?);
        }
        Ok(if terms.confirmed { command.confirm() } else { command })
    }

    fn amount(&self, word: Word) -> Checked<i64> {
        self.amount_in(self.catalog.currency(), word)
    }

    /// An amount below 0 or past the limit is left for the shop to refuse.
    fn amount_in(&self, currency: &Currency, word: Word) -> Checked<i64> {
        let (sign, digits) =
            word.text.strip_prefix('-').map_or((1, word.text), |digits| (-1, digits));
        if digits.parse::<Number>() == Err(ParseNumberError::TooLarge) {
            return Ok(sign * i64::MAX);
        }
        let amount = currency.read(digits);
        amount
            .map(|amount| sign * amount)
            .map_err(|(message, fix)| self.line.fault(word.span(), message, fix))
    }

    fn known<'w, 'k>(
        &self,
        kind: &str,
        word: Word<'w>,
        ids: impl Iterator<Item = &'k Id> + Clone,
    ) -> Checked<&'w str> {
        let checked = Diagnostic::check_name("", kind, word.text, ids.map(Id::as_str));
        checked
            .map(|()| word.text)
            .map_err(|error| self.line.fault(word.span(), error.message(), error.fix()))
    }

    /// An item of the catalog, or one that the player has kept from an older catalog.
    fn item<'w>(&self, word: Word<'w>) -> Checked<&'w str> {
        if self.catalog.item(word.text).is_some() {
            return Ok(word.text);
        }
        let player = &self.session.player;
        let held = Vec::from_iter(
            player
                .stacks()
                .map(|(id, _)| id)
                .chain(player.instances().iter().map(|held| &held.item)),
        );
        self.known("item", word, self.catalog.items().iter().map(|item| item.id()).chain(held))
    }

    fn vendor<'w>(&self, word: Word<'w>) -> Checked<&'w str> {
        self.known("vendor", word, self.catalog.vendors().iter().map(|vendor| vendor.id()))
    }

    fn shelf<'w>(&self, word: Word<'w>) -> Checked<&'w str> {
        let shelves = self.catalog.vendors().iter().flat_map(|vendor| vendor.shelves());
        self.known("shelf", word, shelves.map(|shelf| shelf.id()))
    }
}
