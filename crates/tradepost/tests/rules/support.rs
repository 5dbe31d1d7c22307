use proptest::test_runner::{Config, RngSeed};
use tradepost::{Catalog, Event, Loader, Number, Script, Session};

pub(crate) const HEAD: &str = "format = 1\n[currency.gold]\n";

/// A shop from the text that follows `[currency.gold]`.
pub(crate) fn catalog(body: &str) -> Catalog {
    Loader::new().parse("shop.toml", &format!("{HEAD}{body}")).unwrap().catalog().clone()
}

/// What loading such a shop says is wrong with it.
pub(crate) fn errors(body: &str) -> String {
    Loader::new().parse("shop.toml", &format!("{HEAD}{body}")).unwrap_err().to_string()
}

pub(crate) fn session(body: &str) -> Session {
    Session::new(&catalog(body), 0)
}

pub(crate) fn bundled(name: &str, seed: u64, settings: &[&str]) -> Session {
    let loader = settings.iter().copied().fold(Loader::new(), Loader::set);
    Session::new(loader.open(name).unwrap().catalog(), seed)
}

/// Runs commands separated by `;`. Each `expect` must hold, and each refusal must be expected.
#[track_caller]
pub(crate) fn play(session: &mut Session, script: &str) -> Vec<Event> {
    let script = Script::parse("script", &script.replace(';', "\n")).unwrap();
    let (mut events, mut refused) = (Vec::new(), None);
    for statement in script.statements() {
        let before = session.save();
        let awaited = statement.text().contains("expect refused");
        assert!(refused.is_none() || awaited, "{refused:?} before `{}`", statement.text());
        let outcome = statement.run(session, refused).unwrap_or_else(|error| panic!("\n{error}"));
        refused = outcome.refused.filter(|_| !awaited);
        assert!(refused.is_none() || session.save() == before, "a refusal changed something");
        events.extend(outcome.events);
    }
    assert_eq!(refused, None, "at the end");
    events
}

/// Each offer as `item rarity ask`.
pub(crate) fn offers(session: &Session) -> Vec<String> {
    let offers = session.counter().offers().map(|offer| {
        let rarity = offer.rarity().map_or("-", |rarity| rarity.id());
        format!("{} {rarity} {}", offer.item().id(), offer.ask().unwrap().amount())
    });
    offers.collect()
}

pub(crate) fn number(text: &str) -> Number {
    text.parse().unwrap()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Fails if counts are further from these odds than chance allows once in about 30,000 times.
#[track_caller]
pub(crate) fn assert_fits(counts: &[u32], weights: &[f64]) {
    let scale = f64::from(counts.iter().sum::<u32>()) / weights.iter().sum::<f64>();
    let pairs = counts.iter().zip(weights);
    let chi2: f64 = pairs
        .map(|(&seen, weight)| (f64::from(seen) - weight * scale).powi(2) / (weight * scale))
        .sum();
    // The Wilson-Hilferty approximation of the quantile at four standard deviations.
    let freedom = (counts.len() - 1) as f64;
    let spread = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - spread + 4.0 * spread.sqrt()).powi(3);
    assert!(counts.len() == weights.len() && chi2 < limit, "{chi2} is over {limit}: {counts:?}");
}
