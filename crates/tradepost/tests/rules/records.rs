//! Each record can be stored alone, and a command needs only those of its owners.

use fastrand::Rng;
use tradepost::{Command, Owner, SaveError, Shop};

use crate::generated::{command, drift, session, shop_file, shops};
use crate::support::{self, play};

#[test]
fn a_shop_that_is_read_from_its_records_keeps_up_with_a_warm_one() {
    for seed in shops() {
        let (mut rng, mut warm) = (Rng::with_seed(seed), session(seed));
        let all = |shop: &Shop| {
            let mut owners = shop.owners();
            owners.sort();
            let is_empty = |text: &String| text.ends_with("true}}") || text.ends_with("false}}");
            Vec::from_iter(owners.iter().map(|it| shop.record(it)).filter(|it| !is_empty(it)))
        };
        let mut cold = Shop::new(warm.catalog(), 0);
        for _ in 0..24 {
            drift(&mut rng, &mut warm);
            let (store, mut player, command) =
                (all(&warm.shop), warm.player.clone(), command(&mut rng, &warm));
            assert_eq!(
                cold.restore_records(&Vec::from_iter(store.iter().map(String::as_str))),
                Ok(Vec::new())
            );
            // Stored apart, a trade that has moved a shared price is final.
            if command != Command::undo() || !shop_file(seed).contains("shared") {
                let done = cold.execute(command.clone(), &mut player);
                let found = (warm.execute(command.clone()), &warm.player);
                assert_eq!((done, &player), found, "{command:?} in\n{}", shop_file(seed));
                assert_eq!(all(&cold), all(&warm.shop));
                assert!(shop_file(seed).contains("shared") || cold.save() == warm.shop.save());
            }
        }
    }
}

const MARKET: &str = "[player]\nmoney = 99\n[counter.pressure]\nshared = true\nper = ['vendor']\nmin = 0\nafter.buy = 'pressure + 1'
    [pricing]\nask = 'price + pressure + 10 * bought'\n[item.ore]\nprice = 4
    [vendor.v]\nshared = true\nmoney = 50\nquota = 1\nbuyback = 1\nshelf.s = { items = ['ore'], stock = 3 }";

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
    let player = first.shop.record(&Owner::Player);
    assert_eq!(first.shop.restore(&player), Err(SaveError::NoWorld));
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
