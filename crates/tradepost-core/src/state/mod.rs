//! All that a shop remembers, and how it is read.

pub(crate) mod context;
pub(crate) mod demand;
pub(crate) mod effect;
pub(crate) mod memory;
