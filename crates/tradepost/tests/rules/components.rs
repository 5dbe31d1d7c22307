//! Build paths, bound goods, stacks and caps that move.

use tradepost::{Loader, Pack, StepKind};

use crate::support::{HEAD, errors, play, session};

const PATH: &str = "[item]\nsword.price = 350\nhammer = { price = 1100, from.sword = 2 }
    cleaver = { price = 3000, from = { hammer = 1, sword = 1 } }\n[vendor.v.shelf.s]\nitems = ['*']";

#[test]
fn components_come_off_the_price_unit_by_unit() {
    let mut session = session(PATH);
    play(&mut session, "earn 9000; give sword 3; visit v");
    let steps = session.counter().ask("hammer").unwrap().breakdown();
    assert!(steps.iter().any(|step| step.kind == StepKind::Credit), "{steps:?}");
    play(&mut session, "buy hammer 2 at 1150; expect has sword 0; give sword");
    play(&mut session, "buy cleaver at 1550; expect has hammer 1; expect has sword 0");
}

#[test]
fn a_missing_component_counts_its_own() {
    play(
        &mut session(PATH),
        "earn 9000; give sword 5; visit v; buy cleaver at 1950; expect has sword 2",
    );
}

#[test]
fn a_component_in_use_is_not_taken() {
    play(
        &mut session(&format!("[trait.edge]\nrange = [0, 1]\n{PATH}")),
        "earn 9000; give sword 2; roster @1; visit v; buy hammer at 750; expect trait @1 edge 0",
    );
}

#[test]
fn a_build_path_cannot_go_round() {
    let said =
        errors(&PATH.replace("sword.price = 350", "sword = { price = 350, from.cleaver = 1 }"));
    assert!(said.contains("go round in a circle"), "{said}");
}

#[test]
fn a_bound_item_sells_for_a_share_of_what_the_last_one_cost() {
    let shop = "[pricing]\nask = 'price * pow(2, owned)'\nbid = 'value * pow(2, owned) / 2'
        [item.mill]\nprice = 10\nbound = true\n[vendor.v.shelf.s]\nitems = ['*']";
    play(&mut session(shop), "earn 150; visit v; buy mill max; sell mill 3 at 70");
    let loose = shop.replace("bound = true", "");
    play(&mut session(&loose), "give mill 4; visit v; expect bid mill 9");
    let file = Loader::new().parse("shop.toml", &format!("{HEAD}{loose}")).unwrap();
    let said = file.warnings()[0].to_string();
    assert!(said.contains("set `item.mill.bound = true`"), "{said}");
}

#[test]
fn alike_copies_share_slots_up_to_their_stack() {
    let mut session = session(
        "[player]\nslots = 3\n[trait.q]\non = ['fig']\nrange = [1, 3]
        [item]\nfig = { price = 2, stack = 5 }\nnail = { price = 1, stack = 10 }",
    );
    play(&mut session, "give fig 6; give fig 5 q=2; give fig q=2; expect refused no_room");
    play(&mut session, "give nail; expect refused no_room; give fig 4");
    let ids = Vec::from_iter(session.player.instances().iter().map(|it| it.id));
    ids.iter().for_each(|id| _ = play(&mut session, &format!("destroy {id}")));
    play(&mut session, "give nail 31; expect refused no_room; give nail 30");
}

#[test]
fn a_cap_follows_its_formula_and_takes_nothing_away() {
    let mut session = session("cap = '100 * title'\n[var.title]\nmin = 1\nmax = 5");
    play(&mut session, "earn 900; expect money 100; set title 3; earn 900; expect money 300");
    play(&mut session, "set title 1; earn 5; expect money 300");
}

#[test]
fn a_copy_that_only_the_game_can_make_is_resold_only_where_the_guard_rules_out_a_loop() {
    for (keys, offers) in [("", 2), ("from.a = 1", 1), ("bound = true", 1)] {
        for gift in ["level=10", "1 high"] {
            let mut session = session(&format!(
                "[rarity.high]\n[trait.level]\non = ['b']\nrange = [1, 10]\n[pricing]\nask = 'price * max(1, trait.level)'
                [vendor.v]\nbuys = ['b']\nshelf.s = {{ items = ['a'], resells = true }}\n[item.a]\nprice = 80\n[item.b]\nprice = 100\n{keys}"
            ));
            play(&mut session, &format!("give b {gift}; visit v; sell @-1"));
            assert_eq!(session.counter().offers().count(), offers, "{keys} {gift}");
        }
    }
}

#[test]
fn money_that_was_bought_and_has_gone_cannot_be_taken_back_on_credit() {
    play(
        &mut session(
            "default = true\n[currency.gem]\ndebt = 10\n[item.x]\nprice = 1\ngives.gem = 5\n[vendor.v]\nundo = 1\nshelf.s.items = ['x']",
        ),
        "earn 1; visit v; buy x; forfeit 5 gem; undo; expect refused no_undo",
    );
}
