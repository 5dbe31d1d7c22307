//! What must hold so that the actions of a lap get their best terms.

use std::collections::BTreeMap;

use crate::outline::{Held, Input, Name, Source, Span, Term};
use tradepost::Number;

use crate::clock::{Clock, Timed};
use crate::model::economy::Economy;
use crate::model::extreme::{Best, Region, lowest};
use crate::model::transition::{Action, Transition};
use crate::proof::candidate::{Candidate, Detail};

/// How far a script goes along a range that has no end, such as `day`.
const FARTHEST: i64 = 1_000;
/// Outweighs any price.
const SHUT: i64 = 1 << 50;

pub(super) type Values = Vec<(Input, Number)>;

#[derive(Clone, PartialEq)]
pub(super) struct Conditions {
    /// What the game sets or gives for each action.
    each: BTreeMap<Action, Values>,
    /// What the player brings about before the first lap.
    pub(super) history: Values,
}

/// One amount of a lap.
#[derive(Clone)]
struct Want<'a> {
    action: Action,
    term: Term<'a>,
    best: Best,
    /// How often it counts; `None` for one that must not be 0.
    times: Option<i64>,
    /// The most that the vendor can pay.
    till: i64,
    traits: Region,
    /// The values that the proof found it with.
    held: Region,
}

struct Finder<'a> {
    economy: &'a Economy<'a>,
    wants: Vec<Want<'a>>,
}

impl Conditions {
    /// The likeliest first: a fresh run; the history that suits the whole lap; the same with one
    /// state of the world as well; the history that suits the purchases; and the world's extremes.
    pub(super) fn find(
        economy: &Economy,
        candidate: &Candidate,
        clock: &Clock,
    ) -> Timed<Vec<Self>> {
        let finder = Finder::new(economy, candidate);
        let all = Vec::from_iter(&finder.wants);
        let joint = finder.best(&all, &[], |input| finder.start(input));
        let purchases = Vec::from_iter(finder.wants.iter().filter(|want| !want.action.is_sale()));
        let history = |values: &Values| {
            Vec::from_iter(values.iter().filter(|it| is_the_players(&it.0)).cloned())
        };
        let cheapest = finder.best(&purchases, &[], |input| finder.start(input));
        let mut stances = vec![Vec::new(), history(&joint), joint, history(&cheapest)];
        let odds = candidate
            .actions()
            .into_iter()
            .filter(|action| matches!(action, Action::Draw(_)))
            .flat_map(|it| economy.terms(it));
        let odds =
            Vec::from_iter(odds.flat_map(|term| term.inputs()).filter(|it| is_the_games(&it.0)));
        let ends: [fn(Span) -> Number; 2] = [|it| it.high.min(FARTHEST.into()), |it| it.low];
        stances.extend(ends.map(|end| {
            odds.iter().map(|(input, span)| (input.clone(), end(span.clone()))).collect()
        }));
        let mut found = Vec::new();
        for fixed in stances {
            clock.check()?;
            let conditions =
                Self { each: finder.each(candidate, &fixed), history: history(&fixed) };
            found.extend((!found.contains(&conditions)).then_some(conditions));
        }
        Ok(found)
    }

    pub(super) fn of(&self, action: Action) -> &[(Input, Number)] {
        self.each.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Whether every action that cares about an input wants the same value.
    pub(super) fn agree_on(&self, input: &Input) -> bool {
        let mut values = self.each.values().flatten().filter(|(other, _)| other == input);
        values.next().is_none_or(|first| values.all(|other| other == first))
    }
}

/// Whether a script can stand in for the game and set it.
fn is_the_games(input: &Input) -> bool {
    matches!(
        input.name,
        Name::Var(_)
            | Name::Owned(_)
            | Name::OwnedAmong(_)
            | Name::Money(_)
            | Name::Demand
            | Name::Visit
    )
}

/// Whether a script can bring it about by playing.
fn is_the_players(input: &Input) -> bool {
    input.name.source() == Source::History
        || matches!(input.name, Name::Owned(Some(_)) | Name::Money(1..) | Name::Counter(_))
}

impl<'a> Finder<'a> {
    fn new(economy: &'a Economy, candidate: &Candidate) -> Self {
        let reroll = Transition::new(candidate.culprit, Number::ZERO, []);
        let steps = candidate
            .cycles
            .iter()
            .flat_map(|lap| &lap.0)
            .map(|(transition, count)| (&**transition, count));
        let mut wants = Vec::<Want>::new();
        for (transition, count) in steps.chain(
            matches!(candidate.detail, Detail::Rerolls(_)).then_some((&reroll, &Number::ONE)),
        ) {
            let Some(trade) = economy
                .trade(transition.action)
                .filter(|it| wants.iter().all(|want| want.action != it.action))
            else {
                continue;
            };
            let till = transition.action.vendor().and_then(|it| economy.outline.till(it).money);
            let till = till
                .filter(|_| matches!(candidate.detail, Detail::Route { .. }))
                .unwrap_or(i64::MAX);
            let want = |term, best, times| Want {
                action: trade.action,
                term,
                best,
                times,
                till,
                traits: trade.traits.clone(),
                held: transition.held.clone(),
            };
            let times = count.ceil().to_i64().min(1_000);
            wants.extend(
                trade
                    .amounts
                    .iter()
                    .map(|it| want(it.term, it.best, (!it.is_gate()).then_some(times))),
            );
            // A draw's odds are no amount, but its variables must be as the proof had them.
            let odds = trade
                .terms()
                .into_iter()
                .skip(trade.amounts.len())
                .filter(|it| !it.inputs().is_empty());
            wants.extend(odds.take(20).map(|term| want(term, Best::Lowest, Some(0))));
            if let Action::Buy { vendor, shelf, variant, is_resold: false } = transition.action {
                let openings =
                    economy.outline.openings(vendor, shelf, economy.resources.good(variant));
                wants.extend(openings.into_iter().map(|term| want(term, Best::Highest, None)));
            }
        }
        Self { economy, wants }
    }

    fn start(&self, input: &Input) -> Number {
        match input.name {
            Name::Var(at) => self.economy.catalog.vars()[at].start().clone(),
            Name::Demand => Number::ONE,
            _ => {
                self.economy.counters.get(input).map_or(Number::ZERO, |it| it.memory.start.clone())
            }
        }
    }

    /// What each action wants of the game, where some values are fixed and all other history is fresh.
    fn each(&self, candidate: &Candidate, fixed: &Values) -> BTreeMap<Action, Values> {
        let inputs = self.wants.iter().flat_map(|want| want.term.inputs()).map(|(input, _)| input);
        let fresh =
            inputs.filter(|it| it.name.source() == Source::History).map(|it| (self.start(&it), it));
        let fixed =
            Vec::from_iter(fixed.iter().cloned().chain(fresh.map(|(start, input)| (input, start))));
        let (mut found, mut chosen, mut actions) =
            (BTreeMap::new(), Values::new(), candidate.actions());
        actions.push(candidate.culprit);
        // In the second round, an action that does not care takes what another one needs.
        for &action in actions.iter().chain(&actions) {
            let liked = |input: &Input| {
                chosen
                    .iter()
                    .find(|it| it.0 == *input)
                    .map_or_else(|| self.start(input), |it| it.1.clone())
            };
            let mut wanted = self.best(
                &Vec::from_iter(self.wants.iter().filter(|it| it.action == action)),
                &fixed,
                liked,
            );
            wanted.retain(|(input, _)| is_the_games(input));
            for (input, value) in &wanted {
                if *value != self.start(input) && chosen.iter().all(|(known, _)| known != input) {
                    chosen.push((input.clone(), value.clone()));
                }
            }
            found.insert(action, wanted);
        }
        found
    }

    /// The values that are best for some amounts together.
    fn best(
        &self,
        wants: &[&Want],
        fixed: &[(Input, Number)],
        liked: impl Fn(&Input) -> Number,
    ) -> Values {
        let mut region = Region::new();
        for (want, (input, span)) in
            wants.iter().flat_map(|want| want.term.inputs().into_iter().map(move |it| (want, it)))
        {
            if region.iter().chain(&want.traits).any(|(known, _)| *known == input) {
                continue;
            }
            let (start, far) = (self.start(&input), Number::from(FARTHEST));
            let span = match fixed.iter().find(|(known, _)| *known == input) {
                Some((_, value)) => Span::at(value.clone()),
                None if self.economy.counters.get(&input).is_some() => Span {
                    low: span.low.max(&start - &far),
                    high: span.high.min(&start + &far),
                    ..span
                },

                None => {
                    let span =
                        want.held.iter().find(|it| it.0 == input).map_or(span, |it| it.1.clone());
                    let low = if matches!(input.name, Name::Money(_)) {
                        span.low.max(Number::ZERO).min(span.high.clone())
                    } else {
                        span.low
                    };
                    let is_endless = match input.name {
                        // A clock's dates lie far from its start.
                        Name::Var(at)
                            if self.economy.catalog.vars()[at].milliseconds().is_some() =>
                        {
                            false
                        }
                        Name::Var(_) => span.high == tradepost::MAX_AMOUNT.into(),
                        _ => span.high > 1_000_000_000.into(),
                    };
                    Span {
                        high: if is_endless { &low + &far } else { span.high },
                        low,
                        step: span.step,
                    }
                }
            };
            region.push((input, span));
        }
        let burden = |region: &Held| {
            wants.iter().map(|want| want.burden(region)).fold(0, i64::saturating_add)
        };
        let mut values = lowest(burden, region.clone(), |input| Some(liked(input))).1;
        // A value near the start reads better than an extreme, and is less work to bring about.
        for (at, (input, span)) in region.iter().enumerate() {
            let (start, found, least) = (liked(input), values[at].1.clone(), burden(&values));
            let (way, most) = if found.low < start {
                (-1, &start - &found.low)
            } else {
                (1, &found.low - &start)
            };
            let steps =
                (0..16).chain((4..10).map(|it| 1 << it)).take_while(|&it| Number::from(it) < most);
            let mut nearer =
                steps.map(|it| &start + &(it * way).into()).filter(|it| span.contains(it));
            let is_as_good = |value: Number| {
                values[at].1 = Span::at(value);
                burden(&values) <= least
            };
            if !nearer.any(is_as_good) {
                values[at].1 = found;
            }
        }
        values
            .into_iter()
            .filter(|it| it.0.name.source() != Source::Luck || it.0.name == Name::Demand)
            .map(|(input, span)| (input, span.low))
            .collect()
    }
}

impl Want<'_> {
    /// No price makes up for an action that cannot be done.
    fn burden(&self, region: &Held) -> i64 {
        let [low, high] = self.term.bounds(&[&self.traits, region].concat());
        match (self.times, self.best) {
            (None, _) => SHUT * i64::from(high == 0),
            (_, _) if self.term.is_bid() && low > self.till => SHUT,
            (Some(times), Best::Lowest) => low.min(SHUT >> 12) * times,
            (Some(times), Best::Highest) => {
                -high.min(SHUT >> 12).min(if self.term.is_bid() { self.till } else { high }) * times
            }
        }
    }
}
