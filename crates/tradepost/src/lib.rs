//! The shop that a game does not have to write.
//!
//! A designer describes the shop in one file. [`load`] turns that into a [`Catalog`], and a
//! [`Shop`] runs it for one player. Questions go to its [`Counter`], changes are [`Command`]s,
//! and each command ends in [`Event`]s or in a [`Refusal`] that changed nothing.
//!
//! ```
#![doc = include_str!("../examples/quick_start.rs")]
//! ```
//!
//! # Your own money and inventory
//!
//! [`Player`] stands in for a game. A real one keeps its own state behind three ports, [`World`],
//! [`Purse`] and [`Pack`], and lends it to each call:
//!
//! ```
#![doc = include_str!("../examples/own_ports.rs")]
//! ```
//!
//! # Three kinds of failure
//!
//! | Type | For | When |
//! | --- | --- | --- |
//! | [`Refusal`] | The player | A command cannot happen. Its code is stable, for translation |
//! | [`Diagnostics`] | The designer | A file is wrong. Every problem comes with its place and a fix |
//! | [`Mistake`], [`SaveError`] | The programmer | An id is misspelt; a save is newer, cut or damaged |

pub use tradepost_core::{
    Catalog, Chances, Change, Command, Counter, Currency, Event, Game, Holding, Id, IdKind,
    Instance, InstanceId, Item, List, Loot, MAX_AMOUNT, Mistake, MoneyState, Number, Odds, Offer,
    OfferId, OfferView, Owner, Pack, ParseNumberError, Plan, Preview, Purse, Quote, Rarity, Recipe,
    Refusal, Run, Sale, SaveError, SaveWarning, Shelf, Shop, Step, StepKind, Trait, TraitValue,
    Var, Vendor, View, VisitState, World, protocol_schema,
};
pub use tradepost_host::{
    Holdings, Host, Outcome, Player, PriceRange, Review, Script, ScriptError, Session, Statement,
    Verb, price_ranges,
};
pub use tradepost_load::{
    Diagnostic, Diagnostics, Loader, ShopFile, bundled, bundled_names, load, read_save,
    write_atomically,
};
// For the command line and the reports, and not part of the supported interface.
#[doc(hidden)]
pub use tradepost_core::{Goal, problem};
#[doc(hidden)]
pub use tradepost_load::{
    STARTER_SHOP, decode, printable, read_file, shop_for_table, shop_for_tables, spreadsheet_text,
};
#[cfg(feature = "screen")]
pub use tradepost_screen as screen;
