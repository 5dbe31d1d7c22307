use tradepost::{Diagnostics, Loader, Script, bundled_names};

use crate::support::HEAD;

fn errors(body: &str) -> Diagnostics {
    Loader::new().parse("shop.toml", &format!("{HEAD}{body}")).map(drop).unwrap_err()
}

#[test]
fn each_mistake_is_reported_once_on_its_line_with_a_fix() {
    // The mistake is on the last line.
    for (body, message, fix) in [
        ("[item.a]\nprize = 1", "unknown key `prize`", "`price`"),
        ("[vendors.a]", "unknown key `a` in `vendors`", "`[vendor.a]`"),
        ("[item.a]\nname = Rope", "not valid TOML", "quotes"),
        ("[item.a]\nname = “Rope”", "not valid TOML", "straight quotes"),
        ("[item.a]\n[item.a]", "duplicate", "keep one"),
        ("[item.a]\ntags = 'x'", "must be a list", "[\"x\"]"),
        ("[item.a]\nprice = -1", "below 0", "from 0 up"),
        ("[item.a]\nprice = 1.5", "finer than", "decimals"),
        ("[item.a]\nprice = 1e16", "past the limit", "price"),
        ("[item.a]\nprice = nan", "not a number", "price"),
        ("[item.a]\nprice = [0, 5]", "cannot start at 0", "start it at 1"),
        ("[item.a]\nprice = [5, 1]", "backwards", "[1, 5]"),
        ("[vendor.v]\nquota = 1\nquota_resets = '3 days'", "is not a period", "a number of days"),
        ("[item.a]\nprice = [1, 2, 3]", "2 entries", "a range such as"),
        ("[item.a]\nfraction = 0.1234567", "six decimal places", "share"),
        ("[rarity.white]\n[item.a]\nrarity = 'whit'", "no `[rarity.whit]`", "`white`"),
        ("[pricing]\nask = 'prise * 2'", "names `prise`", "`price`"),
        ("[pricing]\nguard = 'everywere'", "true or false", "everywhere"),
        ("[pricing]\nstanding = { ask = [0.9, 1.1] }", "must not rise", "start high"),
        ("[pricing]\nstanding = { bid = [0.8, 0.6] }", "must not fall", "start low"),
        ("[pricing]\nstanding = { bid = [0.6, 0.95] }", "cross", "below"),
        ("[var]\nx = { min = 2, max = 1 }", "above `max`", "swap"),
        ("[var]\nx = { min = 2 }", "has no `max`", "add it"),
        ("[var]\nprice = { min = 1, max = 2 }", "could not name", "no word"),
        ("cap = 5\n[player]\nmoney = 6", "above the cap", "raise"),
        ("[item.a]\n[vendor.v.shelf.s]\nitems = ['a']", "has no price", "give it"),
        ("[item.axe]\n[vendor.v]\nbuys = ['axee']", "no item `axee`", "`axe`"),
        ("[vendor.v]\nbuys = ['type:x']", "not a selector", "tag:X"),
        ("[vendor.v.shelf.s]\nitems = []\nreroll = 'price'", "no value in this formula", "rerolls"),
        ("[vendor.v.shelf.s]\nitems = []\nslots = 1000000000", "from 1 to 1000", "drawn"),
        (
            "[rarity]\nx.price = 1\ny = {}\n[item.a]\n[vendor.v.shelf.s]\nitems = ['a']\nrarities = { x = 1, y = 1 }",
            "no price when `y`",
            "price",
        ),
        (
            "[item.a]\nprice = 1\n[vendor.v]\nbuys = ['a']\n[pricing]\nbid = 'data.x'",
            "not a number for `a`",
            "data",
        ),
        ("[item.a]\n[recipe.r]\nin = { a = 0 }", "a count is", "remove"),
        ("[table.t]\nfile = 'none.csv'", "not supplied", "supply that file"),
    ] {
        let found = errors(body);
        let [only] = &found[..] else { panic!("{found}") };
        assert!(only.message().contains(message) && only.fix().contains(fix), "{only}");
        assert_eq!(
            (only.file(), only.line()),
            ("shop.toml", Some(2 + body.lines().count())),
            "{only}"
        );
        assert!(only.to_string().contains(body.lines().last().unwrap()), "{only}");
    }
}

#[test]
fn all_problems_come_at_once_without_their_echoes() {
    let found = errors(
        "[item.a]\nprize = 1\n[item.b]\nprice = [2, 1]\n[vendor.v.shelf.s]\nitems = ['a', 'b', 'c']\nslot = 2",
    );
    assert_eq!(
        Vec::from_iter(found.iter().map(|error| error.line().unwrap())),
        [4, 6, 8, 9],
        "{found}"
    );
}

#[test]
fn a_missing_or_newer_format_is_named() {
    let first = |text| Loader::new().parse("shop.toml", text).map(drop).unwrap_err()[0].clone();
    assert!(first("[currency.gold]").fix().contains("format = 1"));
    assert!(first("format = 2\nnovelty = 1").message().contains("format 2"));
    assert!(first("format = 1").message().contains("no currency"));
}

#[test]
fn a_file_of_another_kind_is_named_as_such() {
    let save = tradepost::Session::new(&tradepost::load("market").unwrap(), 1).save();
    for (name, text, message, fix) in [
        ("items.CSV", "id,price\nrope,3\n", "this is a table", "--table"),
        ("items.json", r#"[{"id": "rope"}]"#, "this is a table", "[table.ID]"),
        ("run.json", &save, "this is a save", "shop file"),
        // A shop file can have any name.
        ("shop.json", "format = 1\n[currency.gold]\nnam = 'Gold'", "unknown key", "`name`"),
    ] {
        let found = Loader::new().parse_bytes(name, text.as_bytes()).map(drop).unwrap_err();
        let [only] = &found[..] else { panic!("{found}") };
        assert!(only.message().contains(message) && only.fix().contains(fix), "{only}");
    }
}

#[test]
fn a_setting_is_checked_like_the_file() {
    for (setting, message) in [
        ("pricing.fracton=1", "unknown key"),
        ("pricing.fraction=half", "must be a number"),
        ("fraction", "KEY=VALUE"),
    ] {
        let found = Loader::new().set(setting).open("tower").map(drop).unwrap_err();
        assert!(found[0].file() == "--set" && found[0].message().contains(message), "{found}");
    }
}

#[test]
fn users_text_cannot_drive_the_terminal() {
    let shown = errors("[item.\"\\u001b[2J\\u009b\"]\n\"\\u001b]0;x\u{9b}\" = 1").to_string();
    assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
}

#[test]
fn deep_nesting_is_refused_without_a_crash() {
    for body in ["x = ".to_owned() + &"[".repeat(50_000), format!("{}x = 1", "a.".repeat(50_000))] {
        assert!(!errors(&body).is_empty());
    }
}

#[test]
fn the_bundled_shops_have_no_warnings() {
    for name in bundled_names() {
        let warnings = Loader::new().open(name).unwrap().warnings();
        assert!(warnings.is_empty(), "{warnings}");
    }
}

#[test]
fn a_script_reports_every_malformed_line() {
    let found = Script::parse(
        "s.txt",
        "byu rope\nlook # fine\nbuy rope 1.5\nbuy\nexpect refused poor\nsell \"a b",
    )
    .unwrap_err();
    assert_eq!(Vec::from_iter(found.iter().map(|error| error.line().unwrap())), [1, 3, 4, 5, 6]);
    assert!(found[0].fix().contains("`buy`") && found[2].fix().contains("buy ITEM [QTY|max]"));
}

#[test]
fn what_is_legal_but_unlikely_is_a_warning() {
    const SHELF: &str = "[item.a]\nprice = 9\n[vendor.v.shelf.s]\nitems = ['a']\n";
    for (rest, line, message) in [
        ("[item.b]\nprice = 1", 7, "nobody offers or buys `b`"),
        ("[vendor.v]\nrefuses = ['tag:x']", 8, "matches no item"),
        ("slots = 2\ndistinct = true", 7, "2 distinct slots"),
        ("[vendor.v]\npricing.fraction = 2", 7, "the guard holds the bid for `a` at 8"),
        ("[vendor.v]\npricing = { fraction = 2, guard = false }", 7, "can pay up to 18"),
        ("[pricing]\nask = 'price + 1 / standing'", 8, "divide by zero"),
        ("[pricing]\nask = 'price'\nstanding.ask = [1.2, 1]", 9, "reads `ask_curve`"),
        (
            "[vendor.v.pricing]\nbid = 'value / 2'\nstanding.bid = [0.5, 0.6]",
            9,
            "reads `bid_curve`",
        ),
        ("[pricing]\ndemand = {}\n[vendor.v.pricing]\nbid = '1'", 8, "reads `demand`"),
        ("[pricing]\nfraction = 0.4\nbid = 'value / 2'", 8, "reads `fraction`"),
        ("reroll = '9 / rerolls'", 7, "divide by zero"),
        ("[vendor.v]\nquota = 'data.most'", 8, "`data.most` is not a number for `a`"),
    ] {
        let found =
            Loader::new().parse("shop.toml", &format!("{HEAD}{SHELF}{rest}")).unwrap().warnings();
        assert!(
            found.len() == 1
                && found[0].message().contains(message)
                && found[0].line() == Some(line),
            "{found}"
        );
    }
}

#[test]
fn a_missing_bracket_marks_its_own_line_and_no_other() {
    for name in tradepost::bundled_names() {
        let text = tradepost::bundled(name).unwrap();
        for (at, line) in text.lines().enumerate().filter(|it| !it.1.contains('#')) {
            let is_whole = line.starts_with('[') || line.contains('=') && line.contains(['[', '{']);
            let Some(cut) =
                line.rfind([']', '}']).filter(|_| is_whole && line.ends_with([']', '}']))
            else {
                continue;
            };
            let mut lines = Vec::from_iter(text.lines());
            lines[at] = &line[..cut];
            let found = tradepost::Loader::new().parse(name, &lines.join("\n")).unwrap_err();
            assert_eq!(
                Vec::from_iter(found.iter().filter_map(|it| it.line())),
                [at + 1],
                "{line}: {found}"
            );
        }
    }
}

#[test]
fn a_limit_comes_alone() {
    let currencies = String::from_iter((0..17).map(|at| format!("[currency.c{at}]\n")));
    let text = format!("format = 1\nnme = 1\n{currencies}[item.a]\nprice = -1");
    let found = tradepost::Loader::new().parse("shop.toml", &text).unwrap_err();
    assert!(found.len() == 1 && found[0].message().contains("the limit of 16"), "{found}");
}
