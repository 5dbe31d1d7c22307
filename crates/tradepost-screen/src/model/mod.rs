//! What the screen knows: the shop as it is shown, its words, and what has happened.

pub(crate) mod reader;
pub(crate) mod scene;
pub(crate) mod settings;
pub(crate) mod speech;
pub(crate) mod state;
pub(crate) mod survey;
pub(crate) mod view;
