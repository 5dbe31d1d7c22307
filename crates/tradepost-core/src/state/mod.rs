//! All that a shop remembers, and the one way to read and to change it.
//!
//! A command writes to a [`Pending`] through an [`Editor`]. Every read goes through a [`Context`],
//! which looks there first. In the end the pending changes are applied whole, or dropped.

mod apply;
mod context;
mod counters;
mod demand;
mod editor;
mod memory;
mod pending;
mod subject;

pub(crate) use context::{Amounts, Context};
pub(crate) use counters::{Mark, MarkKey};
pub(crate) use editor::Editor;
pub use memory::Sale;
pub(crate) use memory::{
    Choice, Counts, PlayerState, ShelfState, Slot, State, Stock, VendorState, Visit,
};
pub(crate) use pending::Pending;
pub(crate) use subject::Subject;
