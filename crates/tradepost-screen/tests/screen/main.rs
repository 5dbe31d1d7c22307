//! The screen, tested by what its frames hold at given times.

mod access;
mod casino;
mod genres;
mod global;
mod ledger;
mod prism;
mod skin;
mod sound;
mod support;
mod words;
