//! The rules, tested through the public interface.

mod cards;
mod diagnostics;
mod market;
mod model;
mod pricing;
mod rolls;
mod saves;
mod support;
mod tables;
mod tower;
