//! Where being one off, or forgetting the rest of a command, would go unseen in ordinary play.

use tradepost::{Command, Instance, InstanceId, Pack, Refusal, Session};

use crate::support::{offers, play, session};

/// A shop with 99 gold in the purse, at its vendor `v`.
fn at_counter(body: &str) -> Session {
    let mut session = session(&format!("[player]\nmoney = 99\n{body}"));
    play(&mut session, "visit v");
    session
}

const GEAR: &str = "[item.a]\nprice = 10\n[trait.edge]\nroll = [1, 9]\n[vendor.v]\nbuys = ['a']\n";

#[test]
fn a_lock_outlasts_the_perk_that_set_its_price() {
    let mut session = at_counter(
        "[pricing]\nask = 'if(owned.seal, price / 2, price)'\n[item]\na.price = 10\nseal.price = 2
        [vendor.v]\nbuys = ['seal']\nshelf.s = { items = ['a'], lock = true }",
    );
    play(&mut session, "give seal; lock s; sell seal");
    assert_eq!(offers(&session), ["a - 5"]);
}

#[test]
fn a_service_has_no_bid_and_a_trifle_fetches_a_coin() {
    let session = session(
        "[pricing]\nfraction = 0.1\n[item]\npin.price = 1\nheal = { price = 9, gives = {} }
        [vendor.v.shelf.s]\nitems = ['*']",
    );
    let bid = |item| session.counter().bid(item).map(|bid| bid.amount());
    assert_eq!((bid("pin"), bid("heal")), (Ok(1), Err(Refusal::NotBought)));
}

#[test]
fn a_moving_ask_goes_on_moving_from_one_offer_to_the_next() {
    let mut session = at_counter(
        "[pricing]\nask = 'price + 7 * bought'\n[item.a]\nprice = 10\n[vendor.v.shelf]
        s = { items = ['a'], stock = 1 }\nt = { items = ['a'], stock = 1 }",
    );
    play(&mut session, "buy a 2; expect money 72");
}

#[test]
fn a_refill_is_another_offer_even_with_the_same_item_and_price() {
    let mut session = at_counter(
        "[item.a]\nprice = 10\n[vendor.v.shelf.s]\nitems = ['a']\nslots = 1\nrefill = 1",
    );
    let buy = Command::buy_offer(session.counter().offers().next().unwrap().id(), 1);
    assert_eq!(session.execute(buy.clone().at(11)), Err(Refusal::PriceChanged));
    assert_eq!(session.execute(buy.clone()), Ok(()));
    assert_eq!(session.execute(buy), Err(Refusal::OfferGone));
}

#[test]
fn instances_sold_together_count_against_the_till_the_quota_and_the_curve() {
    for (terms, money) in
        [("money = 10", 109), ("quota = 2", 109), ("pricing.bid = '10 + traded'", 99 + 9 + 8 + 7)]
    {
        let mut session = at_counter(&format!("{GEAR}{terms}"));
        play(&mut session, &format!("give a 3; sell a 3; expect money {money}"));
    }
}

#[test]
fn a_new_shop_mints_ids_above_those_in_the_pack() {
    let mut session = at_counter(GEAR);
    session.player.store(Instance::new(InstanceId(7), "a"));
    play(&mut session, "give a");
    assert_eq!(session.player.instances()[1].id, InstanceId(8));
}

#[test]
fn a_part_fills_one_place_and_moves_over_for_another() {
    let mut session = at_counter(
        "[item]\na = { price = 1, kind = 'part' }\nb = { price = 1, kind = 'part' }
        pair.parts = ['kind:part', 'b']\n[vendor.v]\nbuys = ['*']",
    );
    play(&mut session, "give a; give b");
    let twice = Command::assemble("pair", [InstanceId(2); 2]);
    assert_eq!(session.execute(twice), Err(Refusal::WrongParts));
    play(&mut session, "assemble pair");
    let parts = session.player.instances()[0].parts.iter().map(|part| part.item.as_str());
    assert_eq!(Vec::from_iter(parts), ["a", "b"]);
}
