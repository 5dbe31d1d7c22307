//! A game that keeps its own reputation, wallet and bag.
use std::collections::HashMap;

use tradepost::{Change, Command, Number, Pack, Purse, Refusal, Shop, World};

#[derive(Default)]
struct Hero {
    reputation: i64,
    coins: i64,
    bag: HashMap<String, i64>,
}

impl World for Hero {
    fn var(&self, name: &str) -> Option<Number> {
        (name == "standing").then(|| self.reputation.into())
    }
}

impl Purse for Hero {
    fn balance(&self, _currency: &str) -> i64 {
        self.coins
    }

    fn add_money(&mut self, _currency: &str, amount: i64) {
        self.coins += amount;
    }
}

impl Pack for Hero {
    fn count(&self, item: &str) -> i64 {
        self.bag.get(item).copied().unwrap_or(0)
    }

    fn add_items(&mut self, item: &str, count: i64) {
        *self.bag.entry(item.to_owned()).or_default() += count;
    }

    // This hero carries five things at most.
    fn fits(&self, changes: &[Change]) -> bool {
        let added = changes.iter().map(|change| match change {
            Change::Items { count, .. } => *count,
            Change::Store(_) => 1,
            Change::Discard(_) => -1,
            Change::Money { .. } => 0,
        });
        self.bag.values().copied().chain(added).sum::<i64>() <= 5
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut shop = Shop::new(&tradepost::load("market")?, 7);
    let mut hero = Hero { reputation: 60, coins: 100, ..Hero::default() };
    shop.execute(Command::visit("chandler", 1), &mut hero)?;

    // Show a price and its reasons, then buy at that price or not at all.
    let quote = shop.counter(&hero).ask("rope")?;
    quote.breakdown().iter().for_each(|step| println!("{step}"));
    let total = 4 * quote.amount();
    shop.execute(Command::buy("rope", 4).at(total), &mut hero)?;

    assert_eq!(shop.execute(Command::buy("rope", 2), &mut hero), Err(Refusal::NoRoom));
    assert_eq!((hero.coins, hero.bag["rope"]), (100 - total, 4));

    // The shop's own state is one line of text, to keep in the game's save.
    let save = shop.save();
    shop.restore(&save)?;
    Ok(())
}
