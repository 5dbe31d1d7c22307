//! What a host says to a shop, and what it hears back. These are plain data, each defined once with
//! serde both ways. Scripts, JSON and the schema all follow from them.

pub(crate) mod change;
pub(crate) mod command;
pub(crate) mod event;
pub(crate) mod instance;
pub(crate) mod mistake;
pub(crate) mod offer_id;
pub(crate) mod refusal;
mod stored;
pub(crate) mod traits;
