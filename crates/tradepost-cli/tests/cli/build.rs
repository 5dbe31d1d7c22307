//! `tradepost build`, and every command on what it writes.

use crate::support::Folder;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn a_compiled_shop_ends_on_the_conformance_hash() {
    let folder = Folder::new();
    let hashes = std::fs::read_to_string(format!("{ROOT}/hosts/conformance/hashes.txt")).unwrap();
    for line in hashes.lines() {
        let [shop, seed, hash] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        folder.run(&["build", shop, "--out", "a.tpshop"], "").ok();
        let script = format!("{ROOT}/hosts/conformance/{shop}.txt");
        let ran = folder.run(&["run", "a.tpshop", &script, "--seed", seed, "--json"], "").ok();
        assert!(ran.out.contains(hash), "{shop}");
    }
}

#[test]
fn every_command_says_of_a_compiled_shop_what_it_says_of_the_source() {
    let folder = Folder::new();
    folder.run(&["build", "arcade", "--out", "a.tpshop"], "").ok();
    for command in [
        "check SHOP",
        "prices SHOP",
        "odds SHOP wish",
        "audit SHOP --json",
        "simulate SHOP --runs 20 --json",
        "play SHOP --text --seed 1",
        "prices SHOP --set pricing.fraction=0.1",
    ] {
        let [source, compiled] = ["arcade", "a.tpshop"].map(|shop| {
            let ran = folder.run(&Vec::from_iter(command.replace("SHOP", shop).split(' ')), "look");
            ran.ok().out.replace("arcade.toml", "").replace(shop, "")
        });
        assert_eq!(compiled, source, "{command}");
    }
}

#[test]
fn its_art_and_tables_are_within_it() {
    let (folder, source) = (Folder::new(), format!("{ROOT}/examples/emberdeep/shop.toml"));
    folder.run(&["build", &source, "--out", "a.tpshop"], "").ok();
    folder.run(&["new", "copy", "--from", "a.tpshop"], "").ok();
    let pictures = [&source, "a.tpshop", "copy/shop.toml"].map(|shop| {
        folder.run(&["render", shop, "--out", "a.png"], "").ok();
        folder.read("a.png")
    });
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);

    assert!(folder.run(&["diff", "a.tpshop", &source], "").ok().out.starts_with("No offer"));
    folder.run(&["build", &source, "--set", "item.sword.price=999", "--out", "b.tpshop"], "").ok();
    assert!(folder.run(&["diff", &source, "b.tpshop"], "").out.contains("999"));
}

#[test]
fn a_finding_shows_the_key_that_causes_it() {
    let folder = Folder::new();
    let unguarded = ["--set", "pricing.fraction=2", "--set", "pricing.guard=false"];
    folder.run(&[&["build", "tavern", "--out", "a.tpshop"], &unguarded[..]].concat(), "").ok();
    let ran = folder.run(&["audit", "a.tpshop"], "");
    assert!(ran.status == 1 && (ran.out + &ran.err).contains("guard = false"));
}

#[test]
fn a_setting_of_the_vendors_defaults_is_refused_and_not_ignored() {
    let folder = Folder::new();
    folder.write(
        "shop.toml",
        "format = 1\ncurrency.gold = {}\nitem.a.price = 10\nvendor.v.shelf.s.items = ['a']
        vendors = { buys = ['a'], pricing.fraction = 0.3 }",
    );
    folder.run(&["build", "shop.toml", "--out", "a.tpshop"], "").ok();
    let prices = |shop, setting| folder.run(&["prices", shop, "--csv", "--set", setting], "");
    let ran = prices("a.tpshop", "vendors.pricing.fraction=0.8");
    assert!(ran.status == 2 && ran.err.contains("`vendor.ID.KEY`"), "{ran:?}");
    assert_eq!(
        prices("a.tpshop", "vendor.v.pricing.fraction=0.8").ok().out,
        prices("shop.toml", "vendors.pricing.fraction=0.8").ok().out
    );
}

#[test]
fn nothing_but_a_compiled_shop_is_ever_replaced() {
    let (folder, text) = (Folder::new(), tradepost::bundled("cards").unwrap());
    folder.write("shop.toml", text);
    let ran = folder.run(&["build", "shop.toml", "--out", "shop.toml"], "");
    assert!(ran.status == 2 && ran.err.contains("was not replaced"), "{ran:?}");
    assert_eq!(folder.read("shop.toml"), text.as_bytes());

    folder.write("notes.tpshop", "mine");
    for out in ["notes.tpshop", "new.toml"] {
        assert_eq!(folder.run(&["build", "shop.toml", "--out", out], "").status, 2);
    }

    folder.run(&["build", "shop.toml", "--out", "a.tpshop"], "").ok();
    let built = folder.read("a.tpshop");
    assert_eq!(folder.run(&["build", "cards", "--set", "x=1", "--out", "a.tpshop"], "").status, 2);
    let ran = folder.run(&["tune", "a.tpshop", "--vary", "player.money=1..9", "--write"], "");
    assert!(ran.err.contains("cannot be rewritten") && folder.read("a.tpshop") == built, "{ran:?}");
}
