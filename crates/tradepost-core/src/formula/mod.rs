//! Formulas: parsed once, then evaluated exactly or over ranges.

mod ask;
mod compiled;
mod difference;
mod exact;
mod expr;
mod interval;
mod parse;

pub(crate) use ask::{Ask, Case};
pub(crate) use compiled::Formula;
pub(crate) use interval::Interval;
pub(crate) use parse::{FormulaError, is_reserved, is_word};

#[cfg(test)]
mod tests;
