//! Plays `tower` runs of ten visits on one thread and on two. Pass a number of runs, or a million.

use std::time::Instant;

use tradepost::Loader;
use tradepost_sim::Simulation;

/// The two take turns, so that both meet the same load from whatever shares the machine.
const TURNS: u64 = 10;

fn main() {
    let share = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1_000_000) / TURNS;
    let file = Loader::new().set("run.visits=10").open("tower").unwrap();
    let mut seconds = [0.0; 2];
    for turn in 0..TURNS {
        for (threads, seconds) in (1..).zip(&mut seconds) {
            let start = Instant::now();
            let simulation = Simulation::new(file.catalog()).seed(turn * share).runs(share);
            assert_eq!(simulation.threads(threads).run().runs, share);
            *seconds += start.elapsed().as_secs_f64();
        }
    }
    let ([one, two], runs) = (seconds, share * TURNS);
    println!(
        "{runs} runs: {one:.1} s on one thread, {two:.1} s on two, {:.2} times as fast",
        one / two
    );
}
