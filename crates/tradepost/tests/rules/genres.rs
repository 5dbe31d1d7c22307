//! The four genre shops, and single rules of other well-known games.

use std::collections::BTreeSet;

use tradepost::{Command, Event, Offer, Session};

use crate::support::{assert_fits, bundled, offers, play, session};

/// Counts the offers of one shelf over many runs' first visits.
fn tally<const N: usize>(
    shop: &str,
    setup: &str,
    shelf: &str,
    class: impl Fn(Offer) -> Option<usize>,
) -> [u32; N] {
    let (mut session, mut counts) = (bundled(shop, 0, &[]), [0; N]);
    play(&mut session, setup);
    for seed in 0..1_500 {
        session.shop.reset(seed);
        session.begin().unwrap();
        let offers = session.counter().offers().filter(|offer| offer.shelf().id() == shelf);
        offers.filter_map(&class).for_each(|class| counts[class] += 1);
    }
    counts
}

fn rank(offer: Offer) -> Option<usize> {
    Some(offer.rarity()?.rank() as usize - 1)
}

/// Later slots of a distinct shelf depend on earlier ones, so the odds are those of the first.
fn first_rank(offer: Offer) -> Option<usize> {
    rank(offer).filter(|_| offer.slot() == 1)
}

#[test]
fn spire_has_thirteen_offers_in_their_bands_and_one_of_the_first_five_at_half_price() {
    let (mut session, mut sales) = (bundled("spire", 0, &[]), [0; 5]);
    for seed in 0..600 {
        session.shop.reset(seed);
        session.begin().unwrap();
        let all = Vec::from_iter(session.counter().offers());
        let kinds = String::from_iter(all.iter().filter_map(|offer| offer.item().kind()?.get(..2)));
        assert_eq!(kinds, "atatskskpococorererepopopo");
        assert!(
            all[0].item().id() != all[1].item().id() && all[2].item().id() != all[3].item().id()
        );
        assert_eq!(all.iter().filter(|offer| offer.is_on_sale()).count(), 1);
        sales[all.iter().position(Offer::is_on_sale).unwrap()] += 1;
        for (at, offer) in all[..13].iter().enumerate() {
            let bands = match at {
                _ if offer.is_on_sale() => [22..=27, 34..=41, 67..=82],
                0..5 => [45..=55, 68..=82, 135..=165],
                5..7 => [54..=66, 82..=98, 162..=198],
                7..10 => [143..=157, 238..=262, 285..=315],
                _ => [50..=50, 75..=75, 100..=100],
            };
            assert!(
                bands[rank(*offer).unwrap()].contains(&offer.ask().unwrap().amount()),
                "{offer:?}"
            );
        }
    }
    assert_fits(&sales, &[1.0; 5]);
}

#[test]
fn spire_draws_its_stated_odds_and_pity_shifts_them() {
    assert_fits(&tally::<3>("spire", "", "attacks", first_rank), &[54.0, 37.0, 9.0]);
    assert_fits(&tally::<3>("spire", "set pity 20", "attacks", first_rank), &[34.0, 37.0, 29.0]);
    assert_fits(&tally::<3>("spire", "", "relics", first_rank), &[48.0, 34.0, 18.0]);
    assert_fits(&tally::<3>("spire", "", "potions", first_rank), &[65.0, 25.0, 10.0]);
}

#[test]
fn spire_never_shows_a_relic_twice() {
    let (mut session, mut seen) = (bundled("spire", 0, &[]), BTreeSet::new());
    for visit in 1..=6 {
        play(&mut session, &format!("visit merchant {visit}"));
        session.restore(&session.save()).unwrap();
        let relics = session.counter().offers().filter(|offer| offer.shelf().id() == "relics");
        relics.for_each(|relic| assert!(seen.insert(relic.item().id().clone())));
    }
    assert_eq!(seen.len(), 13);
}

#[test]
fn spires_service_is_once_a_visit_and_dearer_each_time() {
    play(
        &mut bundled("spire", 0, &[]),
        "next; buy purge at 75; expect has purge 0; buy purge; expect refused sold_out; next; buy purge at 100; next; expect ask purge 125",
    );
}

#[test]
fn spires_perks_round_in_turn_reprice_at_once_and_refill() {
    let mut session = bundled(
        "spire",
        0,
        &["item.mending.price=51", "vendor.merchant.shelf.potions.items=['mending']"],
    );
    play(
        &mut session,
        "next; expect ask mending 51; give runner; expect ask mending 41; give guild_seal; expect ask mending 21",
    );
    let old = session.counter().offers().next().unwrap().id();
    assert!(matches!(
        play(&mut session, "buy attacks/1")[..],
        [Event::Bought { .. }, Event::Refilled { slot: 1, .. }]
    ));
    assert!(session.counter().offer(old).is_none());
    play(&mut session, "earn 99; buy attacks/1");
}

#[test]
fn joker_draws_its_kinds_rarities_and_editions() {
    let class = |offer: Offer| {
        rank(offer)
            .or(Some(3 + usize::from(offer.item().kind()? == "star")))
            .filter(|_| offer.slot() == 1)
    };
    assert_fits(&tally::<5>("joker", "", "cards", class), &[14.0, 5.0, 1.0, 4.0, 4.0]);
    let (mut session, mut editions) = (bundled("joker", 0, &[]), [0; 5]);
    session.execute(Command::give("twins", 10_000, None)).unwrap();
    for copy in tradepost::Pack::instances(&session.player) {
        let edition = copy.traits.first().map(ToString::to_string).unwrap_or_default();
        editions[["", "foil", "prism", "opal", "ghost"]
            .iter()
            .position(|&name| name == edition)
            .unwrap()] += 1;
    }
    assert_fits(&editions, &[96.0, 2.0, 1.4, 0.3, 0.3]);
}

#[test]
fn joker_prices_editions_and_discounts() {
    for (edition, ask, discounted, bid) in
        [("none", 6, 4, 2), ("foil", 8, 6, 3), ("prism", 9, 7, 3), ("ghost", 11, 8, 4)]
    {
        let picks = ["none", "foil", "prism", "opal", "ghost"]
            .map(|pick| format!("{pick}={}", if pick == edition { "1e9" } else { "1e-6" }));
        let mut session = bundled(
            "joker",
            0,
            &[
                "vendor.house.shelf.cards.items=['mime']",
                &format!("trait.edition.pick={{{}}}", picks.join(",")),
            ],
        );
        play(
            &mut session,
            &format!(
                "next; expect ask mime {ask}; give regular; buy mime at {discounted}; expect bid mime {bid}"
            ),
        );
    }
}

#[test]
fn joker_has_rising_rerolls_vouchers_and_debt() {
    let mut session = bundled("joker", 0, &[]);
    play(
        &mut session,
        "next; reroll cards at 5; reroll cards at 6; reroll cards; expect refused cannot_afford",
    );
    assert_eq!(offers(&session).len(), 5);
    play(
        &mut session,
        "give bar_tab; reroll cards; reroll cards; expect money -12; reroll cards; expect refused cannot_afford",
    );
    play(&mut session, "give extra_chair; next; reroll cards at 5");
    assert_eq!(offers(&session).len(), 6);
    let is_partner = |offer: Offer| Some(usize::from(offer.item().id() == "partner"));
    assert_eq!(tally::<2>("joker", "", "voucher", is_partner), [1_500, 0]);
    assert_eq!(
        tally::<2>("joker", "give regular; give extra_chair", "voucher", is_partner),
        [0, 1_500]
    );
    assert_eq!(
        tally::<1>("joker", "give twins", "cards", |offer| (offer.item().id() == "twins")
            .then_some(0)),
        [0]
    );
}

#[test]
fn tavern_draws_a_tier_by_level_and_then_a_unit_by_copies_left() {
    assert_fits(&tally::<2>("tavern", "", "bench", rank), &[75.0, 25.0]);
    assert_fits(&tally::<4>("tavern", "set level 6", "bench", rank), &[25.0, 40.0, 30.0, 5.0]);
    assert_fits(
        &tally::<5>("tavern", "set level 9", "bench", rank),
        &[10.0, 15.0, 30.0, 30.0, 15.0],
    );
    let (mut session, mut units) = (bundled("tavern", 0, &[]), [0; 3]);
    let left = ["squire", "halberdier", "captain", "paladin", "archmage"]
        .map(|unit| session.counter().copies(unit).unwrap());
    assert_eq!(left, [29, 22, 18, 12, 10]);
    play(&mut session, "set level 1; withdraw squire 29; withdraw poacher 24; withdraw dabbler 14");
    for visit in 0..1_500 {
        session.execute(Command::visit("tavern", visit)).unwrap();
        let first = session.counter().offers().next().unwrap().item().id().clone();
        units[["poacher", "dabbler", "bouncer"].iter().position(|&unit| first == unit).unwrap()] +=
            1;
    }
    assert_fits(&units, &[5.0, 15.0, 29.0]);
}

#[test]
fn tavern_locks_over_a_restock_and_sells_at_cost() {
    let mut session = bundled("tavern", 0, &[]);
    play(&mut session, "set level 9; next");
    let first = offers(&session);
    play(&mut session, "lock bench; reroll bench; expect refused no_reroll; next");
    assert_eq!(offers(&session), first);
    play(&mut session, "lock bench off; lock bench/2; next; reroll bench at 2");
    assert!(offers(&session)[1] == first[1] && offers(&session) != first);
    play(
        &mut session,
        "give paladin; expect bid paladin 4; leave; expect ask paladin 4; visit tavern 1; buy bench/2; expect refused sold_out",
    );
}

fn wheat_cost(session: &Session) -> i64 {
    session.counter().offers().next().unwrap().costs().next().unwrap().1.unwrap().amount()
}

#[test]
fn village_barters_with_reputation_and_demand() {
    let mut session = bundled(
        "village",
        0,
        &["item.sell_wheat.tags=[]", "vendor.farmer.shelf.trades.items=['sell_wheat']"],
    );
    play(&mut session, "visit farmer; set reputation 125");
    assert_eq!(wheat_cost(&session), 14);
    play(
        &mut session,
        "set reputation 0; buy sell_wheat 10; expect has wheat 40; expect has emerald 19; buy sell_wheat 3; expect refused not_held",
    );
    assert_eq!(wheat_cost(&session), 20, "demand waits for the restock");
    play(&mut session, "set day 2");
    assert_eq!(wheat_cost(&session), 24, "ten uses of sixteen add 4");
    play(
        &mut session,
        "give wheat 900; buy sell_wheat 16; buy sell_wheat; expect refused sold_out; set day 3",
    );
    assert_eq!(wheat_cost(&session), 40, "demand 20");
    play(
        &mut session,
        "visit librarian; buy buy_charm 2; expect has book 0; expect has emerald 11; expect has charm 2",
    );
}

fn one_item(price: i64, rest: &str) -> Session {
    session(&format!(
        "{rest}\n[item.a]\nprice = {price}\n[vendor.v.shelf.s]\nitems = ['a']\nrestock = 'visit'\nlock = true"
    ))
}

#[test]
fn an_ask_can_grow_by_wave_and_a_locked_offer_keeps_its_own() {
    let rules = "[var]\nwave = { min = 1, max = 20 }\n[pricing]\nask = 'floor(price + wave + 0.1 * price * wave)'";
    play(
        &mut one_item(30, rules),
        "visit v 1; expect ask a 34; lock s/1; set wave 10; visit v 10; expect ask a 34; lock s off; expect ask a 70",
    );
}

#[test]
fn charisma_and_an_unknown_item_round_once() {
    let rules = "[var]\nc = { min = 3, max = 25 }\nunknown = { min = 0, max = 1 }\n[pricing]
        ask = 'price * if(c <= 5, 2, if(c <= 7, 3/2, if(c <= 10, 4/3, if(c <= 15, 1, if(c <= 17, 3/4, if(c == 18, 2/3, 1/2)))))) * if(unknown, 4/3, 1)'";
    let mut session = one_item(100, rules);
    for (charisma, ask) in [(5, 200), (7, 150), (8, 133), (15, 100), (16, 75), (18, 67), (19, 50)] {
        play(&mut session, &format!("visit v; set c {charisma}; expect ask a {ask}"));
    }
    play(&mut session, "set c 9; set unknown 1; expect ask a 178");
}

#[test]
fn half_rounded_down_and_ninety_nine_at_most() {
    let mut session = one_item(
        1,
        "[pricing]\nbid = 'floor(price / 2)'\nguard = false\n[player]\nmoney = 999\nstack = 99",
    );
    play(&mut session, "visit v; expect bid a 0; buy a 99; buy a; expect refused no_room");
}

#[test]
fn the_last_three_sales_can_be_bought_back() {
    let mut session = one_item(10, "[vendor.v]\nbuyback = 3");
    play(
        &mut session,
        "visit v; give a 10; sell a 1; sell a 2; sell a 3; sell a 4; buyback 4; expect refused not_offered",
    );
    play(
        &mut session,
        "buyback 3 at 10; buyback at 20; buyback at 15; buyback; expect refused not_offered; expect has a 9",
    );
}
