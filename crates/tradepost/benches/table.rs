//! Loads CSV tables of growing size, and prints the time and, on Linux, the peak memory so far.

use std::time::Instant;

use tradepost::Loader;

const ITEMS: &str =
    "format = 1\ncurrency.gold = {}\ntable.t.file = 't.csv'\nvendor.v.shelf.s.items = ['*']";
const PRICES: &str = "format = 1\ncurrency.gold = {}\ntable.t = { file = 't.csv', of = 'prices' }";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let is_prices = std::env::args().any(|word| word == "prices");
    let (shop, header, sizes) = match is_prices {
        true => (PRICES, "vendor,item,ask,bid\n", [10_000, 100_000, 1_000_000]),
        false => (ITEMS, "id,name,price,fraction,kind,tags\n", [10_000, 100_000, 500_000]),
    };
    for rows in sizes {
        let mut csv = String::from(header);
        csv.extend((0..rows).map(|at: u64| {
            // The ids are out of order, as a table's often are.
            let (id, price) = (at * 7919 % rows, at % 900 + 2);
            match is_prices {
                true => format!("vendor_{},item_{},{price},{}\n", id % 500, id / 500, price / 2),
                false => {
                    format!("item_{id},Item number {at},{price},0.55,kind{},\"a, b\"\n", at % 9)
                }
            }
        }));
        let (loader, start) = (Loader::new().file("t.csv", csv), Instant::now());
        let _shop = loader.parse("shop", shop)?;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
        println!("{rows} rows: {:.2?}, peak memory {}", start.elapsed(), peak.trim());
    }
    Ok(())
}
