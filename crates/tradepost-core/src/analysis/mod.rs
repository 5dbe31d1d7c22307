//! Odds and price ranges, by computation.

pub(crate) mod chances;
pub(crate) mod ranges;
