//! Scripts: one command a line, for tests, tools and the terminal shop.

mod commands;
mod grammar;
mod parser;
mod report;
mod run;
mod verbs;
mod words;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use tradepost_load::{Diagnostic, Diagnostics, read_text};

use crate::Session;
pub use grammar::Statement;
pub use run::{Outcome, ScriptError};
pub use verbs::Verb;
use words::Line;

const MAX_MEBIBYTES: usize = 16;

/// A script whose every line is well formed. Its names are looked up as it runs.
#[derive(Debug)]
pub struct Script {
    name: String,
    text: String,
}

impl Script {
    /// Reads a script's text. `name` is what diagnostics call it.
    ///
    /// # Errors
    /// Every line that is not a command.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostics> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let script = Self { name: name.to_owned(), text };
        let faults: Vec<Diagnostic> = script.lines().filter_map(Result::err).take(200).collect();
        if faults.is_empty() { Ok(script) } else { Err(faults.into()) }
    }

    /// Reads a script's file.
    ///
    /// # Errors
    /// If it cannot be read, or has lines that are not commands.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let name = path.as_ref().display().to_string();
        Self::parse(&name, &read_text(&name, File::open(path), MAX_MEBIBYTES)?)
    }

    /// Reads a script to the end of a stream.
    ///
    /// # Errors
    /// If it cannot be read, or has lines that are not commands.
    pub fn read(name: &str, stream: impl Read) -> Result<Self, Diagnostics> {
        Self::parse(name, &read_text(name, Ok(stream), MAX_MEBIBYTES)?)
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

    /// Runs each line that still works, and gives the numbers of those that fail or are refused.
    pub fn replay(&self, session: &mut Session) -> Vec<usize> {
        let mut works = |it: &Statement| it.run(session, None).is_ok_and(|it| it.refused.is_none());
        self.statements().filter(|it| !works(it)).map(|it| it.line()).collect()
    }

    fn lines(&self) -> impl Iterator<Item = Result<Statement<'_>, Diagnostic>> {
        let lines = self.text.lines().zip(1..);
        lines.filter_map(|(text, number)| {
            Statement::parse(Line { file: &self.name, number, text }).transpose()
        })
    }
}
