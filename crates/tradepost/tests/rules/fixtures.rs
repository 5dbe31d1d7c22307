//! Shop files and saves as users have them. Every later version must read these as they are.

use std::path::Path;

use serde_json::Value;
use tradepost::{Loader, Script, Session};

/// What a few commands print, from a save that was made in the middle of a visit.
#[test]
fn stored_shops_and_saves_still_open_and_go_on_alike() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let read = |name: &str, kind: &str| {
        std::fs::read_to_string(folder.join(format!("{name}.{kind}"))).unwrap()
    };
    for name in ["tower", "cards", "market", "spire", "joker", "tavern", "village"] {
        let file = Loader::new().parse(name, &read(name, "toml")).unwrap();
        let mut session = Session::new(file.catalog(), 0);
        assert_eq!(session.restore(&read(name, "save.json")), Ok(Vec::new()), "{name}");
        let again = format!("look\nset day 40\nvisit {} 9\nlook", file.catalog().vendors()[0].id());
        let (script, stored) = (Script::parse("script", &again).unwrap(), read(name, "jsonl"));
        assert_eq!(stored.lines().count(), 4);
        for (statement, stored) in script.statements().zip(stored.lines()) {
            let found = statement.to_json(&statement.run(&mut session, None).unwrap(), &session);
            let [found, stored] =
                [&found, stored].map(|line| serde_json::from_str::<Value>(line).unwrap());
            for (key, value) in stored.as_object().unwrap().iter().filter(|(key, _)| *key != "line")
            {
                assert!(
                    has_all_of(&found[key], value),
                    "{name}: {key} is {}, not {value}",
                    found[key]
                );
            }
        }
    }
}

/// Whether the two are the same, but for keys that a later version has added.
fn has_all_of(found: &Value, stored: &Value) -> bool {
    match (found, stored) {
        (Value::Object(found), Value::Object(stored))
            if stored.values().any(|it| !it.is_number()) =>
        {
            stored
                .iter()
                .all(|(key, stored)| found.get(key).is_some_and(|it| has_all_of(it, stored)))
        }
        (Value::Array(found), Value::Array(stored)) => {
            found.len() == stored.len() && found.iter().zip(stored).all(|(a, b)| has_all_of(a, b))
        }
        _ => found == stored,
    }
}
