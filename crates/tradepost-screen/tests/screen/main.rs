//! The screen, tested by what its frames hold at given times.

mod access;
mod casino;
mod genres;
mod global;
mod ledger;
mod prism;
mod sound;
mod support;
