//! What the game must set so that the deeds of a lap get their best prices.

use std::collections::BTreeMap;

use tradepost::{MAX_AMOUNT, Number};
use tradepost_core::outline::{Name, Source, Span};

use crate::action::Deed;
use crate::clock::{Clock, Timed};
use crate::economy::Economy;
use crate::extreme::{lowest, within};

/// How far a script goes along a range that has no end, such as `day`.
const FARTHEST: i64 = 1_000;

/// The values that each deed wants, for those names that a script can steer.
pub(crate) struct Conditions(BTreeMap<Deed, Vec<(Name, Number)>>);

impl Conditions {
    pub(crate) fn find(economy: &Economy, deeds: &[Deed], clock: &Clock) -> Timed<Self> {
        let start = |name: &Name| match name {
            Name::Var(at) => economy.catalog.vars()[*at].start().clone(),
            _ => i64::from(*name == Name::Demand).into(),
        };
        let (mut found, mut chosen) = (BTreeMap::new(), Vec::<(Name, Number)>::new());
        // In the second round, a deed that does not care takes what another one needs.
        for &deed in deeds.iter().chain(deeds) {
            clock.check()?;
            let liked = |name: &Name| {
                let known = chosen.iter().find(|(known, _)| known == name && *name != Name::Demand);
                Some(known.map_or_else(|| start(name), |(_, value)| value.clone()))
            };
            let wanted = best_values(economy, deed, liked);
            for (name, value) in &wanted {
                if *value != start(name) && chosen.iter().all(|(known, _)| known != name) {
                    chosen.push((name.clone(), value.clone()));
                }
            }
            found.insert(deed, wanted);
        }
        Ok(Self(found))
    }

    pub(crate) fn of(&self, deed: Deed) -> &[(Name, Number)] {
        self.0.get(&deed).map_or(&[], Vec::as_slice)
    }

    /// Whether every deed that cares about a name wants the same value.
    pub(crate) fn agree_on(&self, name: &Name) -> bool {
        let mut values = self.0.values().flatten().filter(|(other, _)| other == name);
        values.next().is_none_or(|first| values.all(|other| other == first))
    }
}

fn best_values(
    economy: &Economy,
    deed: Deed,
    liked: impl Fn(&Name) -> Option<Number>,
) -> Vec<(Name, Number)> {
    let traits = match deed {
        Deed::Buy { variant, .. } | Deed::Sell { variant, .. } => economy.things.traits(variant),
        _ => &[],
    };
    let (terms, mut region) = (economy.terms(deed), Vec::<(Name, Span)>::new());
    let gates = match deed {
        Deed::Buy { vendor, shelf, variant } => {
            economy.outline.gates(vendor, shelf, economy.things.good(variant))
        }
        _ => Vec::new(),
    };
    for (name, mut span) in
        terms.iter().map(|(term, _)| term).chain(&gates).flat_map(|term| within(term, traits))
    {
        match name {
            _ if region.iter().any(|(known, _)| *known == name) => continue,
            _ if is_counter(&name) => span = Span::whole(0, 0),
            _ if span.high == MAX_AMOUNT.into() => {
                span.high = (&span.low + &FARTHEST.into()).min(span.high)
            }
            _ => {}
        }
        region.push((name, span));
    }
    // No price makes up for goods that are not on the shelf.
    let burden = |region: &[_]| {
        let shut = gates.iter().filter(|gate| gate.bounds(region)[1] == 0).count() as i64;
        terms.iter().map(|(term, best)| best.burden(term, region)).sum::<i64>()
            + shut * 100 * MAX_AMOUNT
    };
    let values = lowest(burden, region, liked).1.into_iter().map(|(name, span)| (name, span.low));
    values
        .filter(|(name, _)| {
            matches!(name, Name::Var(_) | Name::Owned(_) | Name::Demand | Name::Visit)
        })
        .collect()
}

/// Whether a name counts the player's history, which a script starts without.
pub(crate) fn is_counter(name: &Name) -> bool {
    name.source() == Source::History
}
