//! Computed odds, against reference values and against real draws.

use std::collections::BTreeMap;

use tradepost::{Chances, Command, Event, Session};

use crate::support::{assert_fits, bundled, play, session};

fn wish(top: &str, more: &str) -> Session {
    session(&format!(
        "[rarity]\nthree.rank = 1\nfive.rank = 2\n[counter.pity]\nafter.draw = 'if(rank == 2, 0, pity + 1)'
        [formula]\ntop = '{top}'\n[item]\nstick.rarity = 'three'\nada.rarity = 'five'
        [loot.wish]\nitems = ['*']\nrarities = {{ five = 'top', three = '100 - top' }}\n{more}"
    ))
}

fn long_run(session: &Session, of: &str) -> Result<Chances, String> {
    session.counter().long_run_chances(of).map_err(|why| why.to_string())
}

fn assert_drawn(counts: &BTreeMap<String, u32>, chances: &Chances) {
    let nothing = Some(chances.nothing).filter(|share| *share > 0.0);
    let shares = Vec::from_iter(nothing.into_iter().chain(chances.items.values().copied()));
    assert_fits(&Vec::from_iter(counts.values().copied()), &shares);
}

#[test]
fn pity_gives_the_reference_values_to_nine_digits() {
    for (top, one_in) in [
        ("min(100, 0.6 + 6 * max(0, pity - 72))", "62.297332"),
        ("if(pity == 89, 100, 0.6)", "69.699804"),
    ] {
        let session = wish(top, "");
        assert_eq!(session.counter().chances("wish").unwrap().items["ada"], 0.006);
        assert_eq!(
            format!("{:.6}", 1.0 / long_run(&session, "wish").unwrap().rarities["five"]),
            one_in
        );
    }
    let share = long_run(&bundled("arcade", 0, &[]), "wish").unwrap().items["comet"];
    assert_eq!(format!("{share:.9}"), "0.016052052");
}

#[test]
fn the_odds_now_follow_the_players_pity() {
    let mut session = wish("if(pity == 3, 100, 0)", "");
    let ada =
        |session: &Session| session.counter().chances("wish").unwrap().items.get("ada").copied();
    assert_eq!(ada(&session), None);
    play(&mut session, "give wish 3");
    assert_eq!(ada(&session), Some(1.0));
    assert_eq!(long_run(&session, "wish").unwrap().items["ada"], 0.25);
}

#[test]
fn a_million_draws_fit_the_long_run() {
    let mut session = session(
        "[counter]\ndry.after.draw = 'if(kind.top, 0, dry + 1)'\nowed.after.draw = 'if(kind.top, not tag.new, owed)'
        [item]\na = {}\nb.weight = 3\nold = { kind = 'top', weight = 'not owed' }\nnew = { kind = 'top', tags = ['new'] }
        [loot.l]\nitems = ['*']\nodds = { '*' = '20 * (dry < 12)', 'kind:top' = 1, none = 2 }",
    );
    let (chances, mut counts) = (long_run(&session, "l").unwrap(), BTreeMap::new());
    for _ in 0..1_000 {
        session.execute(Command::give("l", 1_000, None)).unwrap();
        for event in session.drain_events() {
            let Event::Drawn { item, .. } = event else { continue };
            *counts.entry(item.map_or_else(String::new, String::from)).or_default() += 1;
        }
    }
    assert_drawn(&counts, &chances);
}

#[test]
fn a_distinct_shelf_with_pity_fits_its_long_run() {
    let mut session = session(
        "[rarity]\nlow = { price = 1 }\nhigh = { price = 2, rank = 2 }
        [counter.dry]\nmax = 9\nafter.offer = 'if(rank == 2, 0, dry + 1)'
        [item]\na.rarity = 'low'\nb.rarity = 'low'\nc.rarity = 'low'\nd.rarity = 'high'\ne = {}
        [vendor.v.shelf.s]\nitems = ['*']\nslots = 3\ndistinct = true\nrarities = { low = 9, high = '1 + dry' }",
    );
    let (chances, mut counts) = (long_run(&session, "v/s").unwrap(), BTreeMap::new());
    for visit in 0..60_000 {
        session.execute(Command::visit("v", visit)).unwrap();
        session.shop.clear_events();
        session
            .counter()
            .offers()
            .for_each(|it| *counts.entry(it.item().id().to_string()).or_default() += 1);
    }
    assert_drawn(&counts, &chances);
}

#[test]
fn a_start_that_is_left_for_good_counts_for_nothing_in_the_long_run() {
    let session = wish("if(pulls == 0, 100, 10)", "[counter.pulls]\nmax = 1\nafter.draw = 1");
    assert_eq!(session.counter().chances("wish").unwrap().items["ada"], 1.0);
    assert_eq!(long_run(&session, "wish").unwrap().items["ada"], 0.1);
}

#[test]
fn a_shelfs_odds_are_of_the_offers_that_it_makes_and_leave_out_what_was_bought() {
    let shelf = |keys| {
        session(&format!(
            "[rarity.low]\nprice = 1\n[item]\na.rarity = 'low'\nb.rarity = 'low'
            [vendor.v.shelf.s]\nitems = ['*']\nslots = 3\ndistinct = true\n{keys}"
        ))
    };
    let mut session = shelf("skip_bought = true");
    assert_eq!(long_run(&session, "v/s").unwrap().rarities["low"], 1.0);
    play(&mut session, "earn 9; visit v; buy a");
    assert_eq!(session.counter().chances("v/s").unwrap().items, [("b".into(), 1.0)].into());
    assert!(long_run(&shelf("weight = '1 + seen'"), "v/s").unwrap_err().contains("sees"));
}

#[test]
fn a_choice_goes_on_to_its_next_card_after_a_blank() {
    let session = session(
        "[item]\na.weight = 3\nb = {}\n[loot.l]\nitems = ['*']\nodds = { '*' = 1, none = 1 }\nchoices = 2\ndistinct = true",
    );
    // 3 in 8 on the first card, and 1 in 4 on the second.
    assert_eq!(long_run(&session, "l").unwrap().items["a"], 0.3125);
}

#[test]
fn what_cannot_be_worked_out_says_why() {
    for (top, more, why) in [
        ("min(50, pity)", "", "too many states"),
        ("1 + owned.ada", "", "what the player holds"),
        ("min(100, pity)", "choices = 2", "what the player chooses"),
        ("1 + n", "[counter.n]\nafter.sell = 1", "other events"),
    ] {
        let session = wish(top, more);
        assert!(session.counter().chances("wish").is_ok());
        assert!(long_run(&session, "wish").unwrap_err().contains(why), "{top}");
    }
    assert!(long_run(&wish("1", ""), "wihs").unwrap_err().contains("did you mean `wish`?"));
}

#[test]
fn a_shelfs_odds_count_the_pooled_copies_that_a_reroll_puts_back() {
    for (weight, now, later) in [("1", 0.5, Some(31.0 / 64.0)), ("'copies'", 6.0 / 7.0, None)] {
        let other = if later.is_some() { "" } else { "squire = { price = 3, copies = 3 }" };
        let mut session = session(&format!(
            "[item]\nknight = {{ price = 3, copies = 3 }}\npotion.price = 1\n{other}
            [vendor.s.shelf.g]\nitems = ['*']\nslots = 4\nreroll = 0\nweight = {weight}"
        ));
        let mut counts = BTreeMap::<String, u32>::new();
        session.execute(Command::visit("s", 0)).unwrap();
        let chances = long_run(&session, "s/g").unwrap();
        for _ in 0..3_000 {
            let odds = session.counter().chances("s/g").unwrap();
            assert!((1.0 - odds.items["potion"] - now).abs() < 1e-12, "{odds:?}");
            for offer in session.counter().offers() {
                *counts.entry(offer.item().id().to_string()).or_default() += 1;
            }
            session.execute(Command::reroll("g")).unwrap();
        }
        assert!(
            later.is_none_or(|share| (chances.items["knight"] - share).abs() < 1e-12),
            "{chances:?}"
        );
        assert_drawn(&counts, &chances);
    }
}
