//! The rules of Tradepost: catalog, formulas, rolls, prices, trades and saved state.
//!
//! This crate has no files, clocks, floats or threads, so it gives the same results everywhere.
//! Games use it through the `tradepost` crate.

mod build;
mod catalog;
mod command;
mod context;
mod counter;
mod counts;
#[doc(hidden)]
pub mod definition;
mod demand;
mod dice;
mod effect;
mod event;
mod formula;
mod fraction;
mod guard;
mod id;
mod instance;
mod lint;
mod list;
mod number;
mod offer;
#[doc(hidden)]
pub mod outline;
mod plan;
mod player;
mod ports;
#[doc(hidden)]
pub mod problem;
mod quote;
mod ranges;
mod recent;
mod refusal;
mod save;
mod session;
mod shop;
mod state;
mod stocking;

pub use catalog::{Catalog, Currency, Item, Rarity, Recipe, Run, Shelf, Var, Vendor};
pub use command::Command;
pub use counter::{Counter, Holding, MoneyState, Odds, VisitState};
pub use event::Event;
pub use id::Id;
pub use instance::{Instance, InstanceId, Trait, TraitValue};
pub use list::List;
pub use number::{MAX_AMOUNT, Number, ParseNumberError};
pub use offer::Offer;
pub use plan::Plan;
pub use player::Player;
pub use ports::{Change, Game, Pack, Purse, World};
pub use quote::{Quote, Step, StepKind};
pub use ranges::PriceRange;
pub use refusal::Refusal;
pub use save::{SaveError, SaveWarning};
pub use session::Session;
pub use shop::Shop;
pub use state::{OfferId, Sale};
