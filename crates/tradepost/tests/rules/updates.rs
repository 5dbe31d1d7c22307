//! Generated shops are played, saved, changed at random and loaded.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::Value;
use tradepost::{Catalog, Command, Loader, Number, Offer, Pack, Purse, Session, TraitValue};

use crate::generated::{command, drift, session, shop_file, shops};

/// Each is a change to the file that `--set` could make.
const SETTINGS: &[&[&str]] = &[
    &["item.a.price=2", "item.a.price=[7, 40]", "item.a.price=90"],
    &["item.gem.price=3", "item.gem.price=[60, 70]", "item.b.price=[1, 5]", "item.b.price=50"],
    &["currency.gold.decimals=2", "currency.gold.decimals=3", "currency.token.decimals=1"],
    &["item.a.weight=0", "item.gem.weight=0", "item.a.copies=5", "item.gem.copies=1"],
    &[
        "vendor.v.shelf.listed.stock=1",
        "vendor.v.shelf.listed.stock=9",
        "vendor.v.shelf.drawn.stock=2",
    ],
    &["vendor.v.shelf.listed.items=['gem', 'a']", "vendor.v.shelf.drawn.items=['b', 'c']"],
    &["vendor.w.shelf.listed.items=['c', 'gem', 'a']", "vendor.v.shelf.drawn.slots=1"],
    &[
        "vendor.v.shelf.drawn.ask=price * 9",
        "vendor.v.shelf.drawn.lock=false",
        "pricing.ask=price + 40",
    ],
    &["trait.edge.roll=[7, 9]", "trait.mark.pick.blue=0", "vendor.v.shelf.listed.resells=false"],
    &["vendor.v.currency=token", "vendor.v.shelf.drawn.distinct=true", "vendor.v.sale=[]"],
];

/// An id, and the table that says what it was.
const RENAMES: &[(&str, &str)] = &[
    ("gem", "item."),
    ("box", "item."),
    ("token", "currency."),
    ("high", "rarity."),
    ("mark", "trait."),
    ("fuss", "counter."),
    ("luck_of", "loot."),
    ("w", "vendor."),
    ("drawn", "vendor.v.shelf."),
];

/// The text with one id renamed, wherever it stands as a word.
fn rename(text: &str, id: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let pieces = text.split_inclusive(|c| !is_word(c));
    pieces
        .map(|it| {
            if it.trim_end_matches(|c| !is_word(c)) == id { format!("new_{it}") } else { it.into() }
        })
        .collect()
}

fn load(text: &str, settings: &[String]) -> Option<Catalog> {
    let file = settings.iter().fold(Loader::new(), Loader::set).parse("patched", text);
    file.ok().map(|file| file.catalog().clone())
}

fn played(seed: u64, rng: &mut Rng) -> Session {
    let mut session = session(seed);
    for _ in 0..40 {
        let _ = session.execute(command(rng, &session));
        drift(rng, &mut session);
    }
    // Loading stocks what is due, as this does.
    session.set("standing", 20).unwrap();
    session
}

/// What the player holds and has bought, with money at its worth.
fn history(session: &Session) -> BTreeMap<String, Number> {
    let mut all = BTreeMap::from_iter(
        session.player.totals().into_iter().map(|(id, count)| (id.to_owned(), count.into())),
    );
    let money = session
        .catalog()
        .currencies()
        .map(|it| (it.id().to_string(), it.number(session.player.balance(it.id()))));
    all.extend(money);
    let save: Value = serde_json::from_str(&session.save()).unwrap();
    for bought in
        save["state"]["player"]["counters"]["#bought"]["values"].as_array().into_iter().flatten()
    {
        all.insert(
            format!("bought {}", bought["item"].as_str().unwrap()),
            bought["value"].as_str().unwrap().parse().unwrap(),
        );
    }
    for vendor in session.catalog().vendors() {
        let sales = session.shop.counter_of(vendor.id(), &session.player).unwrap().sales();
        all.extend(sales.iter().enumerate().map(|(at, sale)| {
            let currency =
                session.catalog().currencies().find(|it| *it.id() == sale.currency).unwrap();
            (
                format!("sale {at} {} {} {}", vendor.id(), sale.item, sale.currency),
                currency.number(sale.total),
            )
        }));
    }
    all
}

/// Why a new game under this file could not have met an offer, judged by the file's own text.
fn fault(offer: &Offer, session: &Session, file: &toml::Table) -> Option<&'static str> {
    let (counter, item) = (session.counter(), offer.item().id().as_str());
    let (vendor, catalog) = (counter.vendor().unwrap(), session.catalog());
    let keys = &file["vendor"][vendor.id().as_str()];
    let shelf = &keys["shelf"][offer.shelf().id().as_str()];
    let is_set = |key: &str| shelf.get(key).and_then(toml::Value::as_bool) == Some(true);
    let is_selected = shelf["items"].as_array().unwrap().iter().any(|it| it.as_str() == Some(item));
    let is_withdrawn =
        file["item"][item].get("weight").and_then(toml::Value::as_integer) == Some(0);
    let ranges = tradepost::price_ranges(catalog)
        .filter(|it| it.vendor.id() == vendor.id() && it.item.id() == item);
    let asks = Vec::from_iter(ranges.filter_map(|range| range.ask));
    let ask = offer.ask().ok().filter(|_| !is_set("resells") || is_selected);
    let price =
        offer.ask().into_iter().flat_map(|ask| ask.breakdown()).find(|step| step.label == "price");
    let band = offer.band().map(|band| {
        catalog.currency().number(*band.start())..=catalog.currency().number(*band.end())
    });
    let most =
        keys.get("prices").and_then(|it| it.get(item)).map_or(offer.shelf().stock(), |_| Some(3));
    let can_roll = |value: &TraitValue, rule: &toml::Value| match value {
        TraitValue::Number(number) => {
            let end = |at: usize| {
                rule.get("roll").map_or_else(|| &rule["start"], |roll| &roll[at]).as_integer()
            };
            (end(0)..=end(1)).contains(&Some(*number))
        }
        TraitValue::Decimal(number) => rule["start"].as_float() == number.to_string().parse().ok(),
        TraitValue::Pick(pick) => rule["pick"][pick.as_str()].as_integer() != Some(0),
    };
    [
        (!is_set("resells") && (!is_selected || is_withdrawn), "it does not belong there"),
        (
            ask.is_some_and(|ask| !asks.iter().any(|range| range.contains(&ask.amount()))),
            "its ask is out of range",
        ),
        (
            price.zip(band).is_some_and(|(price, band)| !band.contains(&price.value)),
            "its price is out of its band",
        ),
        (
            !is_set("resells") && most.is_some() && offer.stock().is_none_or(|it| Some(it) > most),
            "it has too many units",
        ),
        (
            shelf
                .get("slots")
                .and_then(toml::Value::as_integer)
                .is_some_and(|it| offer.slot() as i64 > it),
            "its slot is gone",
        ),
        (offer.is_locked() && !is_set("lock"), "it is locked"),
        (
            offer.is_on_sale()
                && keys.get("sale").is_none_or(|it| it.as_array().unwrap().is_empty()),
            "it is on sale",
        ),
        (
            !is_set("resells")
                && !offer
                    .traits()
                    .iter()
                    .all(|it| can_roll(&it.value, &file["trait"][it.name.as_str()])),
            "a trait is out of range",
        ),
    ]
    .into_iter()
    .find_map(|(is_wrong, why)| is_wrong.then_some(why))
}

/// The file as a table, with the settings made.
fn table(text: &str, settings: &[String]) -> toml::Table {
    let mut file: toml::Table = text.parse().unwrap();
    for (key, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        let (path, last) = key.rsplit_once('.').unwrap();
        let parent = path.split('.').fold(&mut file, |table, part| {
            table.entry(part).or_insert(toml::Table::new().into()).as_table_mut().unwrap()
        });
        parent.insert(last.into(), value.parse().unwrap_or(value.into()));
    }
    file
}

#[test]
fn after_any_update_offers_are_todays_and_nothing_of_the_players_is_forgotten() {
    let (mut updates, mut checked) = (0, 0);
    for seed in shops() {
        let mut rng = Rng::with_seed(seed);
        let old = played(seed, &mut rng);
        // Another generated file differs in nearly every key.
        let mut text = shop_file(if rng.u8(..3) == 0 { seed + 1_000_000 } else { seed });
        let all = SETTINGS.concat();
        let mut settings =
            Vec::from_iter((0..rng.u8(1..5)).map(|_| rng.choice(&all).unwrap().to_string()));
        let mut expected = history(&old);
        if let Some((id, table)) = RENAMES.get(rng.usize(..2 * RENAMES.len())) {
            (text, settings) =
                (rename(&text, id), settings.iter().map(|it| rename(it, id)).collect());
            settings.push(format!("{table}new_{id}.was=['{id}']"));
            expected =
                expected.into_iter().map(|(what, count)| (rename(&what, id), count)).collect();
        }
        let Some(catalog) = load(&text, &settings) else { continue };
        let (mut new, file) = (Session::new(&catalog, 0), table(&text, &settings));
        new.restore(&old.save()).unwrap();
        let why = |new: &Session| {
            format!(
                "{settings:?} over\n{text}\nafter\n{}\n{}\n{}",
                shop_file(seed),
                old.save(),
                new.save()
            )
        };
        // Fewer decimals round, and a vendor without `buyback` undoes no sale.
        let rounds = catalog.currency().decimals() < old.catalog().currency().decimals();
        let is_kept = |what: &String| {
            !(rounds && what.ends_with("gold")
                || what.starts_with("sale") && file["vendor"]["v"].get("buyback").is_none())
        };
        let mut found = history(&new);
        [&mut found, &mut expected].into_iter().for_each(|all| all.retain(|what, _| is_kept(what)));
        assert_eq!(found, expected, "{}", why(&new));
        let ids = |session: &Session| {
            Vec::from_iter(session.player.instances().iter().map(|it| (it.id, it.traits.len())))
        };
        assert_eq!(ids(&new), ids(&old));

        let latest = old.shop.counter_of("v", &old.player).unwrap().visit();
        for (vendor, visit) in
            catalog.vendors().iter().flat_map(|it| (0..=latest).rev().map(move |visit| (it, visit)))
        {
            let _ = new.execute(Command::visit(vendor.id(), visit));
            for offer in new.counter().offers() {
                assert_eq!(
                    fault(&offer, &new, &file),
                    None,
                    "{offer:?} at {visit}, with {}",
                    why(&new)
                );
                checked += 1;
            }
        }
        updates += 1;
    }
    assert!(updates > 250 && checked > 5_000, "{updates} {checked}");
}

#[test]
fn with_no_change_the_future_is_the_same() {
    for seed in shops() {
        let mut rng = Rng::with_seed(seed);
        let mut kept = played(seed, &mut rng);
        let mut loaded = Session::new(&load(&shop_file(seed), &[]).unwrap(), 0);
        assert_eq!(loaded.restore(&kept.save()), Ok(Vec::new()));
        for _ in 0..40 {
            let (command, drifting) = (command(&mut rng, &kept), rng.fork());
            let [kept_did, loaded_did] = [&mut kept, &mut loaded].map(|session| {
                session.shop.clear_events();
                let done = session.execute(command.clone());
                drift(&mut drifting.clone(), session);
                (
                    done,
                    session.shop.events().to_vec(),
                    session.counter().view(),
                    session.player.clone(),
                )
            });
            assert_eq!(kept_did, loaded_did, "{command:?} in\n{}", shop_file(seed));
        }
    }
}
