//! The search for values under which no transition gains, which finds the cycles that do.

mod allowed;
pub(crate) mod candidate;
pub(crate) mod certificate;
mod guess;
mod rerolls;
mod reserves;
mod routes;
pub(crate) mod search;
mod simplex;
mod slots;
mod solver;
