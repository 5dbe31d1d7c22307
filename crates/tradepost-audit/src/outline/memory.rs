//! What the shop remembers of trades, and how each moves it: the file's counters and the built-in ones.

use std::collections::BTreeSet;

use tradepost_core::internals::{
    Contents, Count, CounterRule, Good, Goods, Interval, Name, Occasion, Span,
};
use tradepost_core::{Counter, Number, Shelf};

use super::services::is_priced;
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
    /// Whether it always comes with its action.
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
            || !self.followed.is_empty()
            || self.catalog.counts_read.iter().any(|it| *it != Count::Seen)
    }

    /// A step in how many are owned of the item at hand, if that is followed.
    pub(super) fn owned(&self, here: Term<'a>, units: i64) -> Option<Move<'a>> {
        let item = here.ever.good.map(|good| good.item).filter(|it| self.followed.contains(it))?;
        Some(Move { of: Name::Owned(Some(item)).into(), is_certain: true, term: here.fixed(units) })
    }

    /// What is known of an input that events move; `None` for any other.
    pub(crate) fn memory(&self, of: &Input) -> Option<Memory> {
        let rule = match of.name {
            Name::Counter(at) => &self.catalog.counters[at],
            Name::Count(count, _) if count != Count::Seen => return Some(self.built_in(count, of)),
            Name::Owned(Some(item)) if self.followed.contains(&item) => {
                return Some(self.built_in(Count::Bought, of));
            }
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

        Memory {
            start: Number::ZERO,
            reach: count.span(),
            resets: shelf.is_some_and(|shelf| shelf.restock.ends()),
            drifts: false,
            is_loose: shelf.is_some_and(is_redrawn),
        }
    }

    /// What a recipe does to the counters. Each hears of the first item made that it counts.
    pub(super) fn crafted(&self, occasion: Occasion, made: &'a Goods) -> Vec<Move<'a>> {
        let goods = made.amounts.iter().filter_map(|(amount, formula)| {
            let count = |formula| self.place(None, None, None).with(formula, Side::Amount(None));
            let is_made = formula.as_ref().is_none_or(|it| count(it).bounds(&[])[0] > 0);
            Some((self.catalog.plain(amount.of.item()?), is_made))
        });
        let mut events = Vec::from_iter(goods.map(|(good, is_made)| (Some(good), is_made)));
        let is_idle = events.is_empty();
        events.extend(events.iter().all(|it| !it.1).then_some((None, is_idle)));
        let (mut moves, mut heard) = (Vec::<Move>::new(), BTreeSet::new());
        for (good, is_made) in events {
            for new in self.place(None, None, good).counts(occasion) {
                let is_counted = good.is_some() || new.rule().is_some_and(|rule| rule.on.is_none());
                if is_counted && !heard.contains(&new.of) {
                    // An earlier item that may be made would be heard of in its place.
                    let is_certain = is_made && moves.iter().all(|old| old.of != new.of);
                    heard.extend(is_made.then(|| new.of.clone()));
                    moves.push(Move { is_certain, ..new });
                }
            }
        }
        moves
    }

    /// What the player can bring about at a vendor besides plain trades, each with its name.
    pub(crate) fn side_moves(&self, at: usize) -> Vec<(&'static str, Move<'a>)> {
        let (catalog, vendor) = (self.catalog, &self.catalog.vendors[at]);
        let of_good = |good| self.place(Some(at), None, Some(good));
        let assemblies = Vec::from_iter(self.assemblies_taken(at).map(|it| catalog.plain(it)));
        let taken = || self.goods().into_iter().filter(|&good| vendor.can_take(good));
        let mut bought_back = Vec::new();
        if vendor.buyback > 0 {
            bought_back.extend(taken().chain(assemblies.clone()).map(|it| ("a buyback", it)));
        } else if vendor.reselling_shelf().is_some() {
            // The game's own copies can be sold and bought again for less than any that the proof knows.
            let is_cheap = |&good: &_| {
                let mut rules = catalog.traits.iter().filter(|rule| is_priced(rule, good));
                rules.any(|rule| catalog.resells_any(vendor, good, rule))
            };
            bought_back.extend(taken().filter(is_cheap).map(|it| ("a resale", it)));
        }
        let mut moves = Vec::new();
        for occasion in Occasion::ALL {
            let mut places = Vec::new();
            match occasion {
                Occasion::Buy => {
                    places.extend(bought_back.iter().map(|&(what, it)| (what, of_good(it))))
                }
                // What is bought back can be sold again, at no cost.
                Occasion::Sell => {
                    places.extend(assemblies.iter().map(|&it| ("an assembly", of_good(it))));
                    places.extend(bought_back.iter().map(|&(what, it)| (what, of_good(it))));
                }
                Occasion::Reroll => {
                    let shelves = vendor.shelves.iter().filter(|it| it.reroll.is_some());
                    places.extend(
                        shelves.map(|it| ("a reroll", self.place(Some(at), Some(it.at), None))),
                    );
                }
                Occasion::Offer => {
                    for shelf in vendor.shelves.iter().filter(|it| is_redrawn(it)) {
                        let place = |good| self.place(Some(at), Some(shelf.at), Some(good));
                        let goods = shelf
                            .buckets
                            .iter()
                            .flat_map(|it| it.items().map(|item| catalog.dealt(item, it)));
                        places.extend(goods.map(|good| ("a fresh offer", place(good))));
                    }
                }
                // Only a recipe or a draw brings these about, and each is modelled whole.
                Occasion::Craft | Occasion::Draw => {}
                // A new visit is the game's time.
                Occasion::Visit => {}
            }
            for (what, place) in places {
                moves.extend(place.counts(occasion).map(|it| (what, it)));
            }
        }
        for (what, good) in bought_back {
            // Without purchases, `traded` can only come back to where it was.
            if vendor.stocks(good.item) || vendor.reselling_shelf().is_some() {
                moves.extend(of_good(good).adds(Count::Traded, 1).map(|it| (what, it)));
            }
            moves.extend(self.owned(of_good(good), 1).map(|it| (what, it)));
        }
        moves
    }

    /// What an input is in a real game just now, if that does not depend on an offer.
    pub(crate) fn read(&self, input: &Input, counter: Counter) -> Option<Number> {
        input.name.read(counter, input.vendor, input.item, input.source)
    }
}

/// Whether the player can have fresh offers drawn for a shelf.
fn is_redrawn(shelf: &Shelf) -> bool {
    shelf.reroll.is_some() || shelf.refill.is_some() || is_the_players(&shelf.restock)
}

/// The bound items that nothing but their own purchases and sales brings or takes away.
pub(super) fn followed_items(catalog: &Contents) -> BTreeSet<usize> {
    let mut items =
        BTreeSet::from_iter((0..catalog.items.len()).filter(|&at| catalog.items[at].bound));
    if items.is_empty() {
        return items;
    }
    let (mut assets, mut others) = (Vec::new(), Vec::new());
    for item in &catalog.items {
        assets.extend(item.costs().iter().map(|cost| cost.0).chain(item.assets()));
        others.extend(item.components().iter().map(|it| it.0));
    }
    for recipe in &catalog.recipes {
        assets.extend(recipe.costs.iter().map(|cost| cost.of).chain(recipe.outputs.assets()));
    }
    for service in &catalog.services {
        assets.extend(service.costs.iter().map(|cost| cost.0));
        others.extend(service.becomes);
    }
    others
        .extend(catalog.loot.iter().flat_map(|loot| &loot.table.buckets).flat_map(|it| it.items()));
    others.extend(assets.into_iter().filter_map(|asset| asset.item()));
    others.iter().for_each(|item| _ = items.remove(item));
    // These go by a copy's rarity as well as its item.
    let rarities = || (0..catalog.rarities.len()).map(Some).chain([None]);
    let places = Vec::from_iter(catalog.items.iter().flat_map(|item| &item.parts));
    let can_go = |good| {
        let mut services = catalog.services.iter().filter(|it| it.becomes.is_some());
        services.any(|it| it.result(catalog, good).is_some())
            || places.iter().any(|place| place.contains(good))
    };
    items.retain(|&item| !rarities().any(|rarity| can_go(Good { item, rarity })));
    items
}
