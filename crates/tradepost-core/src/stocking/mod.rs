//! Draws a shelf's offers. What a seed rolls is a promise, so the keys and their order are fixed.

mod dealer;
mod draw;
mod traits;
mod tree;
mod weights;

pub(crate) use dealer::{Dealer, Scales};
pub(crate) use draw::Draw;
pub(crate) use traits::{MAX_PICKS, roll_traits};
