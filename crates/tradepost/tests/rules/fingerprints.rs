//! Long random games of each bundled shop, boiled down to a number that may never change.

use tradepost::{Command, Loader, Pack, Session, bundled_names};

fn command(session: &Session, visit: u64, random: &mut impl FnMut(usize) -> usize) -> Command {
    let (catalog, offers) = (session.catalog(), Vec::from_iter(session.counter().offers()));
    let item = catalog.items()[random(catalog.items().len())].id();
    let Some(offer) = offers.get(random(offers.len() + 2)) else {
        return Command::visit(catalog.vendors()[random(catalog.vendors().len())].id(), visit);
    };
    let held = Vec::from_iter(session.player.totals().into_keys());
    match random(9) {
        0..3 => Command::buy_offer(offer.id(), 1 + random(3) as i64 / 2),
        3 | 4 => Command::sell(held.get(random(held.len() + 1)).unwrap_or(&item.as_str()), 2),
        5 => Command::reroll(offer.shelf().id()),
        6 => Command::lock(offer.shelf().id(), Some(offer.slot()), random(2) == 0),
        7 => Command::give(item, 1, None),
        _ => Command::earn(random(900) as i64),
    }
}

fn fingerprint(name: &str, settings: &[&str]) -> u64 {
    let file = settings.iter().copied().fold(Loader::new(), Loader::set).open(name).unwrap();
    let (catalog, mut hash, mut state) = (file.catalog(), 0_u64, 1_u64);
    let mut random = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    for seed in 0..25 {
        let mut session = Session::new(catalog, seed);
        for step in 0..120 {
            if random(12) == 0 {
                let var = &catalog.vars()[random(catalog.vars().len())];
                session.set(var.id(), random(45) as i64).unwrap();
            }
            let refused = session.execute(command(&session, step / 8, &mut random)).err();
            let (counter, mut seen) =
                (session.counter(), format!("{:?}", refused.map(|it| it.code())));
            for offer in counter.offers() {
                let costs =
                    Vec::from_iter(offer.costs().map(|(_, cost)| cost.ok().map(|it| it.amount())));
                let (ask, traits) = (offer.ask().ok().map(|it| it.amount()), offer.traits().iter());
                seen += &format!("{} {ask:?} {costs:?} {:?}", offer.item().id(), offer.stock());
                seen.extend(traits.map(ToString::to_string));
            }
            seen.extend(counter.sellable().map(|held| held.bid.amount().to_string()));
            seen += &format!("{} {}", counter.money(), session.player.instances().len());
            hash = seen
                .bytes()
                .fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3));
        }
    }
    hash
}

#[test]
fn every_roll_and_price_is_as_it_was() {
    let weighted = [
        "vendor.shop.shelf.premium.weight=value + rank",
        "vendor.shop.shelf.totem.weight=value / 7",
    ];
    let shops = bundled_names().map(|name| (name, &[][..])).chain([("cards", &weighted[..])]);
    let lines =
        shops.map(|(name, settings)| format!("{name} {:016x}\n", fingerprint(name, settings)));
    let found = String::from_iter(lines);
    assert!(found == include_str!("fingerprints.txt").replace('\r', ""), "\n{found}");
}
