//! The audit, through its public interface.

mod adversary;
mod brute_force;
mod cases;
mod collusion;
mod every_key;
mod generated;
mod mechanics;
#[path = "../../../tradepost/tests/rules/pattern.rs"]
mod pattern;
mod reports;
mod setups;
mod soundness;
mod state_graph;
mod support;
