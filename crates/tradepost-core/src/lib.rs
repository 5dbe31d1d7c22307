//! The rules of Tradepost: catalog, formulas, rolls, prices, trades and saved state.
//!
//! Its rules have no files, clocks, floats or threads, so it gives the same results everywhere.
//! Games use it through the `tradepost` crate.

// Each group of modules imports only from the groups above it.
mod base;

mod definition;
#[allow(missing_docs, reason = "only tools see these, through `internals`")]
mod formula;
mod protocol;

mod catalog;

#[allow(missing_docs, reason = "only tools see these, through `internals`")]
mod bounds;
mod ports;

mod build;
mod state;

mod price;
mod stocking;

mod counter;

mod analysis;
mod trade;

mod save;
mod view;

mod shop;

pub use analysis::chances::{Chances, Guarantee, Stage, Stages};

pub use base::id::Id;
pub use base::list::List;
pub use base::number::{MAX_AMOUNT, Number, ParseNumberError};
pub use catalog::{
    Catalog, Currency, Goal, IdKind, Item, Loot, Rarity, Recipe, Run, Service, Shelf, Var, Vendor,
};
pub use counter::limits::{Load, Wait};
pub use counter::offer::Offer;
pub use counter::queries::{Counter, Holding, MoneyState, Odds, VisitState};
pub use counter::service::Estimate;
pub use definition::{Datum, Lines};
pub use ports::{Game, Pack, Purse, World};
pub use price::{Quote, Step, StepKind};
pub use protocol::change::{Change, Sale};
pub use protocol::command::Command;
pub use protocol::event::Event;
pub use protocol::instance::{Instance, InstanceId};
pub use protocol::mistake::Mistake;
pub use protocol::offer_id::OfferId;
pub use protocol::refusal::Refusal;
pub use protocol::traits::{Trait, TraitValue};
pub use save::{Owner, SaveError, SaveWarning};
pub use shop::Shop;
pub use shop::call::{Reply, Request, protocol_schema};
pub use trade::{Plan, Preview};
pub use view::{
    Deal, Details, HoldingView, JobKind, JobView, Limit, OfferView, Page, Pity, Query, ShelfView,
    View,
};

/// The catalog's internal form, for the lints, the audit and other tools. It can change in any
/// release.
#[doc(hidden)]
pub mod internals {
    /// A shop file's keys.
    pub mod definition {
        pub use crate::definition::*;
    }

    pub use crate::base::dice::hash;
    pub use crate::base::language::serving;
    pub use crate::base::number::MILLION;
    pub use crate::base::problem;
    pub use crate::bounds::copies::MAX_PICKS;
    pub use crate::bounds::guard::{
        ask_bounds, bid_bounds, guard_bounds, highest_bid, highest_bid_with,
    };
    pub use crate::bounds::limits::Limits;
    pub use crate::catalog::{
        Allowance, Asset, Band, Bucket, Buying, Contents, CounterRule, Crafting, Gate, Good, Goods,
        Guard, MAX_SLOTS, Occasion, Period, STANDING, Selling, Servicing, Setting, StackSizes,
        TraitRoll, TraitRule, Worth, along, offered_goods,
    };
    pub use crate::formula::{Count, Formula, Interval, Name, Source, Span};
    pub use crate::save::SAVE_OPENING;
    pub use crate::shop::probe::{Stocked, has_rerolled, reseed, sold, stocked};
}
