//! A shop as resources that have a value, and transitions that trade some for others.

pub(crate) mod counters;
mod credit;
mod draws;
pub(crate) mod economy;
pub(crate) mod extreme;
pub(crate) mod lottery;
pub(crate) mod machine;
mod outlets;
mod refills;
pub(crate) mod resources;
pub(crate) mod trade;
pub(crate) mod transition;
mod variants;
