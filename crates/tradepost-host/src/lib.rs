//! What every host and tool needs around the rules: a stand-in player, its session, and scripts.
//!
//! Games use it through the `tradepost` crate.

mod instances;
mod journey;
mod mirror;
mod player;
mod save;
mod script;
mod session;

pub use player::Player;
pub use script::{Outcome, Script, ScriptError, Statement, Verb};
pub use session::Session;
