//! Draws a shelf's offers. What a seed rolls is a promise, so the keys and their order are fixed.

mod dealer;
mod draw;
mod offer;
mod simple;
mod traits;
mod tree;
mod weights;

pub(crate) use dealer::Dealer;
pub(crate) use draw::{Draw, Scales};
pub(crate) use offer::{roll_price, slot_dice, units};

pub(crate) use traits::roll_traits;
