//! What can be told from a catalog alone.

pub(crate) mod chances;
pub(crate) mod lint;
pub mod outline;
pub(crate) mod ranges;
