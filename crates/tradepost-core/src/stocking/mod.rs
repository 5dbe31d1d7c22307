//! Draws a shelf's offers. What a seed rolls is a promise, so the keys and their order are fixed.

mod dealer;
mod fill;
mod pick;
mod table;
mod traits;
mod weights;

pub(crate) use dealer::Dealer;
pub(crate) use table::Table;
pub(crate) use traits::roll_traits;
