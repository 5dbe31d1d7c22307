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

#[test]
fn a_recipe_takes_instances_and_plain_copies_together_and_no_more() {
    let mut session = session(
        "[rarity.fine]\nrank = 1\n[item]\nore = {}\nbar = {}\n[recipe.bar]\nin.ore = 3\nout.bar = 1",
    );
    play(
        &mut session,
        "give ore 1 fine; give ore 2; craft bar; expect has ore 0; expect has bar 1",
    );
}

#[test]
fn what_a_recipe_gives_back_has_to_be_there_for_each_craft() {
    let mut session = session("[item]\nseed = {}\n[recipe.sow]\nin.seed = 2\nout.seed = 1");
    play(
        &mut session,
        "give seed 9; craft sow 9; expect refused not_held; craft sow 8; expect has seed 1",
    );
}

#[test]
fn a_copy_keeps_only_the_traits_that_are_kept() {
    let mut session = session(
        "[trait]\nedge.roll = [1, 9]\nmarkup = { roll = [1, 9], keep = false }
        [item.axe]\nprice = 1\n[vendor.v.shelf.s]\nitems = ['axe']",
    );
    play(&mut session, "earn 1; visit v; buy axe");
    let traits = &session.player.instances()[0].traits;
    assert_eq!(Vec::from_iter(traits.iter().map(|it| it.name.as_str())), ["edge"]);
}

#[test]
fn parts_that_fit_several_places_fill_them_in_order() {
    let mut session = session(
        "[item]\na.kind = 'x'\nb.kind = 'x'\nc = {}\nkit.parts = ['kind:x', 'kind:x', 'c']",
    );
    play(&mut session, "give a; give b; give c; assemble kit @1 @2 @3");
    let parts = &session.player.instances()[0].parts;
    assert_eq!(Vec::from_iter(parts.iter().map(|it| it.item.as_str())), ["a", "b", "c"]);
}

#[test]
fn a_resold_offer_that_is_bought_back_loses_its_lock() {
    let mut session = session(
        "[item]\nrope.price = 4\nfig.price = 4\n[vendor.v]\nbuys = ['*']\nbuyback = 1
        shelf.s = { items = ['rope'], resells = true, lock = true }",
    );
    play(&mut session, "give fig; visit v; sell fig; lock s/2; buyback");
    assert!(session.counter().offers().all(|offer| !offer.is_locked()));
}

#[test]
fn an_assembly_whose_item_has_left_the_catalog_still_comes_apart() {
    let mut old = session("[item]\na = {}\nkit.parts = ['a']");
    play(&mut old, "give a; assemble kit");
    let (mut new, id) = (session("[item]\na = {}"), old.player.instances()[0].id.0);
    new.restore(&old.save()).unwrap();
    play(&mut new, &format!("disassemble @{id}; expect has a 1"));
}

#[test]
fn debt_can_be_spent_to_its_last_coin() {
    let mut session =
        session("debt = 5\n[item.fig]\nprice = 1\n[vendor.v.shelf.s]\nitems = ['fig']");
    play(
        &mut session,
        "visit v; buy fig 5; expect money -5; buy fig; expect refused cannot_afford",
    );
}

#[test]
fn an_ask_follows_what_its_cost_uses_up() {
    let mut session = at_counter(
        "[item]\nore = {}\nbar = { price = 10, cost.ore = 1 }\n[vendor.v.shelf.s]\nitems = ['bar']\nask = 'price + owned.ore'",
    );
    play(&mut session, "give ore 5; buy bar 5 at 65");
}

#[test]
fn a_total_is_right_for_thousands_and_for_none() {
    let total = |ask, quantity| {
        let session = at_counter(&format!(
            "[item.fig]\nprice = 2\n[vendor.v.shelf.s]\nitems = ['fig']\nask = '{ask}'"
        ));
        session.counter().offers().next().unwrap().total(quantity)
    };
    assert_eq!([total("price", 5_000), total("price + bought", 0)], [Ok(10_000), Ok(0)]);
}
