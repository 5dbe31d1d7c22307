use crate::support::Folder;

#[test]
fn each_bundled_shop_plays_in_the_terminal() {
    for (shop, purchase) in [("tower", "goods/1"), ("2", "common/1"), ("market", "rope")] {
        let ran = Folder::new()
            .run(
                &["--text", "--seed", "3"],
                &format!("{shop}\nhelp\nbyu\nbuy {purchase}\npack\nquit\n"),
            )
            .ok();
        for expected in ["seed 3", "reroll SHELF", "Bought ", "Your pack"] {
            assert!(ran.out.contains(expected), "{expected}: {}", ran.out);
        }
        assert!(ran.err.contains("did you mean `buy`?"));
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let name = r#"item.rope.name="a\u001b[2J\u0007\nb""#;
    let ran = Folder::new()
        .run(
            &["play", "market", "--text", "--seed", "0", "--set", name],
            "buy rope\nwhy rope\npack",
        )
        .ok();
    assert_eq!(ran.out.matches("a\u{fffd}[2J\u{fffd} b").count(), 5, "{}", ran.out);
}

#[test]
fn a_run_resumes_from_its_save_and_a_damaged_one_is_left_alone() {
    let (folder, args) = (Folder::new(), ["play", "market", "--text", "--save", "run.save"]);
    folder.run(&args, "buy rope 2").ok();
    assert!(folder.run(&args, "").ok().out.contains("226 crowns"));
    folder.write("run.save", "{");
    assert_eq!((folder.run(&args, "buy rope").status, folder.read("run.save")), (2, b"{".to_vec()));
}

#[test]
fn goods_can_be_sold_between_visits() {
    let ran = Folder::new()
        .run(
            &["play", "tower", "--text", "--seed", "0"],
            "buy goods/3\nleave\nsell vault\nexpect money 587\n",
        )
        .ok();
    assert!(ran.err.is_empty() && ran.out.contains("Salvage Yard"), "{ran:?}");
}
