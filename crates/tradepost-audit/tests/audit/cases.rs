//! Shops with known verdicts.

use std::fmt::Write;
use std::path::Path;

use tradepost::{Loader, bundled_names};
use tradepost_audit::Verdict;

use crate::support::{audit, shop, summary};

#[test]
fn each_case_gets_the_verdict_on_its_first_line() {
    let cases =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let checked = cases.map(|case| {
        let file = Loader::new().open(case.unwrap().path()).unwrap();
        let (stated, report) = (file.text().lines().next().unwrap(), audit(&file));
        assert_eq!(format!("# verdict: {}", summary(&report)), stated, "{}\n{report}", file.text());
        assert!(
            report.findings.iter().all(|it| it.fix.as_ref().is_some_and(|fix| fix.leaves_safe)),
            "{report}"
        );
    });
    assert_eq!(checked.count(), 27);
}

#[test]
fn the_bundled_shops_are_safe() {
    for name in bundled_names() {
        let report = audit(&Loader::new().open(name).unwrap());
        assert_eq!(
            (name, summary(&report).as_str(), report.warnings.len()),
            (name, "safe", 0),
            "{report}"
        );
    }
}

#[test]
fn the_recipes_for_gear_are_safe() {
    let blocks = include_str!("../../../../docs/gear.md").split("```toml").skip(1);
    let checked = blocks.map(|block| {
        let report = audit(&shop(block.split_once("```").unwrap().0));
        assert_eq!(summary(&report), "safe", "{block}\n{report}");
    });
    assert_eq!(checked.count(), 11);
}

#[test]
fn tower_is_caught_when_parts_sell_at_the_middle_of_their_band() {
    let report = audit(
        &Loader::new().set("pricing.fraction=1").set("pricing.guard=false").open("tower").unwrap(),
    );
    assert_eq!(summary(&report), "exploit flip route");
    // 36 parts in five rarities have one cause.
    assert_eq!(report.findings[0].also.len(), 179);
}

#[test]
#[ignore = "needs the public tables, in the folder that TRADEPOST_TABLES names"]
fn the_srd_packs_can_be_opened_for_profit_only_at_a_high_fraction() {
    let folder = std::env::var_os("TRADEPOST_TABLES").expect("set TRADEPOST_TABLES");
    let table = std::fs::read(Path::new(&folder).join("5e-srd/5e-SRD-Equipment.json")).unwrap();
    let mut text = "format = 1\ncurrency.coin.units = { gp = 100, sp = 10, cp = 1 }\nvendor.store.shelf.all.items = ['*']
        [table.srd]\nfile = 'srd.json'\ncolumns = { id = 'index', price = 'cost.quantity', unit = 'cost.unit' }\n".to_owned();
    for pack in serde_json::from_slice::<Vec<serde_json::Value>>(&table).unwrap() {
        for content in pack["contents"].as_array().into_iter().flatten() {
            if !text.contains(&format!("[recipe.{}]", pack["index"])) {
                writeln!(text, "[recipe.{0}]\nin.{0} = 1", pack["index"]).unwrap();
            }
            writeln!(text, "out.{} = {}", content["item"]["index"], content["quantity"]).unwrap();
        }
    }
    let file = Loader::new().file("srd.json", table).parse("srd.toml", &text).unwrap();
    let [safe, farmed] =
        ["0.9", "0.98"].map(|it| audit(&file.with(&[format!("pricing.fraction={it}")]).unwrap()));
    assert_eq!(
        (file.catalog().recipes().len(), safe.verdict, farmed.verdict),
        (7, Verdict::Safe, Verdict::Exploit)
    );
    assert!(
        farmed.findings.iter().any(|it| it.lap.contains(&"craft burglars-pack".to_owned())),
        "{farmed}"
    );
}
