//! The core's modules import downward, in the order of the groups in `lib.rs`.

use std::path::Path;

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn each_module_imports_only_from_the_groups_above_it() {
    let (root, mut above) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    for group in source(&root.join("lib")).replace('\r', "").split("\n\n") {
        let modules = group.lines().filter_map(|it| it.rsplit_once("mod ")?.1.strip_suffix(';'));
        let modules = Vec::from_iter(modules.map(str::to_owned));
        for module in &modules {
            let text = source(&root.join(module));
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap().to_owned();
                assert!(used == *module || above.contains(&used), "`{module}` imports `{path}`");
            }
        }
        above.extend(modules);
    }
    assert!(above.len() > 10);
}
