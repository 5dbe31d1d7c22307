//! Formulas: parsed once, then evaluated exactly or over ranges.

mod expr;
mod interval;
mod parse;

pub(crate) use expr::Formula;
pub use expr::Name;
pub(crate) use interval::Interval;
pub(crate) use parse::{FormulaError, is_reserved, is_word};

#[cfg(test)]
mod tests;
