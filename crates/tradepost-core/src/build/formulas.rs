//! Reads formulas, and gives their names a meaning.

use super::builder::Builder;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::base::problem::{Key, Problem, suggest};
use crate::definition::Written;
use crate::formula::{Formula, FormulaError, is_word};
use crate::names::{Fault, Name, Scope};

/// A file's own name hides any other built-in one, so that new ones break no file.
pub(super) const FIXED_NAMES: [&str; 8] =
    ["price", "value", "fraction", "demand", "ask_curve", "bid_curve", "rerolls", "data"];

impl Builder {
    pub(super) fn formula(&mut self, key: &Key, written: &str, scope: Scope) -> Formula {
        let (text, uses) = self.expand(written);
        let parsed = Formula::parse(&text, &|word| self.resolve(word, scope));
        let formula = parsed.unwrap_or_else(|errors| {
            for FormulaError { within, message, fix } in errors {
                let cause = uses.as_ref().map(|name| Key::root("formula").at(name));
                let within = cause.is_none().then_some(within);
                self.report(Problem { within, cause, ..key.problem(message, fix) });
            }
            Formula::constant(Number::ONE)
        });
        formula.names.iter().for_each(|(_, name)| self.note_reading(name));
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

    /// Some things are kept, or shown, only if a formula reads them.
    fn note_reading(&mut self, name: &Name) {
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

    fn resolve(&self, word: &str, scope: Scope) -> Result<Name, Fault> {
        let catalog = &self.catalog;
        let var = catalog.vars.iter().position(|var| var.id == word);
        let is_here = |name: &Name| name.scopes().contains(&scope);
        let built_in = Name::WORDS.iter().copied();
        let built_in =
            built_in.filter(|word| Name::parse(catalog, word).is_ok_and(|it| is_here(&it)));
        let known = built_in.chain(catalog.vars.iter().map(|var| var.id.as_str()));
        match var.map_or_else(|| Name::parse(catalog, word), |at| Ok(Name::Var(at))) {
            Ok(name) if is_here(&name) => Ok(name),
            Ok(_) => Err((format!("`{word}` has no value in this formula"), suggest("", known))),
            Err(Some(fault)) => Err(fault),
            Err(None) => {
                let fix =
                    format!("{} (a number of your own goes in `[var]`)", suggest(word, known));
                Err((format!("the formula names `{word}`, which is not defined"), fix))
            }
        }
    }
}
