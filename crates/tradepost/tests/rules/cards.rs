use tradepost::{Command, Refusal, Session};

use crate::support::{bundled, offers, play};

fn cards(settings: &[&str]) -> Session {
    let mut session = bundled("cards", 0, &[&["player.money=2000"], settings].concat());
    play(&mut session, "visit shop 1");
    session
}

fn reroll_prices(session: &Session) -> [i64; 3] {
    ["premium", "common", "totem"]
        .map(|shelf| session.counter().reroll_price(shelf).unwrap().amount())
}

#[test]
fn one_reroll_a_visit_is_free_on_whichever_shelf_comes_first() {
    let mut session = cards(&[]);
    assert_eq!(reroll_prices(&session), [0; 3]);
    play(&mut session, "reroll totem; expect money 2000; leave; visit shop 1");
    assert_eq!(reroll_prices(&session), [150, 75, 150]);
    play(&mut session, "reroll common; reroll premium; expect money 1775; visit shop 2");
    assert_eq!(reroll_prices(&session), [0; 3]);
    play(&mut session, "visit shop 1");
    assert_eq!(reroll_prices(&session), [150, 75, 150]);
}

#[test]
fn the_first_reroll_can_be_discounted_instead() {
    assert_eq!(reroll_prices(&cards(&["vendor.shop.first_reroll=0.5"])), [75, 38, 75]);
}

#[test]
fn a_reroll_refills_its_own_shelf_and_no_other() {
    let mut session = cards(&[]);
    let before = offers(&session);
    play(
        &mut session,
        "buy common/2; buy premium/1; reroll common; buy common/2; buy premium/1; expect refused sold_out",
    );
    let after = offers(&session);
    assert_eq!((after.len(), &after[..4], &after[8..]), (10, &before[..4], &before[8..]));
    assert_ne!(after[4..8], before[4..8]);
}

#[test]
fn a_reroll_that_cannot_be_paid_changes_nothing() {
    play(
        &mut cards(&["player.money=74"]),
        "reroll common; reroll common; expect refused cannot_afford",
    );
}

#[test]
fn an_offer_from_before_a_reroll_is_refused_even_if_the_same_card_came_back() {
    let mut session = cards(&["vendor.shop.shelf.totem.items=['cat']"]);
    let (before, old) = (offers(&session), session.counter().offers().last().unwrap().id());
    let plan = session.shop.plan(Command::buy("cat", 1), &session.player).unwrap();
    play(&mut session, "reroll totem");
    assert_eq!(offers(&session), before);
    assert_eq!(session.execute(Command::buy_offer(old, 1)), Err(Refusal::OfferGone));
    assert_eq!(session.shop.commit(plan, &mut session.player), Err(Refusal::StalePlan));
    let new = session.counter().offers().last().unwrap().id();
    assert_eq!(session.execute(Command::buy_offer(new, 1)), Ok(()));
}
