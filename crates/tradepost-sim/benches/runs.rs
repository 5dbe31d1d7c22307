//! Plays `tower` runs of ten visits on one thread and on two. Pass a number of runs, or a million.

use std::time::Instant;

use tradepost::Loader;
use tradepost_sim::Simulation;

fn main() {
    let runs = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1_000_000);
    let file = Loader::new().set("run.visits=10").open("tower").unwrap();
    let [one, two] = [1, 2].map(|threads| {
        let start = Instant::now();
        assert_eq!(Simulation::new(file.catalog()).runs(runs).threads(threads).run().runs, runs);
        start.elapsed().as_secs_f64()
    });
    println!(
        "{runs} runs: {one:.1} s on one thread, {two:.1} s on two, {:.2} times as fast",
        one / two
    );
}
