//! A game that keeps its own reputation, wallet and bag.
use std::collections::HashMap;

use tradepost::{
    Change, Command, Instance, InstanceId, Loader, Number, Pack, Purse, Refusal, Shop, World,
};

#[derive(Default)]
struct Hero {
    reputation: i64,
    coins: i64,
    bag: HashMap<String, i64>,
    gear: Vec<Instance>,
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

    // This hero carries five things at most, and can always get rid of some.
    fn fits(&self, changes: &[Change]) -> bool {
        let added = changes.iter().map(|change| match change {
            Change::Items { count, .. } => *count,
            Change::Store(_) => 1,
            Change::Discard(_) => -1,
            Change::Money { .. } => 0,
        });
        let added: i64 = added.sum();
        added <= 0 || self.bag.values().sum::<i64>() + self.gear.len() as i64 + added <= 5
    }

    // Copies with a rolled rarity or traits. Leave all three out if the shop has none.
    fn instances(&self) -> &[Instance] {
        &self.gear
    }

    fn store(&mut self, instance: Instance) {
        self.gear.push(instance);
    }

    fn discard(&mut self, instance: &Instance) {
        self.gear.retain(|held| held.id != instance.id);
    }
}

const SHOP: &str = "format = 1
[currency.gold]
[pricing.standing]
[item]
rope = { price = 6 }
sword = { price = [30, 45] }
[trait.edge]
on = ['sword']
roll = [1, 5]
[trait.durability]
on = ['sword']
range = [0, 1]
start = 1
[service.repair]
ask = '20 * (1 - trait.durability)'
set = { durability = 1 }
[vendor.smith]
services = ['repair']
shelf.goods.items = ['*']";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = Loader::new().parse("shop.toml", SHOP)?; // or `include_str!("shop.toml")`
    let mut shop = Shop::new(file.catalog(), 7);
    let mut hero = Hero { reputation: 60, coins: 100, ..Hero::default() };
    shop.execute(Command::visit("smith", 1), &mut hero)?;

    // Show a price and its reasons, then buy at that price or not at all.
    let quote = shop.counter(&hero).ask("rope")?;
    quote.breakdown().iter().for_each(|step| println!("{step}"));
    let total = 4 * quote.amount();
    shop.execute(Command::buy("rope", 4).at(total), &mut hero)?;

    assert_eq!(shop.execute(Command::buy("rope", 2), &mut hero), Err(Refusal::NoRoom));
    assert_eq!((hero.coins, hero.bag["rope"]), (100 - total, 4));

    shop.execute(Command::buy("sword", 1), &mut hero)?;
    println!("a sword with {}", hero.gear[0].traits[1]);

    // Gear that the game made has the game's own id and data.
    let mut sword = Instance::new(InstanceId(7001), "sword")
        .with_trait("durability", 0.75)
        .with_data(&"Biter")?;
    sword.on_roster = true; // equipped, so it cannot be sold
    hero.gear.push(sword);
    shop.execute(Command::service("repair", InstanceId(7001)), &mut hero)?;
    assert_eq!(hero.gear[1].get("durability"), Some(&1.into()));
    assert_eq!(hero.gear[1].data(), Some("Biter".to_owned()));
    assert_eq!(
        shop.execute(Command::sell_instances([InstanceId(7001)]), &mut hero),
        Err(Refusal::OnRoster)
    );

    // The shop's own state is one line of text, to keep in the game's save.
    let save = shop.save();
    shop.restore(&save)?;
    Ok(())
}
