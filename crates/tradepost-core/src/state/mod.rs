//! All that a shop remembers, and the one way to read and to change it.
//!
//! The state is [`Records`]: the world's, the player's and each vendor's. A command only reads them.
//! It writes to a [`Pending`] through an [`Editor`], and reads through a [`Context`], which looks at
//! the pending changes first. In the end those are applied whole, or dropped.

mod capacity;
mod context;
mod counters;
mod demand;
mod editor;
mod limits;
mod names;
mod pending;
mod receipts;
mod records;
mod shelves;
mod stock;
mod subject;

pub(crate) use context::{Amounts, Components, Context};
pub(crate) use counters::{CounterKey, Counters, Mark, Seen};
pub(crate) use editor::Editor;
pub(crate) use limits::SharedOffer;
pub(crate) use pending::Pending;
pub(crate) use receipts::Receipt;
pub(crate) use records::{Account, Choice, PlayerRecord, Records, Till, VendorRecord, Visit};
pub(crate) use stock::{Lock, Marks, ShelfState, Slot, Stock};
pub(crate) use subject::Subject;
