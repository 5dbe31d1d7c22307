//! What a host says to a shop, and what it hears back. Each is defined once, with serde both ways.
//! Scripts, JSON and the schema all follow from these types.

pub(crate) mod call;
pub(crate) mod command;
pub(crate) mod event;
pub(crate) mod offer_id;
pub(crate) mod refusal;
pub(crate) mod unknown;
pub(crate) mod view;
