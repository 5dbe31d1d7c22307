//! A seeded load, while everything that can fail does. Each answered trade must be there exactly once.
//!
//! `TRADEPOST_CHAOS=REQUESTS,KILLS` makes a long run of it. `TRADEPOST_SMALL_DISK` names a folder on a
//! file system of its own, of up to 4 GB, which the test then fills for a while.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::http::Client;
use crate::support::{ADMIN_KEY, Game, HEAD, Store, authorized, buy, token, visit, wait_until};

const PLAYERS: usize = 200;
const CLIENTS: u64 = 32;
const MONEY: i64 = 1_000_000_000;

crate::on_every_store!(every_answered_trade_is_there_exactly_once);

/// Relics run out every second, and idols for good. Ore costs 1 more for each that anyone has bought.
fn shop(idols: u64, rope: i64) -> String {
    format!(
        "[player]\nmoney = {MONEY}\n[var.now]\nclock = 'seconds'
        [counter.heat]\nshared = true\non = ['ore']\nafter.buy = 'heat + 1'
        [item]\nrope.price = {rope}\nrelic.price = 10\nidol.price = 3\nore.price = 1
        [vendor.v]\nshared = true\nmoney = 0\nbuys = ['rope']\nremembers = 4
        shelf.own = {{ items = ['rope'], shared = false }}\nshelf.ore = {{ items = ['ore'], ask = 'price + heat' }}
        shelf.relics = {{ items = ['relic'], stock = 3, limit = 2, restock = 'now' }}
        shelf.idols = {{ items = ['idol'], stock = {idols} }}"
    )
}

/// A request follows from its number, which is its key too.
fn request(number: u64) -> (usize, Value) {
    let mut rng = Rng::with_seed(number);
    let body = match rng.u8(..12) {
        0..3 => buy("relic", 1),
        3..5 => buy("idol", rng.i64(1..3)),
        5..7 => buy("ore", rng.i64(1..3)),
        7 => json!({ "execute": { "command": "sell", "item": "rope" } }),
        8 => {
            json!({ "execute": { "command": "basket", "lines": [buy("rope", 1)["execute"], buy("idol", 1)["execute"]] } })
        }
        9 => visit("v"),
        _ => buy("rope", rng.i64(1..4)),
    };
    (rng.usize(..PLAYERS), body)
}

fn digest(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

#[derive(Default)]
struct Load {
    /// The numbers that have been used, and the requests that have been sent, repeats included.
    numbers: AtomicU64,
    sent: AtomicU64,
    unavailable: AtomicU64,
    /// Whether the last failure is over.
    is_calm: AtomicBool,
    /// By number, digests of the first reply and of its changes.
    answered: Mutex<HashMap<u64, [u64; 2]>>,
}

impl Load {
    fn run_client(&self, game: &Game, tokens: &[String], mut rng: Rng, total: u64) {
        let mut connection = None::<Client>;
        // A failure needs a load to meet, however long it takes to bring about.
        let end = || if self.is_calm.load(Ordering::Relaxed) { total } else { 3 * total };
        while self.sent.load(Ordering::Relaxed) < end() {
            let Some(client) =
                connection.take().or_else(|| game.connect().ok()).map(|it| connection.insert(it))
            else {
                std::thread::sleep(Duration::from_millis(5));
                continue;
            };
            // One in four is an earlier request again: a duplicate, a retry, or one that comes late.
            let used = self.numbers.load(Ordering::Relaxed);
            let number = match rng.u8(..8) {
                0 if used > 0 => used - 1 - rng.u64(..used.min(CLIENTS)),
                1 if used > 0 => used - 1 - rng.u64(..used.min(5_000)),
                _ => self.numbers.fetch_add(1, Ordering::Relaxed),
            };
            let (player, body) = request(number);
            self.sent.fetch_add(1, Ordering::Relaxed);
            let sent = client.write(&authorized(
                "POST /v1/call",
                &tokens[player],
                &number.to_string(),
                &body.to_string(),
            ));
            // One reply in fifty is dropped.
            match sent.ok().filter(|()| rng.u8(..50) > 0).and_then(|()| client.receive().ok()) {
                Some(response) if response.status == 503 => {
                    self.unavailable.fetch_add(1, Ordering::Relaxed);
                    std::thread::sleep(Duration::from_millis(20));
                }
                Some(response) => {
                    let digests =
                        [digest(&response.body), digest(&response.ok()["changes"].to_string())];
                    let first = *self.answered.lock().unwrap().entry(number).or_insert(digests);
                    assert_eq!(first, digests, "request {number} had two replies");
                }
                None => connection = None,
            }
        }
    }
}

fn fill_the_disk(game: &Game, load: &Load) {
    let (path, before) =
        (game.folder.path().join("ballast"), load.unavailable.load(Ordering::Relaxed));
    let (mut ballast, block) = (std::fs::File::create(&path).unwrap(), vec![0; 1 << 20]);
    assert!((0..4_096).any(|_| ballast.write_all(&block).is_err()), "the disk is not a small one");
    wait_until(|| {
        ballast.write_all(&block).is_err()
            && load.unavailable.load(Ordering::Relaxed) > before + 100
    });
    drop(ballast);
    std::fs::remove_file(path).unwrap();
    // PostgreSQL may have given up.
    game.cluster.iter().for_each(|cluster| _ = cluster.start());
}

fn every_answered_trade_is_there_exactly_once(store: Store) {
    let size = std::env::var("TRADEPOST_CHAOS").unwrap_or("3000,6".into());
    let [total, kills] =
        <[&str; 2]>::from(size.split_once(',').unwrap()).map(|it| it.parse::<u64>().unwrap());
    let small_disk = std::env::var_os("TRADEPOST_SMALL_DISK").map(PathBuf::from);
    let folder =
        tempfile::tempdir_in(small_disk.clone().unwrap_or_else(std::env::temp_dir)).unwrap();
    let (idols, load) = (total / 8, Load::default());
    let game = Game::within(folder, store, &shop(idols, 7), &["--rate-limit", "0"]);
    let names = Vec::from_iter((0..PLAYERS).map(|it| format!("p{it}")));
    names.iter().for_each(|name| _ = game.call(name, &visit("v")).ok());
    let tokens = Vec::from_iter(names.iter().map(|it| token(it)));

    std::thread::scope(|scope| {
        for seed in 0..CLIENTS {
            let (load, game, tokens) = (&load, &game, &tokens);
            scope.spawn(move || load.run_client(game, tokens, Rng::with_seed(seed), total));
        }
        for kill in 1..=kills {
            wait_until(|| load.sent.load(Ordering::Relaxed) >= kill * total / (kills + 1));
            wait_until(|| game.restart(kill as usize % game.servers.len()));
            if kill % 10 == 2 {
                let publication = authorized(
                    "PUT /v1/catalog",
                    ADMIN_KEY,
                    "",
                    &format!("{HEAD}{}", shop(idols, 8 + kill as i64)),
                );
                wait_until(|| game.send(&publication).status == 200);
            }
            if let Some(cluster) = game.cluster.as_ref().filter(|_| kill % 10 == 3) {
                cluster.stop();
                wait_until(|| cluster.start());
            }
            if kill % 30 == 4 && small_disk.is_some() {
                fill_the_disk(&game, &load);
            }
        }
        load.is_calm.store(true, Ordering::Relaxed);
    });
    wait_until(|| game.admin("GET /v1/players/p0", "").status == 200);
    let trades = check(&game, &names, &mut load.answered.lock().unwrap(), idols);
    println!(
        "{:?} requests, {kills} kills, {:?} answered 503, {trades} trades",
        load.sent, load.unavailable
    );
    assert!(trades as u64 > total / 10);
}

/// Gives the number of trades.
fn check(
    game: &Game,
    names: &[String],
    answered: &mut HashMap<u64, [u64; 2]>,
    idols: u64,
) -> usize {
    let (mut totals, mut relics) =
        (BTreeMap::<String, i64>::new(), HashMap::<String, Vec<&String>>::new());
    let mut keys = std::collections::HashSet::new();
    for name in names {
        let mut sums = BTreeMap::<String, i64>::new();
        for line in game.ledger(name, 1_000) {
            for change in line["changes"].as_array().unwrap() {
                let (id, count) = match change.get("money") {
                    Some(money) => (&money["currency"], &money["amount"]),
                    None => (&change["items"]["item"], &change["items"]["count"]),
                };
                *sums.entry(id.as_str().unwrap().into()).or_default() += count.as_i64().unwrap();
            }
            let Some(number) = line["key"].as_str().map(|it| it.parse::<u64>().unwrap()) else {
                continue;
            };
            assert!(keys.insert(number), "request {number} was carried out twice");
            assert!(
                answered
                    .remove(&number)
                    .is_none_or(|it| it[1] == digest(&line["changes"].to_string())),
                "{line}"
            );
            if line["events"][0]["item"] == "relic" {
                relics.entry(line["events"][0]["offer"].to_string()).or_default().push(name);
            }
        }
        sums.iter().for_each(|(id, count)| *totals.entry(id.clone()).or_default() += count);
        let money = sums.remove("gold");
        sums.retain(|_, count| *count != 0);
        assert_eq!(
            game.holdings(name),
            json!({ "money": { "gold": money }, "items": sums, "instances": [] })
        );
    }
    assert!(
        answered.values().all(|it| it[1] == digest("[]")),
        "an answered trade is not in the ledger"
    );
    assert!(
        relics
            .values()
            .all(|it| it.len() < 3 || it.len() == 3 && it.iter().any(|name| *name != it[0])),
        "{relics:?}"
    );

    // What the players have gained is what the shared records have lost.
    game.call("judge", &visit("v")).ok();
    let view = game.call("judge", &json!({ "look": { "details": true } })).ok()["view"].take();
    assert_eq!(view["offers"][1]["ask"], 1 + totals["ore"]);
    assert_eq!(view["offers"][3]["stock"], idols as i64 - totals["idol"]);
    assert_eq!(view["details"]["vendor_money"], MONEY * PLAYERS as i64 - totals["gold"], "{view}");
    keys.len()
}
