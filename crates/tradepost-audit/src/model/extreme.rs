//! Finds the lowest that a price can be, and where, by splitting the ranges of its inputs.

use std::collections::{BTreeMap, VecDeque};

use crate::outline::{Held, Input, Span, Term};
use tradepost::Number;

/// Some inputs, each held to some of its values.
pub(crate) type Region = Vec<(Input, Span)>;

const MAX_SPLITS: usize = 2_000;

/// Which end of a price the player would like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Best {
    Lowest,
    Highest,
}

impl Best {
    /// What a price costs the player at best, so that lower is always better.
    pub(crate) fn burden(self, term: &Term, region: &Held) -> i64 {
        let [low, high] = term.bounds(region);
        if self == Self::Lowest { low } else { -high }
    }

    /// A bound that no real price passes, where `held` narrows some of its inputs.
    pub(crate) fn of(self, term: &Term, held: &Held) -> i64 {
        if term.is_tangled() {
            // The guard can read traits that the term's own formula does not.
            let burden = |region: &Held| self.burden(term, &[region, held].concat());
            lowest(burden, within(term, held), |_| None).0
        } else {
            self.burden(term, held)
        }
        .abs()
    }
}

/// A term's inputs, with `held` in place of their whole ranges.
pub(crate) fn within(term: &Term, held: &Held) -> Region {
    let mut region = term.inputs();
    for (name, span) in &mut region {
        if let Some((_, narrow)) = held.iter().find(|(other, _)| other == name) {
            *span = narrow.clone();
        }
    }
    region
}

/// A number that `bound` is never under, and the best single values that were found.
/// `bound` must be sound for any part of the region. Values that `liked` gives win ties.
pub(crate) fn lowest(
    bound: impl Fn(&Held) -> i64,
    whole: Region,
    liked: impl Fn(&Input) -> Option<Number>,
) -> (i64, Region) {
    let open = |region: &Region| region.iter().filter(|(_, span)| span.low != span.high).count();
    // The lowest bound comes first, then whatever is nearest to single values, then the oldest.
    let mut parts = BTreeMap::from([((bound(&whole), open(&whole), 0), (0, whole))]);
    let mut made = 0;
    loop {
        let ((least, _, _), (turn, region)) = parts.pop_first().expect("a split leaves parts");
        let mut turns = (turn..turn + region.len()).map(|turn| turn % region.len());
        let split = turns.find_map(|at| Some((at, pieces(&region[at].1, liked(&region[at].0))?)));
        let Some((at, pieces)) = split.filter(|_| made < MAX_SPLITS * 5) else {
            let exact = parts.into_values().map(|(_, region)| region).find(|it| open(it) == 0);
            return (least, exact.filter(|_| open(&region) > 0).unwrap_or(region));
        };
        for piece in pieces {
            let mut part = region.clone();
            part[at].1 = piece;
            made += 1;
            parts.insert((bound(&part).max(least), open(&part), made), (at + 1, part));
        }
    }
}

/// Likely single values first, then two halves that cover the rest.
fn pieces(span: &Span, liked: Option<Number>) -> Option<Vec<Span>> {
    let [below, above] = split(span)?;
    let second = span.step.as_ref().map(|step| &span.low + step);
    let liked = liked.filter(|liked| span.contains(liked));
    let values =
        liked.into_iter().chain([span.low.clone()]).chain(second).chain([span.high.clone()]);
    Some(values.map(Span::at).chain([below, above]).collect())
}

/// Whether a test that is sound for any part of a span holds for all of it, part by part.
pub(crate) fn holds_throughout(span: Span, test: impl Fn(&Span) -> bool) -> bool {
    let mut parts = VecDeque::from([span]);
    for _ in 0..MAX_SPLITS {
        let Some(part) = parts.pop_front() else { return true };
        if !test(&part) {
            let Some(halves) = split(&part) else { return false };
            parts.extend(halves);
        }
    }
    false
}

/// Two parts of a span. Formulas turn at small numbers, so a vast one is cut near 0.
pub(crate) fn split(span: &Span) -> Option<[Span; 2]> {
    let (Span { low, high, .. }, far) = (span, |near: &Number| &(near + &16.into()) * &8.into());
    let cuts =
        [(low >= &Number::ZERO).then(|| far(low)), (high <= &Number::ZERO).then(|| -&far(&-high))];
    let cut = cuts.into_iter().flatten().next().unwrap_or_default();
    let is_vast = high - low > &cut.clone().max(-&cut).max(1_000.into()) * &8.into();
    if is_vast { cut_at(span, &cut) } else { halves(span) }
}

pub(crate) fn halves(span: &Span) -> Option<[Span; 2]> {
    cut_at(span, &(&span.low + &span.high).checked_div(&2.into())?)
}

fn cut_at(Span { low, high, step }: &Span, cut: &Number) -> Option<[Span; 2]> {
    // Scripts and counters have six decimal places.
    let grain = step.clone().unwrap_or(Number::from_millionths(1));
    let middle = low + &(&(cut - low).checked_div(&grain)?.floor() * &grain);
    let next = step.as_ref().map_or(middle.clone(), |step| &middle + step);
    let part = |low: &Number, high: &Number| Span {
        low: low.clone(),
        high: high.clone(),
        step: step.clone(),
    };
    (next > *low && next <= *high).then(|| [part(low, &middle), part(&next, high)])
}
