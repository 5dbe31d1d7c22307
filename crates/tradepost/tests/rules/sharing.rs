//! Several players at one shop.

use std::collections::BTreeMap;

use fastrand::Rng;
use tradepost::{Catalog, Change, Command, Event, Loader, Pack, Purse, Session};

use crate::generated::{command, drift, shop_file, shops};
use crate::support::{catalog, errors, offers, play, session};

/// A generated shop with nothing shared, and the same with as much shared as loads.
fn both(seed: u64) -> [Catalog; 2] {
    // These keys tie a shelf to one player in nearly every shop.
    let ties = [
        "copies =",
        "reroll =",
        "lock =",
        "skip_bought =",
        "weight =",
        "count =",
        "odds =",
        "rarities =",
    ];
    let ties = &ties[..[0, 4, 8, 8][seed as usize % 4]];
    let text = shop_file(seed)
        .replace("shared = true", "")
        .replace(", copies = 9", "")
        .replace("returns = { c = 2 }", "");
    let text = String::from_iter(
        text.split_inclusive('\n').filter(|it| !ties.iter().any(|tie| it.starts_with(tie))),
    );
    let own = [
        "vendor.v.shelf.listed.shared=false",
        "vendor.v.shelf.drawn.shared=false",
        "vendor.v.shelf.drawn.restock=2",
    ];
    let plain = own.into_iter().fold(Loader::new(), Loader::set).parse("generated", &text).unwrap();
    let keys = [
        "vendor.v",
        "vendor.v.shelf.listed",
        "vendor.v.shelf.drawn",
        "vendor.w",
        "counter.heat",
        "counter.wear",
        "counter.dry",
    ];
    let mut settings = Vec::new();
    for key in keys.iter().rev().chain(&keys) {
        settings.push(format!("{key}.shared=true"));
        if plain.with(&settings).is_err() {
            settings.pop();
        }
    }
    [plain.catalog().clone(), plain.with(&settings).unwrap().catalog().clone()]
}

#[test]
fn one_player_alone_gets_what_the_unshared_shop_gives() {
    let mut shared_shelves = 0;
    for seed in shops().take(150) {
        let ([plain, shared], mut rng) = (both(seed), Rng::with_seed(seed));
        shared_shelves += shared.vendors()[0].shelves().iter().filter(|it| it.is_shared()).count();
        let [mut plain, mut shared] = [plain, shared].map(|it| Session::new(&it, seed));
        for _ in 0..80 {
            let next = command(&mut rng, &plain);
            let [expected, found] = [&mut plain, &mut shared].map(|session| {
                drift(&mut rng.clone(), session);
                (
                    session.execute(next.clone()),
                    Vec::from_iter(session.drain_events()),
                    session.counter().view(),
                    session.player.clone(),
                )
            });
            assert!(expected == found, "{next:?} in\n{}", shop_file(seed));
            shared.restore(&shared.save()).unwrap();
            plain.restore(&plain.save()).unwrap();
        }
    }
    assert!(shared_shelves > 50, "{shared_shelves}");
}

type Books = BTreeMap<String, i64>;

fn books(session: &Session) -> Books {
    let money = session
        .catalog()
        .currencies()
        .map(|it| (it.id().to_string(), session.player.balance(it.id())));
    let items = session.player.totals().into_iter().map(|(id, count)| (id.to_owned(), count));
    money.chain(items).filter(|it| it.1 != 0).collect()
}

/// What is left of each shared offer, and in the shared till.
fn commons(session: &Session) -> (Vec<String>, Option<i64>) {
    let counter = session.shop.counter_of("v", &session.player).unwrap();
    let offers = tradepost_core::internals::stocked(counter)
        .filter(|it| counter.vendor().unwrap().shelves()[it.shelf].is_shared());
    let offers = offers.map(|it| {
        format!("{} {:?} {} {:?} {}", it.shelf, it.good.item, it.price, it.left, it.taken)
    });
    (offers.collect(), counter.vendor_money().filter(|_| counter.vendor().unwrap().shared))
}

#[test]
fn several_players_conserve_every_coin_and_copy() {
    let mut traded = 0;
    for seed in shops().take(150) {
        let ([_, shared], mut rng) = (both(seed), Rng::with_seed(seed));
        let (mut session, mut ledgers) =
            (Session::new(&shared, seed), BTreeMap::<&str, Books>::new());
        for _ in 0..30 {
            // Away from a counter, changing the player stocks nothing.
            session.execute(Command::leave()).unwrap();
            let (name, before) = (rng.choice(["player", "ann", "bob"]).unwrap(), commons(&session));
            session.act_as(name).unwrap();
            assert_eq!(commons(&session), before, "{}", shop_file(seed));
            let ledger = ledgers.entry(name).or_insert_with(|| books(&session));
            session.set("day", rng.i64(1..5)).unwrap();
            let _ = session.execute(Command::visit("v", 1));
            for _ in 0..4 {
                let next = command(&mut rng, &session);
                let Ok(plan) = session.shop.plan(next, &session.player) else { continue };
                for change in plan.changes() {
                    let (id, count) = match change {
                        Change::Money { currency, amount } => (currency, *amount),
                        Change::Items { item, count } => (item, *count),
                        Change::Store(copy) => (&copy.item, 1),
                        Change::Discard(copy) => (&copy.item, -1),
                    };
                    *ledger.entry(id.to_string()).or_default() += count;
                }
                traded +=
                    plan.events().iter().filter(|it| matches!(it, Event::Bought { .. })).count();
                session.shop.commit(plan, &mut session.player).unwrap();
            }
            ledger.retain(|_, count| *count != 0);
            assert_eq!(books(&session), *ledger, "{name} in\n{}", shop_file(seed));
            if rng.u8(..4) == 0 {
                let save = session.save();
                session.restart(0);
                session.restore(&save).unwrap();
            }
        }
    }
    assert!(traded > 1_000, "{traded}");
}

const STALL: &str = "[player]\nmoney = 100\n[item.relic]\nprice = 10\n[vendor.v]\nshared = true\nundo = 2\nmoney = 0
    shelf.s = { items = ['*'], stock = 5, limit = 2, restock = 1, resells = true }";

#[test]
fn what_players_pay_and_take_is_what_the_vendor_gains_and_gives() {
    let (mut session, mut rng) = (
        session(&STALL.replace(", restock = 1", "").replace("limit = 2", "limit = 40")),
        Rng::with_seed(1),
    );
    let names = ["player", "ann", "bob"];
    for _ in 0..300 {
        session.act_as(rng.choice(names).unwrap()).unwrap();
        play(&mut session, "visit v");
        let commands =
            [Command::buy("relic", rng.i64(1..3)), Command::sell("relic", 2), Command::undo()];
        let _ = session.execute(rng.choice(commands).unwrap());
        let counter = session.counter();
        let mut sums =
            [counter.vendor_money().unwrap(), counter.offers().next().unwrap().stock().unwrap()];
        for name in names {
            session.act_as(name).unwrap();
            sums =
                [sums[0] + session.player.balance("gold"), sums[1] + session.player.count("relic")];
        }
        assert_eq!(sums, [300, 5]);
    }
}

#[test]
fn a_limit_is_each_players_own_and_ends_with_the_stocking() {
    let mut session = session(STALL);
    play(
        &mut session,
        "visit v; buy relic 2; buy relic; expect refused over_limit; undo; buy relic; sell relic; buy relic",
    );
    play(
        &mut session,
        "buy relic; expect refused over_limit; as ann; visit v; basket buy relic + buy relic 2; expect refused over_limit",
    );
    assert_eq!(session.counter().offers().next().unwrap().limit_left(), Some(2));
    play(
        &mut session,
        "buy relic 2; set day 2; buy relic 2; as player; buy relic 2; set day 1; buy relic; expect refused over_limit",
    );
}

#[test]
fn a_limit_outlasts_an_update_and_a_rename() {
    let mut old = session(STALL);
    play(&mut old, "as ann; visit v; buy relic 2; as bob");
    let mut new = session(&STALL.replace(
        "[item.relic]\nprice = 10",
        "[item]\naxe.price = 1\nidol = { price = 12, was = ['relic'] }",
    ));
    new.restore(&old.save()).unwrap();
    play(
        &mut new,
        "visit v; buy idol 2; as ann; expect has idol 2; buy idol; expect refused over_limit; buy axe 2",
    );
}

#[test]
fn an_undo_outlasts_anothers_trade_unless_it_has_moved_their_price() {
    play(
        &mut session(STALL),
        "visit v; buy relic; as ann; visit v; buy relic; as player; undo; expect money 100",
    );
    play(
        &mut session(STALL),
        "visit v; buy relic; as ann; give relic; visit v; sell relic; as player; undo; expect refused vendor_broke",
    );
    play(
        &mut session(STALL),
        "visit v; buy relic; as ann; set day 2; visit v; buy relic 2; as player; undo; expect refused no_undo",
    );
    let heat = format!("[counter.heat]\nshared = true\nafter.buy = 'heat + 1'\n{STALL}");
    play(
        &mut session(&heat),
        "visit v; buy relic; undo; buy relic; as ann; as player; undo; expect refused no_undo",
    );
}

#[test]
fn time_is_everyones_and_other_variables_are_each_players_own() {
    play(
        &mut session(
            "[var]\nnow.clock = 'seconds'\nfame = { min = 0, max = 9, forward = true }\n[item.fig]\nprice = 1
            [vendor.v.shelf.s]\nitems = ['*']\nask = 'now + 100 * day + 1000 * fame'\n[run]\nvisits = 3\ndays = 1",
        ),
        "next; set now 5; set fame 2; expect ask fig 2105; as ann; next; expect ask fig 105; set now 7; next
        as player; expect ask fig 2207; next; expect ask fig 2207; set now 6; expect ask fig 2207",
    );
}

#[test]
fn players_draw_alike_from_a_shared_shelf_and_apart_from_their_own() {
    let shop = catalog(
        "[item.fig]\nprice = [1, 1000000]\n[vendor.v.shelf]\nown.items = ['*']\nall = { items = ['*'], shared = true }",
    );
    let seen = ["player", "ann", "bob"].map(|name| {
        let mut session = Session::new(&shop, 3);
        play(&mut session, &format!("as {name}; visit v"));
        offers(&session)
    });
    assert!(
        seen[0][0] != seen[1][0]
            && seen[1][0] != seen[2][0]
            && seen.iter().all(|it| it[1] == seen[0][1]),
        "{seen:?}"
    );
}

#[test]
fn what_is_shared_cannot_depend_on_one_player() {
    for (keys, said) in [
        ("reroll = 1", "a shared shelf cannot be rerolled"),
        ("lock = true", "a shared shelf cannot be locked"),
        ("slots = 1", "write `restock = 1` for each day"),
        ("restock = 'visit + day'", "cannot depend on `visit`"),
        ("stock = '1 + standing'", "cannot depend on `standing`"),
        ("weight = 'seen'", "cannot depend on `seen`"),
        (
            "slots = 1\nrestock = 1\n[item.hat]\nprice = 1\nwhen = 'owned == 0'",
            "cannot depend on `owned`",
        ),
        ("[item.hat]\nprice = 1\ncopies = 3", "each player has their own pool"),
        (
            "[counter.n]\nshared = true\nresets = 'standing'",
            "a shared counter cannot depend on `standing`",
        ),
        ("limit = 0", "`limit` must be a whole number from 1 up"),
    ] {
        let found = errors(&format!(
            "[item.fig]\nprice = 1\n[vendor.v]\nshared = true\n[vendor.v.shelf.s]\nitems = ['*']\n{keys}"
        ));
        assert!(found.contains(said), "{found}");
    }
    catalog(
        "[item.fig]\nprice = 1\nwhen = 'owned == 0'\n[vendor.v]\nshared = true\nshelf.s = { items = ['*'], ask = 'price + standing', stock = 'day' }",
    );
}
