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
