//! The questions that a game can ask.

mod check;
pub(crate) mod limits;
pub(crate) mod offer;
pub(crate) mod queries;
mod run;
pub(crate) mod service;
mod traits;
