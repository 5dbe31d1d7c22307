//! Scripts: one command a line, for tests, tools and the terminal shop.

mod commands;
mod grammar;
mod parser;
mod report;
mod run;
mod verbs;
mod words;

use std::io::Read;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, MEBIBYTE};
use crate::source::Source;
pub use grammar::Statement;
pub use run::{Outcome, ScriptError};
pub use verbs::Verb;
use words::Line;

const MAX_SCRIPT: usize = 16 * MEBIBYTE;

/// A script whose every line is well formed. Its names are looked up as it runs.
#[derive(Debug)]
pub struct Script(Source);

impl Script {
    /// Reads a script's text. `name` is what diagnostics call it.
    ///
    /// # Errors
    /// Every line that is not a command.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostics> {
        let script = Self(Source::new(name, text));
        let faults: Vec<Diagnostic> = script.lines().filter_map(Result::err).take(200).collect();
        if faults.is_empty() { Ok(script) } else { Err(faults.into()) }
    }

    /// Reads a script's file.
    ///
    /// # Errors
    /// If it cannot be read, or has lines that are not commands.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::decode(&path.as_ref().display().to_string(), &files::read(path.as_ref(), MAX_SCRIPT)?)
    }

    /// Reads a script to the end of a stream.
    ///
    /// # Errors
    /// If it cannot be read, or has lines that are not commands.
    pub fn read(name: &str, stream: impl Read) -> Result<Self, Diagnostics> {
        Self::decode(name, &files::read_from(name, Ok(stream), MAX_SCRIPT)?)
    }

    fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::parse(name, &crate::decode(name, bytes)?)
    }

    /// An id as one word of a script: in quotes, if it needs them.
    pub fn word(id: &str) -> String {
        let is_plain = id.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
        if is_plain { id.to_owned() } else { format!("\"{id}\"") }
    }

    /// Its commands, in order.
    pub fn statements(&self) -> impl Iterator<Item = Statement<'_>> {
        self.lines().flatten()
    }

    fn lines(&self) -> impl Iterator<Item = Result<Statement<'_>, Diagnostic>> {
        let lines = self.0.text.lines().zip(1..);
        lines.filter_map(|(text, number)| {
            Statement::parse(Line { file: &self.0.name, number, text }).transpose()
        })
    }
}
