//! Odds, by computation.

pub(crate) mod chances;
