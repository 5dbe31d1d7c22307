//! The questions that a game can ask.

pub(crate) mod limits;
pub(crate) mod offer;
pub(crate) mod queries;
