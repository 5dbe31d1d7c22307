//! Each record can be stored alone, and a command needs only those of its owners.

use std::collections::BTreeMap;

use fastrand::Rng;
use tradepost::{Command, Owner, SaveError, Shop};

use crate::generated::{command, drift, session, shop_file, shops};
use crate::support::{self, play};

#[test]
fn a_store_that_writes_only_the_changed_records_keeps_up_with_a_warm_shop() {
    for seed in shops() {
        let (mut rng, mut warm) = (Rng::with_seed(seed), session(seed));
        let owners =
            [Owner::World, Owner::Player, Owner::Vendor("v".into()), Owner::Vendor("w".into())];
        let all = |shop: &Shop| {
            BTreeMap::from_iter(owners.iter().map(|it| (it.clone(), shop.record(it))))
        };
        for _ in 0..4 {
            drift(&mut rng, &mut warm);
            let (mut store, mut player) = (all(&warm.shop), warm.player.clone());
            for _ in 0..6 {
                let (command, mut cold) = (command(&mut rng, &warm), Shop::new(warm.catalog(), 0));
                let texts = Vec::from_iter(store.values().map(String::as_str));
                assert_eq!(cold.restore_records(&texts), Ok(Vec::new()));
                let done = cold.plan(command.clone(), &player).map(|plan| {
                    let changed = plan.owners();
                    cold.commit(plan, &mut player).unwrap();
                    store.extend(changed.into_iter().map(|it| (it.clone(), cold.record(&it))));
                });
                let found = (warm.execute(command.clone()), all(&warm.shop), &warm.player);
                assert_eq!(
                    (done, store.clone(), &player),
                    found,
                    "{command:?} in\n{}",
                    shop_file(seed)
                );
            }
        }
    }
}

const MARKET: &str = "[player]\nmoney = 99\n[counter.pressure]\nper = ['vendor']\nmin = 0\nafter.buy = 'pressure + 1'
    [pricing]\nask = 'price + pressure + 10 * bought'\n[item.ore]\nprice = 4
    [vendor.v]\nmoney = 50\nquota = 1\nbuyback = 1\nshelf.s = { items = ['ore'], stock = 3 }
    [vendor.w.shelf.s]\nitems = ['ore']";

#[test]
fn a_vendors_record_has_nothing_of_the_player_who_traded_there() {
    let (mut first, mut second) = (support::session(MARKET), support::session(MARKET));
    play(&mut first, "visit v; buy ore 2; sell ore");
    let records = [Owner::World, Owner::Vendor("v".into())].map(|owner| first.shop.record(&owner));
    second.shop.restore_records(&records.each_ref().map(String::as_str)).unwrap();
    play(&mut second, "visit v; expect ask ore 6; buyback; expect refused not_offered");
    let counter = second.counter();
    assert_eq!(counter.offers().next().unwrap().stock(), Some(1));
    assert_eq!((counter.quota("ore"), counter.vendor_money()), (Some(1), Some(50 + 4 + 15 - 2)));
}

#[test]
fn a_command_names_only_the_records_that_it_changes() {
    let mut session = support::session(MARKET);
    play(&mut session, "visit v");
    let owners = |command| session.shop.plan(command, &session.player).unwrap().owners();
    assert_eq!(owners(Command::earn(1)), [Owner::Player]);
    assert_eq!(owners(Command::visit("v", 1)), [Owner::Player]);
    assert_eq!(owners(Command::visit("w", 1)), [Owner::Player, Owner::Vendor("w".into())]);
    assert_eq!(owners(Command::buy("ore", 1)), [Owner::Player, Owner::Vendor("v".into())]);
    let player = session.shop.record(&Owner::Player);
    assert_eq!(session.shop.restore(&player), Err(SaveError::NoWorld));
}

#[test]
fn a_list_of_any_length_takes_no_room_in_a_save() {
    for keys in [
        "",
        "stock = 3\nrestock = 'visit'",
        "stock = '1 + mod(price, 4)'\nweight = 'value < 500'\n[trait.edge]\nroll = [1, 9]",
        "rarities = { low = 3, high = 1 }\n[rarity]\nlow = {}\nhigh = {}",
    ] {
        for item in ["{ price = [5, 900] }", "{ price = 9, copies = 2 }"] {
            let items = String::from_iter((0..5_000).map(|at| format!("i{at} = {item}\n")));
            let mut session = support::session(&format!(
                "[item]\n{items}[vendor.v.shelf.s]\nitems = ['*']\n{keys}"
            ));
            let mut loaded = session.clone();
            play(&mut session, "earn 900; visit v 1; visit v 2; buy i77");
            assert!(session.save().len() < 1_500, "{keys}: {}", session.save().len());
            loaded.restore(&session.save()).unwrap();
            assert!(loaded.counter().view() == session.counter().view(), "{keys}");
        }
    }
}
