//! Thousands of small random shops, audited and then searched by brute force.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;
use tradepost_audit::Verdict;

use crate::brute_force::{every_short_lap, random_laps};
use crate::support::{audit, shop};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Prices {
    Fixed,
    /// Bands, standing and demand.
    Ranged,
    Moving,
    /// Vendors' own asks and bids, and items' own bids.
    Listed,
}

fn some_items(random: &mut Rng, items: usize, each: impl Fn(usize, &mut Rng) -> String) -> String {
    let mut chosen = Vec::from_iter((0..random.usize(1..=2)).map(|_| random.usize(..items)));
    chosen.dedup();
    Vec::from_iter(chosen.into_iter().map(|item| each(item, random))).join(", ")
}

fn economy(random: &mut Rng, prices: Prices) -> Result<String, std::fmt::Error> {
    let (mut text, items) = ("[pricing]\n".to_owned(), random.usize(2..=4));
    let maybe = |random: &mut Rng, one_in: u8, line: String| {
        if random.u8(..one_in) == 0 { line + "\n" } else { String::new() }
    };
    text += &maybe(random, 4, "guard = false".into());
    match prices {
        Prices::Fixed | Prices::Listed => {}
        Prices::Ranged => {
            text += &(maybe(random, 2, "standing = {}".into())
                + &maybe(random, 2, "demand = { wants = 1 }".into()))
        }
        Prices::Moving => {
            let rate = format!("clamp(price + {} * traded, 3, 45)", random.i8(-1..=3));
            text = format!("[pricing]\nguard = false\nask = '{rate}'\nbid = '{rate} * fraction'\n");
        }
    }
    for item in 0..items {
        let low = random.u32(4..=30);
        let high = if prices == Prices::Ranged { low + random.u32(0..=6) } else { low };
        writeln!(text, "[item.i{item}]\nprice = [{low}, {high}]")?;
        if prices == Prices::Listed {
            text += &maybe(random, 3, format!("bid = {}", 34 - low));
        }
    }
    let counts = |random: &mut Rng| {
        some_items(random, items, |item, random| format!("i{item} = {}", random.u8(1..=3)))
    };
    let has_barter = random.u8(..4) == 0;
    if has_barter {
        writeln!(
            text,
            "[item.swap]\ncost = {{ {} }}\ngives = {{ {} }}",
            counts(random),
            counts(random)
        )?;
    }
    for vendor in 0..random.usize(1..=3) {
        let [buys, sells] =
            [(); 2].map(|()| some_items(random, items, |item, _| format!("'i{item}'")));
        let fraction = random.choice(["0.3", "0.5", "0.5", "0.8", "1", "1.2"]).unwrap();
        writeln!(text, "[vendor.v{vendor}]\nbuys = [{buys}]\npricing.fraction = {fraction}")?;
        for item in (0..items).filter(|_| prices == Prices::Listed) {
            for (key, one_in, range) in [("ask", 3, 8..40), ("bid", 3, 0..20)] {
                let line = format!("prices.i{item}.{key} = {}", random.u8(range));
                text += &maybe(random, one_in, line);
            }
        }
        let [money, quota, stock, reroll] =
            [0..80, 0..5, 0..5, 0..40].map(|range| random.u8(range));
        text += &(maybe(random, 5, format!("money = {money}"))
            + &maybe(random, 6, format!("quota = {quota}"))
            + &maybe(random, 4, "buyback = 2".into()));
        writeln!(
            text,
            "[vendor.v{vendor}.shelf.goods]\nitems = [{sells}{}]",
            if has_barter && vendor == 0 { ", 'swap'" } else { "" }
        )?;
        text += &(maybe(random, 4, format!("stock = {stock}"))
            + &maybe(random, 8, "slots = 2".into())
            + &maybe(random, 5, format!("reroll = {reroll}"))
            + &maybe(random, 6, "lock = true".into()));
    }
    for recipe in 0..random.usize(0..=if prices == Prices::Moving { 1 } else { 3 }) {
        writeln!(
            text,
            "[recipe.r{recipe}]\nin = {{ {} }}\nout = {{ {} }}\nfee = {}",
            counts(random),
            counts(random),
            random.i8(-8..=12).max(0)
        )?;
    }
    Ok(text)
}

/// How many shops got each verdict, and in how many exploits the brute force found a loop too.
fn compare(prices: Prices, shops: u64) -> BTreeMap<&'static str, u64> {
    let mut counts = BTreeMap::from(["safe", "exploit", "unknown", "both"].map(|name| (name, 0)));
    for seed in 0..shops {
        let mut random = Rng::with_seed(seed);
        let file = shop(&economy(&mut random, prices).unwrap());
        let (report, catalog) = (audit(&file), file.catalog());
        let found = match prices {
            Prices::Moving => random_laps(catalog, &mut random),
            _ => every_short_lap(catalog, seed),
        };
        let name = match (report.verdict, found) {
            (Verdict::Safe, Some(lap)) => {
                panic!("{}\nis called safe, but this loops: {lap:#?}", file.text())
            }
            (Verdict::Unknown, _) if prices == Prices::Fixed => panic!("{}\n{report}", file.text()),
            (Verdict::Safe, None) => "safe",
            (Verdict::Unknown, _) => "unknown",
            (Verdict::Exploit, Some(_)) => "both",
            (Verdict::Exploit, None) => "exploit",
        };
        *counts.get_mut(name).unwrap() += 1;
    }
    println!("{prices:?}: {counts:?}");
    // Both sides must be well tried, and the brute force must be able to find loops.
    assert!(counts["safe"] > shops / 5 && counts["both"] > shops / 10, "{counts:?}");
    counts
}

#[test]
fn with_fixed_prices_every_shop_is_decided_and_no_safe_one_loops() {
    assert_eq!(compare(Prices::Fixed, 3_000)["unknown"], 0);
}

#[test]
fn with_bands_standing_and_demand_no_safe_shop_loops() {
    assert!(compare(Prices::Ranged, 1_000)["unknown"] < 20);
}

#[test]
fn with_moving_prices_no_safe_shop_loops() {
    assert!(compare(Prices::Moving, 300)["unknown"] < 60);
}

#[test]
fn with_price_lists_no_safe_shop_loops() {
    assert_eq!(compare(Prices::Listed, 500)["unknown"], 0);
}
