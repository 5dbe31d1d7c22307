//! The search for values under which no action gains, which finds the laps that do.

mod allowed;
mod guess;
pub(crate) mod lead;
mod rerolls;
mod routes;
pub(crate) mod search;
mod simplex;
mod solver;
