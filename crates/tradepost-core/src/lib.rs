//! The rules of Tradepost: catalog, formulas, rolls, prices, trades and saved state.
//!
//! Its rules have no files, clocks, floats or threads, so it gives the same results everywhere.
//! Games use it through the `tradepost` crate.

mod analysis;
mod base;
mod build;
mod catalog;
mod counter;
#[doc(hidden)]
pub mod definition;
mod formula;
mod game;
mod journey;
mod mirror;
mod names;
mod price;
mod protocol;
mod save;
mod session;
mod shop;
mod state;
mod stocking;
mod trade;

pub use analysis::chances::Chances;
#[doc(hidden)]
pub use analysis::outline;
pub use analysis::ranges::PriceRange;
pub use base::id::Id;
pub use base::list::List;
pub use base::number::{MAX_AMOUNT, Number, ParseNumberError};
#[doc(hidden)]
pub use base::problem;
#[doc(hidden)]
pub use catalog::Goal;
pub use catalog::{Catalog, Currency, Item, Loot, Rarity, Recipe, Run, Shelf, Var, Vendor};
#[doc(hidden)]
pub use counter::limits::Wait;
pub use counter::offer::Offer;
pub use counter::queries::{Counter, Holding, MoneyState, Odds, VisitState};
pub use game::instance::{Instance, InstanceId, Trait, TraitValue};
pub use game::player::Player;
pub use game::ports::{Change, Game, Pack, Purse, World};
pub use price::quote::{Quote, Step, StepKind};
pub use protocol::call::protocol_schema;
pub use protocol::command::Command;
pub use protocol::event::Event;
pub use protocol::offer_id::OfferId;
pub use protocol::refusal::Refusal;
pub use protocol::unknown::Mistake;
pub use protocol::view::{OfferView, View};
pub use save::{SaveError, SaveWarning};
pub use session::Session;
pub use shop::Shop;
pub use state::Sale;
pub use trade::Plan;
