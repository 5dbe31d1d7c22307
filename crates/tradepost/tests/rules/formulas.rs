//! Powers, dates, clocks, and trades of many units at a moving price.

use tradepost::{Command, Event, Wait};

use crate::support::{errors, play, session};

fn asking(ask: &str) -> String {
    format!(
        "[var.now]\nclock = 'seconds'\n[item.c]\nprice = 100\n[vendor.v.shelf.s]\nitems = ['c']\nask = '''{ask} '''"
    )
}

#[test]
fn a_power_need_not_be_whole() {
    for (ask, amount) in [
        ("pow(price, 0.5) + pow(price, 1.5) + 1000000 * pow(2, 0.5)", 1_415_224_i64),
        ("floor(pow(price * 10, 1 / 3))", 10),
        ("1000000000000 * pow(price, -0.25)", 316_227_766_017),
        ("pow(-3, 2)", 9),
    ] {
        play(&mut session(&asking(ask)), &format!("visit v; expect ask c {amount}"));
    }
    play(&mut session(&asking("pow(-4, 0.5)")), "visit v; buy c; expect refused no_price");
}

#[test]
fn a_date_is_unix_seconds() {
    for (date, seconds) in [
        ("\"2026-12-24\"", 1_798_070_400_i64),
        ("'2026-12-24T10:00+01:00'", 1_798_102_800),
        ("\"2028-02-29T23:59:59Z\"", 1_835_481_599),
        ("\"2100-03-01 00:00\"", 4_107_542_400),
    ] {
        play(
            &mut session(&asking(&format!("date({date})"))),
            &format!("visit v; expect ask c {seconds}"),
        );
    }
    for wrong in ["\"2026-02-29\"", "2026-12-24", "\"10:00\"", "", "\"2026-12-24"] {
        assert!(
            errors(&asking(&format!("date({wrong})"))).contains("is not a date in quotes"),
            "{wrong}"
        );
    }
}

#[test]
fn a_bare_date_is_an_error() {
    for (bare, meant) in [("2026-12-24", "2026-12-24"), ("2027-1-5", "2027-01-05")] {
        let said = errors(&asking(&format!("if(now >= {bare}, 1, 2)")));
        assert!(said.contains(&format!("write `date(\"{meant}\")`")), "{said}");
    }
    play(&mut session(&asking("2026 - 12 - 24 + 100-10-5")), "visit v; expect ask c 2075");
}

#[test]
fn a_clock_only_goes_forward_and_tells_how_long_is_left() {
    let sale = "price * if(now >= date('2026-12-24') and now < date('2026-12-27'), 0.5, 1)";
    let mut session = session(&format!("{}\nrestock = '(now - 14400) / 86400'", asking(sale)));
    play(
        &mut session,
        "set now 1798070399; visit v; expect ask c 100; set now 1798070400; expect ask c 50",
    );
    let shelf = &session.catalog().vendors()[0].shelves()[0];
    assert_eq!(session.counter().restock(shelf), Some(Wait::For("now".into(), 14_400)));
    play(
        &mut session,
        "set now 1798329600; expect ask c 100; set now 1798070400; expect ask c 100",
    );
    assert!(errors("[var.luck]\nmin = 0").contains("`luck` has no `max`"));
}

#[test]
fn a_reward_below_zero_takes_money_down_to_zero() {
    let run = |rest: &str| {
        session(&format!("[player]\nmoney = 17\n[vendor.v]\n[run]\nvisits = 5\n{rest}"))
    };
    let events = play(&mut run("reward = '10 - money'"), "next; next; expect money 10");
    assert!(events.iter().any(|it| matches!(it, Event::Forfeited { amount: 7, .. })));
    play(&mut run("reward = -10\ndays = 1"), "next; next; expect money 7; next; expect money 0");
    play(&mut run(""), "forfeit 20; expect money 0; forfeit -1; expect refused bad_quantity");
}

#[test]
fn a_command_takes_a_hundred_thousand_units_at_a_moving_price() {
    let mut session = session(&asking("1 + bought"));
    play(&mut session, "earn 6000000000; visit v; buy c 100001; expect refused too_large");
    play(&mut session, "basket buy c 60000 + buy c 60000; expect refused too_large");
    play(&mut session, "buy c 100000 at 5000050000; expect has c 100000");
}

#[test]
fn max_buys_as_many_as_can_be_had() {
    let mut session = session(&asking("price * pow(1.15, owned)"));
    play(&mut session, "earn 1000; visit v; buy c max; expect has c 6");
    play(&mut session, "buy c max; expect refused cannot_afford");
    assert_eq!(session.counter().most("c"), 0);
    session.execute(Command::earn(1_000_000_000_000)).unwrap();
    assert_eq!(session.counter().most("c"), 145);
}

#[test]
fn owned_counts_a_tag_or_a_kind() {
    let mut session = session(
        "[pricing]\nask = 'price + 10 * owned.kind.pet'\nbid = '1 + owned.tag.bug'\n[item]
        ant = { price = 3, kind = 'pet', tags = ['bug'], when = 'owned.kind.pet < 3' }
        cat = { price = 9, kind = 'pet' }\n[vendor.v.shelf.s]\nitems = ['*']",
    );
    play(&mut session, "earn 99; give cat; visit v; buy ant 3; expect refused not_available");
    play(&mut session, "buy ant 2 at 36; expect bid ant 2; expect bid cat 3");
    assert!(errors(&asking("owned.tag.bug")).contains("no item has the tag `bug`"));
}

#[test]
fn a_formula_in_a_price_is_pointed_to_ask() {
    for key in ["price = '10 * day'", "price = 'standing + 1'", "cost.gold = '5 * owned'"] {
        let said = errors(&format!("[item.c]\n{key}"));
        assert!(said.contains("the formula in a shelf's `ask`"), "{said}");
    }
    assert!(!errors("[item.c]\nprice = 'ten'").contains("formula"));
}

#[test]
#[should_panic = "the ask for `d` is none (not_offered), not 5"]
fn no_ask_is_expected_of_what_the_counter_does_not_offer() {
    play(
        &mut session(&format!("{}\n[item.d]\nprice = 5", asking("price"))),
        "visit v; expect ask d 5",
    );
}
