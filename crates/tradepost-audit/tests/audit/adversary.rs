//! Plays a shop for a gain that lasts, knowing nothing of the audit's.
//!
//! The game's time stands still, and the player is rich only in gold. So whatever else a lap uses up
//! soon runs out, as do stocks, quotas, tills and pools.

use std::cell::RefCell;

use fastrand::Rng;
use tradepost::{Catalog, Command, Event, Pack, Purse, Script, Session};

use crate::support::wealth;

const BLOCKS: usize = 24;

/// Lines of a script, any of which may be refused. `sell ITEM all` is one more, and `hone` is that
/// service on the newest gem.
pub(crate) struct Lap {
    steps: Vec<(Script, String)>,
    /// What is kept of a choice, if it is shown.
    liked: String,
    events: RefCell<Vec<Event>>,
}

impl Lap {
    pub(crate) fn new(lines: &[String], liked: &str) -> Self {
        let steps = lines.iter().map(|line| {
            let is_own = line.ends_with(" all") || line == "hone";
            (Script::parse("lap", if is_own { "" } else { line }).unwrap(), line.clone())
        });
        Self { steps: steps.collect(), liked: liked.to_owned(), events: RefCell::default() }
    }

    pub(crate) fn play(&self, session: &mut Session) {
        for (script, line) in &self.steps {
            let outcomes = script.statements().filter_map(|it| it.run(session, None).ok());
            self.events.borrow_mut().extend(outcomes.flat_map(|it| it.events));
            if line == "hone"
                && let Some(gem) = session.player.newest_instance(&"gem".into(), None)
            {
                let _ = session.execute(Command::service("hone", gem.id));
            }
            if let Some(item) = line.strip_prefix("sell ").and_then(|it| it.strip_suffix(" all")) {
                let held = session.player.totals().get(item).copied().unwrap_or(0);
                let mut sell =
                    |count| session.execute(Command::sell(item, count).confirm()).is_ok();
                if held > 0 && !sell(held) {
                    (0..held).all(|_| sell(1));
                }
            }
            while session.counter().choices().next().is_some() {
                let slot = session.counter().choices().position(|it| *it.0.id() == *self.liked);
                if session.execute(Command::choose(Some(slot.unwrap_or(0) + 1))).is_err() {
                    session.execute(Command::choose(None)).unwrap();
                }
            }
            self.events.borrow_mut().extend(session.drain_events());
        }
    }

    /// What so many laps gain of gold, and the most that they gain of anything else.
    fn gain(&self, session: &mut Session, laps: usize) -> [i64; 2] {
        let before = wealth(session);
        (0..laps).for_each(|_| self.play(session));
        let mut more = wealth(session);
        more.iter_mut().for_each(|(id, amount)| *amount -= before[id]);
        [more.remove("gold").unwrap(), more.into_values().max().unwrap()]
    }

    /// The mean gain of gold in standard errors, and whether something else grows at no cost.
    pub(crate) fn score(&self, session: &mut Session, laps: usize) -> (f64, bool) {
        let blocks = Vec::from_iter((0..BLOCKS).map(|_| self.gain(session, laps)));
        let mean = blocks.iter().map(|it| it[0] as f64).sum::<f64>() / BLOCKS as f64;
        let squares = blocks.iter().map(|it| (it[0] as f64 - mean).powi(2)).sum::<f64>();
        let error = (squares / (BLOCKS * (BLOCKS - 1)) as f64).sqrt();
        (mean / error.max(1e-9), blocks.iter().all(|it| it[0] >= 0 && it[1] > 0))
    }

    fn lasts(&self, mut session: Session) -> bool {
        let is_gain = |[gold, other]: [i64; 2]| gold > 0 || gold == 0 && other > 0;
        [1, 3, 12, 48, 200].into_iter().all(|laps| is_gain(self.gain(&mut session, laps)))
            && matches!(self.score(&mut session, 20), (score, breeds) if score > 5.0 || breeds)
    }
}

fn pick(random: &mut Rng, lines: &[&str]) -> Vec<String> {
    let count = random.choice([1, 1, 1, 2, 3, 6]).unwrap().to_string();
    let item = random.choice(["a", "b", "c", "gem", "gem", "box", "swap"]).unwrap();
    let vendor = random.choice(["v", "w"]).unwrap();
    let lines = random.choice(lines).unwrap().split(';');
    lines.map(|it| it.replace('N', &count).replace('I', item).replace('V', vendor)).collect()
}

/// What the game does before the laps, and what the player does to prepare for them.
const SETUP: &[&str] = &[
    "set day 5",
    "set luck 5",
    "set standing 100",
    "want V I",
    "allow v b",
    "give I N",
    "give gem N",
    "visit v;buy I 6",
    "visit v;buy I N;visit V;sell I all",
    "visit v;reroll drawn;reroll drawn;reroll drawn",
    "visit V 7",
];
const GAINS: &[&str] = &[
    "visit v;buy I N",
    "visit v;buy I N",
    "visit v;buy listed/1 N",
    "visit v;buy drawn/1;buy drawn/2",
    "visit v;reroll drawn;buy I",
    "visit w;buy I N",
    "visit v;buy a 3;craft make",
    "visit v;buy a;buy b;craft make",
    "visit v;buy gem;craft make",
    "visit v;buy a 2;buy swap",
    "visit v;buy box;buy swap",
    "visit v;buy gem;buy b;assemble kit",
    "visit v;buy gem;assemble kit",
    "craft make N",
    "visit v;buy gem;hone",
    "visit v;buy gem;hone;hone;hone",
    "visit v;buy a;buy b;buy gem",
];
const TRICKS: &[&str] = &[
    "set luck 0",
    "set luck 5",
    "set standing 0",
    "set standing 100",
    "visit v;lock drawn",
    "visit v;lock drawn off",
    "visit v;sell I all;buyback",
    "visit V;sell I",
    "visit V;sell I all",
    "visit v;buy I N",
    "craft make",
    "visit v;hone",
    "visit v;buy I N;undo",
];

/// Whether an allowance covers all that a lap trades, once it has no line to spare.
fn is_allowed(start: &Session, mut lines: Vec<String>) -> bool {
    let allowances = &start.catalog().contents().allowances;
    // An assembly that adds nothing would keep its other parts from being spared.
    let loose = Vec::from_iter(lines.iter().filter(|it| !it.starts_with("assemble")).cloned());
    if !allowances.is_empty() && Lap::new(&loose, "gem").lasts(start.clone()) {
        lines = loose;
    }
    for at in (0..lines.len()).rev().filter(|_| !allowances.is_empty()) {
        let shorter = [&lines[..at], &lines[at + 1..]].concat();
        if Lap::new(&shorter, "gem").lasts(start.clone()) {
            lines = shorter;
        }
    }
    let (mut session, lap) = (start.clone(), Lap::new(&lines, "gem"));
    // What the setup left in the pack is sold off in the first laps.
    (0..100).for_each(|_| lap.play(&mut session));
    lap.events.take();
    (0..50).for_each(|_| lap.play(&mut session));
    let (catalog, events) = (start.catalog().contents(), lap.events.take());
    allowances.iter().any(|allowance| {
        events.iter().all(|event| match event {
            Event::Bought { vendor, item, rarity, .. }
            | Event::Sold { vendor, item, rarity, .. } => {
                item == "kit"
                    || allowance.covers_trade(vendor, catalog.good(item, rarity.as_ref()).unwrap())
            }
            Event::Crafted { recipe, .. } => allowance.covers_recipe(recipe),
            Event::Serviced { service, .. } => allowance.covers_service(service),
            _ => true,
        })
    })
}

/// A setup and a lap that gains for as long as it is played and is not allowed, if so many tries find one.
pub(crate) fn farm(catalog: &Catalog, seed: u64, tries: usize) -> Option<String> {
    let mut random = Rng::with_seed(seed);
    let (mut start, mut setup) = (Session::new(catalog, seed), Vec::new());
    (0..tries).find_map(|number| {
        if number % 20 == 0 {
            start = Session::new(catalog, seed + number as u64);
            setup = vec!["earn 1000000".to_owned()];
            (0..random.usize(..6)).for_each(|_| setup.extend(pick(&mut random, SETUP)));
            Lap::new(&setup, "").play(&mut start);
        }
        let mut lap = pick(&mut random, GAINS);
        (0..random.choice([0, 0, 1, 2]).unwrap())
            .for_each(|_| lap.extend(pick(&mut random, TRICKS)));
        let first = pick(&mut random, &["visit V"]);
        for visit in
            first.into_iter().chain(["visit w".into(), "visit v".into()]).take(random.usize(1..=3))
        {
            lap.push(visit);
            lap.extend(
                ["kit", "gem", "c", "b", "a"]
                    .iter()
                    .filter(|_| random.u8(..8) > 0)
                    .map(|it| format!("sell {it} all")),
            );
        }
        lap.splice(..0, pick(&mut random, TRICKS).into_iter().filter(|it| it.starts_with("set")));
        let lasts = Lap::new(&lap, "gem").lasts(start.clone()) && !is_allowed(&start, lap.clone());
        lasts.then(|| {
            format!(
                "seed {}: {}\nand then for ever: {}",
                seed + number as u64 / 20 * 20,
                setup.join("; "),
                lap.join("; ")
            )
        })
    })
}

pub(crate) fn gold(session: &Session) -> i64 {
    session.player.balance("gold")
}
