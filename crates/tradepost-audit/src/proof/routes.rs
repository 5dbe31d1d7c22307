//! The most that a lap gains before something runs out, or its prices have moved.

use tradepost::Number;
use tradepost_core::internals::definition::FindingKind;

use super::lead::{Detail, Lead};
use super::search::at_will;
use crate::model::action::{Action, Deed, Lap, Phase, over};
use crate::model::courses::LONG_RUN;
use crate::model::economy::Economy;
use crate::model::things::{MONEY, Thing};

pub(super) fn lead(economy: &Economy, lap: Lap) -> Lead {
    let mut lead = at_will(economy, FindingKind::Route, lap.clone());
    let limit = limits(economy, &lap).min();
    let moving = Vec::from_iter(
        lap.actions().filter(|it| it.phase == Phase::Early && it.deed != Deed::Recount),
    );
    // Part of a long or uneven lap can be done, or all of one at lower prices, but not half a sale.
    let is_rigid = lap.0.len() <= 2
        && lap.0.iter().all(|(_, count)| *count == lap.0[0].1)
        && lap.actions().all(|it| economy.terms(it.deed).iter().all(|it| it.inputs().is_empty()));
    let times =
        limit.as_ref().map(|(times, ..)| if is_rigid { times.floor() } else { times.clone() });
    let (mut renews, mut last) = (false, None);
    if let (Some((_, deed, is_renewed)), Some(times)) = (limit, &times) {
        (lead.gain, renews, last) = (&lead.gain * times, is_renewed, Some(deed));
    }
    if let Some(first) = moving.first().filter(|_| lead.gain > Number::ZERO || last.is_none()) {
        let total =
            while_it_gains(economy, &lap, times.as_ref().map_or(LONG_RUN, |it| it.ceil().to_i64()));
        if last.is_none() || total < lead.gain {
            let moves =
                moving.iter().filter_map(|it| economy.deal(it.deed)).flat_map(|deal| deal.moves);
            let mut memories = moves.filter_map(|step| economy.courses.get(&step.of));
            renews |= memories.any(|it| it.memory.resets || it.memory.drifts);
            (lead.gain, last) = (total, Some(first.deed));
        }
    }
    let culprit = last.filter(|deed| *deed != Deed::Recount).unwrap_or(lead.culprit);
    Lead { culprit, detail: Detail::Route { renews }, ..lead }
}

/// How many laps each limit allows, the deed that meets it, and whether time renews it.
fn limits(economy: &Economy, lap: &Lap) -> impl Iterator<Item = (Number, Deed, bool)> {
    let units = lap.0.iter().filter_map(|(action, own)| {
        let (limit, deed) = (action.limit?, action.deed);
        let count = if deed == Deed::Recount { own.clone() } else { lap.count(deed) };
        Some((over(&limit.most.into(), &count), deed, limit.renews))
    });
    let reserves =
        lap.net().into_iter().filter(|(_, net)| *net < Number::ZERO).filter_map(|(thing, net)| {
            let (size, renews) = match economy.things.all[thing] {
                Thing::Till(vendor) => {
                    (economy.outline.till(vendor).money?, economy.outline.till(vendor).renews)
                }
                Thing::Pool(item) => (economy.outline.copies(item)?, false),
                _ => return None,
            };
            let drain = lap.actions().find(|action| action.uses().any(|flow| flow.0 == thing))?;
            Some((over(&size.into(), &-&net), drain.deed, renews))
        });
    units.chain(reserves)
}

/// The sum of a lap's gains as it moves its own prices. Far along, they are bounded in blocks.
fn while_it_gains(economy: &Economy, lap: &Lap, most: i64) -> Number {
    let deals = Vec::from_iter(
        lap.0.iter().map(|(it, _)| economy.deal(it.deed).filter(|_| it.phase == Phase::Early)),
    );
    let (mut total, mut laps) = (Number::ZERO, 0);
    while laps < most.min(LONG_RUN) {
        let money = |(action, count): &(std::rc::Rc<Action>, Number), deal| {
            let Some(deal) = deal else { return Some(&action.money * count) };
            let mut held = economy
                .courses
                .after(deal, (&lap.count(action.deed) * &laps.into()).floor().to_i64());
            held.extend(action.held.iter().cloned());
            let flows = deal.at(&held)?.flows.into_iter().filter(|flow| flow.0 == MONEY);
            Some(&Number::from(flows.map(|flow| flow.1).sum::<i64>()) * count)
        };
        let mut each = lap.0.iter().zip(&deals).map(|(step, deal)| money(step, deal.as_ref()));
        let gain = each.try_fold(Number::ZERO, |sum, money| Some(&sum + &money?));
        let Some(gain) = gain.filter(|gain| *gain > Number::ZERO) else { break };
        let block = if laps < 128 { 1 } else { laps / 16 }.min(most - laps);
        (total, laps) = (&total + &(&gain * &block.into()), laps + block);
    }
    total
}
