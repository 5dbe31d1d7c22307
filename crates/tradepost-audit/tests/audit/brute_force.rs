//! Looks for loops by playing, with nothing of the audit's: no bounds, values or linear programs.

use tradepost::{Catalog, Session};

use crate::support::{lap_gains, play, wealth};

const LONGEST_LAP: usize = 7;

/// A player who lacks nothing.
fn rich(catalog: &Catalog, seed: u64) -> Session {
    let mut session = Session::new(catalog, seed);
    let items = catalog.items().iter().filter(|item| item.gives().is_none());
    let gifts = Vec::from_iter(
        items.map(|item| format!("give {} 100000", item.id())).chain(["earn 100000000".into()]),
    );
    assert!(play(&mut session, &gifts));
    session
}

/// Every single trade or recipe, in each state of the world that differs most.
fn moves(catalog: &Catalog, count: u32) -> Vec<Vec<String>> {
    let mut moves = Vec::from_iter(
        catalog.recipes().iter().map(|it| vec![format!("craft {} {count}", it.id())]),
    );
    let standings = if catalog.depends_on("standing") { &[0, 100][..] } else { &[0] };
    for verb in ["buy", "sell"] {
        for (vendor, item) in catalog
            .vendors()
            .iter()
            .flat_map(|vendor| catalog.items().iter().map(move |item| (vendor, item)))
        {
            moves.extend(standings.iter().map(|standing| {
                vec![
                    format!("set standing {standing}"),
                    format!("visit {}", vendor.id()),
                    format!("{verb} {} {count}", item.id()),
                ]
            }));
        }
    }
    moves
}

/// The player's wealth, and then the vendors' money.
fn holdings(session: &Session) -> Vec<i64> {
    let vendors = session.catalog().vendors().iter();
    let tills = vendors.map(|it| {
        session.shop.counter_of(it.id(), &session.player).unwrap().vendor_money().unwrap_or(0)
    });
    wealth(session).into_values().chain(tills).collect()
}

/// Whether a lap still gains long after any stock, quota, till or curve in these shops has run out.
fn lasts(start: &Session, lap: &[String]) -> bool {
    let mut session = start.clone();
    (0..400).all(|_| lap_gains(&mut session, lap))
}

/// Tries every combination of a few moves, having played each to see what it does.
pub(crate) fn every_short_lap(catalog: &Catalog, seed: u64) -> Option<Vec<String>> {
    let start = rich(catalog, seed);
    let mut effects = Vec::from_iter(moves(catalog, 1).into_iter().filter_map(|lines| {
        let mut session = start.clone();
        let effect = play(&mut session, &lines).then(|| holdings(&session))?;
        let effect = Vec::from_iter(
            effect.iter().zip(holdings(&start)).map(|(after, before)| after - before),
        );
        let is_till_limited =
            lines.last()?.starts_with("sell") && session.counter().vendor_money().is_some();
        (is_till_limited || (0..20).all(|_| play(&mut session, &lines))).then_some((effect, lines))
    }));
    let all = effects.clone();
    effects.retain(|(effect, _)| {
        !all.iter()
            .any(|(other, _)| other != effect && other.iter().zip(effect).all(|(a, b)| a >= b))
    });
    effects.dedup_by(|a, b| a.0 == b.0);
    extend(&start, &effects, &mut vec![0; holdings(&start).len()], &mut Vec::new())
}

fn extend<'a>(
    start: &Session,
    effects: &'a [(Vec<i64>, Vec<String>)],
    sum: &mut [i64],
    lap: &mut Vec<&'a Vec<String>>,
) -> Option<Vec<String>> {
    let held = sum.len() - start.catalog().vendors().len();
    if sum.iter().all(|&more| more >= 0) && sum[..held].iter().any(|&more| more > 0) {
        let lines = Vec::from_iter(lap.iter().copied().flatten().cloned());
        return lasts(start, &lines).then_some(lines);
    }
    (0..effects.len()).filter(|_| lap.len() < LONGEST_LAP).collect::<Vec<_>>().into_iter().find_map(
        |at| {
            let (effect, lines) = &effects[at];
            sum.iter_mut().zip(effect).for_each(|(sum, more)| *sum += more);
            lap.push(lines);
            let found = extend(start, &effects[at..], sum, lap);
            lap.pop();
            sum.iter_mut().zip(effect).for_each(|(sum, more)| *sum -= more);
            found
        },
    )
}

/// Plays random laps in bulk, with locks and buyback, for shops where the order of moves matters.
pub(crate) fn random_laps(catalog: &Catalog, random: &mut fastrand::Rng) -> Option<Vec<String>> {
    let start = rich(catalog, random.u64(..));
    let mut moves = moves(catalog, 10);
    moves.retain(|lines| play(&mut start.clone(), lines));
    moves.extend([
        vec!["buyback".to_owned()],
        vec!["lock goods".to_owned()],
        vec!["lock goods off".to_owned()],
    ]);
    let mut laps = (0..150).map(|_| {
        Vec::from_iter(
            (0..random.usize(2..=4)).flat_map(|_| random.choice(&moves).unwrap().clone()),
        )
    });
    laps.find(|lap| lasts(&start, lap))
}
