//! Prints the conformance scripts as cases for a game's own wallet, which every host must pass.
//! What they expect comes from the rules alone. Each line has fields between tabs:
//!
//! | Line | A host does this |
//! | --- | --- |
//! | `shop NAME SEED` | Begins a run, with an empty wallet |
//! | `money ID AMOUNT`, `items ID COUNT`, `copy @ID JSON` | Puts that in the wallet |
//! | `set VARIABLE VALUE`, `allow VENDOR ITEM` | Tells the shop |
//! | `try FAULT NUMBER COMMAND RESULT HELD` | Gives the command. The result is `ok`, `error` or a refusal's code, and the wallet then holds each `ID=COUNT` and nothing else. An instance's id is `@ID` |
//! | `save TEXT` | Compares the shop's save |
//!
//! | Fault | The wallet |
//! | --- | --- |
//! | `none` | Works |
//! | `full` | Has no room |
//! | `throws`, `lies` | Fails at the change of this number, counting from 0; or skips it in silence |
//! | `twin` | Reports a copy of the item `twin` whose id is this number too |

use std::error::Error;

use tradepost::{Change, Command, Host, Pack, Purse, Script, Session};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../conformance");

type Lines = Result<String, Box<dyn Error>>;

pub(crate) fn held(Session { shop, player, .. }: &Session) -> String {
    let money =
        shop.catalog().currencies().map(|it| (it.id().to_string(), player.balance(it.id())));
    let stacks = player.stacks().map(|(id, count)| (id.to_string(), count));
    let all = money.chain(stacks).chain(player.instances().iter().map(|it| (it.id.to_string(), 1)));
    let mut all =
        Vec::from_iter(all.filter(|it| it.1 != 0).map(|(id, count)| format!("{id}={count}")));
    all.sort();
    all.join(" ")
}

/// Each fault that the command could meet, and then the command as it should go.
fn attempts(session: &mut Session, command: Command) -> Lines {
    let (json, before) = (serde_json::to_string(&command)?, held(session));
    let plan = session.shop.plan(command.clone(), &session.player);
    let changes = plan.as_ref().map_or(&[][..], |plan| plan.changes());
    let is_gain = |it: &Change| matches!(it, Change::Store(_) | Change::Items { count: 1.., .. });
    let mut faults = Vec::from_iter(changes.iter().any(is_gain).then_some(("full", 0, "no_room")));
    for (change, at) in changes.iter().zip(0..4) {
        // In a wallet that keeps copies by id, the new copy takes the old one's place all the same.
        let is_back =
            |id| changes.iter().any(|it| matches!(it, Change::Store(new) if new.id == id));
        if !matches!(change, Change::Discard(old) if is_back(old.id)) {
            faults.extend([("throws", at, "error"), ("lies", at, "error")]);
        }
    }
    if let Some(Change::Discard(copy)) = changes.first() {
        faults.push(("twin", copy.id.0, "error"));
    }
    let faults = faults
        .iter()
        .map(|(fault, at, result)| format!("try\t{fault}\t{at}\t{json}\t{result}\t{before}\n"));
    let result = session.execute(command).map_or_else(|refusal| refusal.code(), |()| "ok");
    Ok(String::from_iter(faults) + &format!("try\tnone\t0\t{json}\t{result}\t{}\n", held(session)))
}

fn case(name: &str, seed: &str) -> Lines {
    let (catalog, mut out) = (tradepost::load(name)?, format!("shop\t{name}\t{seed}\n"));
    let mut host = Host::new(&catalog, seed.parse()?);
    let start = host.holdings();
    for (kind, all) in [("money", &start.money), ("items", &start.items)] {
        out.extend(all.iter().map(|(id, count)| format!("{kind}\t{id}\t{count}\n")));
    }
    for copy in &start.instances {
        out += &format!("copy\t{}\t{}\n", copy.id, serde_json::to_string(copy)?);
    }
    host.hold(start)?;
    let text = std::fs::read_to_string(format!("{FOLDER}/{name}.txt"))?;
    for statement in Script::parse(name, &text)?.statements() {
        let commands = match statement.verb() {
            // A script may try to go past the end of its run.
            "next" => host.run_commands(false).unwrap_or_default(),
            "set" | "allow" => {
                statement.run(host.session_mut(), None)?;
                out += &(text.lines().nth(statement.line() - 1).unwrap_or("").replace(' ', "\t")
                    + "\n");
                Vec::new()
            }
            _ => Vec::from_iter(statement.command(host.session_mut())?),
        };
        for command in commands {
            out += &attempts(host.session_mut(), command)?;
        }
    }
    Ok(out + &format!("save\t{}\n", host.save()))
}

/// A script as the commands that it stands for, for a runtime that has no scripts.
fn commands(name: &str, seed: &str) -> Lines {
    let mut session = Session::new(&tradepost::load(name)?, seed.parse()?);
    let text = std::fs::read_to_string(format!("{FOLDER}/{name}.txt"))?;
    let mut out = format!("shop\t{name}\t{seed}\n");
    for statement in Script::parse(name, &text)?.statements() {
        let line = text.lines().nth(statement.line() - 1).unwrap_or("");
        out += &match statement.command(&mut session)? {
            Some(command) => format!("execute\t{}\n", serde_json::to_string(&command)?),
            None => line.replace(' ', "\t") + "\n",
        };
        statement.run(&mut session, None)?;
    }
    Ok(out)
}

pub(crate) fn cases() -> Lines {
    for_each_script(case)
}

fn for_each_script(lines: fn(&str, &str) -> Lines) -> Lines {
    let pinned = std::fs::read_to_string(format!("{FOLDER}/hashes.txt"))?;
    pinned
        .lines()
        .map(|line| Vec::from_iter(line.split(' ')))
        .map(|it| lines(it[0], it[1]))
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let wants_commands = std::env::args().any(|argument| argument == "commands");
    print!("{}", if wants_commands { for_each_script(commands)? } else { cases()? });
    Ok(())
}
