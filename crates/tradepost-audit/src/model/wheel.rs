//! A draw or a roll, and its exact mean when the player keeps the best of what is shown.

use std::collections::BTreeMap;

use crate::outline::Good;
use tradepost::Number;

use super::action::{Action, Chance, over};
use crate::clock::{Clock, Timed};

/// The hands that are told apart while a choice is dealt.
const MAX_HANDS: usize = 500;

pub(crate) struct Wheel {
    /// The lowest and highest odds of each bucket.
    pub(crate) odds: Vec<[Number; 2]>,
    pub(crate) outcomes: Vec<Outcome>,
    /// What happens when nothing is drawn, or kept.
    pub(crate) nothing: Action,
    pub(crate) choices: Option<usize>,
    pub(crate) distinct: bool,
    /// Whether each outcome's action is just what happens.
    pub(crate) is_plain: bool,
}

pub(crate) struct Outcome {
    pub(crate) bucket: usize,
    /// `None` for a bucket that gives nothing.
    pub(crate) good: Option<Good>,
    /// The lowest and highest, against the others in its bucket.
    pub(crate) weight: [Number; 2],
    pub(crate) action: Action,
}

/// An item's bucket, its weight there, and whether it is hoped for there.
type Entry = (usize, Number, bool);

impl Wheel {
    /// One bucket, and no choice.
    pub(super) fn new(outcomes: Vec<Outcome>, nothing: Action, is_plain: bool) -> Self {
        Self {
            odds: vec![[Number::ONE; 2]],
            outcomes,
            nothing,
            choices: None,
            distinct: false,
            is_plain,
        }
    }

    fn has_fixed_odds(&self) -> bool {
        self.odds
            .iter()
            .chain(self.outcomes.iter().map(|it| &it.weight))
            .all(|[low, high]| low == high)
    }

    /// The outcome that is worth most, as if it were certain.
    pub(crate) fn luckiest(&self, values: &[Number]) -> Action {
        let best = self.outcomes.iter().max_by_key(|it| it.action.worth(values));
        let liked = best.and_then(|it| it.good).into_iter().collect();
        let action = best.map_or(&self.nothing, |it| &it.action).clone();
        Action { chance: Some(Chance { is_exact: false, liked }.into()), ..action }
    }

    /// The mean of all outcomes. Where the odds can vary, they are as kind as they can be.
    pub(crate) fn mean(&self, values: &[Number], clock: &Clock) -> Timed<Action> {
        let mut ranked =
            Vec::from_iter(self.outcomes.iter().map(|it| (it.action.worth(values), it)));
        ranked.sort_by(|a, b| b.0.cmp(&a.0));
        let (mut is_exact, mut shares) = (self.has_fixed_odds(), Vec::new());
        if is_exact && self.choices.is_none() {
            let entries = self.outcomes.iter().map(|it| (it.bucket, it.weight[0].clone(), true));
            let each = self.shares_by_weight(entries);
            shares.extend(ranked.iter().map(|(_, it)| &each[it.bucket] * &it.weight[0]));
        } else {
            // An outcome is had when it is shown and no better one is.
            let (least, mut missed) = (self.nothing.worth(values), Number::ONE);
            for count in (1..=ranked.len())
                .take_while(|count| self.choices.is_none() || ranked[count - 1].0 > least)
            {
                clock.check()?;
                let hoped = ranked.iter().enumerate().map(|(at, it)| (it.1, at < count));
                let miss = self
                    .miss(hoped)
                    .unwrap_or_else(|| (Number::ZERO, is_exact = false).0)
                    .min(missed.clone());
                shares.push(&std::mem::replace(&mut missed, miss) - &missed);
            }
        }
        let rest = shares.iter().fold(Number::ONE, |rest, share| &rest - share);
        let mixed =
            || ranked.iter().map(|it| &it.1.action).zip(&shares).chain([(&self.nothing, &rest)]);
        let money =
            mixed().fold(Number::ZERO, |sum, (action, share)| &sum + &(&action.money * share));
        let flows = mixed().flat_map(|(it, share)| {
            it.flows.iter().map(move |(thing, count)| (*thing, count * share))
        });
        let liked = ranked[..shares.len()].iter().filter_map(|it| it.1.good).collect();
        Ok(Action {
            held: self.nothing.held.clone(),
            chance: Some(Chance { is_exact: is_exact && self.is_plain, liked }.into()),
            ..Action::new(self.nothing.deed, money, flows)
        })
    }

    /// The least chance that nothing hoped for is shown; `None` if that is too hard to work out.
    fn miss<'o>(&self, outcomes: impl Iterator<Item = (&'o Outcome, bool)>) -> Option<Number> {
        let (shown, mut items) = (self.choices.unwrap_or(1), BTreeMap::<_, Vec<Entry>>::new());
        let is_distinct = self.distinct && shown > 1;
        (!is_distinct || self.odds.len() == 1 || self.has_fixed_odds()).then_some(())?;
        for (Outcome { bucket, good, weight, .. }, is_hoped) in outcomes {
            let entry = (*bucket, weight[usize::from(is_hoped)].clone(), is_hoped);
            items.entry(good.map(|it| it.item)).or_default().push(entry);
        }
        // Items that nothing tells apart are one class, and a hand says how many of each it has.
        let mut classes = BTreeMap::<_, i64>::new();
        for (item, entries) in items {
            *classes.entry((entries, is_distinct && item.is_some())).or_default() += 1;
        }
        let mut hands = BTreeMap::from([(Vec::new(), Number::ONE)]);
        for _ in 0..shown {
            for (hand, chance) in std::mem::take(&mut hands) {
                let left = classes.iter().enumerate().flat_map(
                    |(class, ((entries, is_used_up), count))| {
                        let left = Number::from(
                            count - hand.iter().filter(|&&it| it == class).count() as i64,
                        );
                        let class = is_used_up.then_some(class);
                        entries.iter().map(move |(bucket, weight, is_hoped)| {
                            (class, (*bucket, weight * &left, *is_hoped))
                        })
                    },
                );
                let (shares, mut rest) =
                    (self.shares_by_weight(left.clone().map(|it| it.1)), chance.clone());
                let mut deal = |class: Option<usize>, chance: Number| {
                    let mut next = Vec::from_iter(hand.iter().copied().chain(class));
                    next.sort_unstable();
                    if chance > Number::ZERO {
                        let sum = hands.entry(next).or_default();
                        *sum = &*sum + &chance;
                    }
                };
                for (class, (bucket, weight, is_hoped)) in left {
                    let share = &(&shares[bucket] * &weight) * &chance;
                    rest = &rest - &share;
                    (!is_hoped).then(|| deal(class, share));
                }
                deal(None, rest);
                (hands.len() <= MAX_HANDS).then_some(())?;
            }
        }
        Some(hands.values().fold(Number::ZERO, |sum, chance| &sum + chance))
    }

    /// For each bucket, the chance of one unit of weight in it. Buckets with more of what is hoped
    /// for have their highest odds, and the others their lowest.
    fn shares_by_weight(&self, entries: impl Iterator<Item = Entry>) -> Vec<Number> {
        let mut sums = vec![[Number::ZERO; 2]; self.odds.len()];
        for (bucket, weight, is_hoped) in entries {
            sums[bucket][..=usize::from(is_hoped)]
                .iter_mut()
                .for_each(|sum| *sum = &*sum + &weight);
        }
        let hopes = Vec::from_iter(sums.iter().map(|[all, hoped]| over(hoped, all)));
        let shares_from = |least: &Number| {
            let odds = (0..sums.len()).map(|at| match sums[at][0] == Number::ZERO {
                true => Number::ZERO,
                false => self.odds[at][usize::from(hopes[at] >= *least)].clone(),
            });
            let total = odds.clone().fold(Number::ZERO, |sum, it| &sum + &it);
            Vec::from_iter(odds.zip(&sums).map(|(odds, [all, _])| over(&odds, &(&total * all))))
        };
        let hit = |shares: &Vec<Number>| {
            shares
                .iter()
                .zip(&sums)
                .fold(Number::ZERO, |sum, (it, [_, hoped])| &sum + &(it * hoped))
        };
        let tries = if self.odds.iter().all(|[low, high]| low == high) { 1 } else { hopes.len() };
        hopes.iter().take(tries).map(shares_from).max_by_key(hit).unwrap_or_default()
    }
}
