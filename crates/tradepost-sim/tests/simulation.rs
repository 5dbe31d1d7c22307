//! The statistics, against cases that can be worked out exactly.

use tradepost::{Catalog, Loader, Script, Session, bundled_names, load};
use tradepost_sim::{
    Estimate, MoneyAt, PlayerResults, Report, Simulation, Strategy, Turn, bundled_players,
};

fn catalog(body: &str) -> Catalog {
    Loader::new()
        .parse("shop.toml", &format!("format = 1\n[currency.gold]\n{body}"))
        .unwrap()
        .catalog()
        .clone()
}

fn alone<'a>(catalog: &'a Catalog, name: &str) -> Simulation<'a> {
    Simulation::new(catalog)
        .players(bundled_players().into_iter().filter(|it| it.name() == name).collect())
}

fn play(catalog: &Catalog, name: &str, runs: u64) -> PlayerResults {
    alone(catalog, name).runs(runs).run().players.remove(0)
}

/// Twice the margin is four standard errors.
#[track_caller]
fn assert_near(found: Estimate, exact: f64) {
    assert!(
        (found.value - exact).abs() <= 2.0 * found.margin() + 1e-9 && found.margin() < exact / 20.0,
        "{found:?} is not {exact}"
    );
}

const CARDS: &str =
    "[player]\nmoney = 1000\n[pricing]\nfraction = 1\nguard = false\n[item.card]\nprice = [50, 150]
[vendor.shop.shelf.goods]\nitems = ['card']\nslots = 6\n[run]\nvisits = 10\n";
const GAIN: f64 = 6.0 * 1275.0 / 101.0;

#[test]
fn six_cards_resold_at_100_gain_75_74_a_visit() {
    let hunter = play(&catalog(CARDS), "hunter", 4_000);
    assert_near(hunter.gain_per_visit, GAIN);
    assert_near(hunter.purchases, 60.0 * 50.0 / 101.0);
    assert_near(hunter.final_money, 1000.0 + 10.0 * GAIN);
    // One card's gain has the variance 42925/101 - (1275/101)^2.
    let error = (6.0 * (42_925.0 / 101.0 - (1275.0_f64 / 101.0).powi(2)) / 40_000.0).sqrt();
    assert!((hunter.gain_per_visit.margin() / (1.96 * error) - 1.0).abs() < 0.05);
}

#[test]
fn nineteen_intervals_in_twenty_hold_the_true_value() {
    let shop = catalog(&CARDS.replace("visits = 10", "visits = 2"));
    let intervals = (0..1_000).map(|at| {
        alone(&shop, "hunter").threads(1).seed(at * 20).runs(20).run().players[0].gain_per_visit
    });
    let held = intervals.filter(|it| (it.low..=it.high).contains(&GAIN)).count();
    assert!((925..=975).contains(&held), "{held}");
}

#[test]
fn odds_poverty_and_percentiles_are_as_worked_out() {
    let shop = "[player]\nmoney = 30\n[rarity]\nplain = { rank = 1 }\nfine = { rank = 2 }\n[item]\ncard = { price = [1, 100] }\nrelic = { price = 5 }
        [vendor.shop.shelf.goods]\nitems = ['card']\nslots = 1\nrarities = { plain = 3, fine = 1 }\n[run]\nvisits = 1";
    let once = alone(&catalog(shop), "spender").runs(40_000).run();
    let spender = &once.players[0];
    assert_near(spender.nothing_affordable, 0.7);
    assert_near(spender.rarities[1].seen, 0.25);
    assert_near(spender.rarities[0].bought, 0.75 * 0.3);
    assert_eq!(once.never_seen, ["relic"]);

    let twice = play(
        &catalog(&shop.replace("money = 30", "money = 100").replace("visits = 1", "visits = 2")),
        "spender",
        20_000,
    );
    let MoneyAt { p5, p25, p50, p75, p95, .. } = twice.money[1];
    for (found, exact) in [p5, p25, p50, p75, p95].iter().zip([4.5, 24.5, 49.5, 74.5, 94.5]) {
        assert!(
            (found.value - exact).abs() <= 1.5
                && found.low <= found.value
                && found.value <= found.high
        );
    }
}

#[test]
fn the_cap_is_counted_with_what_it_takes() {
    let idle =
        play(&catalog("cap = 250\n[vendor.shop]\n[run]\nvisits = 5\nreward = 100"), "saver", 3);
    assert_eq!(
        [idle.cap_hit, idle.flows.lost_to_cap, idle.final_money].map(|it| it.value),
        [0.4, 150.0, 250.0]
    );
}

#[test]
fn every_bundled_shop_gives_the_same_results_on_any_threads_and_its_money_adds_up() {
    for name in bundled_names() {
        let catalog = load(name).unwrap();
        let [one, three] =
            [1, 3].map(|threads| Simulation::new(&catalog).runs(400).threads(threads).run());
        for PlayerResults { flows: it, final_money, purchases, .. } in &one.players {
            let net = it.rewards.value + it.sales.value + it.other_income.value
                - it.goods.value
                - it.rerolls.value
                - it.fees.value
                - it.lost_to_cap.value;
            let start = Session::new(&catalog, 0).counter().money() as f64;
            assert!(
                (start + net - final_money.value).abs() < 1e-6 && purchases.value.is_finite(),
                "{name}"
            );
        }
        assert!(one.players[0].purchases.value > 1.0, "{name}");
        assert!(Report::new(one).to_json() == Report::new(three).to_json(), "{name}");
    }
}

#[test]
fn an_extreme_run_replays_from_its_seed_as_a_script() {
    for name in bundled_names() {
        let catalog = load(name).unwrap();
        for player in Simulation::new(&catalog).runs(80).run().players {
            let (seed, mut session) =
                (player.richest.seed, Session::new(&catalog, player.richest.seed));
            let script =
                Script::parse("run", &alone(&catalog, &player.name).seed(seed).script()).unwrap();
            assert!(
                script.statements().all(|line| line
                    .run(&mut session, None)
                    .unwrap()
                    .refused
                    .is_none())
            );
            assert_eq!(session.counter().money(), player.richest.money, "{name} {}", player.name);
        }
    }
}

#[test]
fn names_stay_text() {
    let shop = catalog(
        "name = '<b>'\n[item.'=1+1']\nname = '<script>alert(1)</script>\u{202e}'\nprice = 5\n[vendor.v.shelf.s]\nitems = ['*']",
    );
    let report = Report::comparing(
        ["a=<i>", "a=2"].map(|label| (label.to_owned(), Simulation::new(&shop).runs(5).run())),
    );
    let page = report.to_html();
    assert!(
        page.contains("&lt;script&gt;")
            && !["<script", "<b>", "<i>", "NaN", "http", "\u{202e}"]
                .iter()
                .any(|it| page.contains(it))
    );
    assert!(report.to_csv().contains(",item_seen,'=1+1,"));
}

#[test]
fn the_csv_has_the_extremes_and_what_nobody_saw_or_bought() {
    let shop = catalog(
        "[player]\nmoney = 9\n[item]\ncheap.price = 4\ndear.price = 50\nhidden.price = 1
        [vendor.v.shelf.s]\nitems = ['cheap', 'dear']\n[run]\nvisits = 1",
    );
    let results = alone(&shop, "spender").seed(7).runs(3).run();
    let csv = Report::new(results).overriding(&["player.money=9".to_owned()]).to_csv();
    for row in [
        ",spender,runs,,3,,",
        ",spender,richest,7,5,,",
        ",,never_seen,hidden,,,",
        ",,never_bought,dear,,,",
        ",,set,player.money=9,,,",
    ] {
        assert!(csv.lines().any(|line| line == row), "{row}\n{csv}");
    }
    assert_eq!(csv.matches("never_").count(), 2);
}

#[test]
fn the_notes_name_the_coin_and_what_could_mislead() {
    let shop = catalog("units = { gp = 100, cp = 1 }\n[vendor.v]\n[run]\nvisits = 2");
    let results = alone(&shop, "saver").runs(1).run();
    let report = Report::comparing(["k=1", "k=2"].map(|it| (it.to_owned(), results.clone())));
    assert_eq!(report.headline(), "1 run of 2 visits");
    assert_eq!(
        report.notes(),
        [
            "Figures are for one run, with money in cp; ± is a 95% confidence interval.",
            "No value of `k` made any difference: is each id in it spelt right?",
            "Nothing is earned between visits: `run.reward` sets that.",
            "The saver found nothing that it would buy.",
        ]
    );
}

#[test]
fn a_reward_that_fails_is_told_of_and_the_run_goes_on() {
    let results =
        alone(&catalog("[vendor.shop]\n[run]\nvisits = 3\nreward = '10 / (visit - 2)'"), "saver")
            .runs(4)
            .run();
    assert_eq!((results.missed_rewards, results.players[0].final_money.value), (4, 10.0));
}

/// Plays as another does, but says that it looks at traits.
struct Choosy(Box<dyn Strategy>);

impl Strategy for Choosy {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn shop(&self, turn: &mut Turn) {
        let has_traits = turn.counter().offers().all(|offer| !offer.traits().is_empty());
        assert!(has_traits);
        self.0.shop(turn);
    }
}

#[test]
fn leaving_traits_unrolled_changes_no_result() {
    let rolled = format!("{CARDS}[trait.edge]\nroll = [1, 9]");
    let priced = rolled.replace("[pricing]", "[pricing]\nask = 'price * trait.edge / 5'");
    for catalog in [load("tower").unwrap(), catalog(&rolled), catalog(&priced)] {
        let choosy = bundled_players().into_iter().map(|player| Box::new(Choosy(player)) as _);
        let simulation = || Simulation::new(&catalog).runs(200);
        let [quick, full] =
            [simulation(), simulation().players(choosy.collect())].map(|it| it.run());
        assert_eq!(format!("{quick:?}"), format!("{full:?}"));
    }
}
