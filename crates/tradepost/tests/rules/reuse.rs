//! A shop reuses its memory and what it has worked out. None of that may show.

use proptest::prelude::*;
use tradepost::{Command, Event, Instance, InstanceId, Pack, Session};

use crate::support::{catalog, offers, seeded, session};

const SHOP: &str = "[player]\nmoney = 60\n[var]\nluck = { min = 0, max = 9, start = 0 }
[rarity]\nlow.price = [1, 9]\nhigh.price = [20, 40]\n[item]\na = {}\nb = {}\nc = {}\nd = {}\ne = {}
[vendor.v]\nremembers = 2\nsale = ['new', 'any']
[vendor.v.shelf.new]\nitems = ['*']\nslots = 2\nrarities = { low = '9 - luck', high = 'luck' }
weight = '1 / (1 + seen)'\nreroll = 25\nrefill = 1\nlock = true
[vendor.v.shelf.any]\nitems = ['*']\nslots = 3\nrarities = { low = '9 - luck', high = 'luck' }
[vendor.w.shelf.s]\nitems = ['*']\nslots = 4\nrarities = { low = 'visit', high = 'rerolls' }\nreroll = 1";

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_used_shop_does_what_a_freshly_restored_one_does(steps in prop::collection::vec((0..10_u8, 0..6_usize), 60)) {
        let catalog = catalog(SHOP);
        let mut used = Session::new(&catalog, 1);
        for (kind, n) in steps {
            let mut fresh = Session::new(&catalog, 0);
            fresh.restore(&used.save()).unwrap();
            let act = |session: &mut Session| {
                let buy = |slot| Command::buy_slot("new", slot, 1);
                let command = match kind {
                    0 | 1 => Command::visit(["v", "w"][n / 4], session.counter().visit() + 1),
                    2 => Command::visit("v", n as u64),
                    3 => Command::reroll(["new", "s"][n % 2]),
                    4 => buy(1 + n % 2),
                    5 => Command::basket([buy(1), buy(2), buy(n)]),
                    6 => Command::lock("new", Some(1 + n % 2), n < 4),
                    7 => Command::earn(30),
                    8 => return session.set("luck", n as i64),
                    _ if n > 0 => Command::leave(),
                    _ => {
                        session.restart(2);
                        return Ok(());
                    }
                };
                session.execute(command)
            };
            prop_assert_eq!((act(&mut used), used.save()), (act(&mut fresh), fresh.save()));
        }
    }

    #[test]
    fn a_scaled_ask_is_what_the_whole_formula_gives(
        price in prop_oneof![1..200_i64, 1..5_000_000_000_i64],
        factor in 0..3_000_u32,
        rounding in prop::sample::select(vec!["", "round", "floor", "ceil", "round_even"]),
        decimals in 0..3_u32,
    ) {
        let ask = |price_as: &str| {
            let mut session = session(&format!(
                "decimals = {decimals}\n[pricing]\nask = '{rounding}({price_as} * {factor} / 1000)'
                [item]\na.price = {price}\n[vendor.v.shelf.s]\nitems = ['a']"
            ));
            session.begin().unwrap();
            offers(&session)
        };
        let whole = ask("(price + taken)");
        for price_as in ["price", "if(owned.a, 0, price)", "if(owned.a, 0, price + taken)"] {
            prop_assert_eq!(&ask(price_as), &whole, "{}", price_as);
        }
    }
}

#[test]
fn events_can_be_read_in_place_and_cleared() {
    let mut session = session(SHOP);
    session.execute(Command::earn(5)).unwrap();
    session.execute(Command::reroll("new")).unwrap_err();
    assert!(matches!(session.shop.events(), [Event::Earned { amount: 5, .. }]));
    session.shop.clear_events();
    assert_eq!(session.shop.events(), []);
    session.execute(Command::earn(7)).unwrap();
    let drained = Vec::from_iter(session.drain_events());
    assert!(matches!(drained[..], [Event::Earned { amount: 7, .. }]));
}

#[test]
fn the_first_lines_of_a_refused_basket_queue_no_events() {
    let mut session = session(SHOP);
    session.execute(Command::visit("v", 1)).unwrap();
    let buy = |slot| Command::buy_slot("any", slot, 1);
    session.execute(Command::basket([buy(1), buy(9)])).unwrap_err();
    assert!(matches!(Vec::from_iter(session.drain_events())[..], [Event::Entered { .. }]));
    assert_eq!(session.drain_events().count(), 0);
    session.execute(Command::leave()).unwrap();
    assert!(matches!(session.shop.events(), [Event::Left { .. }]));
}

#[test]
fn a_new_id_passes_those_of_parts_that_the_game_made() {
    let mut session = session(SHOP);
    session.execute(Command::give("c", 3, Some("low"))).unwrap();
    session.player.destroy(InstanceId(3));
    let mut assembly = Instance::new(InstanceId(3), "a");
    assembly.parts = [Instance::new(InstanceId(40), "b")].into_iter().collect();
    session.player.store(assembly);
    session.execute(Command::give("c", 1, Some("low"))).unwrap();
    assert_eq!(session.player.instances()[3].id, InstanceId(41));
}
