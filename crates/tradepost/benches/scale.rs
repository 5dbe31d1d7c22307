//! How many times the instructions ten times the work takes, for single commands. Needs valgrind.

mod count;

use std::error::Error;

use tradepost::{Command, InstanceId, Loader, Session};

const SHAPES: [(&str, usize); 3] = [
    ("pooled goods on a list", 10_000),
    ("instances sold singly, the newest first", 1_900),
    ("instances sold singly, the oldest first", 1_900),
];

/// Sets a shape up, and then does its work if it `counts`.
fn work(shape: usize, size: usize, counts: bool) -> Result<(), Box<dyn Error>> {
    let body = match shape {
        0 => String::from_iter(
            (0..size).map(|at| format!("item.i{at} = {{ price = 5, copies = 3 }}\n")),
        ),
        _ => "item.sword.price = 5\ntrait.edge.roll = [1, 9]".to_owned(),
    };
    let text = format!("format = 1\ncurrency.gold = {{}}\nvendor.v.shelf.s.items = ['*']\n{body}");
    let mut session = Session::new(Loader::new().parse("scale.toml", &text)?.catalog(), 0);
    let mut commands = vec![Command::visit("v", 1)];
    if shape > 0 {
        (0..size).try_for_each(|_| session.execute(Command::give("sword", 1, None)))?;
        let sell = |id| {
            if shape == 1 {
                Command::sell("sword", 1)
            } else {
                Command::sell_instances([InstanceId(id)])
            }
        };
        commands.extend((1..=size as u64).map(sell));
    }
    commands.into_iter().filter(|_| counts).try_for_each(|command| session.execute(command))?;
    // Freeing what is left would count for one side only.
    std::mem::forget(session);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [shape, size, counts] = &count::arguments()[..] {
        return work(shape.parse()?, size.parse()?, counts.parse()?);
    }
    for (shape, (name, size)) in SHAPES.into_iter().enumerate() {
        let with = |size: usize, counts| {
            count::instructions(&[&shape.to_string(), &size.to_string(), counts])
        };
        let cost = |size| Ok::<_, String>((with(size, "true")? - with(size, "false")?) as f64);
        println!("Ten times the {name}: {:.1}", cost(10 * size)? / cost(size)?);
    }
    Ok(())
}
