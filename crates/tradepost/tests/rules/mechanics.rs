//! Faults reported against real games, each of which must be impossible here.

use tradepost::{Command, Loader, Pack};

use crate::support::{HEAD, offers, play, session};

const SHELF: &str =
    "[player]\nmoney = 1000\n[item.a]\nprice = 100\n[vendor.v.shelf.s]\nitems = ['*']\n";
const CURVE: &str = "[formula]\nnow = 'clamp(price + 10 * traded, 50, 200)'\n[pricing]\nask = 'now'\nbid = 'now'\nguard = false\n";

#[test]
fn a_buyback_costs_what_was_paid_and_returns_only_what_was_sold() {
    let rules = "[vendor.v]\nbuyback = 5\n[var]\nbonus = { min = 1, max = 1.2 }\n[pricing]\nbid = 'value * fraction * bonus'\n[trait.t]\nroll = [1, 999]";
    let mut session = session(&format!("{SHELF}{rules}"));
    play(&mut session, "visit v; give a 3");
    let copies = session.player.instances().to_vec();
    play(
        &mut session,
        "set bonus 1.2; sell a at 60; set bonus 1; buyback at 50; expect refused price_changed; buyback at 60",
    );
    play(&mut session, "buyback; expect refused not_offered; expect money 1000");
    assert_eq!(session.player.instances(), copies);
}

#[test]
fn a_batch_costs_the_sum_of_its_units() {
    play(
        &mut session(&format!("{SHELF}ask = 'if(taken < 1, 25, price)'")),
        "visit v; buy a 4 at 100; expect refused price_changed; buy a 4 at 325",
    );
}

#[test]
fn selling_walks_the_same_curve_back() {
    let mut session = session(&format!("{SHELF}{CURVE}"));
    play(
        &mut session,
        "earn 9000; visit v; buy a 4 at 460; expect ask a 140; expect bid a 130; sell a 4 at 460",
    );
    play(
        &mut session,
        "buy a 30; sell a 7; sell a 23; expect money 10000; buy a 100001; expect refused cannot_afford",
    );
}

#[test]
fn nothing_changes_before_the_commit() {
    let mut session = session(&format!("{SHELF}{CURVE}[item.heal]\nprice = 50\ngives = {{}}"));
    play(&mut session, "visit v");
    let before = session.save();
    for command in
        [Command::basket([Command::buy("a", 3), Command::sell("a", 1)]), Command::buy("heal", 1)]
    {
        assert!(!session.shop.plan(command, &session.player).unwrap().changes().is_empty());
    }
    assert_eq!(session.save(), before);
    play(
        &mut session,
        "basket buy a 2 + buy heal + buy a 99; expect refused cannot_afford; expect ask a 100",
    );
}

#[test]
fn a_basket_needs_only_its_net_money_and_room() {
    let mut session = session(
        "[player]\nslots = 1\npack = { b = 2 }\n[item]\na.price = 100\nb.price = 120\n[vendor.v.shelf.s]\nitems = ['*']",
    );
    play(
        &mut session,
        "visit v; basket buy a + sell b; expect refused cannot_afford; basket at 20 buy a + sell b 2; expect money 20; expect has a 1",
    );
    assert_eq!(
        session.execute(Command::basket([Command::earn(9)])),
        Err(tradepost::Refusal::BadBasket)
    );
}

#[test]
fn a_reroll_with_every_unique_item_owned_is_refused_for_free() {
    let mut session =
        session(&format!("{SHELF}slots = 2\ndistinct = true\nweight = 'owned == 0'\nreroll = 5"));
    play(
        &mut session,
        "visit v; buy a; reroll s; expect refused no_reroll; expect money 900; visit v 1",
    );
    assert!(offers(&session).is_empty());
}

#[test]
fn the_last_copy_of_a_pool_is_offered_once_and_never_lost() {
    let shelf = "items = ['a']\nslots = 3\nreroll = 0";
    let mut session = session(&format!(
        "[item.a]\nprice = 2\ncopies = 1\n[vendor.v.shelf.s]\n{shelf}\n[vendor.v.shelf.t]\n{shelf}"
    ));
    for (script, on_offer) in [
        ("earn 9; visit v 1", 1),
        ("reroll s; reroll t; expect refused no_reroll; give a; expect refused sold_out", 1),
        ("visit v 2", 1),
        ("visit v 1", 0),
        ("visit v 3; buy a; visit v 4", 0),
        ("sell a; reroll t", 1),
    ] {
        play(&mut session, script);
        assert_eq!(
            session.counter().offers().filter_map(|offer| offer.stock()).sum::<i64>(),
            on_offer,
            "{script}"
        );
    }
}

#[test]
fn a_quota_limits_sales_for_its_period() {
    play(
        &mut session(&format!("{SHELF}[vendor.v]\nquota = 3\nquota_resets = 7")),
        "give a 9; visit v; sell a 2; sell a 5 at 50; visit v 1; sell a; expect refused over_quota; set day 8; sell a 9 at 150",
    );
}

#[test]
fn costs_in_several_currencies_are_paid_together_or_not_at_all() {
    let rules = "default = true\n[currency.gems]\ncap = 9\n[player]\nmoney = 15\npack = { gems = 3 }
        [item.a]\nprice = 10\ncost = { gems = 2 }\n[item.bag]\nprice = 1\ngives = { gems = 8 }\n[vendor.v.shelf.s]\nitems = ['*']";
    play(
        &mut session(rules),
        "visit v; buy bag; expect refused over_cap; buy a; expect has gems 1; earn 10; buy a; expect refused cannot_afford
         buy bag; expect has gems 9; earn 5 gems; expect has gems 9; expect money 14",
    );
}

#[test]
fn the_guard_covers_a_shelfs_own_ask_and_its_sale() {
    play(
        &mut session(&format!("{SHELF}ask = 'price * if(sale, 0.3, 1)'\n[vendor.v]\nsale = ['s']")),
        "visit v; expect ask a 30; expect bid a 29",
    );
}

#[test]
fn mistakes_in_the_mechanics_are_named() {
    for (rest, message) in [
        ("weight = 'owned.b'", "no item `b`"),
        ("ask = 'trait.t'", "no `trait.t`"),
        ("[item.b]\ncost = { gold = 1 }", "is the item's `price`"),
        ("[vendor.v]\nsale = ['t']", "no shelf `t`"),
        ("ask = 'f'\n[formula]\nf = 'f + 1'", "names `f`"),
    ] {
        let found = Loader::new()
            .parse("shop.toml", &format!("{HEAD}{SHELF}{rest}"))
            .map(drop)
            .unwrap_err();
        assert!(found.len() == 1 && found[0].message().contains(message), "{found}");
    }
}

/// Each recipe in the docs is a shop, and the script after it shows what it does.
#[test]
fn every_recipe_works() {
    for name in ["recipes", "games", "gear"] {
        let page =
            std::fs::read_to_string(format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let blocks = Vec::from_iter(
            page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1),
        );
        assert!(blocks.len() >= 20);
        for pair in blocks.chunks(2) {
            play(&mut session(pair[0]), pair[1]);
        }
    }
}

#[test]
fn a_trade_that_a_port_panicked_in_leaves_nothing_behind() {
    struct Faulty;
    impl tradepost::World for Faulty {}
    impl tradepost::Purse for Faulty {
        fn balance(&self, _: &str) -> i64 {
            panic!("on purpose")
        }
        fn add_money(&mut self, _: &str, _: i64) {}
    }
    impl tradepost::Pack for Faulty {
        fn count(&self, _: &str) -> i64 {
            0
        }
        fn add_items(&mut self, _: &str, _: i64) {}
    }
    let mut session = session("[item.rope]\nprice = 5\n[vendor.v.shelf.s]\nitems = ['rope']");
    play(&mut session, "visit v");
    let buy = || session.shop.execute(tradepost::Command::buy("rope", 1), &mut Faulty);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(buy)).is_err());
    assert_eq!(play(&mut session, "leave; expect has rope 0").len(), 1);
}

#[test]
fn a_basket_takes_from_the_pack_before_it_adds() {
    use tradepost::Change::{Discard, Items, Money, Store};
    let mut session = session(
        "[player]\nmoney = 99\n[item]\na.price = 2\nb.price = 2\nc.price = 2
        [trait.t]\non = ['c']\nroll = [1, 9]\n[vendor.v.shelf.s]\nitems = ['*']",
    );
    play(&mut session, "visit v; buy b; buy c");
    let lines = [
        Command::buy("a", 3),
        Command::buy("c", 2),
        Command::sell("a", 1),
        Command::sell("b", 1),
        Command::sell("c", 1),
        Command::sell_instances([session.player.instances()[0].id]),
    ];
    let plan = session.shop.plan(Command::basket(lines), &session.player).unwrap();
    let [Discard(old), Items { count: -1, .. }, Items { count: 2, .. }, Store(new), Money { .. }] =
        plan.changes()
    else {
        panic!("{:?}", plan.changes())
    };
    assert_eq!((old.id.0, new.id.0), (1, 2));
    let bought = plan.events().iter().filter_map(|event| match event {
        tradepost::Event::Bought { instance, .. } => Some(instance.map(|id| id.0)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(bought), [None, Some(3)]);
}

#[test]
fn a_quota_reads_the_copy_that_is_sold() {
    let shop = "[rarity]\ncommon = { rank = 1, price = 10 }\nrare = { rank = 2, price = 100 }
        [item.ore]\n[vendor.v]\nbuys = ['*']\nquota = '300 / value'
        [vendor.w.shelf.s]\nitems = ['ore']\nrarities = { common = 1, rare = 1 }";
    play(&mut session(shop), "give ore 9 rare; visit v; sell ore 9; expect has ore 6");
}

#[test]
fn an_assemblys_parts_count_against_their_own_quotas() {
    let shop =
        "[item]\nrod.price = 10\npair.parts = ['rod', 'rod']\n[vendor.v]\nbuys = ['*']\nquota = 3";
    play(
        &mut session(shop),
        "give rod 6; assemble pair; assemble pair; visit v; sell pair; sell pair; expect refused over_quota; sell rod 2; expect has rod 1",
    );
}

#[test]
fn a_refill_and_what_its_purchase_gives_do_not_share_a_pools_last_copy() {
    let mut session = crate::support::session(
        "[player]\nmoney = 20\n[item]\ncub = { price = 1, copies = 1, weight = 'day' }
box = { price = 1, gives = { cub = 1 }, weight = 'seen == 0' }
[vendor.v.shelf.s]\nitems = ['*']\nslots = 1\nrefill = 1",
    );
    play(
        &mut session,
        "visit v; set day 1; buy box; expect has cub 1; buy cub; expect refused sold_out",
    );
}
