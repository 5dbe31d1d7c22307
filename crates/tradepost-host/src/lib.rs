//! What every host and tool needs around the rules: a stand-in player and its session, the copy of
//! a game's own wallet, and scripts.
//!
//! Games use it through the `tradepost` crate.

mod exchange;
mod holdings;
mod host;
mod instances;
mod journey;

mod player;
mod ranges;
mod save;
mod script;
mod session;

pub use exchange::Review;
pub use holdings::Holdings;
pub use host::Host;
pub use player::Player;
pub use ranges::{PriceRange, price_ranges};
pub use script::{Outcome, Script, ScriptError, Statement, Verb};
pub use session::Session;
