//! The tuner against a random search, on 20 generated shops whose goals fit hidden values.
//! Pass a number for other shops.

use std::error::Error;

use tradepost::{Loader, ShopFile};
use tradepost_sim::{Simulation, Tuner, bundled_player};

const SHOP: &str = "format = 1
currency.gold = {}
player.money = 100
pricing.fraction = 0.5
rarity = { common.rank = 1, rare.rank = 2 }
run = { visits = 8, reward = 120 }
item.a = { rarity = 'common', price = 20 }
item.b = { rarity = 'common', price = 35 }
item.c = { rarity = 'common', price = 50 }
item.d = { rarity = 'rare', price = 90 }
item.e = { rarity = 'rare', price = 140 }
vendor.v.shelf.s = { items = ['*'], slots = 3, rarities = { common = 70, rare = 30 }, reroll = 10 }
";
const KEYS: [(&str, u32, u32); 10] = [
    ("run.reward", 40, 300),
    ("player.money", 0, 400),
    ("item.a.price", 5, 60),
    ("item.b.price", 10, 90),
    ("item.c.price", 20, 120),
    ("item.d.price", 50, 250),
    ("item.e.price", 80, 400),
    ("vendor.v.shelf.s.reroll", 2, 40),
    ("vendor.v.shelf.s.rarities.rare", 5, 80),
    ("vendor.v.shelf.s.rarities.common", 30, 120),
];
const MEASURES: [&str; 5] =
    ["final_money", "purchases", "flows.goods", "rarities.rare.bought", "flows.rerolls"];
/// The tuner's least for a trial.
const RUNS: u64 = 200;
const MOST_DRAWS: u64 = 2_000;

fn goals(file: &ShopFile, runs: u64, seed: u64) -> Vec<tradepost_sim::Judged> {
    let players = Vec::from_iter(bundled_player("reroller"));
    Simulation::new(file.catalog()).players(players).runs(runs).seed(seed).run().goals
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut met, mut runs) = ([0; 2], [0; 2]);
    let first: u64 = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(0);
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(first + seed);
        let mut keys = KEYS;
        random.shuffle(&mut keys);
        let keys = &keys[..1 + seed as usize / 2];
        let mut draw = || {
            Vec::from_iter(
                keys.iter().map(|(key, low, high)| format!("{key}={}", random.u32(low..=high))),
            )
        };
        let goal = |measure: &str, [min, max]: [f64; 2]| {
            let id = measure.replace('.', "_");
            format!(
                "goal.{id} = {{ player = 'reroller', measure = '{measure}', min = {min:.3}, max = {max:.3} }}\n"
            )
        };
        let measures = MEASURES.into_iter().take(2 + keys.len() / 3);
        let open = |goals: String| Loader::new().parse("planted.toml", &(SHOP.to_owned() + &goals));
        // Goals that cannot be missed only fetch the figures, and spare the search for a replay.
        let open_ended = open(measures.map(|it| goal(it, [-1e9, 1e9])).collect())?;
        let hidden = open_ended.with(&draw())?;
        // Each goal is within 5% of its hidden figure, or as near as a trial's runs can tell.
        let file = open(String::from_iter(goals(&hidden, 4_000, 1 << 50).iter().map(|it| {
            let reach = (0.05 * it.figure.value).max(12.0 * it.figure.margin()) + 0.01;
            goal(&it.measure, [it.figure.value - reach, it.figure.value + reach])
        })))?;

        let ranges =
            Vec::from_iter(keys.iter().map(|(key, low, high)| format!("{key}={low}..{high}")));
        let tuning = Tuner::new(&file, &ranges)?.run();
        tuning.goals.iter().filter(|_| !tuning.met).for_each(|goal| println!("{goal}"));
        let (mut played, mut is_found, wanted) = (0, false, goals(&file, 2, 0));
        for _ in 0..MOST_DRAWS {
            let file = open_ended.with(&draw())?;
            let mut passes = |runs, seed| {
                played += runs;
                let mut found = goals(&file, runs, seed).into_iter().zip(&wanted);
                found.all(|(it, goal)| {
                    goal.min <= Some(it.figure.low) && Some(it.figure.high) <= goal.max
                })
            };
            is_found = passes(RUNS, 0) && passes(4 * RUNS, 1 << 40);
            if is_found {
                break;
            }
        }
        println!(
            "{} keys: tuner {} in {} runs; random {is_found} in {played}",
            keys.len(),
            tuning.met,
            tuning.runs
        );
        met = [met[0] + u32::from(tuning.met), met[1] + u32::from(is_found)];
        runs = [runs[0] + tuning.runs, runs[1] + played];
    }
    println!(
        "tuner: {} of 20 in {} runs; random search: {} of 20 in {} runs",
        met[0], runs[0], met[1], runs[1]
    );
    Ok(())
}
