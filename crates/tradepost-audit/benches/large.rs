//! Audits generated shops of growing size, with and without a planted loop.
//!
//! Every vendor buys everything. Recipes take one to three items, a fifth of them make two kinds,
//! and some undo others, so that the shop is one piece with cycles in it.
//! Pass numbers of items and vendors to run one size alone, or `ports` for a trading map.

use std::fmt::Write;
use std::time::Instant;

use tradepost::Loader;
use tradepost_audit::{Audit, Verdict};

fn shop(items: usize, vendors: usize, has_loop: bool) -> Result<String, std::fmt::Error> {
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
            if is_sold { random.usize(..vendors) } else { vendors }
        )?;
    }
    for at in 0..vendors {
        writeln!(text, "[vendor.v{at}]\nbuys=['*']\nshelf.goods={{items=['kind:{at}']}}")?;
    }
    Ok(text)
}

/// Ten goods, each with its own price at every port, which trade moves until it meets a limit.
fn trading_map(ports: usize) -> Result<String, std::fmt::Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text =
        "format = 1\n[currency.gold]\n[formula]\nshift = 'clamp(traded / 200, -100, 100)'
        [pricing]\nask = 'price + shift'\nbid = 'value + shift'\nguard = false\n[item]\n"
            .to_owned();
    (0..10).try_for_each(|good| writeln!(text, "g{good}.price = 100"))?;
    for port in 0..ports {
        writeln!(text, "[vendor.p{port}.prices]")?;
        for good in 0..10 {
            let price = 100 + 90 * good + random.u32(1..=400);
            writeln!(text, "g{good} = {{ ask = {price}, bid = {price} }}")?;
        }
    }
    Ok(text)
}

fn measure(what: String, text: String, verdict: Verdict) {
    let start = Instant::now();
    let report = Audit::new(&Loader::new().parse("large.toml", &text).unwrap()).run();
    assert_eq!(report.verdict, verdict, "{report}");
    println!("{what}: {verdict:?} in {:.2?}", start.elapsed());
}

fn main() {
    if std::env::args().any(|arg| arg == "ports") {
        for ports in [30, 300] {
            measure(format!("{ports} ports"), trading_map(ports).unwrap(), Verdict::Exploit);
        }
        return;
    }
    let mut numbers = std::env::args().filter_map(|arg| arg.parse().ok());
    let (only, vendors) = (numbers.next(), numbers.next().unwrap_or(100));
    for items in only.map_or(vec![1_000, 3_000, 10_000], |items| vec![items]) {
        for (has_loop, verdict) in [(false, Verdict::Safe), (true, Verdict::Exploit)] {
            let what = format!("{items} items, {vendors} vendors, {} recipes", items / 2);
            measure(what, shop(items, vendors, has_loop).unwrap(), verdict);
        }
    }
}
