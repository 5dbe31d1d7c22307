//! What a host says to a shop, and what it hears back.

pub(crate) mod command;
pub(crate) mod event;
pub(crate) mod refusal;
