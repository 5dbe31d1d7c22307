//! What a screen is told of limits: how much is left, and until when.

use tradepost_core::Wait;

use crate::support::{play, session};

const ROPE: &str =
    "[player]\nmoney = 99\n[item.rope]\nprice = 1\n[vendor.v.shelf.s]\nitems = ['rope']\n";

fn days(count: i64) -> Option<Wait> {
    Some(Wait::For("day".into(), count))
}

#[test]
fn a_period_tells_how_long_it_has_to_go() {
    for (period, wait) in [
        ("7", days(5)),
        ("'(day + 3) / 7'", days(1)),
        ("'day / 9'", days(6)),
        ("'visit'", Some(Wait::Visit)),
        ("'never'", None),
    ] {
        let mut session = session(&format!(
            "{ROPE}restock = {period}\n[vendor.v]\nquota = 1\nquota_resets = {period}"
        ));
        play(&mut session, "set day 3; visit v");
        let counter = session.counter();
        assert_eq!(counter.restock(&counter.vendor().unwrap().shelves()[0]), wait, "{period}");
        assert_eq!(counter.quota_reset(), wait, "{period}");
    }
}

#[test]
fn a_counter_in_a_condition_tells_how_many_it_still_lets_through() {
    let mut session = session(&format!(
        "{ROPE}when = 'had < 7'\n[counter.had]\nafter.buy = 'had + 2'\nresets = 7"
    ));
    play(&mut session, "visit v; buy rope");
    assert_eq!(session.counter().offers().next().unwrap().allowance(), Some((3, days(7))));
}

#[test]
fn a_free_first_reroll_tells_its_usual_price() {
    let mut session =
        session(&format!("{ROPE}slots = 1\nreroll = 6\n[vendor.v]\nfirst_reroll = 0"));
    play(&mut session, "visit v");
    let counter = session.counter();
    assert_eq!(
        (counter.reroll_price("s").unwrap().amount(), counter.usual_reroll("s")),
        (0, Some(6))
    );
}
