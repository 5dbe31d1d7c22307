//! The game's side of the counter: its ports, the copies that it keeps, and a stand-in for it.

pub(crate) mod instance;
pub(crate) mod player;
pub(crate) mod ports;
