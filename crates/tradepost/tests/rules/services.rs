//! Work on a chosen copy, and taking a trade back.

use tradepost::{Command, Event, Instance, InstanceId, Pack, Refusal, Session};

use crate::support::{catalog, errors, play, session};

const SMITH: &str = "[trait]
wear = { on = ['axe', 'great_axe'], range = [0, 1] }
rune = { on = ['axe'], pick = { fire = 1, frost = 1, storm = 1, cursed = 0 } }
[item]
axe.price = 100
great_axe.price = 400
ore.price = 5
inn = { price = 9, gives = {} }
[service]
mend = { ask = 'value * trait.wear', cost.ore = 'ceil(4 * trait.wear)', set.wear = 0 }
blunt = { set.wear = 'trait.wear + 0.4' }
curse = { ask = 1, set.rune = 'cursed' }
etch = { ask = 10, roll = ['rune'] }
grow = { on = ['axe'], ask = 300, becomes = 'great_axe' }
[vendor.smith]
services = ['mend', 'blunt', 'curse', 'etch', 'grow']
undo = 2
buyback = 2
money = 500
shelf.s = { items = ['*'], stock = 9, resells = true }
[vendor.guard]
buys = ['*']";

fn own_axe() -> Instance {
    let json = r#"{"id": 900, "item": "axe", "traits": [{"name": "wear", "value": 0.75},
        {"name": "rune", "value": "fire"}], "data": {"name": "Biter", "kills": [3, 0.1]}, "slot": 4}"#;
    serde_json::from_str(json).unwrap()
}

fn at_smith() -> Session {
    let mut session = session(SMITH);
    session.player.store(own_axe());
    play(&mut session, "earn 1000; give ore 3; visit smith");
    session
}

fn own_fields(session: &Session) -> [serde_json::Value; 2] {
    let copy = serde_json::to_value(session.player.instances().last()).unwrap();
    ["data", "slot"].map(|name| copy[name].clone())
}

#[test]
fn a_service_changes_the_named_copy_for_money_and_goods() {
    let mut session = at_smith();
    play(&mut session, "give axe wear=0.5; service mend @900 at 74; expect refused price_changed");
    let events = play(&mut session, "service mend @900 at 75; expect trait @900 wear 0");
    assert!(matches!(events[..], [Event::Serviced { total: 75, instance: InstanceId(900), .. }]));
    play(&mut session, "expect trait @901 wear 0.5; expect has ore 0; expect money 925");
    play(&mut session, "service mend @-1; expect refused not_held");
    play(&mut session, "service mend @-3; expect refused not_held; service curse @-2");
    play(&mut session, "expect trait @900 rune cursed");
}

#[test]
fn a_service_is_refused_where_it_has_nothing_to_do() {
    play(
        &mut at_smith(),
        "service blunt @900; expect trait @900 wear 1; service blunt @900; expect refused not_available
        buy great_axe; service grow @-1; expect refused not_offered
        visit guard; service mend @900; expect refused not_offered
        leave; service mend @900; expect refused no_vendor",
    );
}

#[test]
fn an_estimate_tells_the_result_but_no_roll() {
    let session = at_smith();
    let [mend, etch] =
        ["mend", "etch"].map(|it| session.counter().estimate(it, InstanceId(900)).unwrap());
    assert_eq!((mend.ask, mend.costs["ore"], mend.result.get("wear")), (75, 3, Some(&0.into())));
    assert_eq!((etch.rolls, etch.result.get("rune")), (vec!["rune".into()], None));
    let plan = r#"{"plan": {"command": "service", "service": "etch", "instance": 900}}"#;
    let Session { mut shop, mut player, .. } = session;
    let reply = shop.call(plan, &mut player).unwrap().to_string();
    assert!(!reply.contains("frost") && !reply.contains("storm"), "{reply}");
}

#[test]
fn a_reload_brings_the_same_roll_again() {
    let runes = |session: &mut Session| {
        [(); 12].map(|()| {
            play(session, "service etch @900");
            session.player.instances()[0].get("rune").unwrap().to_string()
        })
    };
    let mut session = at_smith();
    let (save, first) = (session.save(), runes(&mut session));
    assert_ne!(runes(&mut session), first);
    session.restore(&save).unwrap();
    assert_eq!(runes(&mut session), first);
    assert!(first.contains(&"storm".into()) && !first.contains(&"cursed".into()));
}

#[test]
fn the_games_own_fields_outlast_everything() {
    let expected = own_fields(&at_smith());
    assert_eq!(expected[1], 4);
    for (before, after) in [
        ("service mend @900", "service etch @900"),
        ("service grow @900", "expect trait @900 wear 0.75; expect has great_axe 1"),
        ("service grow @900", "undo; expect trait @900 rune fire"),
        ("sell @900", "buyback"),
        ("sell @900; buy axe 9; sell axe 0; expect refused bad_quantity", "buy axe"),
    ] {
        let mut session = at_smith();
        play(&mut session, before);
        session.restore(&session.save()).unwrap();
        play(&mut session, after);
        assert_eq!(own_fields(&session), expected, "{before}; {after}");
    }
}

#[test]
fn a_copy_goes_through_text_and_binary_formats_whole() {
    let copy = own_axe();
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&copy).unwrap()), Ok(copy.clone()));
    assert_eq!(serde_json::from_value::<Instance>(serde_json::json!(copy)).unwrap(), copy);
    let made = Instance::new(InstanceId(1), "axe").with_trait("wear", 0.75).with_data(&[1, 2]);
    assert_eq!(made.unwrap().data(), Some([1, 2]));
    let wrong = r#"{"id": 7, "item": "axe", "traits": [{"name": "wear", "value": true}]}"#;
    let said = serde_json::from_str::<Instance>(wrong).unwrap_err().to_string();
    assert!(said.starts_with("the trait `wear` of `axe` @7 is neither a number nor"), "{said}");
}

#[test]
fn an_undo_puts_back_the_pack_the_stock_and_the_till() {
    let mut session = at_smith();
    let look = |session: &mut Session| {
        let seen = session.shop.call(r#"{"look": {}}"#, &mut session.player).unwrap().to_string();
        (seen, session.counter().vendor_money(), session.player.clone())
    };
    let before = look(&mut session);
    play(&mut session, "buy ore 4; service mend @900");
    session.restore(&session.save()).unwrap();
    let events = play(&mut session, "undo at 75; undo at 20; undo; expect refused no_undo");
    assert!(matches!(events[1], Event::Undone { quantity: 4, total: 20, .. }));
    assert_eq!(look(&mut session), before);
}

#[test]
fn an_undo_is_refused_once_it_could_be_farmed() {
    for script in [
        "buy ore; buy ore; buy ore; undo; undo",
        "buy ore; leave; visit smith",
        "buy ore; visit guard",
        "buy ore; sell ore",
        "service etch @900",
        "buy inn",
        "buy axe; destroy @901",
        "buy axe; roster @-1",
    ] {
        play(&mut at_smith(), &format!("{script}; undo; expect refused no_undo"));
    }
    let mut session = at_smith();
    play(&mut session, "buy ore 2");
    session.player.add_items("ore", -1);
    assert_eq!(session.execute(Command::undo()), Err(Refusal::NoUndo));
}

#[test]
fn an_undo_turns_counters_back() {
    play(
        &mut session(
            "[counter.stamps]\nafter.buy = 'stamps + 1'\n[item.tea]\nprice = 10
            [vendor.v]\nundo = 1\nshelf.s = { items = ['*'], ask = 'price + bought + 100 * stamps' }",
        ),
        "earn 500; visit v; buy tea; buy tea at 111; undo; expect ask tea 111",
    );
}

#[test]
fn an_update_pays_back_what_was_paid() {
    let mut old = at_smith();
    play(&mut old, "buy ore 2");
    let mut new = Session::new(&catalog(&SMITH.replace("price = 5", "price = 50")), 0);
    new.restore(&old.save()).unwrap();
    play(&mut new, "undo at 10; expect money 1000; expect ask ore 50");
}

#[test]
fn a_wrong_service_is_an_error_with_a_fix() {
    for (from, to, said) in [
        ("set.wear = 0", "set.waer = 0", "did you mean `wear`?"),
        ("'cursed' }\netch", "'curst' }\netch", "did you mean `cursed`?"),
        ("set.wear = 0", "set.wear = 2", "between 0 and 1"),
        ("roll = ['rune']", "roll = ['wear']", "`wear`"),
        ("= 'great_axe'", "= 'great_ax'", "did you mean `great_axe`?"),
        ("['mend',", "['mnd',", "did you mean `mend`?"),
    ] {
        let found = errors(&SMITH.replace(from, to));
        assert!(found.contains(said), "{found}");
    }
}
