//! A game's own wallet, behind the layer that every engine shares.

use fastrand::Rng;
use serde_json::{Value, from_str, from_value, json};
use tradepost::{
    Change, Command, Holdings, Host, Instance, InstanceId, Mistake, Pack, Player, Purse, Refusal,
    Session,
};

use crate::generated::{command, session};
use crate::support::{bundled, catalog, play};

fn apply(game: &mut Player, changes: &[Change]) {
    for change in changes.iter().cloned() {
        match change {
            Change::Money { currency, amount } => game.add_money(&currency, amount),
            Change::Items { item, count } => game.add_items(&item, count),
            Change::Store(copy) => game.store(copy),
            Change::Discard(copy) => game.discard(&copy),
        }
    }
}

fn holdings(host: &Host, game: &Player) -> Holdings {
    let mut held = Holdings::default();
    held.money = host
        .session()
        .catalog()
        .currencies()
        .map(|it| (it.id().clone(), game.balance(it.id())))
        .collect();
    held.items = game.stacks().map(|(id, count)| (id.clone(), count)).collect();
    held.instances = game.instances().to_vec();
    held
}

#[test]
fn a_wallet_that_skips_any_change_is_found_out_and_put_back() {
    let mut caught = 0;
    for seed in 0..40 {
        let (mut rng, start) = (Rng::with_seed(seed), session(seed));
        let (mut host, mut game) = (Host::for_game(start.catalog(), seed), start.player.clone());
        *host.session_mut() = start;
        for _ in 0..60 {
            let before = holdings(&host, &game);
            host.hold(before.clone()).unwrap();
            let (command, mut direct) = (command(&mut rng, host.session()), host.session().clone());
            let done = direct.execute(command.clone());
            let proposed = host.propose(command).map(|plan| plan.changes().to_vec());
            assert_eq!(proposed.clone().map(drop), done);
            let Ok(changes) = proposed else { continue };
            if !changes.is_empty() {
                let mut some = changes.clone();
                some.remove(rng.usize(..some.len()));
                let mut clumsy = game.clone();
                apply(&mut clumsy, &some);
                let review = host.review(Ok(holdings(&host, &clumsy)));
                assert!(review.fault.is_some(), "{changes:?} as {some:?}");
                apply(&mut clumsy, &review.undo);
                assert_eq!(holdings(&host, &clumsy), before, "{changes:?} as {some:?}");
                caught += 1;
            }
            apply(&mut game, &changes);
            let mut unread = game.clone();
            apply(&mut unread, &host.review(Err(Mistake::new("", ""))).undo);
            assert_eq!(holdings(&host, &unread), before);
            assert_eq!(host.review(Ok(holdings(&host, &game))).fault, None);
            assert_eq!(host.commit(), Some(Ok(())));
            assert_eq!(
                (host.save(), host.holdings()),
                (direct.shop.save(), holdings(&host, &game))
            );
        }
    }
    assert!(caught > 200, "{caught}");
}

#[test]
fn a_pack_may_take_a_new_instance_as_a_plain_copy_but_not_remove_the_wrong_one() {
    let mut host = Host::for_game(bundled("tower", 0, &[]).catalog(), 0);
    let read = |held: Value| from_value::<Holdings>(held).unwrap();
    host.propose(Command::give("arc", 1, Some("blue"))).map(drop).unwrap();
    assert_eq!(host.review(Ok(read(json!({"money": {}, "items": {"arc": 1}})))).fault, None);
    let arcs = |ids: &[u64]| {
        let copies =
            Vec::from_iter(ids.iter().map(|id| json!({"id": id, "item": "arc", "rarity": "blue"})));
        read(json!({"money": {}, "items": {}, "instances": copies}))
    };
    assert!(host.hold(arcs(&[1, 1])).unwrap_err().message.contains("have the id 1"));
    host.hold(arcs(&[1, 2])).unwrap();
    host.session_mut().execute(Command::visit("salvage", 0)).unwrap();
    let paid = host.propose(Command::sell_instances([InstanceId(1)])).unwrap().changes().to_vec();
    let Some(Change::Money { currency, amount }) = paid.last().cloned() else { panic!() };
    let mut now = arcs(&[1]);
    now.money.insert(currency.clone(), amount);
    let review = host.review(Ok(now));
    assert!(review.fault.unwrap().message.contains("the instance 1 of `arc`"));
    let lost = arcs(&[2]).instances.remove(0);
    assert_eq!(review.undo, [Change::Store(lost), Change::Money { currency, amount: -amount }]);
}

#[test]
fn a_copy_whose_id_another_has_is_not_sold() {
    let mut session = Session::new(
        &catalog("[item]\naxe.price = 8\ndagger.price = 4\n[vendor.v]\nbuys = ['*']"),
        0,
    );
    ["axe", "dagger"]
        .into_iter()
        .for_each(|item| session.player.store(Instance::new(InstanceId(1), item)));
    session.begin().unwrap();
    for sale in [Command::sell("dagger", 1), Command::sell_instances([InstanceId(1)])] {
        assert_eq!(session.execute(sale), Err(Refusal::NotRemoved));
    }
    assert_eq!((session.player.instances().len(), session.player.balance("gold")), (2, 0));
}

#[test]
fn a_plan_request_is_the_same_whatever_would_be_drawn() {
    let catalog = catalog(
        "[player]\nmoney = 90\n[item]\nrope = {}\nsword = {}\npurse.gives = { gold = 7 }
chest = { price = 10, gives = { spoils = 2, sword = 1, rope = 1 } }\n[trait.edge]\non = ['sword']\nroll = [1, 99]
[loot.spoils]\nitems = ['rope', 'sword', 'purse']\n[recipe.forge]\nfee = 1\nout = { sword = 1 }
[vendor.v.shelf.s]\nitems = ['chest']",
    );
    let replies = |kind: &str, command: &Value| {
        let mut all = Vec::from_iter((0..20).map(|seed| {
            let mut session = Session::new(&catalog, seed);
            play(&mut session, "visit v");
            let reply =
                session.shop.call(&json!({ kind: command }).to_string(), &mut session.player);
            let mut reply: Value = from_str(&reply.unwrap()).unwrap();
            // An offer's id follows from the seed, and is on show.
            reply["events"][0].as_object_mut().unwrap().remove("offer");
            reply
        }));
        all.dedup();
        all
    };
    let buy = json!({"command": "buy", "item": "chest"});
    for command in [&buy, &json!({"command": "craft", "recipe": "forge"})] {
        assert!(replies("plan", command).len() == 1 && replies("execute", command).len() > 10);
    }
    let plan = replies("plan", &buy).remove(0);
    assert_eq!(plan["changes"][2], json!({"money": {"currency": "gold", "amount": -10}}));
    assert_eq!(plan["room"][0].as_array().unwrap().len(), 2);
}
