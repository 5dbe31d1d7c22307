//! Pictures of items, made from their ids and kinds.

pub(crate) mod emblem;
pub(crate) mod figure;
