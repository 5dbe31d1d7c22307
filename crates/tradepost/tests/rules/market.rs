use std::collections::BTreeSet;

use proptest::prelude::*;
use tradepost::{Command, Event, Session};

use crate::support::{bundled, catalog, number, play, seeded};

fn market() -> Session {
    bundled("market", 0, &[])
}

fn week(session: &Session) -> (Vec<String>, Option<String>) {
    let (counter, id) = (session.counter(), |item: &tradepost::Item| item.id().to_string());
    (counter.wanted().into_iter().map(id).collect(), counter.glut().map(id))
}

#[test]
fn standing_and_shortage_move_prices() {
    let mut session = market();
    for (standing, ask, bid) in [(0, "1.15", "0.62"), (50, "1.035", "0.735"), (100, "0.92", "0.85")]
    {
        session.set("standing", standing).unwrap();
        assert_eq!(
            (session.counter().ask_curve(), session.counter().bid_curve()),
            (number(ask), number(bid))
        );
    }
    play(
        &mut session,
        "visit smith; expect ask axe 115; set shortage 1.2; expect ask axe 138; set shortage 9; expect ask axe 173",
    );
}

#[test]
fn with_no_vendor_prices_are_quoted_without_demand_or_guard_and_nothing_is_traded() {
    let mut session = bundled("market", 0, &["pricing.fraction=2"]);
    play(
        &mut session,
        "expect ask bread 5; expect bid cheese 19; sell cod; expect refused no_vendor",
    );
    assert!(session.counter().vendor().is_none() && !session.counter().buys("cod"));
    assert_eq!(
        session.shop.counter_of("cook", &session.player).unwrap().bid("cheese").unwrap().amount(),
        13
    );
    assert!(session.shop.counter_of("nobody", &session.player).is_none());
}

#[test]
fn a_vendor_has_shelves_a_buy_list_refusals_and_the_games_additions() {
    let mut session = market();
    play(&mut session, "visit smith");
    let counter = session.counter();
    assert_eq!(["axe", "iron", "rope"].map(|item| counter.stocks(item)), [true, false, false]);
    assert_eq!(
        ["axe", "iron", "slag", "amber"].map(|item| counter.buys(item)),
        [true, true, false, false]
    );
    let sellable = |session: &Session| {
        Vec::from_iter(
            session.counter().sellable().map(|held| format!("{} {}", held.count, held.item.id())),
        )
    };
    assert_eq!(sellable(&session), ["6 iron"]);
    play(&mut session, "allow smith amber; allow smith slag; allow smith fox");
    assert_eq!(sellable(&session), ["1 amber", "6 iron"]);
    play(
        &mut session,
        "want smith amber; expect refused not_bought; allow smith amber off; sell amber; expect refused not_bought",
    );
}

#[test]
fn each_week_brings_three_wants_and_one_other_glut() {
    let (mut session, mut weeks) = (market(), BTreeSet::new());
    play(&mut session, "visit smith");
    for day in 1..=70 {
        session.set("day", day).unwrap();
        let ((wanted, glut), counter) = (week(&session), session.counter());
        let glut = glut.unwrap();
        assert_eq!(BTreeSet::from_iter(wanted.iter().chain([&glut])).len(), 4);
        assert!(
            wanted.iter().all(|item| counter.buys(item) && counter.demand(item) == number("1.5"))
        );
        assert_eq!((counter.demand(&glut), counter.demand("rope")), (number("0.6"), number("1")));
        weeks.insert((counter.week(), wanted, glut));
        assert_eq!(weeks.len() as i64, (day + 6) / 7);
    }
    assert!(BTreeSet::from_iter(weeks.iter().map(|week| &week.1)).len() > 8);
}

#[test]
fn a_forced_want_beats_the_glut_is_saved_and_lasts_the_week() {
    let (mut session, mut untouched) = (market(), market());
    play(&mut session, "visit smith");
    let glut = week(&session).1.unwrap();
    play(&mut session, &format!("want smith {glut}; set day 7"));
    session.restore(&session.save()).unwrap();
    assert_eq!((session.counter().demand(&glut), week(&session).1), (number("1.5"), None));
    play(&mut session, "set day 8");
    play(&mut untouched, "set day 8; visit smith");
    assert_eq!(week(&session), week(&untouched));
}

#[test]
fn a_weekly_shelf_restocks_once_whatever_the_visit_number() {
    play(
        &mut market(),
        "earn 900; visit chandler 1; buy compass; set day 7; visit chandler 2; buy compass; expect refused sold_out
         set day 8; buy compass; set day 1; buy compass; expect refused sold_out; set day 14; buy compass; expect refused sold_out",
    );
}

#[test]
fn trades_queue_in_order_and_reset_clears_them() {
    let mut session = market();
    for command in [Command::visit("cook", 0), Command::buy("bread", 2), Command::sell("cod", 99)] {
        session.execute(command).unwrap();
    }
    let trades = Vec::from_iter(session.drain_events().filter_map(|event| match event {
        Event::Bought { vendor, item, quantity, total, .. } => {
            Some(format!("{vendor} sold {quantity} {item} for {total}"))
        }
        Event::Sold { vendor, item, quantity, total, .. } => {
            Some(format!("{vendor} bought {quantity} {item} for {total}"))
        }
        _ => None,
    }));
    assert_eq!(trades, ["cook sold 2 bread for 10", "cook bought 5 cod for 30"]);
    session.execute(Command::buy("bread", 1)).unwrap();
    session.shop.reset(0);
    assert_eq!((session.drain_events().count(), session.shop.save()), (0, market().shop.save()));
}

#[test]
fn crafting_needs_no_vendor_and_is_all_or_nothing() {
    play(
        &mut market(),
        "craft salve; expect refused not_held; give oil 2; craft salve 2; expect refused not_held
         craft salve; expect money 238; expect has nettle 3; expect has salve 1",
    );
}

prop_compose! {
    /// Any legal curves and demand, over items with rising prices and one fraction.
    fn economy()(
        ends in prop::array::uniform4(1..200_u32),
        fraction in 0..300_u32,
        (wants, want, glut) in (0..5_u32, 100..400_u32, 0..=100_u32),
        prices in prop::collection::btree_set(prop_oneof![1..12_u32, 1..3000_u32], 1..7),
    ) -> (String, usize) {
        let mut ends = ends;
        ends.sort_unstable();
        let [a, b, c, d] = ends;
        let items = String::from_iter(prices.iter().zip(0..).map(|(price, at)| format!("i{at}.price = {price}\n")));
        let text = format!(
            "[var]\nshortage = {{ min = 0.8, max = 2 }}\n[item]\n{items}[pricing]\nfraction = {fraction}e-2
             standing = {{ ask = [{d}e-2, {c}e-2], bid = [{a}e-2, {b}e-2] }}
             demand = {{ wants = {wants}, want = {want}e-2, glut = {glut}e-2 }}
             [vendor.stockist.shelf.all]\nitems = ['*']\n[vendor.buyer]\nbuys = ['*']"
        );
        (text, prices.len())
    }
}

/// Each item's ask, bid and demand at one vendor.
fn prices(
    session: &mut Session,
    vendor: &str,
    items: usize,
    [standing, day]: [i64; 2],
) -> Vec<(i64, i64, tradepost::Number)> {
    session.set("standing", standing).unwrap();
    session.set("day", day).unwrap();
    session.execute(Command::visit(vendor, 0)).unwrap();
    let counter = session.counter();
    let ids = (0..items).map(|at| format!("i{at}"));
    ids.map(|id| {
        (
            counter.ask(&id).unwrap().amount(),
            counter.bid(&id).unwrap().amount(),
            counter.demand(&id),
        )
    })
    .collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_shop_is_not_a_fountain((text, items) in economy(), then in (0..=100_i64, 1..99_i64), seed: u64) {
        let mut session = Session::new(&catalog(&text), seed);
        session.set("shortage", 0).unwrap();
        let cheapest = prices(&mut session, "stockist", items, [100, 1]);
        play(&mut session, "set shortage 2");
        for standing in [then.0, 100] {
            for (buying, selling) in cheapest.iter().zip(prices(&mut session, "stockist", items, [standing, then.1])) {
                prop_assert!(selling.1 < buying.0);
            }
        }
    }

    #[test]
    fn friction_falls_with_standing_and_never_inverts((text, items) in economy(), low in 0..100_i64, rise in 1..100_i64) {
        let mut session = Session::new(&catalog(&text), 0);
        for vendor in ["stockist", "buyer"] {
            let stranger = prices(&mut session, vendor, items, [low, 1]);
            for (stranger, friend) in stranger.iter().zip(prices(&mut session, vendor, items, [low + rise, 1])) {
                prop_assert!(friend.0 <= stranger.0 && friend.1 >= stranger.1);
            }
            prop_assert!(session.counter().bid_curve() <= session.counter().ask_curve());
        }
    }

    #[test]
    fn raw_material_keeps_its_order((text, items) in economy(), standing in 0..=100_i64, day in 1..99_i64) {
        let mut session = Session::new(&catalog(&text), 0);
        for vendor in ["stockist", "buyer"] {
            let all = prices(&mut session, vendor, items, [standing, day]);
            for (at, cheaper) in all.iter().enumerate() {
                prop_assert!(all[at..].iter().all(|dearer| dearer.2 < cheaper.2 || dearer.1 >= cheaper.1));
            }
        }
    }
}

#[test]
fn a_sale_is_rounded_so_cheap_goods_do_not_all_fetch_one() {
    play(
        &mut market(),
        "expect bid nettle 1; expect bid herring 2; expect bid coal 3; expect bid rabbit 6",
    );
}
