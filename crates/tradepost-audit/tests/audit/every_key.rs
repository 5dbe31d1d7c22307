//! Generated shops that use every key with every other, each audited and then played against.
//!
//! `TRADEPOST_SEEDS=0..20000` makes a long run of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tradepost::{Loader, Pack, Session, ShopFile};
use tradepost_audit::{Audit, Finding, FindingKind, Verdict};

use crate::adversary::{Lap, farm, gold};
use crate::pattern::{expand, names_and_keys, words};
use crate::support::{gains, lap_gains, play, seeds};

const QUICK: Range<u64> = 0..600;
const TRIES: usize = 200;

fn shop_file(seed: u64) -> String {
    expand(include_str!("pattern.txt"), seed, [1, 10])
}

#[test]
fn the_shops_use_every_name_and_every_pair_of_keys() {
    let all = Vec::from_iter(names_and_keys());
    let shops = Vec::from_iter((0..2_000).map(shop_file));
    let shops = Vec::from_iter(shops.iter().map(|text| BTreeSet::from_iter(words(text))));
    let using = |word: &str| Vec::from_iter(shops.iter().filter(|shop| shop.contains(word)));
    let unused = Vec::from_iter(all.iter().filter(|word| using(word).is_empty()));
    assert!(unused.is_empty(), "add to pattern.txt: {unused:?}");
    let keys = Vec::from_iter(
        all.iter().filter(|key| tradepost_core::internals::Name::words().all(|word| word != *key)),
    );
    for (one, shops) in keys.iter().map(|key| (key, using(key))) {
        for other in &keys {
            assert!(
                shops.iter().any(|shop| shop.contains(other.as_str())),
                "no shop has `{one}` and `{other}`"
            );
        }
    }
}

/// What is wrong with a finding, as far as playing it can tell.
fn fault(file: &ShopFile, finding: &Finding) -> Option<String> {
    let mut session = Session::new(file.catalog(), finding.seed);
    let has =
        |words: &[&str]| finding.lap.iter().any(|line| words.iter().any(|it| line.contains(it)));
    if finding.lap.is_empty() || !gains(file, finding) {
        return (finding.kind.is_exploit() || !finding.lap.is_empty())
            .then(|| "it does not gain".into());
    }
    let tills = |session: &Session| -> i64 {
        let till = |vendor| session.shop.counter_of(vendor, &session.player)?.vendor_money();
        ["v", "w"].into_iter().filter_map(till).sum()
    };
    let at_first = tills(&session);
    play(&mut session, &finding.setup);
    // What the setup has paid into a till is the player's own money coming back.
    let paid_in = (tills(&session) - at_first).max(0);
    let (before, is_mean) = (gold(&session), finding.explanation.message().contains("average"));
    match finding.kind {
        FindingKind::Loop => {
            (!(0..20).all(|_| lap_gains(&mut session, &finding.lap))).then(|| "it ends".into())
        }
        // Where the script does not depend on what was drawn, it can be played on.
        FindingKind::Farm if !has(&["reroll", "choose", "@", "/", "craft", "swap"]) => {
            let sell_all = |line: &String| match line.strip_prefix("sell ") {
                Some(rest) => format!("sell {} all", rest.split(' ').next().unwrap()),
                None => line.clone(),
            };
            play(&mut session, &["earn 1000000".into()]);
            let lap = Lap::new(&Vec::from_iter(finding.lap.iter().map(sell_all)), "");
            (lap.score(&mut session, 1).0 < -5.0).then(|| "it loses on average".into())
        }
        FindingKind::Route if !is_mean && !has(&["set day"]) => {
            // Once a lap sells the player's other copies in place of the dealt one, it is another route.
            let plain = |session: &Session| {
                let dealt = session.player.instances().iter().filter(|it| it.rarity.is_some());
                session.player.totals().values().sum::<i64>() - dealt.count() as i64
            };
            let (mut most, own) = (before, plain(&session));
            for _ in 0..300 {
                if !lap_gains(&mut session, &finding.lap) || plain(&session) < own {
                    break;
                }
                most = gold(&session);
            }
            (most - before - paid_in > finding.most_gain?)
                .then(|| format!("it gains {}", most - before))
        }
        _ => None,
    }
}

#[test]
fn no_verdict_is_false_and_few_are_unknown() {
    let seeds = seeds(QUICK);
    let (mut counts, mut faults) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for seed in seeds.clone() {
        let text = shop_file(seed);
        let file =
            Loader::new().parse("shop.toml", &text).unwrap_or_else(|why| panic!("{text}\n{why}"));
        let (report, mut count) =
            (Audit::new(&file).run(), |what| *counts.entry(what).or_default() += 1);
        let mut wrong = Vec::from_iter(report.findings.iter().filter_map(|it| {
            let (claim, fault) = (it.explanation.message(), fault(&file, it)?);
            Some(format!("{claim}, but {fault}, by {:?} and then {:?}", it.setup, it.lap))
        }));
        report.findings.iter().filter(|it| it.most_gain.is_some()).for_each(|_| count("routes"));
        match report.verdict {
            Verdict::Safe => {
                count(if report.allowed.is_empty() { "safe" } else { "allowed" });
                wrong.extend(
                    farm(file.catalog(), seed, TRIES).map(|lap| format!("safe, but with {lap}")),
                );
            }
            Verdict::Unknown => {
                count("unknown");
                println!("shop {seed}: {}", report.unknown[0].message());
                wrong.extend(
                    report
                        .unknown
                        .iter()
                        .filter(|it| it.message().contains("failed its check"))
                        .map(|it| it.to_string()),
                );
            }
            Verdict::Exploit => {
                count("exploit");
                // To show that the adversary can find what there is.
                if seed % 4 == 0 {
                    count(farm(file.catalog(), seed, TRIES).map_or("missed", |_| "confirmed"));
                }
            }
        }
        faults.extend(wrong.into_iter().map(|why| (seed, why)));
    }
    faults.iter().for_each(|(seed, why)| println!("FALSE for shop {seed}: {why}"));
    println!("{counts:?}");
    assert!(faults.is_empty(), "{}", shop_file(faults[0].0));
    let (count, shops) = (|what| counts.get(what).copied().unwrap_or(0), seeds.count());
    // The goal is 2% unknown. This holds what has been reached, which docs/audit.md states.
    assert!(
        count("unknown") * 20 <= shops
            && count("safe") * 4 > shops
            && count("confirmed") > count("missed")
    );
}
