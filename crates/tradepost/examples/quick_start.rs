//! Load a shop, visit it, buy something and read what happened.
use tradepost::{Command, Player, Shop};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let catalog = tradepost::load("market")?; // a path, or a bundled name
    let mut shop = Shop::new(&catalog, 7); // the run's seed
    let mut player = Player::new(&catalog); // or your game's own wallet and inventory

    shop.execute(Command::visit("chandler", 1), &mut player)?;
    for offer in shop.counter(&player).offers() {
        println!("{:20} {}", offer.item().name(), offer.ask()?.amount());
    }
    shop.execute(Command::buy("rope", 2), &mut player)?;
    shop.drain_events().for_each(|event| println!("{event:?}"));
    Ok(())
}
