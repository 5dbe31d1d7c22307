//! New versions of the shop, while it runs.

use serde_json::{Value, json};

use crate::calls::SHOP;
use crate::support::{Game, HEAD, Store, buy, visit};

/// A bell pays only while the two counters differ, and that takes two players.
const UNDECIDED: &str = "[counter]\nmood = { shared = true, on = ['bell'], min = 0, max = 1, after.buy = '1 - mood' }
    mine = { on = ['bell'], min = 0, max = 1, after.buy = '1 - mine' }
    [item.bell]\nprice = 3\ngives.gold = '9 * (mood != mine)'\n[vendor.x.shelf.s]\nitems = ['bell']";

crate::on_every_store!(a_version_takes_effect_everywhere_by_the_rules_for_patches);

fn a_version_takes_effect_everywhere_by_the_rules_for_patches(store: Store) {
    let game = Game::new(store, SHOP);
    let publish = |query: &str, shop: &str| {
        game.admin(&format!("PUT /v1/catalog{query}"), &format!("{HEAD}{shop}"))
    };
    let seen = || {
        [(); 2]
            .map(|()| game.offers("ann"))
            .map(|it| json!([it[1]["ask"], it[1]["stock"], it[1]["limit"]]))
    };
    game.call("ann", &visit("v")).ok();
    game.call("ann", &buy("relic", 1)).ok();
    let dearer = SHOP.replace("price = 10", "price = 12").replace("stock = 3", "stock = 5");
    assert_eq!([(); 2].map(|()| publish("", &dearer).ok()["version"].take()), [2, 2]);
    assert_eq!(seen(), [json!([12, 4, 1]), json!([12, 4, 1])]);

    for (shop, report) in [
        (SHOP.replace("stock = 3", "stok = 3"), "did you mean `stock`?"),
        (format!("{SHOP}[table.t]\nfile = 'shop.toml'"), "`shop.toml` was not supplied"),
        (
            format!("{SHOP}[vendor.fence]\nbuys = ['*']\npricing.fraction = 2"),
            "sell 1 rope to fence",
        ),
    ] {
        let refused = publish("?accept_unknown=please", &shop).json();
        assert!(
            refused["status"] == 422 && refused["report"].as_str().unwrap().contains(report),
            "{refused}"
        );
    }
    let undecided = format!("{SHOP}{UNDECIDED}");
    assert_eq!(
        publish("", &undecided).json()["detail"],
        "the audit cannot tell whether the shop is safe"
    );
    assert_eq!(publish("?accept_unknown=Checked%20it", &undecided).ok()["version"], 3);
    let tables = json!({ "shop": format!("{HEAD}{SHOP}[table.t]\nfile = 'a.csv'"), "files": { "a.csv": "id,price\nfig,3" } });
    game.admin("PUT /v1/catalog", &tables.to_string()).ok();
    assert_eq!(game.admin("PUT /v1/catalog", r#"{"version": 9}"#).status, 404);
    game.admin("PUT /v1/catalog", r#"{"version": 2}"#).ok();

    // The file that the server starts with is version 1, and must not come back.
    assert!(game.restart(0));
    assert_eq!(seen(), [json!([12, 4, 1]), json!([12, 4, 1])]);
    let versions = game.admin("GET /v1/catalog", "").ok()["versions"].take();
    let reasons = Value::from_iter(
        versions.as_array().unwrap().iter().map(|it| it["accept_unknown"].clone()),
    );
    assert_eq!(reasons, json!([null, null, "Checked it", null, null]));

    publish("", &dearer.replace("[vendor.v]", "[vendor.u]\nwas = ['v']")).ok();
    seen();
    assert_eq!(
        game.admin("PUT /v1/catalog", r#"{"version": 2}"#).json()["report"],
        "In the vendor `v`: was = [\"u\"]\n"
    );
    publish("", &dearer.replace("[vendor.v]", "[vendor.v]\nwas = ['u']")).ok();
    assert_eq!(seen()[0], json!([12, 4, 1]));
}
