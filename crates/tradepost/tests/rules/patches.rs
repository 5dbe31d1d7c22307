//! A saved game meets a changed file, one kind of change at a time.

use tradepost::{Command, IdKind, Loader, Pack, Purse, SaveWarning, Session, Shop, TraitValue};

use crate::support::{HEAD, catalog, offers, play, session};

/// Plays under one file, and loads that into the file with these replacements.
fn patched(text: &str, script: &str, changes: &[(&str, &str)]) -> Session {
    let mut old = session(text);
    play(&mut old, script);
    let mut new = session(&changes.iter().fold(text.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    }));
    new.restore(&old.save()).unwrap();
    new
}

const DRAWN: &str = "[player]\nmoney = 500\n[item]\na.price = [10, 20]\nb.price = [10, 20]
    [vendor.v.shelf.s]\nitems = ['*']\nslots = 2\ndistinct = true\nlock = true";

#[test]
fn a_drawn_offer_keeps_its_price_while_the_file_could_have_given_it() {
    let before = offers(&patched(DRAWN, "visit v 1", &[]));
    assert_eq!(offers(&patched(DRAWN, "visit v 1", &[("[10, 20]", "[1, 900]")])), before);
    let mut dearer = offers(&patched(DRAWN, "visit v 1", &[("[10, 20]", "77")]));
    dearer.sort();
    assert_eq!(dearer, ["a - 77", "b - 77"]);
}

#[test]
fn an_offer_goes_when_its_item_no_longer_belongs_on_the_shelf() {
    for change in [("['*']", "['b']"), ("a.price = [10, 20]", "a = { price = 15, weight = 0 }")] {
        let found = offers(&patched(DRAWN, "visit v 1", &[change]));
        assert!(matches!(&found[..], [only] if only.starts_with('b')), "{found:?}");
    }
    assert_eq!(offers(&patched(DRAWN, "visit v 1", &[("slots = 2", "slots = 1")])).len(), 1);
}

#[test]
fn earlier_visits_are_patched_too() {
    let mut session = patched(DRAWN, "visit v 1; visit v 2", &[("[10, 20]", "100")]);
    play(&mut session, "visit v 1; expect ask a 100; expect bid a 50");
}

#[test]
fn a_lock_keeps_its_ask_only_while_the_formula_could_give_that() {
    let text = format!("[pricing]\nask = 'price + standing'\n{}", DRAWN.replace("[10, 20]", "10"));
    let script = "visit v 1; set standing 30; lock s; set standing 90";
    play(&mut patched(&text, script, &[("+ standing", "+ 2 * standing")]), "expect ask a 40");
    let mut dearer = patched(&text, script, &[("+ standing", "+ 50 + standing")]);
    play(&mut dearer, "expect ask a 150; visit v 2");
    assert!(dearer.counter().offers().all(|offer| offer.is_locked()));
    play(&mut patched(&text, script, &[("lock = true", "")]), "expect ask a 100");
}

#[test]
fn an_offers_traits_are_rolled_again_only_where_their_rule_has_changed() {
    let text = format!("{DRAWN}\n[trait.edge]\nroll = [1, 900]\n[trait.hue]\npick = {{ red = 1 }}");
    let traits = |changes: &[_]| {
        let session = patched(&text, "visit v", changes);
        Vec::from_iter(
            session.counter().offers().next().unwrap().traits().iter().map(|it| it.value.clone()),
        )
    };
    let edge = traits(&[])[0].clone();
    assert_eq!(
        traits(&[("900", "9000"), ("red", "blue")]),
        [edge.clone(), TraitValue::Pick("blue".into())]
    );
    assert_eq!(traits(&[("[trait.hue]\npick = { red = 1 }", "")]), [edge]);
    assert_eq!(traits(&[("[1, 900]", "[0, 0]")])[0], TraitValue::Number(0));
}

const RESALE: &str = "default = true\n[currency.seal]\n[player]\npack = { a = 2, b = 1 }\n[item]\na.price = 10\nb.price = 20
    [vendor.v]\nmoney = 100\nbuys = ['*']\nbuyback = 3\nshelf.s = { items = ['a'], stock = 4, resells = true }";

#[test]
fn what_was_resold_stays_on_the_shelf_at_todays_price() {
    let mut session = patched(
        RESALE,
        "visit v; sell a 2; sell b",
        &[
            ("stock = 4", "stock = 1"),
            ("= 20", "= 60"),
            ("['a']", "['c', 'a']"),
            ("[item]", "[item]\nc.price = 1"),
        ],
    );
    assert_eq!(offers(&session), ["c - 1", "a - 10", "b - 60"]);
    assert_eq!(Vec::from_iter(session.counter().offers().flat_map(|it| it.stock())), [1, 3, 1]);
    play(&mut session, "buyback at 10; expect has b 1");
}

#[test]
fn a_buyback_costs_what_was_paid_in_the_currency_that_it_was_paid_in() {
    let mut session = patched(
        RESALE,
        "visit v; sell b",
        &[
            ("money = 100", "money = 100\ncurrency = 'seal'"),
            ("default = true", "default = true\ndecimals = 2"),
        ],
    );
    let sale = &session.counter().sales()[0];
    assert_eq!((sale.total, sale.currency.as_str()), (1_000, "gold"));
    play(&mut session, "expect money 10; buyback at 10; expect money 0; expect has seal 0");
    assert_eq!(session.counter().vendor_money(), Some(100));
}

#[test]
fn amounts_keep_their_worth_when_decimals_change() {
    let text = format!("decimals = 2\n{}", RESALE.replace("= 20", "= 21"));
    for (decimals, scale) in [("decimals = 1", 10), ("decimals = 6", 1_000_000)] {
        let session = patched(&text, "visit v; sell b", &[("decimals = 2", decimals)]);
        let counter = session.counter();
        let found = [counter.money(), counter.vendor_money().unwrap(), counter.sales()[0].total];
        assert_eq!(found, [105, 895, 105].map(|tenths| tenths * scale / 10));
    }
}

#[test]
fn counts_are_there_for_a_formula_that_comes_later() {
    for shelf in ["restock = 'visit'", "slots = 1"] {
        let text = format!(
            "[player]\nmoney = 99\n[item.a]\nprice = 1\n[vendor.v.shelf.s]\nitems = ['a']\nstock = 5\n{shelf}"
        );
        let ask = "ask = '1000 * bought + 100 * traded + 10 * seen + taken'\nitems";
        let script = "visit v 1; buy a 3; sell a; visit v 2; visit v 3; buy a";
        play(&mut patched(&text, script, &[("items", ask)]), "expect ask a 4331");
    }
}

#[test]
fn a_pool_that_shrinks_takes_its_copies_off_the_shelves() {
    let text = "[player]\nmoney = 99\n[item.a]\nprice = 1\ncopies = 9
        [vendor]\nv.shelf.s = { items = ['a'], stock = 3 }\nw.shelf.s = { items = ['a'], stock = 3 }";
    let mut session = patched(text, "visit v; buy a; visit w", &[("copies = 9", "copies = 4")]);
    play(&mut session, "buy a 2; expect refused sold_out; buy a; visit v; buy a 2");
    assert_eq!((session.counter().copies("a"), session.player.count("a")), (Some(0), 4));
}

#[test]
fn what_a_weight_kept_off_a_list_stays_off_until_the_weight_goes() {
    let text = "[item]\na = { price = 1, weight = 'standing < 50' }\nb.price = 2\n[vendor.v.shelf.s]\nitems = ['*']";
    let script = "set standing 60; visit v; set standing 0";
    assert_eq!(offers(&patched(text, script, &[("= 2", "= 3")])), ["b - 3"]);
    assert_eq!(offers(&patched(text, script, &[("'standing < 50'", "1")])), ["a - 1", "b - 2"]);
}

#[test]
fn a_once_only_purchase_outlasts_a_file_that_lacks_its_item() {
    let text = "[player]\nmoney = 9\n[item]\nrope.price = 1\ngift = { price = 1, gives = {}, when = 'bought == 0' }
        relic = { price = 1, gives = {} }\n[vendor.v.shelf.s]\nitems = ['*']\nstock = 1";
    let (mut first, mut second) =
        (session(text), session("[item.rope]\nprice = 1\n[vendor.v.shelf.s]\nitems = ['*']"));
    play(&mut first, "visit v; buy gift; buy relic");
    let gone = ["gift", "relic"].map(|item| SaveWarning::Item(item.into()));
    assert_eq!(second.restore(&first.save()).unwrap(), gone);
    assert_eq!(second.restore(&second.save()).unwrap(), []);
    first.restore(&second.save()).unwrap();
    play(&mut first, "buy relic; expect refused sold_out; expect ask rope 1");
    assert!(first.counter().offers().all(|offer| offer.item().id() != "gift"));
}

#[test]
fn an_offers_id_finds_it_after_its_list_has_grown() {
    let text = "[player]\nmoney = 9\n[item]\nb.price = 2\n[vendor.v.shelf.s]\nitems = ['*']";
    let id = patched(text, "visit v", &[]).counter().offers().next().unwrap().id();
    let mut session = patched(text, "visit v", &[("[item]", "[item]\na.price = 1")]);
    session.execute(Command::buy_offer(id, 1)).unwrap();
    assert_eq!(session.player.count("b"), 1);
}

const RENAMED: &str = "decimals = 1\nwas = ['coin']\n[item]\nore = { was = ['tin', 'zinc'], price = 2 }
    [vendor.v]\nwas = ['u']\nshelf.s = { was = ['r'], items = ['*'], stock = 9, ask = 'price + bought' }";

fn before_renaming() -> Session {
    let text = "format = 1\n[currency.coin]\n[item]\ntin.price = 2\nzinc.price = 2\n[vendor.u.shelf.r]\nitems = ['*']";
    let mut old = Session::new(Loader::new().parse("old", text).unwrap().catalog(), 0);
    play(&mut old, "earn 20; visit u; buy tin 2; buy zinc");
    old
}

#[test]
fn two_old_ids_can_become_one() {
    let mut new = session(RENAMED);
    assert_eq!(new.restore(&before_renaming().save()), Ok(Vec::new()));
    play(&mut new, "expect has ore 3; expect money 14; expect ask ore 5");
    assert_eq!(
        (new.counter().offers().next().unwrap().stock(), new.player.balance("coin")),
        (Some(6), 0)
    );
}

#[test]
fn a_game_with_its_own_pack_is_told_once_what_to_change() {
    let mut shop = Shop::new(&catalog(RENAMED), 0);
    let renamed = |kind, from: &str, to: &str| SaveWarning::Renamed {
        kind,
        from: from.into(),
        to: to.into(),
    };
    let told = shop.restore(&before_renaming().shop.save()).unwrap();
    assert_eq!(
        told,
        [
            renamed(IdKind::Item, "tin", "ore"),
            renamed(IdKind::Item, "zinc", "ore"),
            renamed(IdKind::Currency, "coin", "gold"),
            SaveWarning::Decimals { currency: "gold".into(), from: 0, to: 1 },
        ]
    );
    assert_eq!(
        told[3].to_string(),
        "`gold` now has `decimals = 1`, and had 0; multiply the player's balance by 10"
    );
    assert_eq!(shop.restore(&shop.save()), Ok(Vec::new()));
}

#[test]
fn a_was_that_could_mean_two_things_is_an_error() {
    for (items, said) in [
        ("a.was = ['b']\nb = {}", "the item `b` is still there, so a save could mean either"),
        ("a.was = ['c']\nb.was = ['c']", "`a` says that it was `c` as well"),
    ] {
        let error =
            Loader::new().parse("shop.toml", &format!("{HEAD}[item]\n{items}")).unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
}

#[test]
fn a_copy_that_the_file_can_no_longer_make_is_bought_but_never_resold() {
    let worn = "[player]\nmoney = 100\n[item]\nx.price = 100\n[trait.wear]\nroll = [10, 40]
        [pricing]\nask = 'price * (1 - trait.wear / 100)'\n[vendor.v.shelf.s]\nitems = ['x']\nresells = true";
    let rescaled = [("[10, 40]", "[1, 4]"), ("/ 100", "/ 10")];
    let mut session = patched(worn, "visit v; buy x", &rescaled);
    play(&mut session, "sell x; buy s/2; expect refused not_offered");
    let dealt = "[player]\nmoney = 100\n[pricing]\nguard = false\n[rarity]\nlo.rank = 1\nhi.rank = 5\n[item]\nx.price = 100
        [vendor.v.shelf.s]\nitems = ['x']\nslots = 1\nrarities = { hi = 1 }\nresells = true";
    let resold =
        |changes: &[(&str, &str)]| offers(&patched(dealt, "visit v; buy x; sell x", changes));
    assert_eq!([resold(&[]), resold(&[("hi = 1", "lo = 1")])], [["x hi 100"], ["x lo 100"]]);
    let mut session = patched(dealt, "visit v; buy x", &[("hi = 1", "lo = 1")]);
    play(&mut session, "sell x; buy x; expect refused sold_out");
    // The guard covers every rarity.
    let mut guarded =
        patched(dealt, "visit v; buy x", &[("hi = 1", "lo = 1"), ("guard = false", "")]);
    play(&mut guarded, "sell x");
    assert_eq!(offers(&guarded), ["x lo 100", "x hi 100"]);
}

#[test]
fn new_formulas_on_a_list_read_the_player_as_they_are() {
    let text = "[player]\nmoney = 900\n[var]\nlevel = { min = 0, max = 10 }\n[item]\nx.price = 10
        [vendor.v.shelf.s]\nitems = ['*']\nstock = 6";
    let changes = [
        ("stock = 6", "stock = '1 + level'"),
        ("[item]", "[item]\ny = { price = 20, weight = 'level >= 5' }"),
    ];
    for script in ["set level 9; visit v; buy x", "set level 9; visit v; buy x; leave"] {
        let mut session = patched(text, script, &changes);
        session.restore(&session.save()).unwrap();
        // They are read once, as at any stocking.
        play(&mut session, "visit v 1; set level 10; visit v 2");
        assert_eq!(
            Vec::from_iter(session.counter().offers().map(|it| it.stock())),
            [Some(9), Some(10)]
        );
    }
}

#[test]
fn the_gaps_that_an_update_leaves_on_a_drawn_shelf_are_filled() {
    let text = format!("{DRAWN}\nrestock = 'never'").replace("['*']", "['a', 'b']");
    let changes = [
        ("['a', 'b']", "['c', 'd', 'e']"),
        ("slots = 2", "slots = 3"),
        ("[item]", "[item]\nc.price = 1\nd.price = 2\ne.price = 3"),
    ];
    let mut found = offers(&patched(&text, "visit v", &changes));
    found.sort();
    assert_eq!(found, ["c - 1", "d - 2", "e - 3"]);
}

#[test]
fn spaces_in_a_periods_formula_restock_nothing() {
    let text = "[player]\nmoney = 9\n[item]\nx.price = 1\n[vendor.v.shelf.s]\nitems = ['x']\nstock = 1\nrestock = 'day / 7'";
    play(
        &mut patched(text, "visit v; buy x", &[("day / 7", "day/7")]),
        "buy x; expect refused sold_out",
    );
}
