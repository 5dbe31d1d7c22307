//! The audit, through its public interface.

mod brute_force;
mod cases;
mod generated;
mod mechanics;
mod reports;
mod support;
