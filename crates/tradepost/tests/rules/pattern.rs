//! Shop files from a pattern with choices in it. The audit's tests use this too.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value;
use tradepost_core::internals::Name;

const ANYWHERE: &[&str] = &[
    "luck",
    "day",
    "standing",
    "visit",
    "roster",
    "owned.a",
    "owned.gem",
    "owned.tag.ore",
    "bought.a",
    "bought.b",
    "money",
    "money.token",
    "heat",
];
const OF_ITEMS: &[&str] = &[
    "owned",
    "bought",
    "seen",
    "traded",
    "copies",
    "value",
    "demand",
    "rank",
    "data.size",
    "kind.tool",
    "tag.ore",
];
const OF_SHELVES: &[&str] = &["ask_curve", "bid_curve", "rerolls", "fuss"];
const OF_PRICES: &[&str] = &[
    "price",
    "fraction",
    "sale",
    "taken",
    "restocks",
    "trait.edge",
    "trait.mark.red",
    "wear",
    "wear",
];

fn term(rng: &mut Rng, names: &[&[&str]]) -> String {
    let name = rng.choice(names.concat()).unwrap();
    match rng.u8(..4) {
        0 => format!("if({name}, 2, 0)"),
        1 => format!("({name} < 3)"),
        _ => format!("clamp({name}, 0, 6)"),
    }
}

/// A line that begins with `?` is there in `some` of every `of` shops, `<x|y>` is one of the two,
/// each of `$run`, `$item`, `$shelf` and `$price` is a small formula of that kind, and a tab ends a line.
pub(crate) fn expand(pattern: &str, seed: u64, [some, of]: [u8; 2]) -> String {
    let mut rng = Rng::with_seed(seed);
    let lines = pattern.lines().filter(|line| !line.starts_with('?') || rng.u8(..of) < some);
    let mut text =
        String::from_iter(lines.map(|line| format!("{}\n", line.trim_start_matches('?'))));
    while let Some(to) = text.find('>') {
        let from = (0..to)
            .rfind(|&at| text.as_bytes()[at] == b'<' && text.as_bytes()[at + 1] != b' ')
            .unwrap();
        let choice = rng.choice(Vec::from_iter(text[from + 1..to].split('|'))).unwrap().to_owned();
        text.replace_range(from..=to, &choice);
    }
    for (mark, names) in [
        ("$run", &[ANYWHERE][..]),
        ("$item", &[ANYWHERE, OF_ITEMS, OF_ITEMS]),
        ("$shelf", &[ANYWHERE, OF_SHELVES]),
        ("$price", &[ANYWHERE, OF_ITEMS, OF_ITEMS, OF_SHELVES, OF_PRICES]),
    ] {
        while text.contains(mark) {
            text = text.replacen(mark, &term(&mut rng, names), 1);
        }
    }
    // A service that sets a trait needs copies to keep it.
    if text.contains("#keep") {
        text = text.replace("keep = false", "keep = true");
    }
    text.replace('\t', "\n")
}

fn keys(schema: &Value, found: &mut BTreeSet<String>) {
    for (key, value) in schema.as_object().into_iter().flatten() {
        if key == "properties" {
            let own = value.as_object().unwrap().iter();
            for (key, value) in own.filter(|(key, _)| !["table", "screen"].contains(&key.as_str()))
            {
                found.insert(key.clone());
                keys(value, found);
            }
        } else {
            keys(value, found);
        }
    }
}

/// All that a shop file can say of its rules.
pub(crate) fn names_and_keys() -> BTreeSet<String> {
    let mut all = BTreeSet::from_iter(Name::words().map(|word| word.to_string()));
    keys(&serde_json::from_str(&tradepost_load::schema::<()>()).unwrap(), &mut all);
    assert!(all.len() > 80);
    all
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
