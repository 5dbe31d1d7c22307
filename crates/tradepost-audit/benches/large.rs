//! Audits generated shops of growing size, with and without a planted loop.
//!
//! Every vendor buys everything. Recipes take one to three items, a fifth of them make two kinds,
//! and some undo others, so that the shop is one piece with cycles in it.
//! Pass a number of items to run one size alone.

use std::fmt::Write;
use std::time::Instant;

use tradepost::Loader;
use tradepost_audit::{Audit, Verdict};

const VENDORS: usize = 100;

fn shop(items: usize, has_loop: bool) -> Result<String, std::fmt::Error> {
    let (mut random, raw) = (fastrand::Rng::with_seed(1), items / 2);
    let mut text = "format = 1\n[currency.gold]\n[pricing]\nstanding = {}\ndemand = {}\nfraction = 0.7\n[recipe]\n".to_owned();
    let mut prices = Vec::from_iter((0..raw).map(|_| random.u64(10..500)));
    for made in raw..items {
        let inputs = std::collections::BTreeSet::from_iter(
            (0..random.usize(1..=3)).map(|_| random.usize(..made)),
        );
        let counts = Vec::from_iter(inputs.into_iter().map(|item| (item, random.u64(1..=3))));
        let cost = counts.iter().map(|&(item, count)| prices[item] * count).sum::<u64>();
        let list =
            Vec::from_iter(counts.iter().map(|(item, count)| format!("i{item}={count}"))).join(",");
        let spare =
            Some(random.usize(..raw)).filter(|&item| made % 5 == 0 && prices[item] * 2 < cost);
        let extra = spare.map_or(String::new(), |item| format!(",i{item}=1"));
        let price = cost - spare.map_or(0, |item| prices[item]);
        prices.push(if has_loop && made == items - 1 { price * 2 } else { price });
        match made % 10 {
            3 => writeln!(text, "r{made}={{in={{i{made}=1}},out={{{list}}}}}")?,
            _ => writeln!(text, "r{made}={{in={{{list}}},out={{i{made}=1{extra}}}}}")?,
        }
    }
    text += "[item]\n";
    for (at, price) in prices.iter().enumerate() {
        let is_sold = at < raw || at % 10 == 3;
        writeln!(
            text,
            "i{at}={{price={price},kind='{}'}}",
            if is_sold { random.usize(..VENDORS) } else { VENDORS }
        )?;
    }
    for at in 0..VENDORS {
        writeln!(text, "[vendor.v{at}]\nbuys=['*']\nshelf.goods={{items=['kind:{at}']}}")?;
    }
    Ok(text)
}

fn main() {
    let only = std::env::args().find_map(|arg| arg.parse().ok());
    for items in only.map_or(vec![1_000, 3_000, 10_000], |items| vec![items]) {
        for has_loop in [false, true] {
            let (text, start) = (shop(items, has_loop).unwrap(), Instant::now());
            let report = Audit::new(&Loader::new().parse("large.toml", &text).unwrap()).run();
            assert_eq!(
                report.verdict,
                if has_loop { Verdict::Exploit } else { Verdict::Safe },
                "{report}"
            );
            println!(
                "{items} items, {VENDORS} vendors, {} recipes: {:?} in {:.2?}",
                items / 2,
                report.verdict,
                start.elapsed()
            );
        }
    }
}
