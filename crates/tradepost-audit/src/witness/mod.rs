//! Scripts that make a lead come true in the real engine.

mod conditions;
pub(crate) mod evidence;
mod laps;
pub(crate) mod replay;
mod stage;
