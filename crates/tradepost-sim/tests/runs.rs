//! The file's own run, the trader and the collector, goals and the tuner.

use std::ops::ControlFlow;

use tradepost::{Loader, Script, Session, ShopFile};
use tradepost_sim::{PlayerResults, Report, Simulation, Standing, Tuner, bundled_player};

const WEEK: &str = "player.money = 1000
item = { gift = { price = 1, gives = { gold = 10 } }, fig = { price = 5 }, gem = { bid = 7 } }
vendor.store.shelf.daily = { items = ['gift'], stock = 1, restock = 1 }
vendor.cart = { when = 'mod(day, 7) == 5', shelf.figs.items = ['fig'] }
";
const SWORDS: &str = "player.money = 40
item = { bread.price = 8, sword.price = 120 }
vendor.v.shelf.s = { items = ['*'], slots = 1 }
run = { visits = 8, reward = 150 }
goal.no_hoard = { measure = 'final_money', max = 300 }
";

fn file(body: &str) -> ShopFile {
    Loader::new().parse("shop.toml", &format!("format = 1\ncurrency.gold = {{}}\n{body}")).unwrap()
}

fn alone<'a>(file: &'a ShopFile, player: &str) -> Simulation<'a> {
    Simulation::new(file.catalog()).players(Vec::from_iter(bundled_player(player))).runs(1)
}

fn bought(player: &PlayerResults, item: &str) -> f64 {
    player.items.iter().find(|it| it.id == item).map_or(0.0, |it| it.bought.value)
}

#[test]
fn days_pass_so_a_gift_comes_daily_and_a_cart_on_fridays() {
    let file =
        file(&format!("{WEEK}run = {{ visits = 30, days = 1, vendor = ['store', 'cart'] }}"));
    let results = alone(&file, "spender").run();
    assert_eq!(["gift", "fig"].map(|item| bought(&results.players[0], item)), [30.0, 4.0]);
    assert_eq!(Report::new(results).warnings(), [""; 0]);
}

#[test]
fn a_run_that_never_moves_the_day_is_warned_of() {
    let file = file(&format!("{WEEK}run = {{ visits = 30, vendor = ['store', 'cart'] }}"));
    let warnings = Report::new(alone(&file, "spender").run()).warnings();
    assert!(warnings[0].contains("`run.days`") && warnings[1] == "Never opened: cart.");
}

#[test]
fn gifts_and_a_schedule_are_the_same_for_next_and_in_a_replay() {
    let file = file(
        "currency.gems.default = true\nvar.luck = { min = 0, max = 9 }
item = { fig.price = 5, ore.bid = 1 }\nloot.chest.items = ['ore']
vendor.v.shelf.s = { items = ['fig'], when = 'luck >= 4' }
run = { visits = 5, reward = 5, gives = { gold = 'visit', chest = 2 }, set.luck = 'visit' }",
    );
    let simulation = alone(&file, "spender");
    let player = simulation.run().players.remove(0);
    assert_eq!((bought(&player, "fig"), player.currencies[1].flows.rewards.value), (2.0, 14.0));
    for script in [simulation.script(), "next\n".repeat(5)] {
        let mut session = Session::new(file.catalog(), 0);
        for statement in Script::parse("script", &script).unwrap().statements() {
            assert_eq!(statement.run(&mut session, None).unwrap().refused, None);
        }
        assert_eq!(session.player.totals()["ore"], 8);
    }
}

#[test]
fn a_trader_crafts_sells_its_loot_and_profits_on_the_salt_road() {
    let smithy = file(
        "player.money = 10\nitem = { ore.price = 2, bar.bid = 9, gem.bid = 50 }
vendor.v = { buys = ['*'], shelf.s = { items = ['ore'], stock = 4, restock = 'visit' } }
recipe.smelt = { in = { ore = 2 }, out = { bar = 1 } }\nrun = { visits = 2, gives.gem = 1 }",
    );
    assert_eq!(
        alone(&smithy, "trader").run().players[0].final_money.value,
        10.0 + 4.0 * 5.0 + 50.0
    );
    let caravan = Loader::new().open("caravan").unwrap();
    assert!(alone(&caravan, "trader").run().players[0].final_money.value > 1000.0);
}

#[test]
fn a_collector_pays_what_the_odds_say() {
    let file =
        Loader::new().set("run={visits=20,reward=1600,collect=['comet']}").open("arcade").unwrap();
    let odds = Session::new(file.catalog(), 0).counter().long_run_chances("wish").unwrap();
    let comet = alone(&file, "collector").runs(1500).run().players.remove(0).collected.remove(0);
    let (spent, exact) = (comet.money.mean, 160.0 / odds.items["comet"]);
    assert!((spent.value - exact).abs() < 2.0 * spent.margin() && spent.margin() < exact / 40.0);
    assert!(comet.share.value == 1.0 && comet.money.p95.value <= 90.0 * 160.0);
}

#[test]
fn a_visit_at_which_the_only_vendor_is_closed_buys_nothing_and_misses_no_reward() {
    let file = file(
        "item.fig.price = 5\nrun = { visits = 3, reward = 100 }\nplayer.money = 100
        vendor.v = { when = 'visit != 2', shelf.s.items = ['fig'] }",
    );
    let results = alone(&file, "spender").run();
    let player = &results.players[0];
    assert_eq!(
        (results.missed_rewards, bought(player, "fig"), player.final_money.value),
        (0, 2.0, 290.0)
    );
}

#[test]
fn spares_are_sold_for_the_vendors_own_currency_and_no_more_than_needed() {
    let text = "format = 1\ncurrency = { gold.default = true, token = {} }\nplayer.pack.fig = 9
        rarity = { plain.rank = 1, fine.rank = 2 }\nrun.visits = 1
        item = { fig = { bid = 10, rarity = 'plain' }, gem = { price = 25, rarity = 'fine' } }
        vendor.v = { currency = 'token', buys = ['fig'], shelf.s.items = ['gem'] }";
    let file = Loader::new().parse("shop.toml", text).unwrap();
    let player = &alone(&file, "spender").run().players[0];
    assert_eq!((bought(player, "gem"), player.currencies[1].final_money.value), (1.0, 5.0));
}

#[test]
fn a_goal_is_judged_by_its_interval_and_a_miss_replays() {
    let file = file(SWORDS);
    let judged = |max: f64| {
        let file = file.with(&[format!("goal.no_hoard.max={max}")]).unwrap();
        alone(&file, "spender").runs(200).run().goals.remove(0)
    };
    let missed = judged(300.0);
    let others = [missed.figure.value.round(), 900.0].map(|max| judged(max).standing);
    assert_eq!((missed.standing, others), (Standing::Missed, [Standing::Unsure, Standing::Met]));
    let replay = alone(&file, "spender").seed(missed.seed.unwrap()).run();
    assert!(replay.players[0].final_money.value > missed.figure.value);
}

#[test]
fn the_tuner_changes_little_and_only_what_helps() {
    let file = file(&format!("{SWORDS}player.slots = 50"));
    let ranges = ["run.reward=20..200".into(), "player.slots=30..90".into()];
    let tuning = Tuner::new(&file, &ranges).unwrap().run();
    assert!(tuning.met && tuning.set.len() == 1, "{tuning:?}");
    let standing = |reward: i64| {
        let file = file.with(&[format!("run.reward={reward}")]).unwrap();
        alone(&file, "spender").runs(4000).seed(77).run().goals[0].standing
    };
    let reward = tuning.set["run.reward"].as_i64().unwrap();
    assert_eq!([reward, reward + 12].map(standing), [Standing::Met, Standing::Missed]);
}

#[test]
fn the_tuner_names_goals_that_conflict_and_can_be_stopped() {
    let file = file(&format!("{SWORDS}goal.rich = {{ measure = 'final_money', min = 500 }}"));
    let tuner = || Tuner::new(&file, &["run.reward=20..200".into()]).unwrap().runs(50);
    let tuning = tuner().run();
    assert!(!tuning.met && tuning.conflict == ["no_hoard", "rich"], "{tuning:?}");
    let stop = |trials| if trials < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let tuning = tuner().on_progress(stop).run();
    assert_eq!((tuning.stopped, tuning.trials), (true, 3));
}

#[test]
fn a_trader_uses_a_service_only_where_it_pays() {
    let money_with = |ask: i64| {
        let file = file(&format!(
            "player.money = 500\ntrait.edge.range = [0, 1]\nitem.axe.price = 100
            service.hone = {{ ask = {ask}, set.edge = 1 }}\npricing.bid = 'value * (0.5 + trait.edge)'
            vendor.smith = {{ services = ['hone'], buys = [], shelf.s = {{ items = ['axe'], stock = 2 }} }}
            vendor.guard.buys = ['axe']\nrun = {{ visits = 1, vendor = ['smith', 'guard'] }}"
        ));
        alone(&file, "trader").run().players[0].final_money.value
    };
    assert_eq!([20, 60].map(money_with), [560.0, 500.0]);
}

#[test]
fn a_crowd_tells_how_soon_shared_stock_sells_out() {
    let file = file(
        "player.money = 99\nitem.fig.price = 1\nrun = { visits = 2, days = 1 }
        vendor.v = { shared = true, shelf.s = { items = ['fig'], stock = 3, restock = 1 } }",
    );
    let figures = |players| {
        let fig = alone(&file, "spender").runs(20).crowd(players).stock.remove(0);
        (fig.offers, fig.sold_out, fig.median, fig.too_late)
    };
    assert_eq!([2, 5].map(figures), [(20, 0.0, None, 0.0), (8, 1.0, Some(3), 0.4)]);
}
