//! Loads CSV tables of growing size, and prints the time and, on Linux, the peak memory so far.

use std::time::Instant;

use tradepost::Loader;

const SHOP: &str =
    "format = 1\ncurrency.gold = {}\ntable.t.file = 't.csv'\nvendor.v.shelf.s.items = ['*']";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for rows in [10_000, 100_000, 500_000] {
        let mut csv = String::from("id,name,price,fraction,kind,tags\n");
        // The ids are out of order, as a table's often are.
        csv.extend((0..rows).map(|at: u64| {
            format!(
                "item_{},Item number {at},{},0.55,kind{},\"a, b\"\n",
                at * 7919 % rows,
                at % 900 + 1,
                at % 9
            )
        }));
        let (loader, start) = (Loader::new().file("t.csv", csv), Instant::now());
        let items = loader.parse("shop", SHOP)?.catalog().items().len();
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
        println!("{items} rows: {:.2?}, peak memory {}", start.elapsed(), peak.trim());
    }
    Ok(())
}
