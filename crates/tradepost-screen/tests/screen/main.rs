//! The screen, tested by what its frames hold at given times.

mod access;
mod casino;
mod genres;
mod global;
mod layout;
mod ledger;
mod long;
mod moments;
mod prism;
mod remote;
mod safety;
mod services;
mod skin;
mod sound;
mod support;
mod words;
