//! The rules, tested through the public interface.

mod bulk;
mod cards;
mod diagnostics;
mod edges;
mod fingerprints;
mod fixtures;
mod generated;
mod genres;
mod limits;
mod lists;
mod loot;
mod market;
mod mechanics;
mod mechanics_model;
mod memory;
mod model;
mod odds;
mod pattern;
mod pricing;
mod protocol;
mod reuse;
mod rolls;
mod saves;
mod support;
mod tables;
mod tower;
