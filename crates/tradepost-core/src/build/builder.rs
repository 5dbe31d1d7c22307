use std::collections::BTreeMap;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::terms::Pending;
use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, MILLION, Number};
use crate::base::problem::{Key, Problem, suggest};
use crate::catalog::{Band, Contents, Grade, TraitRule};
use crate::definition::{Ends, Table, Written};
use crate::formula::{Formula, FormulaError, Name, Shared, is_word};

const MAX_ID_BYTES: usize = 200;
const MAX_PROBLEMS: usize = 200;

/// What a formula is about, which decides the names that it can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Price,
    Item,
    Shelf,
    Run,
}

/// The built-in names, and the scopes that have each. A file's own name hides one that is not in
/// [`FIXED_NAMES`], so that new ones break no file.
const NAMES: [(&str, Name, &[Scope]); 18] = {
    use Scope::{Item, Price, Run, Shelf};
    [
        ("price", Name::Price, &[Price]),
        ("value", Name::Value, &[Price, Item]),
        ("fraction", Name::Fraction, &[Price]),
        ("demand", Name::Demand, &[Price, Item]),
        ("ask_curve", Name::AskCurve, &[Price, Shelf]),
        ("bid_curve", Name::BidCurve, &[Price, Shelf]),
        ("rerolls", Name::Rerolls, &[Price, Shelf]),
        ("restocks", Name::Restocks, &[Price]),
        ("sale", Name::Sale, &[Price]),
        ("taken", Name::Taken, &[Price]),
        ("rank", Name::Rank, &[Price, Item]),
        ("owned", Name::Owned(None), &[Price, Item]),
        ("bought", Name::Bought(None), &[Price, Item]),
        ("seen", Name::Seen, &[Price, Item]),
        ("copies", Name::Copies, &[Price, Item]),
        ("traded", Name::Traded, &[Price, Item]),
        ("visit", Name::Visit, &[Price, Item, Shelf, Run]),
        ("roster", Name::Roster, &[Price, Item, Shelf, Run]),
    ]
};

pub(super) const FIXED_NAMES: [&str; 8] =
    ["price", "value", "fraction", "demand", "ask_curve", "bid_curve", "rerolls", "data"];

/// A catalog in the making, and readers for the kinds of value that recur in it.
#[derive(Default)]
pub(super) struct Builder {
    pub(super) catalog: Contents,
    pub(super) problems: Vec<Problem>,
    /// The items under each selector such as `tag:ore`.
    pub(super) groups: BTreeMap<String, Vec<usize>>,
    /// The position of each of the catalog's grades.
    pub(super) grades: HashMap<Grade, usize, FixedState>,
    /// A number for each list of formulas that gives a shelf's odds.
    pub(super) odds_keys: BTreeMap<Vec<String>, usize>,
    /// How many items all selectors have matched so far.
    pub(super) selected: usize,
    pub(super) pending: Vec<Pending>,
    /// The file's named formulas.
    pub(super) shared: Table<Written>,
    pub(super) shared_parts: Shared,
    /// How many formulas name `seen`.
    pub(super) readers_of_seen: usize,
}

impl Builder {
    pub(super) fn report(&mut self, problem: Problem) {
        if !self.is_swamped() {
            self.problems.push(problem);
        }
    }

    /// Whether more problems would be dropped, and so are not worth describing.
    pub(super) fn is_swamped(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS
    }

    pub(super) fn fail(&mut self, key: &Key, message: impl Into<String>, fix: impl Into<String>) {
        self.report(key.problem(message, fix));
    }

    /// The key of an entry, after a check of its id.
    pub(super) fn entry(&mut self, table: &Key, id: &Id) -> Key {
        let key = table.at(id);
        let odd = id.is_empty() || id.trim() != id.as_str() || id.contains(char::is_control);
        if odd || id.contains('"') || id.len() > MAX_ID_BYTES || id == "*" {
            let fix =
                format!("use 1 to {MAX_ID_BYTES} bytes, without quotes or spaces at the ends");
            self.fail(&key, format!("{id:?} cannot be an id"), fix);
        }
        key
    }

    pub(super) fn amount(&mut self, key: &Key, written: Option<&Written>) -> Option<i64> {
        let read = self.catalog.currency.read(&written?.0);
        // A stand-in keeps one bad price from being reported again as a missing one.
        Some(read.map_err(|(message, fix)| self.fail(key, message, fix)).unwrap_or(1))
    }

    pub(super) fn band(&mut self, key: &Key, written: Option<&Ends<Written>>) -> Option<Band> {
        let (before, [low, high]) = (self.problems.len(), written?.both());
        let band = match written? {
            Ends::One(_) => self.amount(key, Some(low)).map(|only| Band(only, only))?,
            Ends::Two(_) => {
                Band(self.amount(&key.at(0), Some(low))?, self.amount(&key.at(1), Some(high))?)
            }
        };
        match band {
            _ if self.problems.len() > before => {}
            Band(0, 0) => return None,
            Band(0, _) => self.fail(
                key,
                "a band cannot start at 0",
                "start it at 1: free goods could be resold",
            ),
            Band(from, to) if from > to => {
                self.fail(
                    key,
                    "this band runs backwards",
                    format!("write `[{}, {}]`", high.0, low.0),
                );
            }
            _ => {}
        }
        Some(band)
    }

    /// Weights in millionths, sorted by id. Those of 0 are left out.
    pub(super) fn weights(&mut self, key: &Key, table: &Table<Number>) -> Vec<(Id, u64)> {
        let mut weights = Vec::new();
        for (id, weight) in table {
            match (weight * &MILLION.into()).to_i64() {
                0 => {}
                scaled @ 1..=MAX_AMOUNT => weights.push((id.clone(), scaled.unsigned_abs())),
                _ => self.fail(
                    &key.at(id),
                    "a weight is from 0 to 10^9",
                    "only the weights' ratios matter",
                ),
            }
        }
        if !table.is_empty() && table.values().all(|weight| *weight == Number::ZERO) {
            self.fail(key, "every weight is 0", "give at least one a weight above 0");
        }
        weights.sort();
        weights
    }

    pub(super) fn formula(&mut self, key: &Key, written: &str, scope: Scope) -> Formula {
        let (text, uses) = self.expand(written);
        let mut parts = std::mem::take(&mut self.shared_parts);
        let parsed = Formula::parse(&text, &|word| self.resolve(word, scope), &mut parts);
        self.shared_parts = parts;
        let formula = parsed.unwrap_or_else(|errors| {
            for FormulaError { within, message, fix } in errors {
                let cause = uses.as_ref().map(|name| Key::root("formula").at(name));
                self.report(Problem {
                    within: cause.is_none().then_some(within),
                    cause,
                    ..key.problem(message, fix)
                });
            }
            Formula::constant(Number::ONE)
        });
        for (_, name) in &formula.names {
            match name {
                Name::Var(var) => self.catalog.vars[*var].is_read = true,
                Name::Seen => self.readers_of_seen += 1,
                Name::Traded => self.catalog.counts_traded = true,
                Name::Trait(id, _) => {
                    self.catalog.traits.iter_mut().for_each(|rule| rule.is_read |= rule.id == *id)
                }
                _ => {}
            }
        }
        formula
    }

    pub(super) fn optional(
        &mut self,
        key: &Key,
        written: &Option<Written>,
        scope: Scope,
    ) -> Option<Formula> {
        written.as_ref().map(|written| self.formula(key, &written.0, scope))
    }

    /// Writes out the named formulas in a text, and tells the first. They cannot name each other.
    fn expand(&self, text: &str) -> (String, Option<Id>) {
        let (mut expanded, mut first) = (String::new(), None);
        for piece in text.split_inclusive(|c| !is_word(c)) {
            let word = piece.trim_end_matches(|c| !is_word(c));
            // Past this length the parser refuses it anyway.
            match self.shared.get_key_value(word).filter(|_| expanded.len() < 4_000) {
                Some((name, shared)) => {
                    first.get_or_insert_with(|| name.clone());
                    expanded += &format!("({}){}", shared.0, &piece[word.len()..]);
                }
                None => expanded += piece,
            }
        }
        (expanded, first)
    }

    fn resolve(&self, word: &str, scope: Scope) -> Result<Name, (String, String)> {
        use Scope::{Item, Price, Run, Shelf};
        if let Some(var) = self.catalog.vars.iter().position(|var| var.id == word) {
            return Ok(Name::Var(var));
        }
        let item = |id: &str| {
            let known = self.catalog.items.iter().map(|item| item.id.as_str());
            self.catalog
                .find_item(id)
                .ok_or_else(|| (format!("there is no item `{id}`"), suggest(id, known)))
        };
        let (name, scopes): (_, &[Scope]) = match word.split_once('.') {
            Some(("data", column)) => (Some(Name::Data(column.into())), &[Price, Item]),
            Some(("owned", id)) => (Some(Name::Owned(Some(item(id)?))), &[Price, Item, Shelf, Run]),
            Some(("bought", id)) => {
                (Some(Name::Bought(Some(item(id)?))), &[Price, Item, Shelf, Run])
            }
            Some(("trait", _)) => {
                let known = Vec::from_iter(self.catalog.traits.iter().flat_map(TraitRule::names));
                let found =
                    known.iter().find(|(known, _)| known == word).map(|(_, name)| name.clone());
                let fix = || suggest(word, known.iter().map(|(known, _)| known.as_str()));
                (Some(found.ok_or_else(|| (format!("there is no `{word}`"), fix()))?), &[Price])
            }
            _ => NAMES
                .iter()
                .find(|name| name.0 == word)
                .map_or((None, &[]), |(_, name, scopes)| (Some(name.clone()), scopes)),
        };
        let built_in = NAMES.iter().filter(|name| name.2.contains(&scope)).map(|name| name.0);
        let known = built_in.chain(self.catalog.vars.iter().map(|var| var.id.as_str()));
        match name {
            Some(name) if scopes.contains(&scope) => Ok(name),
            Some(_) => Err((format!("`{word}` has no value in this formula"), suggest("", known))),
            None => {
                let fix =
                    format!("{} (a number of your own goes in `[var]`)", suggest(word, known));
                Err((format!("the formula names `{word}`, which is not defined"), fix))
            }
        }
    }

    pub(super) fn item(&mut self, key: &Key, id: &str) -> Option<usize> {
        let found = self.catalog.find_item(id);
        if found.is_none() && !self.is_swamped() {
            let fix = match self.catalog.money(id) {
                Some(_) => {
                    "that is a currency; an item's `cost` and `gives` trade those".to_owned()
                }
                None => suggest(id, self.catalog.items.iter().map(|item| item.id.as_str())),
            };
            let problem = key.problem(format!("there is no item `{id}`"), fix);
            self.report(problem.because_of(Key::root("item").at(id)));
        }
        found
    }

    pub(super) fn rarity(&mut self, key: &Key, id: &str) -> Option<usize> {
        let found = self.catalog.find_rarity(id);
        if found.is_none() && !self.is_swamped() {
            let fix = suggest(id, self.catalog.rarities.iter().map(|rarity| rarity.id.as_str()));
            let problem = key.problem(format!("there is no `[rarity.{id}]`"), fix);
            self.report(problem.because_of(Key::root("rarity").at(id)));
        }
        found
    }
}

/// What players call something: its name, or else its id.
pub(super) fn label(name: &Option<String>, id: &Id) -> String {
    name.clone().unwrap_or_else(|| id.to_string())
}
