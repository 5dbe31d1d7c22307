//! Several at once, one by one, and in a basket all come to the same.

use fastrand::Rng;
use serde_json::Value;
use tradepost::{Command, Event, Refusal, Session};

use crate::generated::{command, drift, session, shop_file, shops, trade};
use crate::support::{self, play};

/// All of the state, but for how the trades were grouped into commands.
fn state(session: &Session) -> Value {
    let mut state = serde_json::from_str::<Value>(&session.save()).unwrap()["state"].take();
    state["player"]["just_bought"].take();
    state["player"]["receipts"].take();
    for (_, account) in state["accounts"].as_object_mut().into_iter().flatten() {
        account["buyback"].take();
    }
    state
}

/// The session after these commands, and how many went through before the first refusal.
fn after(session: &Session, commands: impl IntoIterator<Item = Command>) -> (Session, i64) {
    let mut session = session.clone();
    session.shop.clear_events();
    let done = commands.into_iter().map_while(|command| session.execute(command).ok()).count();
    (session, done as i64)
}

/// After a draw, the rest of a command is refused if how it went could tell what was drawn.
fn has_drawn(session: &Session) -> bool {
    session
        .shop
        .events()
        .iter()
        .any(|event| matches!(event, Event::Drawn { .. } | Event::Offered { .. }))
}

/// Credit that an earlier line brings is not there when a basket is settled.
fn basket_may_be_refused(singly: &Session) -> bool {
    singly.counter().money() < 0 || has_drawn(singly)
}

fn prices_a_trait(seed: u64) -> bool {
    ["(trait.", "'trait."].iter().any(|it| shop_file(seed).contains(it))
}

/// The units and the money that the events tell of.
fn told(session: &Session) -> [i64; 2] {
    session.shop.events().iter().fold([0; 2], |[units, money], event| match *event {
        Event::Bought { quantity, total, .. } | Event::Sold { quantity, total, .. } => {
            [units + quantity, money + total]
        }
        _ => [units, money],
    })
}

#[test]
fn at_once_is_singly_is_a_basket() {
    let mut several = 0;
    for seed in shops() {
        let (mut rng, mut session) = (Rng::with_seed(seed), session(seed));
        for _ in 0..25 {
            let ((kind, make), count) = (trade(&mut rng, &session), rng.i64(2..8));
            let why =
                || format!("{:?} in\n{}\nafter {}", make(count), shop_file(seed), session.save());
            let (singly, done) = after(&session, (0..count).map(|_| make(1)));
            let (at_once, went) = after(&session, [make(count)]);
            let should_go = done == count || kind == "sell" && done > 0;
            let tells_a_roll = prices_a_trait(seed)
                && session.shop.plan(make(count), &session.player).err()
                    == Some(Refusal::OneAtATime);
            assert!(
                (went == 1) == should_go || went == 0 && (has_drawn(&singly) || tells_a_roll),
                "{}",
                why()
            );
            let expected = if went == 1 { &singly } else { &session };
            assert_eq!(state(&at_once), state(expected), "{}", why());
            assert!(went == 0 || told(&at_once) == told(&singly), "{}", why());
            if kind != "craft" && done > 0 && !tells_a_roll {
                let basket = Command::basket((0..done).map(|_| make(1))).confirm();
                let (basket, went) = after(&session, [basket]);
                let is_excused = went == 0 && basket_may_be_refused(&singly);
                assert!(state(&basket) == state(&singly) || is_excused, "{}", why());
            }
            several += i32::from(went == 1 && done > 1);
            drift(&mut rng, &mut session);
            let _ = session.execute(command(&mut rng, &session));
        }
    }
    assert!(several > 1_000, "{several}");
}

#[test]
fn a_basket_is_its_lines_in_order() {
    let mut compared = 0;
    for seed in shops() {
        let (mut rng, mut session) = (Rng::with_seed(seed), session(seed));
        for _ in 0..11 {
            let (mut singly, mut lines) = (after(&session, []).0, Vec::new());
            for _ in 0..12 {
                let line = command(&mut rng, &singly);
                let is_line =
                    singly.shop.plan(Command::basket([line.clone()]), &singly.player).is_ok();
                let plan = singly.shop.plan(line.clone(), &singly.player);
                // Money that passes a cap on the way is lost singly, and netted in a basket.
                let loses = |event: &Event| matches!(event, Event::MoneyLost { .. });
                if is_line && plan.is_ok_and(|plan| !plan.events().iter().any(loses)) {
                    singly.execute(line.clone()).unwrap();
                    lines.push(line);
                }
            }
            let (basket, went) = after(&session, [Command::basket(lines.clone())]);
            let plan = session.shop.plan(Command::basket(lines.clone()), &session.player);
            let sells_a_roll = plan.err() == Some(Refusal::OneAtATime) && prices_a_trait(seed);
            if went == 1 || !(basket_may_be_refused(&singly) || sells_a_roll) {
                let why = || format!("{lines:?} in\n{}\nafter {}", shop_file(seed), session.save());
                assert_eq!(state(&basket), state(&singly), "{}", why());
                assert_eq!(basket.shop.events(), singly.shop.events(), "{}", why());
                assert_eq!(basket.counter().sales(), singly.counter().sales(), "{}", why());
                compared += i32::from(lines.len() > 2);
            }
            drift(&mut rng, &mut session);
            let _ = session.execute(command(&mut rng, &session));
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn an_offers_total_is_what_buying_costs() {
    for seed in shops() {
        let session = session(seed);
        for offer in session.counter().offers() {
            let (bought, went) = after(&session, [Command::buy_offer(offer.id(), 3)]);
            assert!(went == 0 || offer.total(3) == Ok(told(&bought)[1]), "{}", shop_file(seed));
        }
    }
}

#[test]
fn a_warm_shop_does_what_a_restored_one_does() {
    for seed in shops() {
        let (mut rng, mut warm) = (Rng::with_seed(seed), session(seed));
        for _ in 0..30 {
            let mut restored = Session::new(warm.catalog(), 0);
            assert_eq!(restored.restore(&warm.save()), Ok(Vec::new()), "{}", shop_file(seed));
            let command = command(&mut rng, &warm);
            let [warm_did, restored_did] = [&mut warm, &mut restored].map(|session| {
                session.shop.clear_events();
                let view = session.counter().view();
                (
                    view,
                    session.execute(command.clone()),
                    session.shop.events().to_vec(),
                    session.save(),
                )
            });
            assert_eq!(warm_did, restored_did, "{command:?} in\n{}", shop_file(seed));
            drift(&mut rng, &mut warm);
        }
    }
}

#[test]
fn what_does_not_move_is_traded_in_any_number() {
    let mut session = support::session(
        "debt = '5 * owned.card'\n[pricing]\nask = 'price * if(owned.card, 2, 1)'\n[item]\ncard = {}
        a.price = 2\nb = {}\n[vendor.v.shelf.s]\nitems = ['a']\n[recipe.sow]\nin = { a = 1 }\nout = { a = 2, b = 1 }",
    );
    play(&mut session, "earn 4000000000; visit v; buy a 2000000000; sell a 1999999999");
    play(&mut session, "craft sow 1000000000; expect has a 1000000001; expect money 1999999999");
}

#[test]
fn a_unit_that_could_not_be_had_singly_refuses_them_all() {
    let mut session = support::session(
        "[player]\nslots = 1\npack = { wheat = 2 }\n[item]\nwheat = {}\nbread.cost.wheat = 1
        [vendor.v.shelf.s]\nitems = ['bread']",
    );
    play(&mut session, "visit v");
    assert_eq!(session.execute(Command::buy("bread", 2)), Err(Refusal::NoRoom));
    play(&mut session, "basket buy bread 2; expect has bread 2");
}
