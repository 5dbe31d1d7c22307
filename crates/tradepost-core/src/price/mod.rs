//! The one price function, and the guard over it.

pub(crate) mod guard;
pub(crate) mod limits;
pub(crate) mod quote;
