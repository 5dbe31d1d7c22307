//! Draws from a hundred items and from a hundred thousand, evenly and by a column of weights.

use std::hint::black_box;
use std::time::Instant;

use tradepost::{Command, Loader, Session};

const SLOTS: u64 = 10;
const VISITS: u64 = 100_000;

fn nanoseconds(items: usize, keys: &str) -> f64 {
    let rows =
        String::from_iter((0..items).map(|at| format!("i{at},{},{}\n", 10 + at % 90, 1 + at % 7)));
    let text = format!(
        "format = 1\n[currency.gold]\n[table.t]\nfile = 't.csv'\ncolumns = {{ 'data.often' = 'often' }}
        [vendor.v.shelf.s]\nitems = ['*']\nslots = {SLOTS}\ndistinct = true\n{keys}"
    );
    let file = Loader::new()
        .file("t.csv", format!("id,price,often\n{rows}"))
        .parse("draw", &text)
        .unwrap();
    let (mut session, start) = (Session::new(file.catalog(), 1), Instant::now());
    for visit in 0..VISITS {
        session.execute(Command::visit("v", visit)).unwrap();
        black_box(session.drain_events().count());
    }
    start.elapsed().as_secs_f64() * 1e9 / (VISITS * SLOTS) as f64
}

fn main() {
    for (name, keys) in [("even", ""), ("weighted", "weight = 'data.often'")] {
        let [few, many] = [100, 100_000].map(|items| nanoseconds(items, keys));
        println!(
            "{name}: {few:.0} ns from 100 items, {many:.0} ns from 100,000: {:.1} times",
            many / few
        );
    }
}
