//! Changes that would close a finding, and the second audit that confirms one.

use std::collections::BTreeSet;

use tradepost::{Number, ShopFile};
use tradepost_core::definition::FindingKind;
use tradepost_core::problem::Key;

use crate::action::{Deed, Lap};
use crate::blame::{Keys, culprit};
use crate::clock::{Clock, Timed};
use crate::economy::Economy;
use crate::lead::{Detail, Lead};
use crate::report::Fix;
use crate::search::search;
use crate::things::Thing;

/// A value that closes one lap may leave another with the same cause.
const ROUNDS: usize = 3;

/// The first change that a second audit confirms; else the likeliest. `audits` are left to spend.
pub(crate) fn find(
    keys: Keys,
    lead: &Lead,
    audits: &mut usize,
    clock: &Clock,
) -> Timed<Option<Fix>> {
    let candidates = candidates(keys, lead);
    for (key, first) in &candidates {
        let mut value = Some(first.clone());
        for _ in 0..ROUNDS {
            let (Some(tried), 1..) = (value.take(), *audits) else { break };
            *audits -= 1;
            let setting = format!("{}={tried}", dotted(key));
            let Ok(file) = keys.file.with(std::slice::from_ref(&setting)) else { break };
            match audit_again(keys, lead, &file, clock)? {
                Ok(leaves_safe) => {
                    return Ok(Some(Fix { setting, is_confirmed: true, leaves_safe }));
                }
                Err(others) => {
                    value = others
                        .into_iter()
                        .find(|other| other.0 == *key && other.1 != tried)
                        .map(|other| other.1)
                }
            }
        }
    }
    let setting = candidates
        .first()
        .filter(|_| *audits == 0)
        .map(|(key, value)| format!("{}={value}", dotted(key)));
    Ok(setting.map(|setting| Fix { setting, is_confirmed: false, leaves_safe: false }))
}

/// Whether a changed shop is proven safe; or, if the finding is still there, what might close it now.
fn audit_again(
    before: Keys,
    lead: &Lead,
    file: &ShopFile,
    clock: &Clock,
) -> Timed<Result<bool, Vec<(Key, String)>>> {
    let economy = Economy::of(file.catalog(), clock)?;
    let (keys, found) = (Keys { file, economy: &economy }, search(&economy, clock));
    found.stop.map_or(Ok(()), Err)?;
    let deeds = |economy: &Economy, lead: &Lead| {
        BTreeSet::from_iter(lead.laps.iter().flatten().map(|step| economy.actions[step.0].deed))
    };
    let (cause, steps) = (before.cause(lead.culprit), deeds(before.economy, lead));
    let same = found.leads.iter().filter(|other| {
        (other.kind == lead.kind || other.kind.is_exploit())
            && (keys.cause(other.culprit) == cause && other.kind == lead.kind
                || deeds(&economy, other) == steps)
    });
    Ok(match same.max_by_key(|other| margin(&economy, other)) {
        Some(left) => Err(candidates(keys, left)),
        None => Ok(!found.leads.iter().any(|other| other.kind.is_exploit())),
    })
}

/// The share of a lap's income that is gain.
fn margin(economy: &Economy, lead: &Lead) -> Number {
    let lap = &lead.laps[0];
    let sales =
        Vec::from_iter(lap.iter().copied().filter(|step| economy.actions[step.0].money > 0));
    economy.money(lap).checked_div(&economy.money(&sales)).unwrap_or_default()
}

/// Keys and their new values, the least drastic first.
fn candidates(keys: Keys, lead: &Lead) -> Vec<(Key, String)> {
    let (economy, lap) = (keys.economy, &lead.laps[0]);
    let money =
        |amount: Number| economy.catalog.currency().number(amount.ceil().to_i64()).to_string();
    if let Detail::Rerolls(_) = lead.detail {
        let least = money(lead.gain.clone());
        let formula =
            economy.terms(lead.culprit).into_iter().find(|(price, _)| !price.inputs().is_empty());
        let price = formula
            .map_or(least.clone(), |(price, _)| format!("\"max({least}, {})\"", price.text()));
        return vec![(keys.cause(lead.culprit), price)];
    }
    let blamed = culprit(economy, lap);
    let count =
        lap.iter().find(|step| economy.actions[step.0].deed == blamed).map_or(1, |step| step.1);
    let each = economy.money(lap).checked_div(&count.into()).unwrap_or_default().max(Number::ONE);
    let mut found = Vec::new();
    match blamed {
        Deed::Sell { vendor, .. } if lead.kind == FindingKind::Flip => {
            found.push((keys.pricing(vendor, "guard"), "true".to_owned()));
        }
        Deed::Craft(at) => {
            let recipe = &economy.catalog.recipes()[at];
            found.extend(
                smaller_yield(keys, lap, recipe.outputs(), count)
                    .map(|(id, count)| (keys.recipe(at).at("out").at(id), count)),
            );
            found.push((keys.recipe(at).at("fee"), money(&each + &recipe.fee().into())));
        }
        Deed::Buy { variant, .. } => {
            let item = economy.outline.describe(economy.things.good(variant)).0;
            found.extend(
                smaller_yield(keys, lap, item.gives().unwrap_or_default(), count)
                    .map(|(id, count)| (keys.item(variant).at("gives").at(id), count)),
            );
            found.push((
                keys.item(variant).at("price"),
                money(&each + &item.price().map_or(0, |band| *band.end()).into()),
            ));
        }
        _ => {}
    }
    for deed in lap.iter().rev().map(|step| economy.actions[step.0].deed).take(8) {
        if let Deed::Sell { vendor, variant } = deed {
            let (key, old) = (
                keys.bid(vendor, variant),
                economy.outline.fraction(vendor, economy.things.good(variant).item),
            );
            let share = &Number::ONE - &margin(economy, lead);
            let stated = economy.outline.stated_bid(vendor, economy.things.good(variant));
            found.extend(stated.map(|(key, bid)| (key, money((&share * &bid.into()).floor()))));
            let hundredths = (&(old * &share) * &100.into()).floor();
            let fraction = hundredths
                .checked_div(&100.into())
                .filter(|new| new < old && key.0.last().is_some_and(|name| name == "fraction"));
            found.extend(fraction.map(|fraction| (key, fraction.to_string())));
            found.extend((lap.len() == 2).then(|| {
                (keys.vendor(vendor).at("pricing").at("guard"), "\"everywhere\"".to_owned())
            }));
            found.extend(
                (lead.kind == FindingKind::Loop)
                    .then(|| (keys.vendor(vendor).at("quota"), "10".to_owned())),
            );
        }
    }
    found
}

/// For a lap that breeds an item, how many of it would only make up for those used.
fn smaller_yield(
    keys: Keys,
    lap: &Lap,
    yields: &[(tradepost::Id, i64)],
    count: i64,
) -> Option<(tradepost::Id, String)> {
    let economy = keys.economy;
    economy
        .net(lap)
        .into_iter()
        .filter(|&(_, net)| net > 0 && economy.money(lap) == Number::ZERO)
        .find_map(|(thing, net)| {
            let Thing::Good(good, _) = economy.things.all[thing] else { return None };
            let (id, made) =
                yields.iter().find(|(id, _)| id == economy.outline.describe(good).0.id())?;
            let fewer = i128::from(*made) - (net + i128::from(count) - 1) / i128::from(count);
            (fewer > 0).then(|| (id.clone(), fewer.to_string()))
        })
}

/// A key as TOML writes it.
fn dotted(key: &Key) -> String {
    let is_bare = |part: &str| part.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    let parts = key.0.iter().map(|part| {
        if is_bare(part) { part.to_string() } else { format!("\"{}\"", part.replace('\\', "\\\\")) }
    });
    Vec::from_iter(parts).join(".")
}
