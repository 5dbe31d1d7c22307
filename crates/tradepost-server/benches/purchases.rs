//! Purchases a second over HTTP, beside a purchase that is written by hand in SQL, on one PostgreSQL.
//!
//! `TRADEPOST_SECONDS` sets the length of each pass. With `TRADEPOST_SCALE=1` it also measures a large game.

#[path = "../tests/server/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::time::{Duration, Instant};

use support::cluster::{Cluster, program};
use support::{Game, Store, authorized, buy, token, visit};

const CONNECTIONS: usize = 32;
const PLAYERS: usize = 10_000;

/// No rules and no HTTP: it notes the request, pays, and fills the bag, and may take from one stock.
const BY_HAND: &str = "\\set who random(1, 10000)
BEGIN;
INSERT INTO request VALUES (:who, gen_random_uuid(), 'bought 1 rope for 6');
UPDATE wallet SET gold = gold - 6 WHERE player = :who;
INSERT INTO bag VALUES (:who, 'rope', 1) ON CONFLICT (player, item) DO UPDATE SET count = bag.count + 1;
\\if :shared
UPDATE stock SET units = units - 1 WHERE item = 'rope';
\\endif
COMMIT;";
const ITS_TABLES: &str = "CREATE TABLE request (player int, id uuid, reply text NOT NULL, PRIMARY KEY (player, id));
    CREATE TABLE wallet (player int PRIMARY KEY, gold bigint NOT NULL CHECK (gold >= 0));
    CREATE TABLE bag (player int, item text, count bigint NOT NULL, PRIMARY KEY (player, item));
    CREATE TABLE stock (item text PRIMARY KEY, units bigint NOT NULL CHECK (units >= 0));
    INSERT INTO wallet SELECT generate_series(1, 10000), 1000000000; INSERT INTO stock VALUES ('rope', 1000000000)";

fn shop(vendors: usize) -> String {
    let vendor = |id: &str| {
        format!(
            "{id} = {{ shared = {}, shelf.s = {{ items = ['rope'], stock = 1000000000 }} }}\n",
            id == "all"
        )
    };
    let others = String::from_iter((2..vendors).map(|at| vendor(&format!("v{at}"))));
    format!(
        "[player]\nmoney = 1000000000\n[item.rope]\nprice = 6\n[vendor]\n{}{}{others}",
        vendor("own"),
        vendor("all")
    )
}

/// Purchases a second, and the 99th percentile in milliseconds.
fn figures(mut microseconds: Vec<u64>, seconds: u64) -> [f64; 2] {
    microseconds.sort_unstable();
    [
        microseconds.len() as f64 / seconds as f64,
        microseconds[microseconds.len() * 99 / 100] as f64 / 1_000.0,
    ]
}

fn by_hand(cluster: &Cluster, is_shared: bool, seconds: u64) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("purchase.sql"), BY_HAND).unwrap();
    let args = format!(
        "-n -M prepared -c {CONNECTIONS} -j 2 -T {seconds} -D shared={} -f purchase.sql --log {}",
        u8::from(is_shared),
        cluster.url()
    );
    let output =
        program("pgbench").current_dir(folder.path()).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let logs = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path())
        .filter(|it| !it.ends_with("purchase.sql"));
    let text = String::from_iter(logs.map(|it| std::fs::read_to_string(it).unwrap()));
    figures(
        text.lines().map(|line| line.split(' ').nth(2).unwrap().parse().unwrap()).collect(),
        seconds,
    )
}

/// Each connection sends what `next` gives it, one request after another, and notes how long each took.
fn send_all(
    game: &Game,
    body: &serde_json::Value,
    tokens: &[String],
    next: impl Fn(usize, usize) -> Option<usize> + Sync,
) -> Vec<u64> {
    let send = |connection: usize| {
        let (mut client, body) = (game.connect().unwrap(), body.to_string());
        Vec::from_iter((0..).map_while(|count| next(connection, count)).map(|player| {
            let request = authorized(
                "POST /v1/call",
                &tokens[player],
                &format!("{:032x}", fastrand::u128(..)),
                &body,
            );
            let start = Instant::now();
            let response = client.send(&request).unwrap();
            assert!(response.body.starts_with(r#"{"refused":null"#), "{response:?}");
            start.elapsed().as_micros() as u64
        }))
    };
    std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..CONNECTIONS).map(|it| scope.spawn(move || send(it))));
        threads.into_iter().flat_map(|it| it.join().unwrap()).collect()
    })
}

fn over_http(game: &Game, vendor: &str, tokens: &[String], seconds: u64) -> [f64; 2] {
    send_all(game, &visit(vendor), tokens, |connection, count| {
        Some(count * CONNECTIONS + connection).filter(|&it| it < PLAYERS)
    });
    game.sql("CHECKPOINT");
    let end = Instant::now() + Duration::from_secs(seconds);
    figures(
        send_all(game, &buy("rope", 1), tokens, |_, _| {
            (Instant::now() < end).then(|| fastrand::usize(..PLAYERS))
        }),
        seconds,
    )
}

fn compare(what: &str, [rate, slow]: [f64; 2], other: &str, [base, base_slow]: [f64; 2]) {
    println!(
        "{what}: {rate:.0} a second, 99% within {slow:.1} ms; {other}: {base:.0}, {base_slow:.1} ms; ratio {:.2}",
        rate / base
    );
}

fn main() {
    let seconds = std::env::var("TRADEPOST_SECONDS").map_or(15, |it| it.parse().unwrap());
    let game = Game::new(Store::Postgres, &shop(3));
    let (cluster, tokens) = (
        game.cluster.as_ref().unwrap(),
        Vec::from_iter((0..PLAYERS).map(|it| token(&format!("p{it}")))),
    );
    cluster.sql(ITS_TABLES);
    for (what, vendor) in [("Each player's own stock", "own"), ("One stock for all", "all")] {
        game.sql("CHECKPOINT");
        let baseline = by_hand(cluster, vendor == "all", seconds);
        compare(what, over_http(&game, vendor, &tokens, seconds), "by hand", baseline);
    }
    if std::env::var_os("TRADEPOST_SCALE").is_some() {
        let small = over_http(&game, "own", &tokens, seconds);
        game.admin("PUT /v1/catalog", &format!("{}{}", support::HEAD, shop(300))).ok();
        compare("300 vendors", over_http(&game, "own", &tokens, seconds), "3", small);
        game.sql(
            "INSERT INTO tradepost_record SELECT player || '-' || copy, vendor, 1, state
             FROM tradepost_record, generate_series(1, 99) AS copy WHERE player <> '' AND vendor <> 'all'",
        );
        game.sql("VACUUM");
        compare(
            "And a million players",
            over_http(&game, "own", &tokens, seconds),
            "10,000",
            small,
        );
    }
    let process = game.servers[0].read().unwrap().as_ref().unwrap().process.id();
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status
        .lines()
        .filter_map(|it| it.strip_prefix("VmHWM:"))
        .for_each(|it| println!("The server's most memory: {}", it.trim()));
}
