use crate::support::Folder;

#[test]
fn a_sweep_is_written_in_every_form() {
    let folder = Folder::new();
    let sweep =
        ["simulate", "tower", "--runs", "40", "--sweep", "rarity.white.price=[50, 150],[10, 20]"];
    let ran = folder
        .run(&[&sweep[..], &["--out", "r.html", "--out", "r.csv", "--out", "r.json"]].concat(), "")
        .ok();
    assert_eq!(ran.out.matches("[10, 20]").count(), 5, "{}", ran.out);
    let json = folder.run(&[&sweep[..], &["--json", "--threads", "3"]].concat(), "").ok().out;
    assert_eq!(json.trim().as_bytes(), folder.read("r.json"));
    assert!(
        folder.read("r.html").starts_with(b"<!DOCTYPE html>")
            && folder.read("r.csv").starts_with(b"setting,")
    );
}

#[test]
fn bad_options_are_refused_before_any_run() {
    for (options, message) in [
        (["--sweep", "pricing.fraction"], "--sweep pricing.fraction=0.3"),
        (["--sweep", "pricing.fractoin=1,2"], "did you mean `fraction`"),
        (["--out", "report.pdf"], ".html, .csv or .json"),
    ] {
        let ran = Folder::new()
            .run(&[&["simulate", "tower", "--runs", "9999999999"], &options[..]].concat(), "");
        assert!(ran.status == 2 && ran.err.contains(message), "{ran:?}");
    }
}

#[test]
fn a_sweep_of_prices_leaves_the_income_alone() {
    let args =
        ["simulate", "market", "--runs", "1", "--json", "--sweep", "item.cod.price=1,100000"];
    let report = Folder::new().run(&args, "").ok().json().remove(0);
    let [low, high] =
        [0, 1].map(|at| &report["settings"][at]["players"][0]["flows"]["rewards"]["value"]);
    assert!(low == high && low.as_f64() > Some(0.0));
}
