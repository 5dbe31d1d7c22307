//! The instructions to stock and price an offer of `spire`: through the engine, and written by hand
//! for this one shop. Needs valgrind.

mod count;

use std::hint::black_box;

use tradepost::{Catalog, Command, Player, Shop};

/// After more visits than this, the relics have all been seen.
const VISITS: u64 = 4;
/// Thirteen goods and a service.
const OFFERS: u64 = 14;

/// The sum of one run's asks.
fn engine(shop: &mut Shop, player: &mut Player, seed: u64) -> i64 {
    shop.reset(seed);
    let visit = |number| {
        shop.execute(Command::visit("merchant", number), player).unwrap();
        shop.drain_events().for_each(drop);
        shop.counter(player).offers().map(|offer| offer.ask().unwrap().amount()).sum::<i64>()
    };
    (1..=VISITS).map(visit).sum()
}

const fn id(text: &[u8]) -> u64 {
    match text {
        [] => 0xCBF2_9CE4_8422_2325,
        [start @ .., last] => (id(start) ^ *last as u64).wrapping_mul(0x0100_0000_01B3),
    }
}

const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

fn with(key: u64, part: u64) -> u64 {
    let z = key.wrapping_add(GAMMA) ^ part;
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// Rejection is left out: for these ranges it happens less than once in 10^11 draws.
fn below(stream: &mut u64, count: u64) -> u64 {
    let drawn = with(*stream, 0);
    *stream = stream.wrapping_add(GAMMA);
    ((u128::from(drawn) * u128::from(count)) >> 64) as u64
}

/// One shelf: its slots, and for common, rare and uncommon, the weight, the items and the band.
struct Row(u64, u64, [(u64, u32, [u64; 2]); 3]);

const fn cards(name: &[u8], slots: u64, [common, rare, uncommon]: [u32; 3]) -> Row {
    Row(id(name), slots, [(54, common, [45, 55]), (9, rare, [135, 165]), (37, uncommon, [68, 82])])
}

/// Draws a shelf into `prices`. `gone` has a bit for each item of each rarity that is ruled out.
#[inline(always)]
fn stock(key: u64, row: &Row, gone: &mut [u32; 3], is_weighted: bool, prices: &mut [u64]) {
    for (slot, price) in (1..=row.1).zip(prices) {
        let key = with(key, slot);
        let [mut rarities, mut items, mut band] =
            const { [id(b"rarity"), id(b"item"), id(b"price")] }.map(|it| key ^ it);
        let mut odds = row.2.map(|bucket| bucket.0);
        *price = loop {
            let mark = below(&mut rarities, odds.iter().sum());
            let at = usize::from(mark >= odds[0]) + usize::from(mark >= odds[0] + odds[1]);
            let ((_, count, [low, high]), gone) = (row.2[at], &mut gone[at]);
            let mut tries = (0..if is_weighted { 0 } else { count })
                .map(|_| below(&mut items, count.into()) as u32);
            let item = tries.find(|item| *gone >> item & 1 == 0).or_else(|| {
                let left = u64::from(count - gone.count_ones());
                let nth = (left > 0).then(|| below(&mut items, left))?;
                (0..count).filter(|item| *gone >> item & 1 == 0).nth(nth as usize)
            });
            let Some(item) = item else {
                odds[at] = 0;
                continue;
            };
            *gone |= 1 << black_box(item);
            break if low == high { low } else { low + below(&mut band, high - low + 1) };
        };
    }
}

fn by_hand(seed: u64) -> i64 {
    const RELICS: Row =
        Row(id(b"relics"), 3, [(48, 6, [143, 157]), (18, 3, [285, 315]), (34, 4, [238, 262])]);
    const POTIONS: Row =
        Row(id(b"potions"), 3, [(65, 3, [50, 50]), (10, 1, [100, 100]), (25, 2, [75, 75])]);
    let (vendor, mut seen) = (with(with(0, seed), const { id(b"merchant") }), [0; 3]);
    let visit = |number| {
        let (key, mut prices) =
            (|row: &Row| with(with(with(vendor, row.0), number), 0), [75; OFFERS as usize]);
        let attacks = const { cards(b"attacks", 2, [3, 2, 2]) };
        for (row, from) in [
            (&attacks, 0),
            (&const { cards(b"powers", 1, [1; 3]) }, 2),
            (&const { cards(b"skills", 2, [3, 2, 2]) }, 3),
            (&const { cards(b"colourless", 2, [2; 3]) }, 5),
            (&POTIONS, 7),
        ] {
            stock(key(row), row, &mut [0; 3], false, &mut prices[from..]);
        }
        stock(key(&RELICS), &RELICS, &mut seen, true, &mut prices[10..]);
        prices[below(&mut (key(&attacks) ^ const { id(b"sale") }), 5) as usize] /= 2;
        prices[5..7].iter_mut().for_each(|price| *price = (*price * 12 + 5) / 10);
        let (runner, seal) = black_box((false, false));
        let perks = |price: u64| {
            [(runner, 8), (seal, 5)].iter().fold(price, |price, &(has, tenths)| {
                if has { (price * tenths + 5) / 10 } else { price }
            })
        };
        prices.into_iter().map(perks).sum::<u64>() as i64
    };
    (1..=VISITS).map(visit).sum()
}

fn main() -> Result<(), String> {
    let catalog: Catalog = tradepost::load("spire").unwrap();
    let (mut shop, mut player) = (Shop::new(&catalog, 0), Player::new(&catalog));
    assert!(
        (0..200).all(|seed| engine(&mut shop, &mut player, seed) == by_hand(seed)),
        "the two must roll alike"
    );
    if let [way, runs] = &count::arguments()[..] {
        let seeds = (0..runs.parse().unwrap()).map(black_box);
        black_box::<i64>(match way.as_str() {
            "engine" => seeds.map(|seed| engine(&mut shop, &mut player, seed)).sum(),
            _ => seeds.map(by_hand).sum(),
        });
        return Ok(());
    }
    for (way, name) in
        [("engine", "An offer of `spire`"), ("hand", "An offer of `spire`, written by hand")]
    {
        let all = count::instructions(&[way, "11000"])? - count::instructions(&[way, "1000"])?;
        println!("{name}: {}", all.div_ceil(10_000 * VISITS * OFFERS));
    }
    Ok(())
}
