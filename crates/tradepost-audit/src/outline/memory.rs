//! What the shop remembers of trades, and how each moves it: the file's counters and the built-in ones.

use tradepost_core::internals::{Count, CounterRule, Goods, Interval, Name, Occasion, Span};
use tradepost_core::{Counter, Number, Shelf};

use super::term::{Held, Input, Side, Term};
use super::{Outline, is_the_players};

/// One remembered number.
pub(crate) struct Memory {
    /// Its first value.
    pub(crate) start: Number,
    /// All that it can ever be.
    pub(crate) reach: Span,
    /// Whether time takes it back to `start`.
    pub(crate) resets: bool,
    /// Whether time, or a new visit, can take it elsewhere.
    pub(crate) drifts: bool,
    /// Whether the player can change it by other means than [`Move`]s.
    pub(crate) is_loose: bool,
}

/// What an event does to a remembered number.
#[derive(Clone)]
pub(crate) struct Move<'a> {
    /// Which.
    pub(crate) of: Input,
    /// Whether it always comes with its deed.
    pub(crate) is_certain: bool,
    /// A counter's formula, or else a fixed step.
    pub(super) term: Term<'a>,
}

impl<'a> Move<'a> {
    /// What it reads.
    pub(crate) fn inputs(&self) -> Vec<(Input, Span)> {
        self.term.inputs()
    }

    /// The least and the most that it adds, before a counter's `min` and `max` are applied.
    pub(crate) fn step(&self, held: &Held) -> [Number; 2] {
        let Some(formula) = self.term.formula else {
            return self.term.bounds(held).map(Number::from);
        };
        let step = formula.distance_from(&self.of.name, &|name| self.term.range(name, held));
        // A formula without a result leaves the counter as it was.
        let step = if self.term.is_sure(held) { step } else { step.union(Number::ZERO.into()) };
        step.ends().map(|end| end.storable())
    }

    /// The values that it can lead to, where `held` has those that it starts from.
    pub(crate) fn next(&self, held: &Held) -> Span {
        let before = self.term.range(&self.of.name, held).unwrap_or(Interval::ANYTHING);
        let [low, high] = match self.rule() {
            Some(rule) => {
                let after = self.term.exact(held);
                let after = if self.term.is_sure(held) { after } else { after.union(before) };
                after.ends().map(|end| rule.settle(&end))
            }
            None => before.plus(&Number::from(self.term.bounds(held)[0]).into()).ends(),
        };
        let step = self
            .rule()
            .map_or(Some(Number::ONE), |rule| rule.reach(self.term.ever.catalog).step.clone());
        Span { low, high, step }
    }

    fn rule(&self) -> Option<&'a CounterRule> {
        let Name::Counter(at) = self.of.name else { return None };
        Some(&self.term.ever.catalog.counters[at])
    }
}

impl<'a> Term<'a> {
    /// What an event in this place does to the counters.
    pub(super) fn counts(self, occasion: Occasion) -> impl Iterator<Item = Move<'a>> {
        self.ever.catalog.counters.iter().enumerate().filter_map(move |(at, rule)| {
            let formula = rule.after_for(occasion, self.ever.good)?;
            Some(Move {
                of: self.input(&Name::Counter(at))?,
                is_certain: true,
                term: self.with(formula, Side::Count),
            })
        })
    }

    /// A step in one of the built-in counts, if any formula reads that.
    pub(super) fn adds(self, count: Count, units: i64) -> Option<Move<'a>> {
        self.ever.catalog.counts_read.contains(&count).then_some(())?;
        Some(Move {
            of: self.input(&Name::Count(count, None))?,
            is_certain: true,
            term: self.fixed(units),
        })
    }
}

impl<'a> Outline<'a> {
    /// Whether any formula reads something that trades move.
    pub(crate) fn remembers(&self) -> bool {
        !self.catalog.counters.is_empty()
            || self.catalog.counts_read.iter().any(|it| *it != Count::Seen)
    }

    /// What is known of an input that events move; `None` for any other.
    pub(crate) fn memory(&self, of: &Input) -> Option<Memory> {
        let rule = match of.name {
            Name::Counter(at) => &self.catalog.counters[at],
            Name::Count(count, _) if count != Count::Seen => return Some(self.built_in(count, of)),
            _ => return None,
        };
        let (reach, good) =
            (rule.reach(self.catalog).clone(), of.item.map(|it| self.catalog.plain(it)));
        let fades_at_once = rule.fade.as_ref().is_some_and(|fade| {
            let term = Term { loot: of.source, ..self.place(of.vendor, None, good) }
                .with(fade, Side::Count);
            let today = [(Name::Days.into(), Span::whole(0, 0))];
            Move { of: of.clone(), is_certain: true, term }.step(&today) != [Number::ZERO; 2]
        });
        let by_the_game = [Occasion::Visit, Occasion::Offer].map(|it| rule.after(it).is_some());
        Some(Memory {
            start: rule.start.clone(),
            reach,
            resets: rule.resets.ends(),
            drifts: rule.fade.is_some() || by_the_game.contains(&true),
            is_loose: fades_at_once || is_the_players(&rule.resets),
        })
    }

    fn built_in(&self, count: Count, of: &Input) -> Memory {
        // What an offer counts starts from 0 again with a fresh offer.
        let shelf =
            of.vendor.zip(of.source).map(|(at, shelf)| &self.catalog.vendors[at].shelves[shelf]);
        let renews =
            |it: &Shelf| it.reroll.is_some() || it.refill.is_some() || is_the_players(&it.restock);
        Memory {
            start: Number::ZERO,
            reach: count.span(),
            resets: shelf.is_some_and(|shelf| shelf.restock.ends()),
            drifts: false,
            is_loose: shelf.is_some_and(renews),
        }
    }

    /// What a recipe does to the counters. Each hears of the first item made that it counts.
    pub(super) fn crafted(&self, occasion: Occasion, made: &Goods) -> Vec<Move<'a>> {
        let goods = made.amounts.iter().filter_map(|(amount, formula)| {
            Some((self.catalog.plain(amount.of.item()?), formula.is_none()))
        });
        let mut events = Vec::from_iter(goods.map(|(good, is_made)| (Some(good), is_made)));
        let is_idle = events.is_empty();
        events.extend(events.iter().all(|it| !it.1).then_some((None, is_idle)));
        let mut moves = Vec::<Move>::new();
        for (good, is_certain) in events {
            for new in self.place(None, None, good).counts(occasion) {
                let is_counted = good.is_some() || new.rule().is_some_and(|rule| rule.on.is_none());
                if is_counted && moves.iter().all(|old| old.of != new.of || !old.is_certain) {
                    moves.push(Move { is_certain, ..new });
                }
            }
        }
        moves
    }

    /// What the player can bring about at a vendor besides plain trades, each with its name.
    pub(crate) fn side_moves(&self, at: usize) -> Vec<(&'static str, Move<'a>)> {
        let (catalog, mut moves) = (self.catalog, Vec::new());

        let vendor = &catalog.vendors[at];
        for shelf in &vendor.shelves {
            let place = |good| self.place(Some(at), Some(shelf.at), good);
            let rerolled = place(None).counts(Occasion::Reroll).filter(|_| shelf.reroll.is_some());
            moves.extend(rerolled.map(|it| ("a reroll", it)));
            if shelf.reroll.is_some() || shelf.refill.is_some() || is_the_players(&shelf.restock) {
                let goods = shelf
                    .buckets
                    .iter()
                    .flat_map(|it| it.items().map(|item| catalog.dealt(item, it)));
                let offers = goods.flat_map(|good| place(Some(good)).counts(Occasion::Offer));
                moves.extend(offers.map(|it| ("a fresh offer", it)));
            }
        }
        let assemblies = (0..catalog.items.len()).filter(|&it| !catalog.items[it].parts.is_empty());
        let assemblies = Vec::from_iter(assemblies.map(|item| catalog.plain(item)));
        for &good in &assemblies {
            moves.extend(
                self.place(Some(at), None, Some(good))
                    .counts(Occasion::Sell)
                    .map(|it| ("an assembly", it)),
            );
        }
        if vendor.buyback > 0 {
            let sold = self.goods().into_iter().filter(|&good| vendor.can_take(good));
            for good in sold.chain(assemblies) {
                let place = self.place(Some(at), None, Some(good));
                // Without purchases, `traded` can only come back to where it was.
                let is_offered = vendor.stocks(good.item) || vendor.reselling_shelf().is_some();
                let traded = place.adds(Count::Traded, 1).filter(|_| is_offered);
                moves.extend(place.counts(Occasion::Buy).chain(traded).map(|it| ("a buyback", it)));
            }
        }
        moves
    }

    /// What an input is in a real game just now, if that does not depend on an offer.
    pub(crate) fn read(&self, input: &Input, counter: Counter) -> Option<Number> {
        input.name.read(counter, input.vendor, input.item, input.source)
    }
}
