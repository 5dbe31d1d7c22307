//! Formulas: parsed once, then evaluated exactly or over ranges.

mod compiled;
mod expr;
mod interval;
mod markup;
mod parse;
mod quick;

pub(crate) use compiled::{CASES, Formula};
pub use expr::Name;
pub(crate) use interval::Interval;
pub(crate) use markup::Markup;
pub(crate) use parse::{FormulaError, is_reserved, is_word};

pub(crate) use quick::{Memo, Reader, Shared};

#[cfg(test)]
mod tests;
