//! The instructions of one run as a shop grows tenfold. Needs valgrind. Pass a shop's path to count
//! a run of that instead.

#[path = "../../tradepost/benches/count/mod.rs"]
mod count;

use std::error::Error;

use tradepost::{Catalog, Loader};
use tradepost_sim::Simulation;

const SHAPES: [(&str, usize, &str); 4] = [
    ("visits", 100, "visits of a run, where an ask reads `owned`"),
    ("vendors", 30, "vendors of a run"),
    ("held", 100, "instances held in a run"),
    ("slots", 10, "slots and items of a run, where a weight reads `owned`"),
];

fn open(shape: &str, size: usize) -> Result<Catalog, Box<dyn Error>> {
    let items = |count| {
        String::from_iter((0..count).map(|at| format!("item.i{at}.price = {}\n", 5 + at % 7)))
    };
    let rich = "player.money = 100000000\ntrait.edge = { on = ['*'], roll = [1, 9] }\npricing.ask = 'price + owned'\n";
    let body = match shape {
        "visits" => format!(
            "{rich}run.visits = {size}\nvendor.v.shelf.s = {{ items = ['*'], slots = 3 }}\n{}",
            items(8)
        ),
        "held" => format!("{rich}run.visits = 10\nvendor.v.shelf.s.items = ['*']\n{}", items(size)),
        "vendors" => {
            String::from_iter((0..size).map(|at| format!("vendor.v{at}.shelf.s.items = ['*']\n")))
                + &items(8)
        }
        "slots" => format!(
            "run.visits = 3\nvendor.v.shelf.s = {{ items = ['*'], slots = {size}, weight = '1 + owned' }}\n{}",
            items(10 * size)
        ),
        path => return Ok(tradepost::load(path)?),
    };
    Ok(Loader::new()
        .parse("growth.toml", &format!("format = 1\ncurrency.gold = {{}}\n{body}"))?
        .catalog()
        .clone())
}

/// The mean of the four bundled players, once what is worked out only once is known.
fn count(shape: &str, size: usize) -> Result<u64, Box<dyn Error>> {
    let with = |runs: &str| count::instructions(&[shape, &size.to_string(), runs]);
    Ok((with("8")? - with("4")?) / 4)
}

fn main() -> Result<(), Box<dyn Error>> {
    match &count::arguments()[..] {
        [shape, size, runs] => {
            _ = Simulation::new(&open(shape, size.parse()?)?).runs(runs.parse()?).threads(1).run()
        }
        [path] => println!("A simulated run of that shop: {}", count(path, 0)?),
        _ => {
            for (shape, size, name) in SHAPES {
                let (few, many) = (count(shape, size)?, count(shape, 10 * size)?);
                println!("Ten times the {name}: {:.1}", many as f64 / few as f64);
            }
        }
    }
    Ok(())
}
