//! Allowances, grouping, limits, and the words of a report.

use std::time::Duration;

use tradepost::Loader;
use tradepost_audit::{Audit, Verdict};

use crate::support::{audit, shop, summary, verdict};

const PELTS: &str = "[item]\npelt = { price = 100 }\nfur = { price = 40 }
[vendor.trapper.shelf.goods]\nitems = ['*']
[vendor.tailor]\nbuys = ['*']\npricing.fraction = 1.5\n";
const ALLOW: &str = "[allow.fur_trade]\nkind = 'loop'\nreason = 'It is the game'\nvendors = ['trapper', 'tailor']\n";

#[test]
fn findings_with_one_cause_are_one_and_so_is_their_fix() {
    let report = audit(&shop(PELTS));
    let [finding] = &report.findings[..] else { panic!("{report}") };
    assert_eq!((&finding.also[..], finding.gain["gold"]), (&["fur".to_owned()][..], 50));
    assert_eq!(finding.fix.as_ref().unwrap().setting, "vendor.tailor.pricing.fraction=1");
    for words in [
        "1. buy 1 pelt from trapper for 100",
        "2. sell 1 pelt to tailor for 150",
        "shop.toml:10",
        "the shop is safe",
    ] {
        assert!(report.to_string().contains(words), "{report}");
    }
}

#[test]
fn an_allowed_finding_hides_no_other() {
    let report = audit(&shop(&format!("{PELTS}{ALLOW}")));
    assert_eq!(
        (summary(&report).as_str(), report.allowed["fur_trade"].as_str()),
        ("safe", "It is the game")
    );
    for other in [
        "[vendor.hatter]\nbuys = ['pelt']\npricing.bid = 101",
        "[vendor.poacher]\npricing.ask = 149\nshelf.goods.items = ['pelt']\nbuys = []",
        "items = ['pelt']",
    ] {
        assert_eq!(verdict(&format!("{PELTS}{ALLOW}{other}")), "exploit loop", "{other}");
    }
}

#[test]
fn a_search_for_routes_that_stops_early_says_so() {
    let warnings = |count: usize| {
        let items = String::from_iter((0..count).map(|at| format!("pelt{at}.price = 100\n")));
        let report = audit(&shop(&format!(
            "[item]\n{items}[vendor.trapper.shelf.goods]\nitems = ['*']\nstock = 1
            [vendor.tailor]\nbuys = ['*']\npricing.fraction = 1.5"
        )));
        assert_eq!(summary(&report), "safe route");
        Vec::from_iter(report.warnings.iter().map(|it| it.message().to_owned()))
    };
    assert_eq!(warnings(20), [""; 0]);
    assert_eq!(
        warnings(520),
        ["the search for routes and gambles stopped after 500, so there may be others"]
    );
}

#[test]
fn an_allowance_that_matches_nothing_is_a_warning() {
    let report = audit(&shop(&format!("{}{ALLOW}", PELTS.replace("1.5", "1"))));
    assert_eq!((report.verdict, report.warnings[0].line()), (Verdict::Safe, Some(11)));
    let faults = Loader::new()
        .parse(
            "s",
            "format = 1\n[currency.g]\n[allow.a]\nkind = 'route'\nreason = ' '\nvendors = ['x']",
        )
        .unwrap_err();
    assert_eq!(
        Vec::from_iter(faults.iter().map(|it| it.message())),
        ["an allowance needs a reason", "there is no vendor `x`"]
    );
}

#[test]
fn each_piece_of_work_is_announced() {
    let (file, told) = (shop(PELTS), std::cell::RefCell::new(Vec::new()));
    Audit::new(&file).on_progress(|work| told.borrow_mut().push(work.to_owned())).run();
    assert_eq!(told.borrow()[..2], ["bounding prices", "looking for a proof"]);
}

#[test]
fn the_time_limit_ends_in_unknown() {
    let report = Audit::new(&shop(PELTS)).time_limit(Duration::ZERO).run();
    assert!(
        report.verdict == Verdict::Unknown && report.to_string().contains("ran out of time"),
        "{report}"
    );
}

#[test]
fn odd_names_stay_text_in_scripts_fixes_and_reports() {
    let odd = PELTS
        .replace("pelt = {", "'a #pelt' = { name = \"\\u001b[2J\\nvisit x\", ")
        .replace("vendor.tailor", "vendor.'old tailor'");
    let report = audit(&shop(&odd));
    assert!(report.findings[0].fix.as_ref().unwrap().leaves_safe);
    assert!(
        !report.to_string().contains('\u{1b}')
            && !report.findings[0].script().contains("\nvisit x")
    );
}

#[test]
#[should_panic(expected = "buy 3 metal from mine for 30")]
fn a_failed_assertion_shows_the_report() {
    tradepost_audit::assert_safe(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/cases/crafted-value.toml"
    ));
}
