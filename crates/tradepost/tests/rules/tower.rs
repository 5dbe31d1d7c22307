use std::collections::BTreeSet;

use tradepost::{Command, Event, Loader, MoneyState, Pack, Session, TraitValue, VisitState};

use crate::support::{bundled, offers, play};

fn tower(settings: &[&str]) -> Session {
    bundled("tower", 0, settings)
}

/// Parts @1, @2 and @3, fitted into tower @4.
fn with_tower() -> Session {
    let mut session = tower(&["player.money=0"]);
    play(
        &mut session,
        "give needle 1 white; give swivel 1 blue; give plinth 1 red; assemble tower; visit salvage",
    );
    session
}

#[test]
fn a_seed_and_a_visit_number_fix_six_goods() {
    let goods = |seed, script| {
        let mut session = bundled("tower", seed, &[]);
        play(&mut session, script);
        offers(&session)
    };
    assert_eq!(goods(5, "visit shop 3").len(), 6);
    assert_eq!(
        goods(5, "visit shop 3"),
        goods(5, "visit shop 1; give arc; visit salvage; visit shop 3")
    );
    assert_ne!(goods(5, "visit shop 3"), goods(5, "visit shop 4"));
    assert_ne!(goods(5, "visit shop 3"), goods(6, "visit shop 3"));
}

#[test]
fn each_offer_rolls_its_rarity_price_tags_and_endurance() {
    let (mut session, mut whites) = (tower(&[]), BTreeSet::new());
    for visit in 0..600 {
        session.execute(Command::visit("shop", visit)).unwrap();
        for offer in session.counter().offers() {
            let (rank, ask) = (offer.rarity().unwrap().rank(), offer.ask().unwrap().amount());
            let band = [50..=150, 160..=280, 300..=600, 650..=1100, 1200..=2000];
            assert!(band[rank as usize - 1].contains(&ask));
            whites.extend((rank == 1).then_some(ask));
            let (endurance, tags) = offer.traits().split_first().unwrap();
            assert!(matches!(endurance.value, TraitValue::Number(60..=100)));
            assert_eq!(
                BTreeSet::from_iter(tags.iter().map(ToString::to_string)).len() as i64,
                (rank + 1) / 2
            );
        }
    }
    assert_eq!(whites.len(), 101, "both ends of the band are rolled");
}

#[test]
fn a_purchase_mints_a_copy_with_the_offers_traits_and_an_id_of_its_own() {
    let mut session = tower(&["player.money=9999"]);
    play(&mut session, "visit shop 1");
    let traits = session.counter().offers().next().unwrap().traits().to_vec();
    play(&mut session, "buy goods/1");
    assert_eq!(*session.player.instances()[0].traits, traits);
    play(&mut session, "buy goods/2; sell @2; buy goods/3; reset; visit shop 1; buy goods/1");
    let ids = Vec::from_iter(session.player.instances().iter().map(|copy| copy.id.0));
    assert_eq!(ids, [1, 3, 4]);
}

#[test]
fn a_visit_goes_through_its_states_and_sold_slots_stay_in_place() {
    let mut session = tower(&["player.money=9999"]);
    for (script, state) in [
        ("look", VisitState::Left),
        ("visit shop 1", VisitState::Browsing),
        ("buy goods/2", VisitState::PurchaseConfirmed),
        ("sell @1; buy goods/2; expect refused sold_out", VisitState::Browsing),
        ("buy goods/1; buy goods/3; buy goods/4; buy goods/5", VisitState::PurchaseConfirmed),
    ] {
        assert!(
            !play(&mut session, script).iter().any(|event| matches!(event, Event::SoldOut { .. }))
        );
        assert_eq!(session.counter().visit_state(), state, "{script}");
    }
    assert!(matches!(
        play(&mut session, "buy goods/6")[..],
        [Event::Bought { .. }, Event::SoldOut { .. }]
    ));
    assert_eq!((session.counter().visit_state(), offers(&session).len()), (VisitState::SoldOut, 6));
    play(&mut session, "leave");
    assert_eq!(session.counter().visit_state(), VisitState::Left);
}

#[test]
fn gold_has_its_states_and_a_reward_stops_at_the_cap() {
    let mut session = tower(&["player.money=0"]);
    play(&mut session, "visit shop 1; buy goods/1; expect refused cannot_afford");
    let cheapest =
        session.counter().offers().map(|offer| offer.ask().unwrap().amount()).min().unwrap();
    play(&mut session, &format!("earn {}", cheapest - 1));
    assert_eq!(session.counter().money_state(), MoneyState::CannotAffordAny);
    play(&mut session, "earn 1");
    assert_eq!(session.counter().money_state(), MoneyState::CanAfford);
    let events = play(&mut session, "earn 9999; expect money 9999");
    assert!(matches!(events[1], Event::MoneyLost { amount, .. } if amount == cheapest));
    assert_eq!(session.counter().money_state(), MoneyState::AtCap);
}

#[test]
fn parts_fetch_the_same_at_the_counter_and_between_visits() {
    for (settings, white, blue) in [
        (&[][..], 49, 225),
        (&["pricing.fraction=0.3"], 30, 135),
        (&["pricing.fraction=0.7"], 49, 299),
        (&["pricing.fraction=1", "pricing.guard=false"], 100, 450),
        // The middles 100.5 and 451.5 go to the even neighbour.
        (
            &[
                "pricing.fraction=1",
                "pricing.guard=false",
                "rarity.white.price=[50,151]",
                "rarity.blue.price=[300,603]",
            ],
            100,
            452,
        ),
    ] {
        let bids = format!("expect bid arc {white}; expect bid helix {blue}");
        play(
            &mut tower(settings),
            &format!(
                "give arc 1 white; give helix 1 blue; visit shop; {bids}; visit salvage; {bids}"
            ),
        );
    }
}

#[test]
fn check_says_when_the_guard_holds_a_bid_down() {
    let warnings = |fraction| {
        Loader::new().set(format!("pricing.fraction={fraction}")).open("tower").unwrap().warnings()
    };
    assert!(warnings("0.5").is_empty());
    assert!(warnings("0.6")[0].message().contains("at 49"));
}

#[test]
fn a_tower_sells_whole_for_the_sum_of_its_parts() {
    play(
        &mut with_tower(),
        "expect bid tower 1074; sell tower; expect money 1074; expect has tower 0; expect has needle 0",
    );
}

#[test]
fn each_obstacle_to_a_sale_has_its_own_refusal() {
    play(
        &mut with_tower(),
        "sell @1; expect refused fitted_part; sell needle; expect refused fitted_part
         roster @4; sell @4; expect refused on_roster; sell tower; expect refused on_roster
         disassemble @4; expect refused on_roster; roster @4 off
         destroy @2; sell @4; expect refused missing_part; roster @4; expect refused missing_part
         disassemble @4; sell @4; expect refused not_held; sell @1; expect money 49",
    );
}

#[test]
fn a_batch_sale_is_all_or_nothing() {
    play(
        &mut with_tower(),
        "give arc 2 blue; sell @5 @6 @1; expect refused fitted_part; sell @5 @5; expect refused not_held
         earn 9000; sell @5 @4; expect refused over_cap; sell @5 @6; expect money 9450",
    );
}

#[test]
fn assembly_takes_one_part_of_each_kind_and_gives_the_same_ones_back() {
    let mut session = tower(&[]);
    play(
        &mut session,
        "give arc 2; give helix; assemble tower; expect refused missing_part; give vault",
    );
    let parts = session.player.instances().to_vec();
    play(
        &mut session,
        "assemble tower @1 @2; expect refused wrong_parts; assemble arc; expect refused not_an_assembly
         disassemble @1; expect refused not_an_assembly; assemble tower @4 @1
         assemble tower @1; expect refused fitted_part; expect has arc 1; disassemble @5",
    );
    assert_eq!(session.player.instances(), parts);
}

#[test]
fn bought_configs_stay_out_of_later_visits_until_none_are_left() {
    let (mut session, mut bought) = (tower(&[]), BTreeSet::new());
    for visit in 0..20 {
        play(&mut session, &format!("visit shop {visit}"));
        let offered =
            Vec::from_iter(session.counter().offers().map(|offer| offer.item().id().clone()));
        assert_eq!(offered.len(), 6);
        assert!(bought.len() == 36 || offered.iter().all(|item| !bought.contains(item)));
        play(
            &mut session,
            &String::from_iter((1..=6).map(|slot| format!("earn 9999; buy goods/{slot};"))),
        );
        bought.extend(offered);
    }
    assert_eq!(bought.len(), 36);
}

#[test]
fn the_knobs_work_over_their_ranges() {
    for slots in 3..=12 {
        let mut session = tower(&[&format!("vendor.shop.shelf.goods.slots={slots}")]);
        play(&mut session, "visit shop");
        assert_eq!(offers(&session).len(), slots);
    }
    for cap in [5_000, 99_999] {
        play(
            &mut tower(&[&format!("currency.gold.cap={cap}")]),
            &format!("earn 1000000; expect money {cap}"),
        );
    }
    let mut session =
        tower(&["vendor.shop.shelf.goods.rarities={red=1}", "rarity.red.price=[7,7]"]);
    play(&mut session, "visit shop");
    assert!(offers(&session).iter().all(|offer| offer.ends_with("red 7")));
}

#[test]
fn the_run_pays_for_the_roster_and_ends() {
    let mut session = with_tower();
    play(
        &mut session,
        "next; expect money 0; next; expect money 300; roster @4; next; expect money 910",
    );
    play(&mut session, "next; next; next; next; next; next; expect refused run_over");
    assert_eq!(session.stage(), 8);
}
