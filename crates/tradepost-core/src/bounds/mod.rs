//! What prices and names can ever be, whatever the player does, and the guard that follows from it.

pub(crate) mod copies;
pub(crate) mod guard;
pub(crate) mod limits;
mod names;
mod reach;
