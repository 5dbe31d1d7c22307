//! Public item tables, which are not ours to keep.

use std::path::PathBuf;

use crate::support::Folder;

/// A shop that lists all of a table's priced items.
fn shop(file: &str, currency: &str, table: &str) -> Folder {
    let path = PathBuf::from(std::env::var_os("TRADEPOST_TABLES").expect("set TRADEPOST_TABLES"))
        .join(file);
    let folder = Folder::new();
    let shelf = "[vendor.v.shelf.all]\nitems = ['*']\nstock = 1";
    folder.write(
        "shop.toml",
        format!(
            "format = 1\n[currency.coin]\n{currency}\n[table.t]\nfile = {path:?}\n{table}\n{shelf}"
        ),
    );
    folder
}

#[test]
#[ignore = "needs the public tables, in the folder that TRADEPOST_TABLES names"]
fn two_real_economies_are_read_and_their_exploits_found() {
    let tables = PathBuf::from(std::env::var_os("TRADEPOST_TABLES").expect("set TRADEPOST_TABLES"));
    for (name, read, exploits) in [
        ("canary", "2036 items", ["bertha", "the_librarian"]),
        ("crafting", "1556 recipes", ["rail", "gold_ingot"]),
    ] {
        let shop = tables.join(name).join("shop.toml");
        let run = |command| Folder::new().run(&[command, shop.to_str().unwrap()], "");
        assert!(run("check").ok().out.contains(read));
        let audit = run("audit");
        assert!(audit.status == 1 && exploits.iter().all(|it| audit.out.contains(it)), "{audit:?}");
    }
    let canary = tables.join("canary/shop.toml");
    let guarded = ["check", canary.to_str().unwrap(), "--set", "pricing.guard=true"];
    assert!(Folder::new().run(&guarded, "").ok().err.contains("there are 13 of this kind"));
}

#[test]
#[ignore = "needs the public tables, in the folder that TRADEPOST_TABLES names"]
fn pokeapi_stocks_sells_saves_and_reloads() {
    let folder = shop(
        "pokeapi/items.csv",
        "",
        "columns = { id = 'id', name = 'identifier', price = 'cost' }",
    );
    assert!(
        folder
            .run(&["check", "shop.toml"], "")
            .ok()
            .out
            .contains("2223 items (1516 with a price, 707 without)")
    );
    let script = "earn 1000\nvisit v\nbuy 2\nbuy 4\nsell 2\nexpect money 400\nsave a.save\nlook";
    let saved = folder.run(&["run", "shop.toml", "-", "--json"], script).ok().json().pop().unwrap();
    let loaded = folder
        .run(&["run", "shop.toml", "-", "--json"], "load a.save\nlook")
        .ok()
        .json()
        .pop()
        .unwrap();
    let asks = Vec::from_iter(
        loaded["offers"].as_array().unwrap().iter().map(|offer| offer["ask"].as_i64().unwrap()),
    );
    assert_eq!((asks.len(), asks.iter().sum::<i64>()), (1516, 4_145_950));
    assert_eq!((&loaded["offers"], &loaded["pack"]), (&saved["offers"], &saved["pack"]));

    let ran = folder.run(&["check", "shop.toml", "--set", "table.t.columns.id=identifier"], "");
    assert!(ran.status == 2 && ran.err.matches(",roseli-berry,").count() == 2, "{ran:?}");
}

fn asks(folder: &Folder) -> std::collections::BTreeMap<String, i64> {
    let rows: Vec<serde_json::Value> =
        serde_json::from_str(&folder.run(&["prices", "shop.toml", "--json"], "").ok().out).unwrap();
    rows.iter()
        .map(|row| (row["item"].as_str().unwrap().to_owned(), row["ask"][0].as_i64().unwrap()))
        .collect()
}

#[test]
#[ignore = "needs the public tables, in the folder that TRADEPOST_TABLES names"]
fn the_srd_equipment_is_priced_in_coins() {
    let columns = "columns = { id = 'index', price = 'cost.quantity', unit = 'cost.unit' }";
    let folder =
        shop("5e-srd/5e-SRD-Equipment.json", "units = { gp = 100, sp = 10, cp = 1 }", columns);
    let asks = asks(&folder);
    assert!(
        folder
            .run(&["check", "shop.toml"], "")
            .ok()
            .out
            .contains("237 items (230 with a price, 7 without)")
    );
    assert_eq!((asks["club"], asks["burglars-pack"]), (10, 1600));
}

#[test]
#[ignore = "needs the public tables, in the folder that TRADEPOST_TABLES names"]
fn the_luban_workbook_is_read_under_its_three_headers() {
    let folder = shop("luban/items.xlsx", "", "");
    assert!(folder.run(&["check", "shop.toml"], "").ok().out.contains("16 items"));
    let asks = asks(&folder);
    assert_eq!((asks["1022490001"], asks["1022490002"], asks.get("1")), (100, 8, None));
}

#[test]
#[ignore = "needs the public tables, in the folder that TRADEPOST_TABLES names"]
fn a_trader_finds_the_inkwell() {
    let tables = PathBuf::from(std::env::var_os("TRADEPOST_TABLES").expect("set TRADEPOST_TABLES"));
    let shop = tables.join("canary/shop.toml");
    let args = ["simulate", shop.to_str().unwrap(), "--player", "trader", "--runs", "1", "--json"];
    let report = Folder::new().run(&args, "").ok().json().remove(0);
    let trader = &report["settings"][0]["players"][0];
    let bought =
        trader["items"].as_array().unwrap().iter().filter(|it| it["bought"]["value"] != 0.0);
    assert_eq!(Vec::from_iter(bought.map(|it| &it["id"])), ["3509"]);
    assert!(trader["final_money"]["value"].as_f64() > Some(10_000.0));
}
