//! Saves: the records by string id, inside an envelope with a version and a checksum.
//!
//! A save stores only what happened, and the shop file supplies the rest. Loading adapts the save
//! to the current file.

mod envelope;
mod format;
mod offers;
mod owner;
mod read;
mod receipts;
mod repair;
mod stocks;
mod version_1;
mod warning;
mod write;

pub use envelope::{SAVE_OPENING, SaveError};
pub(crate) use format::Dormant;
pub use owner::Owner;
pub(crate) use read::Parts;
pub use warning::SaveWarning;
pub(crate) use write::Writer;
