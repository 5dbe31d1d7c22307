use tradepost::{Command, Session, TraitValue};

use crate::support::{assert_fits, bundled, catalog, offers, play, session};

/// Players share seeds: a change to this file breaks a promise.
#[test]
fn the_golden_rolls_hold() {
    let mut rolled = String::new();
    for (name, seed, script) in [
        ("tower", 0, "visit shop 0"),
        ("tower", u64::MAX, "visit shop 7"),
        ("cards", 1, "visit shop 1; reroll common; reroll common"),
        ("market", 2, "set day 30; visit cook"),
    ] {
        let mut session = bundled(name, seed, &[]);
        play(&mut session, script);
        rolled += &format!("{name}, seed {seed}: {script}\n");
        for (text, offer) in offers(&session).iter().zip(session.counter().offers()) {
            rolled += &format!(
                "  {text}{}\n",
                String::from_iter(offer.traits().iter().map(|rolled| format!(", {rolled}")))
            );
        }
        rolled.extend(
            session.counter().wanted().iter().map(|item| format!("  wants {}\n", item.id())),
        );
    }
    assert_eq!(rolled, include_str!("golden_rolls.txt").replace('\r', ""));
}

const ITEMS: &str = "[item.a]\nprice = [1, 4]\n[item.b]\nprice = [1, 4]\n[item.c]\nprice = [1, 4]\n[item.d]\nprice = [1, 4]\n";
const SHELF: &str = "items = ['*']\nslots = 2\nreroll = 0\n";

/// The item and the price of each offer, both from 0 to 3.
fn drawn(session: &Session) -> Vec<[usize; 2]> {
    let offers = session.counter().offers();
    offers
        .map(|offer| {
            [
                usize::from(offer.item().id().as_bytes()[0] - b'a'),
                offer.ask().unwrap().amount() as usize - 1,
            ]
        })
        .collect()
}

#[test]
fn draws_are_even_and_independent_along_every_part_of_the_key() {
    let catalog = catalog(&format!(
        "{ITEMS}[vendor.v.shelf.s]\n{SHELF}[vendor.v.shelf.t]\n{SHELF}[vendor.w.shelf.s]\n{SHELF}"
    ));
    let after = |seed, commands: &[Command]| {
        let mut session = Session::new(&catalog, seed);
        commands.iter().for_each(|command| session.execute(command.clone()).unwrap());
        drawn(&session)
    };
    let mut pairs = [[0; 16]; 8];
    for seed in 0..2_400 {
        let base = after(seed, &[Command::visit("v", 1)]);
        let neighbours = [
            base[0][1],
            base[1][0],
            base[2][0],
            after(seed + 1, &[Command::visit("v", 1)])[0][0],
            after(seed, &[Command::visit("v", 2)])[0][0],
            after(seed + 1, &[Command::visit("v", 0)])[0][0],
            after(seed, &[Command::visit("w", 1)])[0][0],
            after(seed, &[Command::visit("v", 1), Command::reroll("s")])[0][0],
        ];
        pairs
            .iter_mut()
            .zip(neighbours)
            .for_each(|(counts, other)| counts[base[0][0] * 4 + other] += 1);
    }
    pairs.iter().for_each(|counts| assert_fits(counts, &[1.0; 16]));
}

#[test]
fn distinct_slots_take_every_pair_equally_often() {
    let mut session =
        Session::new(&catalog(&format!("{ITEMS}[vendor.v.shelf.s]\n{SHELF}distinct = true")), 0);
    let mut pairs = [0; 12];
    for visit in 0..3_000 {
        session.execute(Command::visit("v", visit)).unwrap();
        let [[first, _], [second, _]] = drawn(&session)[..] else { panic!("two slots") };
        assert_ne!(first, second);
        pairs[first * 3 + second - usize::from(second > first)] += 1;
    }
    assert_fits(&pairs, &[1.0; 12]);
}

#[test]
fn rarities_and_picks_follow_their_weights() {
    let (mut session, mut rarities, mut tags) = (bundled("tower", 9, &[]), [0; 5], [0; 6]);
    for visit in 0..3_000 {
        session.execute(Command::visit("shop", visit)).unwrap();
        for offer in session.counter().offers() {
            rarities[offer.rarity().unwrap().rank() as usize - 1] += 1;
            let names = ["fire", "frost", "pierce", "shock", "splash", "execute"];
            tags[names
                .iter()
                .position(|&name| offer.traits()[1].value == TraitValue::Pick(name.into()))
                .unwrap()] += 1;
        }
    }
    assert_fits(&rarities, &[38.0, 28.0, 19.0, 10.0, 5.0]);
    assert_fits(&tags, &[3.0, 3.0, 2.0, 2.0, 2.0, 1.0]);
}

#[test]
fn the_order_of_tables_and_other_vendors_change_no_roll() {
    let rolled = |tables: &[&str]| {
        let mut session = Session::new(&catalog(&tables.join("\n")), 4);
        play(&mut session, "visit v 2");
        let traits =
            Vec::from_iter(session.counter().offers().map(|offer| offer.traits().to_vec()));
        (
            offers(&session),
            traits,
            Vec::from_iter(session.counter().wanted().iter().map(|item| item.id().clone())),
        )
    };
    let mut tables = vec![
        "[pricing]\ndemand = { wants = 1 }",
        "[item.a]",
        "[item.b]",
        "[item.10]",
        "[rarity.x]\nprice = [1, 99]",
        "[rarity.y]\nprice = [100, 999]",
        "[trait.p]\nroll = [1, 99]",
        "[trait.q]\npick = { m = 1, n = 2 }",
        "[vendor.v.shelf.s]\nitems = ['a', 'b', '10']\nslots = 9\nrarities = { x = 1, y = 2 }",
    ];
    let first = rolled(&tables);
    tables[7] = "[trait.q]\npick = { n = 2, m = 1 }";
    tables[8] =
        "[vendor.v.shelf.s]\nitems = ['10', 'b', 'a']\nslots = 9\nrarities = { y = 2, x = 1 }";
    tables.push("[item.aa]\nprice = 5\n[vendor.early.shelf.s]\nitems = ['aa']\nslots = 3");
    tables.reverse();
    assert_eq!(rolled(&tables), first);
}

#[test]
fn fixed_weights_draw_what_weighing_each_item_would() {
    let items = String::from_iter(
        (0..300)
            .map(|at| format!("i{at} = {{ price = 1, data.often = {} }}\n", at * at * (at % 3))),
    );
    let [fixed, weighed] =
        ["data.often", "data.often + owned"].map(|weight| {
            let shelf = "[vendor.v.shelf.s]\nitems = ['*']\nslots = 40\ndistinct = true";
            let mut session = session(&format!("[item]\n{items}{shelf}\nweight = '{weight}'"));
            Vec::from_iter((0..20).map(|visit| {
                session.execute(Command::visit("v", visit)).map(|()| offers(&session))
            }))
        });
    assert_eq!(fixed, weighed);
}
