//! Geometry, colours and triangles, and the frame that they go into.

pub(crate) mod canvas;
pub(crate) mod color;
pub(crate) mod frame;
pub(crate) mod geometry;
pub(crate) mod lettering;
pub(crate) mod list;
pub(crate) mod mesh;
pub(crate) mod mirror;
pub(crate) mod outline;
pub(crate) mod report;
pub(crate) mod sprite;
pub(crate) mod summary;
