use std::iter::Peekable;
use std::vec::IntoIter;

use tradepost_core::problem::suggest;
use tradepost_core::{InstanceId, Number, Refusal};

use super::words::{Line, Word};
use crate::diagnostic::Diagnostic;

/// A command of the script language, as help shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Verb {
    /// How it is written. The first word is its name.
    pub usage: &'static str,
    /// What it does.
    pub about: &'static str,
}

impl Verb {
    /// Every form of every command.
    pub const ALL: &[Self] = &{
        const fn verb(usage: &'static str, about: &'static str) -> Verb {
            Verb { usage, about }
        }
        [
            verb("look", "Show the offers, bids and reroll prices"),
            verb("pack", "Show what you hold"),
            verb("visit VENDOR [N]", "Go to a counter; N numbers the visit"),
            verb("leave", "Leave the counter"),
            verb("next", "Earn the run's reward and go to its next visit"),
            verb("buy ITEM [QTY] [at PRICE]", "Buy all of QTY or nothing"),
            verb("buy SHELF/SLOT [QTY] [at PRICE]", "Buy from one slot, counting from 1"),
            verb("sell ITEM [QTY] [at PRICE] [confirm]", "Sell up to QTY, newest first"),
            verb("sell @ID... [at PRICE] [confirm]", "Sell all of these copies or none"),
            verb("why ITEM", "Show how an item's prices come about"),
            verb("reroll SHELF", "Pay to draw a shelf again"),
            verb("lock SHELF[/SLOT] [off]", "Keep offers over rerolls and restocks"),
            verb("buyback [N] [at PRICE]", "Undo a sale; 1 is the latest"),
            verb("basket [at PRICE] [confirm] TRADE + TRADE...", "Settle several trades as one"),
            verb("craft RECIPE [QTY]", "Use a recipe"),
            verb("assemble ITEM [@ID...]", "Build from these parts, or from the newest"),
            verb("disassemble @ID", "Take an assembly apart"),
            verb("roster @ID [off]", "Put an assembly on the roster, or take it off"),
            verb("set VAR VALUE", "Set `day`, `standing` or another variable"),
            verb("earn AMOUNT [CURRENCY]", "Gain money, up to the cap"),
            verb("give ITEM [QTY] [RARITY]", "Gain items"),
            verb("withdraw ITEM N", "Take copies from a pool, or return them if negative"),
            verb("destroy @ID", "Lose a copy, even a fitted part"),
            verb("want VENDOR ITEM", "Make a vendor want an item this week"),
            verb("allow VENDOR ITEM [off]", "Let a vendor take an item of its `may_buy`"),
            verb("reset", "Restart the shop, keeping the player"),
            verb("save FILE", "Save the shop and the player"),
            verb("load FILE", "Return to a save"),
            verb("hash", "Show a number that stands for the whole state"),
            verb("expect money N", "Check the money"),
            verb("expect has|ask|bid ITEM N", "Check a count or a price"),
            verb("expect refused CODE", "Check the command before"),
        ]
    };

    /// The word that begins it.
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// One line of a script that does something.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    pub(super) line: Line<'a>,
    pub(super) verb: &'static str,
    pub(super) act: Act<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Act<'a> {
    Show(Option<Word<'a>>),
    Visit(Word<'a>, u64),
    Leave,
    Next,
    Buy(Word<'a>, i64, Terms<'a>),
    Sell(Word<'a>, i64, Terms<'a>),
    SellInstances(Vec<InstanceId>, Terms<'a>),
    Reroll(Word<'a>, Terms<'a>),
    Craft(Word<'a>, i64),
    Assemble(Word<'a>, Vec<InstanceId>),
    Disassemble(InstanceId),
    Roster(InstanceId, bool),
    Set(Word<'a>, Number),
    Earn(Word<'a>, Option<Word<'a>>),
    Lock(Word<'a>, bool),
    BuyBack(i64, Terms<'a>),
    Basket(Terms<'a>, Vec<Act<'a>>),
    Withdraw(Word<'a>, i64),
    Give(Word<'a>, i64, Option<Word<'a>>),
    Destroy(InstanceId),
    Want(Word<'a>, Word<'a>),
    Allow(Word<'a>, Word<'a>, bool),
    Reset,
    Save(Word<'a>),
    Load(Word<'a>),
    Expect(Check<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms<'a> {
    pub(super) at: Option<Word<'a>>,
    pub(super) confirmed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Check<'a> {
    Money(Word<'a>),
    Has(Word<'a>, i64),
    Ask(Word<'a>, Word<'a>),
    Bid(Word<'a>, Word<'a>),
    Refused(Refusal),
}

impl<'a> Statement<'a> {
    /// `None` for a line with nothing on it.
    pub(super) fn parse(
        file: &'a str,
        number: usize,
        text: &'a str,
    ) -> Result<Option<Self>, Diagnostic> {
        let line = Line { file, number, text };
        let mut words = line.words()?.into_iter().peekable();
        let Some(first) = words.next() else { return Ok(None) };
        let names = Verb::ALL.iter().map(Verb::name);
        let Some(verb) = names.clone().find(|name| name.eq_ignore_ascii_case(first.text)) else {
            return Err(line.fault(
                first.span(),
                format!("there is no command `{}`", first.text),
                suggest(first.text, names),
            ));
        };
        let mut parser = Parser { line, verb, words };
        let act = parser.act()?;
        match parser.words.next() {
            None => Ok(Some(Self { line, verb, act })),
            Some(extra) => {
                Err(parser.fault(Some(extra), format!("`{verb}` has no use for `{}`", extra.text)))
            }
        }
    }

    /// Its line in the script, from 1.
    pub fn line(&self) -> usize {
        self.line.number
    }

    /// The line as it was written.
    pub fn text(&self) -> &'a str {
        self.line.text
    }

    /// The name of its command, such as `buy`.
    pub fn verb(&self) -> &'static str {
        self.verb
    }

    /// The item or slot that a `buy` or a `why` is about.
    pub fn subject(&self) -> Option<&'a str> {
        if let Act::Show(Some(what)) | Act::Buy(what, ..) = self.act {
            Some(what.text)
        } else {
            None
        }
    }
}

struct Parser<'a> {
    line: Line<'a>,
    verb: &'static str,
    words: Peekable<IntoIter<Word<'a>>>,
}

type Parsed<T> = Result<T, Diagnostic>;

fn is_numeric(word: &Word) -> bool {
    word.text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
}

impl<'a> Parser<'a> {
    fn act(&mut self) -> Parsed<Act<'a>> {
        Ok(match self.verb {
            "look" | "pack" | "hash" => Act::Show(None),
            "why" => Act::Show(Some(self.word("an item")?)),
            "visit" => Act::Visit(self.word("a vendor")?, self.visit_number()?),
            "leave" => Act::Leave,
            "next" => Act::Next,
            "buy" => Act::Buy(self.word("an item or a slot")?, self.quantity()?, self.terms()?),
            "sell" => match self.instances()? {
                none if none.is_empty() => {
                    Act::Sell(self.word("an item")?, self.quantity()?, self.terms()?)
                }
                instances => Act::SellInstances(instances, self.terms()?),
            },
            "reroll" => Act::Reroll(self.word("a shelf")?, self.terms()?),
            "craft" => Act::Craft(self.word("a recipe")?, self.quantity()?),
            "assemble" => Act::Assemble(self.word("an item")?, self.instances()?),
            "disassemble" => Act::Disassemble(self.instance()?),
            "roster" => Act::Roster(self.instance()?, !self.flag("off")),
            "set" => Act::Set(self.word("a variable")?, self.number()?),
            "earn" => Act::Earn(self.amount()?, self.words.next()),
            "lock" => Act::Lock(self.word("a shelf or a slot")?, !self.flag("off")),
            "buyback" => Act::BuyBack(self.quantity()?, self.terms()?),
            "basket" => Act::Basket(self.terms()?, self.trades()?),
            "withdraw" => Act::Withdraw(self.word("an item")?, self.whole()?),
            "give" => Act::Give(self.word("an item")?, self.quantity()?, self.words.next()),
            "destroy" => Act::Destroy(self.instance()?),
            "want" => Act::Want(self.word("a vendor")?, self.word("an item")?),
            "allow" => Act::Allow(self.word("a vendor")?, self.word("an item")?, !self.flag("off")),
            "reset" => Act::Reset,
            "save" => Act::Save(self.word("a file")?),
            "load" => Act::Load(self.word("a file")?),
            _ => Act::Expect(self.check()?),
        })
    }

    fn trades(&mut self) -> Parsed<Vec<Act<'a>>> {
        let mut trades = Vec::new();
        while trades.is_empty() || self.flag("+") {
            let word = self.word("a trade")?;
            let verb = ["buy", "sell", "buyback"]
                .into_iter()
                .find(|verb| verb.eq_ignore_ascii_case(word.text));
            self.verb = verb.ok_or_else(|| {
                self.fault(Some(word), "a basket holds `buy`, `sell` and `buyback`".into())
            })?;
            trades.push(self.act()?);
            self.verb = "basket";
        }
        Ok(trades)
    }

    fn check(&mut self) -> Parsed<Check<'a>> {
        let what = self.word("something to check")?;
        Ok(match what.text.to_ascii_lowercase().as_str() {
            "money" => Check::Money(self.amount()?),
            "has" => Check::Has(self.word("an item")?, self.whole()?),
            "ask" => Check::Ask(self.word("an item")?, self.amount()?),
            "bid" => Check::Bid(self.word("an item")?, self.amount()?),
            "refused" => {
                let code = self.word("a refusal's code")?;
                let found = Refusal::ALL.iter().find(|refusal| refusal.code() == code.text);
                Check::Refused(*found.ok_or_else(|| {
                    let fix = suggest(code.text, Refusal::ALL.iter().map(|refusal| refusal.code()));
                    self.line.fault(
                        code.span(),
                        format!("there is no refusal `{}`", code.text),
                        fix,
                    )
                })?)
            }
            _ => return Err(self.fault(Some(what), format!("`{}` cannot be checked", what.text))),
        })
    }

    fn fault(&self, word: Option<Word>, message: String) -> Diagnostic {
        let forms = Verb::ALL.iter().filter(|verb| verb.name() == self.verb);
        let fix = Vec::from_iter(forms.map(|verb| format!("`{}`", verb.usage))).join(" or ");
        let whole_line = 0..self.line.text.trim_end().len();
        self.line.fault(word.map_or(whole_line, Word::span), message, format!("write {fix}"))
    }

    fn word(&mut self, wanted: &str) -> Parsed<Word<'a>> {
        self.words.next().ok_or_else(|| self.fault(None, format!("`{}` needs {wanted}", self.verb)))
    }

    fn flag(&mut self, flag: &str) -> bool {
        self.words.next_if(|word| word.text.eq_ignore_ascii_case(flag)).is_some()
    }

    fn number(&mut self) -> Parsed<Number> {
        let word = self.word("a number")?;
        word.text.parse().map_err(|why| self.fault(Some(word), format!("`{}` {why}", word.text)))
    }

    /// Money is read once the currency is known.
    fn amount(&mut self) -> Parsed<Word<'a>> {
        let word = self.word("an amount")?;
        if is_numeric(&word) {
            Ok(word)
        } else {
            Err(self.fault(Some(word), format!("`{}` is not an amount", word.text)))
        }
    }

    /// A number too long for a machine word is left for the shop to refuse.
    fn whole(&mut self) -> Parsed<i64> {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        let word = self.word("a number")?;
        word.text.parse().or_else(|error: std::num::ParseIntError| match error.kind() {
            PosOverflow => Ok(i64::MAX),
            NegOverflow => Ok(i64::MIN),
            _ => Err(self.fault(Some(word), format!("`{}` is not a whole number", word.text))),
        })
    }

    fn quantity(&mut self) -> Parsed<i64> {
        if self.words.peek().is_some_and(is_numeric) { self.whole() } else { Ok(1) }
    }

    fn visit_number(&mut self) -> Parsed<u64> {
        let Some(&word) = self.words.peek() else { return Ok(0) };
        self.whole()?
            .try_into()
            .map_err(|_| self.fault(Some(word), "visits count upward from 0".into()))
    }

    fn terms(&mut self) -> Parsed<Terms<'a>> {
        let at = if self.flag("at") { Some(self.amount()?) } else { None };
        Ok(Terms { at, confirmed: self.flag("confirm") })
    }

    fn instance(&mut self) -> Parsed<InstanceId> {
        let word = self.word("a copy, such as @1")?;
        let id = word.text.strip_prefix('@').and_then(|digits| digits.parse().ok());
        id.map(InstanceId).ok_or_else(|| {
            self.fault(Some(word), format!("`{}` is not a copy's number, such as @1", word.text))
        })
    }

    fn instances(&mut self) -> Parsed<Vec<InstanceId>> {
        let mut instances = Vec::new();
        while self.words.peek().is_some_and(|word| word.text.starts_with('@')) {
            instances.push(self.instance()?);
        }
        Ok(instances)
    }
}
