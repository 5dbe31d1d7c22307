//! Loot is keyed, saved and secret.

use tradepost::{Command, Pack, Refusal, Session};

use crate::support::{catalog, play, session};

const BOX: &str = "[item]\na = {}\nb = {}\nrope.price = 1\npurse.gives = { gold = 50 }
box = { price = 10, gives = { l = 1 } }\n[vendor.v]\nbuys = ['*']\nshelf.s.items = ['box', 'rope']
[loot.l]\nitems = ['a', 'b', 'purse']\n";

#[test]
fn no_reload_refusal_or_other_purchase_changes_the_next_draw() {
    let [mut plain, mut busy] = [(); 2].map(|()| session(BOX));
    play(&mut plain, "earn 900; visit v; buy box 20; buy rope 20");
    play(&mut busy, "earn 900");
    for visit in 0..20 {
        play(
            &mut busy,
            &format!("visit v {visit}; buy rope; buy box 1000; expect refused cannot_afford"),
        );
        busy.restore(&busy.save()).unwrap();
        play(&mut busy, "buy box");
    }
    assert_eq!(plain.player, busy.player);
    assert!(plain.player.count("a") > 0 && plain.player.count("b") > 0);
}

/// Under each of many seeds, whatever it would draw.
#[track_caller]
fn assert_always(shop: &str, setup: &str, command: &Command, expected: Result<(), Refusal>) {
    let catalog = catalog(shop);
    for seed in 0..40 {
        let mut session = Session::new(&catalog, seed);
        play(&mut session, setup);
        assert_eq!(session.execute(command.clone()), expected, "{command:?} with seed {seed}");
    }
}

#[test]
fn no_refusal_tells_what_would_be_drawn() {
    let (one, two, rich) =
        (Command::buy("box", 1), Command::buy("box", 2), "earn 20; give a; visit v");
    assert_always(&format!("{BOX}[player]\nslots = 1"), rich, &one, Err(Refusal::NoRoom));
    assert_always(&format!("{BOX}[player]\nslots = 2"), rich, &two, Ok(()));
    assert_always(&format!("{BOX}[player]\nstack = 2"), rich, &two, Err(Refusal::NoRoom));
    assert_always(BOX, "visit v", &one, Err(Refusal::CannotAfford));
    assert_always(BOX, "earn 10; visit v", &two, Err(Refusal::CannotAfford));
    assert_always(BOX, rich, &two.clone().at(20), Ok(()));
    assert_always(BOX, rich, &one.clone().at(40), Err(Refusal::PriceChanged));
    assert_always(&format!("cap = 20\n{BOX}"), rich, &two, Ok(()));
    let then_sell = Command::basket([one.clone(), Command::sell("b", 1)]);
    assert_always(BOX, rich, &then_sell, Err(Refusal::OneAtATime));
    for tells in ["owned.b", "money", "n"] {
        let shop =
            format!("{BOX}[pricing]\nask = 'price + 0 * {tells}'\n[counter.n]\nafter.draw = 1");
        assert_always(&shop, rich, &two, Err(Refusal::OneAtATime));
        assert_always(&shop, rich, &one, Ok(()));
    }
}

#[test]
fn room_is_needed_for_the_most_that_any_loot_gives_of_an_item() {
    let shop = "[player]\nstack = 3\n[item]\na = {}\nheap.gives = { a = 3 }\nbox = { price = 1, gives = { few = 1, many = 1 } }
        [loot]\nfew.items = ['a']\nmany = { items = ['heap'], odds = { heap = 1, none = 1 } }
        [vendor.v.shelf.s]\nitems = ['box']";
    assert_always(shop, "earn 1; visit v", &Command::buy("box", 1), Err(Refusal::NoRoom));
}

#[test]
fn choices_wait_their_turn_and_show_nothing_twice() {
    let mut session = session(&format!("{BOX}choices = 5\ndistinct = true\n[player]\nslots = 0"));
    play(
        &mut session,
        "choose 1; expect refused no_choice; visit v; give l 2; reroll s; expect refused choice_open",
    );
    let shown = |session: &Session| {
        Vec::from_iter(session.counter().choices().map(|(it, _)| it.id().to_string()))
    };
    let slot =
        |session: &Session, item| 1 + shown(session).iter().position(|it| it == item).unwrap();
    assert_eq!(shown(&session).len(), 3);
    let (a, purse) = (slot(&session, "a"), slot(&session, "purse"));
    play(
        &mut session,
        &format!("choose 4; expect refused not_offered; choose {a}; expect refused no_room"),
    );
    play(
        &mut session,
        &format!(
            "choose {purse}; expect money 50; choose none; choose none; expect refused no_choice"
        ),
    );
}

#[test]
fn one_command_makes_at_most_a_thousand_draws() {
    play(&mut session(BOX), "give l 1001; expect refused too_large; give l 1000");
}
