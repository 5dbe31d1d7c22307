use crate::support::Folder;

const AS_WRITTEN: [&str; 4] = ["--set", "pricing.fraction=1", "--set", "pricing.guard=false"];

#[test]
fn an_exploit_is_written_as_a_script_that_run_replays() {
    let folder = Folder::new();
    let ran = folder
        .run(&[&["audit", "tower", "--json", "--script", "lap.txt"], &AS_WRITTEN[..]].concat(), "");
    let report = ran.json().remove(0);
    let finding = &report["findings"][0];
    assert_eq!(
        (ran.status, &report["verdict"], &finding["kind"]),
        (1, &"exploit".into(), &"flip".into())
    );

    let seed = finding["seed"].to_string();
    let lines = folder
        .run(
            &[&["run", "tower", "lap.txt", "--json", "--seed", &seed], &AS_WRITTEN[..]].concat(),
            "",
        )
        .ok()
        .json();
    let money = |line: usize| lines[line]["money"].as_i64().unwrap();
    assert!(lines.iter().all(|line| line["refused"].is_null()));
    assert_eq!(
        money(lines.len() - 1) - money(finding["setup"].as_array().unwrap().len()),
        finding["gain"]["gold"]
    );
}

#[test]
fn the_exit_status_is_the_verdict() {
    let status =
        |args: &[&str]| Folder::new().run(&[&["audit", "tavern"], args].concat(), "").status;
    let all = [
        &[][..],
        &["--set", "pricing.fraction=2"],
        &["--set", "nonsense=1"],
        &["--time-limit", "0"],
    ];
    assert_eq!(all.map(status), [0, 1, 2, 3]);
}

/// Thirty recipes that each gain, the later ones more.
fn thirty_loops() -> Folder {
    let mut text = "format = 1\n[currency.gold]\n[item.ore]\nprice = 10\nname = '<b>Ore, 5%'
        [vendor.mine]\nbuys = ['*']\nshelf.goods.items = ['ore']\n"
        .to_owned();
    for at in 11..41 {
        text += &format!(
            "[item.bar{at}]\nprice = {}\n[recipe.smelt{at}]\nin.ore = 1\nout.bar{at} = 1\n",
            at * 2
        );
    }
    let folder = Folder::new();
    folder.write("shop.toml", &text);
    folder
}

#[test]
fn a_long_report_is_ranked_and_cut_to_two_screens() {
    let folder = thirty_loops();
    let [brief, all] = [&[][..], &["--all"]]
        .map(|flag| folder.run(&[&["audit", "shop.toml"], flag].concat(), "").out);
    assert!(brief.lines().count() <= 48 && brief.contains("`--all` shows the rest"), "{brief}");
    assert!(
        brief.starts_with("error: loop: a lap with the recipe `smelt40` gains 30 gold"),
        "{brief}"
    );
    assert_eq!(all.matches("= fix: set `recipe.smelt").count(), 30);
}

#[test]
fn the_page_draws_each_finding_and_keeps_names_as_text() {
    let folder = thirty_loops();
    assert_eq!(folder.run(&["audit", "shop.toml", "--out", "audit.html"], "").status, 1);
    let page = String::from_utf8(folder.read("audit.html")).unwrap();
    assert_eq!(page.matches("A cycle that gains").count(), 30);
    assert!(page.contains("+30 gold") && page.contains("&lt;b&gt;Ore") && !page.contains("<b>Ore"));
}

#[test]
fn github_gets_one_annotation_for_each_finding() {
    let ran = thirty_loops().run(&["audit", "shop.toml", "--format", "github"], "");
    assert_eq!((ran.status, ran.out.lines().count()), (1, 31));
    assert!(ran.out.starts_with("::error file=shop.toml,line=156::loop: "), "{ran:?}");
}

#[test]
fn no_name_gives_a_ci_runner_a_command() {
    let folder = Folder::new();
    let shop = "format = 1\nname = '::error::shop'\ncurrency.gold.name = '::error::gold'
        item.a = { price = 9, name = ' ::error::a', description = '::error::text' }
        item.b = { price = 9, name = '##[error]b', rarity = 'r' }\nrarity.r.name = '::error::r'
        item.box = { price = 1, gives.l = 1 }\nloot.l = { name = '::error::l', items = ['a', 'b'] }
        vendor.s = { name = '::error::s', says.greeting = ['::error::hi'], shelf.g = { name = '::error::g', items = ['*'] } }
        run = { visits = 2, reward = 9 }";
    folder.write("shop.toml", shop);
    folder.write("new.toml", shop.replace("price = 9", "price = 8"));
    let script = "earn 50\nvisit s\nlook\nbuy a\nbuy box\npack\nwhy a\nsell a\n";
    for line in [
        "check shop.toml",
        "audit shop.toml --all",
        "prices shop.toml",
        "prices shop.toml a",
        "odds shop.toml l",
        "simulate shop.toml --runs 8",
        "diff shop.toml new.toml",
        "run shop.toml -",
        "play shop.toml",
    ] {
        let ran = folder.run(&Vec::from_iter(line.split(' ')), script);
        assert!(ran.status < 2, "{line}: {ran:?}");
        for text in ran.out.lines().chain(ran.err.lines()) {
            assert!(
                !text.trim_start().starts_with("::") && !text.contains("##["),
                "{line}: {text}"
            );
        }
    }
}
