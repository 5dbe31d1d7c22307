use serde_json::json;

use crate::support::{Folder, Ran};

const SHOP: &str = "format = 1\n[currency.gold]\n[player]\nmoney = 200\n[item]\nrope.price = 10\npotion.price = 50
chest = { price = 90, gives = { spoils = 1 } }\n[loot.spoils]\nitems = ['rope', 'potion']\nodds = { rope = 3, potion = 1 }
[vendor.v]\nbuyback = 2\nshelf.s = { items = ['*'], stock = 2 }";

fn diff(changes: &[(&str, &str)], args: &[&str]) -> Ran {
    let folder = Folder::new();
    folder.write("old.toml", SHOP);
    folder.write(
        "new.toml",
        changes.iter().fold(SHOP.to_owned(), |text, (from, to)| text.replace(from, to)),
    );
    folder.run(&["run", "old.toml", "-"], "visit v\nbuy rope\nsave game.save").ok();
    folder.run(&[&["diff", "old.toml", "new.toml"], args].concat(), "")
}

#[test]
fn offers_prices_odds_and_a_save_are_told() {
    let changes =
        [("= 50", "= 20\nlamp.price = 8"), ("rope = 3", "rope = 1"), ("stock = 2", "stock = 5")];
    let found = diff(&changes, &["--json", "--save", "game.save"]).ok().json().remove(0);
    let rows = |name: &str| {
        Vec::from_iter(
            found[name]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| json!([it["of"], it["what"], it["from"], it["to"]])),
        )
    };
    assert_eq!(
        rows("prices"),
        [json!(["potion at v", "ask", "50", "20"]), json!(["potion at v", "bid", "25", "10"])]
    );
    assert_eq!(
        rows("offers")[..2],
        [json!(["lamp at v", "now sold for", null, "8"]), json!(["shelf v/s", "stock", "2", "5"])]
    );
    assert_eq!(
        rows("odds"),
        [
            json!(["potion from spoils", "first draw", "25%", "50%"]),
            json!(["rope from spoils", "first draw", "75%", "50%"])
        ]
    );
    assert!(rows("save").contains(&json!(["rope on v/s", "left", "1", "4"])));
    assert_eq!(
        (&found["lost"], &found["audit"]),
        (&json!([]), &json!({ "from": "safe", "to": "safe" }))
    );
}

#[test]
fn a_loss_or_a_worse_verdict_fails_and_a_rename_does_not() {
    for (changes, said) in [
        (&[("rope", "cord")][..], "the item `rope`: it is gone, and no `was` names it"),
        (&[("stock = 2", "restock = 7")], "what the shelf `v/s` remembers"),
        (&[("buyback = 2", "")], "sales to buy back from `v`"),
        (&[("[player]", "cap = 500\n[player]")], "past its `cap`"),
        (
            &[("['*'], stock = 2 }", "['rope'] }\nshelf.t = { items = ['potion'], stock = 2 }")],
            "on `v/t` it is in stock again",
        ),
        (&[("[item]", "[pricing]\nguard = false\nfraction = 2\n[item]")], "safe -> exploit"),
    ] {
        let ran = diff(changes, &[]);
        assert!(ran.status == 1 && ran.out.contains(said), "{ran:?}");
    }
    let same = [
        ("rope", "cord"),
        ("[item]", "[item]\ncord.was = ['rope']"),
        ("[currency.gold]", "[currency.gold]\ndecimals = 2"),
    ];
    assert_eq!(
        diff(&same, &["--save", "game.save"]).ok().out,
        "No offer, price or odds change, and no id is lost.\nAudit: still safe\n"
    );
}

#[test]
fn the_report_fits_one_screen_unless_all_is_asked_for() {
    let lines = |args: &[&str]| {
        Folder::new().run(&[&["diff", "market", "village"], args].concat(), "").out.lines().count()
    };
    assert!((15..=24).contains(&lines(&[])) && lines(&["--all"]) > 100);
}

#[test]
fn any_other_key_that_changes_is_listed() {
    let found =
        diff(&[("buyback = 2", "buyback = 2\nremembers = 1")], &["--json"]).ok().json().remove(0);
    assert_eq!(
        found["settings"],
        json!([{"of": "vendor.v.remembers", "what": "", "from": "not set", "to": "1"}])
    );
}

#[test]
fn an_id_that_is_dropped_from_was_is_a_loss() {
    let folder = Folder::new();
    folder.write("old.toml", SHOP.replace("[item]", "[item]\nrope.was = ['twine']"));
    folder.write("new.toml", SHOP);
    let ran = folder.run(&["diff", "old.toml", "new.toml"], "");
    assert!(ran.status == 1 && ran.out.contains("the item `twine` of older saves"), "{ran:?}");
}
