//! A game's own server runs the step for many players. A map stands in for its database.
use std::collections::HashMap;

use tradepost::{Call, Caller, Online, OnlineRequest, RecordKey, Stored};

type Database = HashMap<RecordKey, Option<String>>;
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn answer(online: &Online, database: &mut Database, call: &Call) -> Fallible<String> {
    let look_up = |key: RecordKey| (key.clone(), database.get(&key).cloned().flatten());
    let mut stored = Stored::from([look_up(RecordKey::of_player(call.player))]);
    let others = online.needs(call.player, call.request, &stored)?;
    stored.extend(others.into_iter().map(look_up));

    let stepped = online.step(call, &stored)?;
    database.extend(stepped.records);
    Ok(stepped.reply)
}

fn main() -> Fallible<()> {
    // A real game makes the secret at random, once, and keeps it with its database.
    let (secret, now_ms) = ([7; 32], 1_800_000_000_000);
    let (online, mut database) =
        (Online::new(&tradepost::load("bazaar")?, secret, now_ms), Database::new());
    for player in ["ann", "bob"] {
        for json in [
            r#"{"execute": {"command": "visit", "vendor": "market"}}"#,
            r#"{"execute": {"command": "buy", "item": "saffron"}}"#,
        ] {
            let call = Call {
                player,
                caller: Caller::Player,
                request: &OnlineRequest::parse(json)?,
                now_ms,
            };
            println!("{}", answer(&online, &mut database, &call)?);
        }
    }
    Ok(())
}
