//! Stocks and prices a shelf of 13 offers: through the engine, and with the same roll algorithm
//! written by hand for this one shop. For callgrind, pass `engine` or `by-hand` and a visit count.

use std::hint::black_box;
use std::time::Instant;

use tradepost::{Command, Loader, Session};

const SLOTS: u64 = 13;
const ITEMS_EACH: u64 = 40;
/// In order of id: name, weight and band.
const RARITIES: [(&str, u64, [u64; 2]); 3] =
    [("common", 54, [45, 55]), ("rare", 9, [135, 165]), ("uncommon", 37, [68, 82])];

fn session() -> Session {
    let mut text = format!(
        "format = 1\n[currency.gold]\n[vendor.shop.shelf.cards]\nitems = ['*']\nslots = {SLOTS}\n"
    );
    text.extend(RARITIES.map(|(id, weight, _)| format!("rarities.{id} = {weight}\n")));
    for (id, _, band) in RARITIES {
        text += &format!("[rarity.{id}]\nprice = {band:?}\n");
        text.extend((0..ITEMS_EACH).map(|at| format!("[item.{id}{at}]\nrarity = '{id}'\n")));
    }
    Session::new(Loader::new().parse("bench", &text).unwrap().catalog(), 1)
}

/// The sum of one visit's asks.
fn engine(session: &mut Session, visit: u64) -> u64 {
    session.execute(Command::visit("shop", visit)).unwrap();
    session.events().for_each(drop);
    session.counter().offers().map(|offer| offer.ask().unwrap().amount().unsigned_abs()).sum()
}

fn by_hand(visit: u64) -> u64 {
    const fn id(text: &[u8]) -> u64 {
        match text {
            [] => 0xCBF2_9CE4_8422_2325,
            [start @ .., last] => (id(start) ^ *last as u64).wrapping_mul(0x0100_0000_01B3),
        }
    }
    let with = |key: u64, part: u64| {
        let z = key.wrapping_add(0x9E37_79B9_7F4A_7C15) ^ part;
        let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    };
    // Rejection is left out: for these ranges it happens less than once in 10^11 draws.
    let below =
        |key: u64, count: u64| ((u128::from(with(key, 0)) * u128::from(count)) >> 64) as u64;
    let shelf =
        [1, const { id(b"shop") }, const { id(b"cards") }, visit, 0].into_iter().fold(0, with);
    let offer = |slot| {
        let key = with(shelf, slot);
        let mark = below(key ^ const { id(b"rarity") }, 100);
        let [low, high] = RARITIES[usize::from(mark >= 54) + usize::from(mark >= 63)].2;
        black_box(below(key ^ const { id(b"item") }, ITEMS_EACH));
        low + below(key ^ const { id(b"price") }, high - low + 1)
    };
    (1..=SLOTS).map(offer).sum()
}

fn measure(name: &str, mut visit: impl FnMut(u64) -> u64) {
    let args = Vec::from_iter(std::env::args());
    let visits = args.iter().find_map(|arg| arg.parse().ok());
    if visits.is_none() || args.iter().any(|arg| arg == name) {
        let (visits, start) = (visits.unwrap_or(200_000), Instant::now());
        black_box((0..visits).map(|number| visit(black_box(number))).sum::<u64>());
        let each = start.elapsed().as_secs_f64() * 1e9 / (visits * SLOTS) as f64;
        println!("{name}: {each:.1} ns for each priced offer");
    }
}

fn main() {
    let mut checked = session();
    assert!(
        (0..100).all(|visit| engine(&mut checked, visit) == by_hand(visit)),
        "the two must roll alike"
    );
    let mut session = session();
    measure("engine", |visit| engine(&mut session, visit));
    measure("by-hand", by_hand);
}
