//! Formulas: parsed once, then evaluated exactly or over ranges.

mod expr;
mod interval;
mod markup;
mod parse;
mod quick;
mod whole;

pub use expr::Name;
pub(crate) use interval::Interval;
pub(crate) use markup::Markup;
pub(crate) use parse::{FormulaError, is_reserved, is_word};
pub(crate) use whole::{CASES, Formula};

pub(crate) use quick::{Memo, Reader, Shared};

#[cfg(test)]
mod tests;
