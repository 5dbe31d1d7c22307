//! A shop as things that have a value, and actions that trade some for others.

pub(crate) mod action;
pub(crate) mod courses;
pub(crate) mod deal;
pub(crate) mod economy;
pub(crate) mod extreme;
mod machine;
mod outlets;
mod refills;
pub(crate) mod things;
pub(crate) mod wheel;
