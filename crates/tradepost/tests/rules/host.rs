//! A game's own wallet, behind the layer that every engine shares.

use fastrand::Rng;
use serde_json::{Value, from_str, from_value, json};
use tradepost::{
    Answer, Change, Command, Holdings, Host, Instance, InstanceId, Pack, Player, Prompt, Purse,
    Refusal, Session, describe_item,
};

use crate::generated::{command, session};
use crate::support::{bundled, catalog, play};

fn holdings(host: &Host, game: &Player) -> Holdings {
    let (mut held, currencies) = (Holdings::default(), host.session().catalog().currencies());
    held.money = currencies.map(|it| (it.id().clone(), game.balance(it.id()))).collect();
    held.items = game.stacks().map(|(id, count)| (id.clone(), count)).collect();
    held.instances = game.instances().to_vec();
    held
}

/// Answers each prompt. The change of the number `skipped` is not made.
fn settle(
    host: &mut Host,
    game: &mut Player,
    mut prompt: Prompt,
    skipped: Option<usize>,
) -> Prompt {
    let mut numbers = 0..;
    loop {
        let answer = match prompt {
            Prompt::HasRoom(changes) => Answer::Room(game.fits(&changes)),
            Prompt::Apply(changes) => {
                let made = changes.into_iter().filter(|_| numbers.next() != skipped);
                made.for_each(|change| change.apply(game));
                Answer::Applied
            }
            Prompt::Report(_) => Answer::Holdings(holdings(host, game)),
            ending => return ending,
        };
        prompt = host.resume(answer);
    }
}

#[test]
fn a_wallet_that_skips_any_change_is_found_out_and_put_back() {
    let mut caught = 0;
    for seed in 0..40 {
        let (mut rng, mut direct) = (Rng::with_seed(seed), session(seed));
        let (mut host, mut game) = (Host::for_game(direct.catalog(), seed), direct.player.clone());
        *host.session_mut() = direct.clone();
        for _ in 0..60 {
            let (before, saved) = (holdings(&host, &game), host.save());
            host.hold(before.clone()).unwrap();
            let command = command(&mut rng, host.session());
            let plan = direct.shop.plan(command.clone(), &direct.player);
            if let Ok(count @ 1..) = plan.map(|plan| plan.changes().len()) {
                let first = host.exchange(command.clone());
                let ending = settle(&mut host, &mut game, first, Some(rng.usize(..count)));
                assert!(matches!(ending, Prompt::Failed(_)), "{command:?}");
                assert_eq!((holdings(&host, &game), host.save()), (before, saved), "{command:?}");
                caught += 1;
            }
            let first = host.exchange(command.clone());
            let Prompt::Done(reply) = settle(&mut host, &mut game, first, None) else { panic!() };
            assert_eq!(reply.refused.is_some(), direct.execute(command).is_err());
            assert_eq!(
                (host.save(), host.holdings()),
                (direct.shop.save(), holdings(&host, &game))
            );
        }
    }
    assert!(caught > 200, "{caught}");
}

#[test]
fn the_way_to_a_visit_is_one_trade_and_loses_only_a_gift_that_has_no_room() {
    let catalog = catalog(
        "[player]\nslots = 1\n[item]\naxe = {}\nrope = {}\n[vendor.v]
[run]\nvisits = 3\nvendor = 'v'\nreward = 5\ndays = 1\ngives = { axe = 1, rope = 1 }",
    );
    let (mut host, mut game) = (Host::for_game(&catalog, 0), Player::new(&catalog));
    let mut go_on = |skipped| {
        let first = host.exchange_run_commands(false);
        let is_done = matches!(settle(&mut host, &mut game, first, skipped), Prompt::Done(_));
        let day = host.session().counter().var("day").unwrap().to_i64();
        (is_done, host.session().stage(), day, game.balance("gold"), game.totals().len())
    };
    assert_eq!(
        [None, Some(1), None].map(&mut go_on),
        [(true, 1, 1, 0, 0), (false, 1, 1, 0, 0), (true, 2, 2, 5, 1)]
    );
}

#[test]
fn a_pack_may_take_a_new_instance_as_a_plain_copy_but_not_remove_the_wrong_one() {
    let mut host = Host::for_game(bundled("tower", 0, &[]).catalog(), 0);
    let report = |held: Value| Answer::Holdings(from_value(held).unwrap());
    host.exchange(Command::give("arc", 1, Some("blue")));
    [Answer::Room(true), Answer::Applied].into_iter().for_each(|it| _ = host.resume(it));
    assert!(matches!(
        host.resume(report(json!({"money": {}, "items": {"arc": 1}}))),
        Prompt::Done(_)
    ));
    let arcs = |ids: &[u64], gold: i64| {
        let copies =
            Vec::from_iter(ids.iter().map(|id| json!({"id": id, "item": "arc", "rarity": "blue"})));
        from_value::<Holdings>(json!({"money": {"gold": gold}, "items": {}, "instances": copies}))
            .unwrap()
    };
    assert!(host.hold(arcs(&[1, 1], 0)).unwrap_err().message.contains("have the id 1"));
    host.hold(arcs(&[1, 2], 0)).unwrap();
    host.session_mut().execute(Command::visit("salvage", 0)).unwrap();
    let Prompt::Apply(paid) = host.exchange(Command::sell_instances([InstanceId(1)])) else {
        panic!()
    };
    let Some(Change::Money { currency, amount }) = paid.last().cloned() else { panic!() };
    host.resume(Answer::Applied);
    let undo = vec![
        Change::Store(arcs(&[2], 0).instances.remove(0)),
        Change::Money { currency, amount: -amount },
    ];
    assert_eq!(host.resume(Answer::Holdings(arcs(&[1], amount))), Prompt::Apply(undo));
    let Prompt::Failed(fault) = host.resume(Answer::Applied) else { panic!() };
    assert!(fault.message.contains("the instance 1 of `arc`"));
}

#[test]
fn an_item_tells_its_columns_and_every_query_tells_a_misspelt_id() {
    let catalog = catalog(
        "[item]\nrope = { price = [4, 6], data = { length = 2.5, wet = true, by = 'Ann' } }
[vendor.v.shelf.s]\nitems = ['*']",
    );
    let rope = json!(describe_item(&catalog, "rope", "en").unwrap());
    assert_eq!(
        [&rope["price"], &rope["data"]],
        [&json!([4, 6]), &json!({"by": "Ann", "length": 2.5, "wet": true})]
    );
    let mut host = Host::new(&catalog, 0);
    host.session_mut().begin().unwrap();
    let counter = host.session().counter();
    let quotes = [counter.ask("roep"), counter.bid("roep"), counter.reroll_price("z")];
    assert_eq!(quotes.map(Result::err), [Some(Refusal::UnknownId); 3]);
    assert!(describe_item(&catalog, "roep", "en").is_err() && host.held("roep").is_err());
    for query in [
        json!({"slots": [["z", 1]]}),
        json!({"junk": ["roep"]}),
        json!({"details": true, "odds": ["z"]}),
    ] {
        assert!(
            host.call(&json!({ "look": query }).to_string())
                .unwrap_err()
                .message
                .starts_with("there is no")
        );
    }
}

#[test]
fn a_view_comes_in_pages_with_totals_and_obstacles() {
    let mut session = bundled("market", 0, &["player.money=20"]);
    play(&mut session, "visit chandler");
    let all = session.counter().view();
    let query = json!({"details": true, "quantity": 3, "offers": {"from": 1, "count": 2}, "bids": {"count": 1}, "pack": {"from": 1}});
    let view = session.counter().look(&from_value(query).unwrap()).unwrap();
    assert_eq!((view.offers.len(), view.offers[0].id, view.bids.len()), (2, all.offers[1].id, 1));
    for offer in &view.offers {
        let deal = offer.deal.as_ref().unwrap();
        assert_eq!(deal.total, offer.ask.map(|ask| ask * deal.quantity));
        assert_eq!(deal.obstacle, session.clone().execute(deal.command.clone()).err());
    }
    let details = view.details.unwrap();
    assert_eq!((details.index, details.pack.len() + 1), (Some(all.offers), details.pack_count));
    let again = from_value(json!({"details": true, "stamp": details.stamp})).unwrap();
    assert_eq!(session.counter().look(&again).unwrap().details.unwrap().index, None);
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
