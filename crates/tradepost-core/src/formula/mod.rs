//! Formulas: parsed once, then evaluated exactly or over ranges.

mod ask;
mod compiled;
mod date;
mod difference;
mod exact;
mod expr;
mod interval;
mod name;
mod parse;
mod span;

pub(crate) use ask::{Ask, Case};
pub use compiled::Formula;
pub use interval::Interval;
pub use name::{Count, Name, Source};
pub(crate) use name::{Fault, Scope};
pub(crate) use parse::{FormulaError, is_reserved, is_word};
pub use span::Span;

#[cfg(test)]
mod tests;
