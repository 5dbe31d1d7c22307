//! A finding's script brings about whatever its gain depends on.

use crate::support::{audit, shop, summary};

const ORE: &str = "[item.ore]\nprice = 100\n[vendor.mine.shelf.goods]\nitems = ['ore']
[vendor.port]\nbuys = ['ore']\n";

/// The verdict, and the first finding's lines that begin so.
fn lines(rest: &str, start: &str) -> (String, Vec<String>) {
    let report = audit(&shop(&format!("{ORE}{rest}")));
    let all = report.findings.iter().take(1).flat_map(|it| it.setup.iter().chain(&it.lap));
    (summary(&report), all.filter(|line| line.starts_with(start)).cloned().collect())
}

#[test]
fn a_roster_is_built_up() {
    let rest = "pricing.bid = 'if(roster >= 2, 101, 50)'\n[rarity.plain]\nrank = 1
        [item.gear]\nrarity = 'plain'\n[item.mill]\nparts = ['gear']";
    let (verdict, lines) = lines(rest, "roster");
    assert_eq!((verdict.as_str(), lines.len()), ("exploit loop", 2));
}

#[test]
fn a_recipe_is_used_in_the_visit_that_it_asks_for() {
    let rest = "[recipe.dig]\nout.ore = 1\nwhen = 'visit == 3'";
    let (verdict, lines) = lines(rest, "visit mine");
    assert_eq!((verdict.as_str(), lines[0].as_str()), ("exploit loop", "visit mine 3"));
}

#[test]
fn a_price_is_chosen_that_the_till_can_pay() {
    let rest = "money = 150\npricing.bid = 'if(standing > 50, 200, 120)'";
    assert_eq!(lines(rest, "sell"), ("safe route".into(), vec!["sell ore".into()]));
}

#[test]
fn a_counter_is_steered_far_from_its_start() {
    let rest = "pricing.bid = 'if(bought >= 300, 101, 50)'";
    assert_eq!(lines(rest, "sell").0, "exploit loop");
}

#[test]
fn a_want_is_brought_about() {
    let others = String::from_iter((0..200).map(|at| format!("[item.i{at}]\nbid = 1\n")));
    let rest = "[vendor.fair]\nbuys = ['*']\npricing = { bid = '70 * demand', demand.wants = 1 }";
    assert_eq!(
        lines(&format!("{others}{rest}"), "want"),
        ("exploit loop".into(), vec!["want fair ore".into()])
    );
}
