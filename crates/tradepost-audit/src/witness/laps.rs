//! Acts out a whole lap: in a workable order, with what luck has brought, and as its counters allow.

use std::collections::BTreeMap;

use crate::outline::Input;
use tradepost::{Number, Offer, Pack, Refusal, Script};

use super::stage::{Acted, Stage};
use crate::model::action::{Action, Deed, Lap, over};
use crate::model::courses::Course;
use crate::model::things::Thing;

/// The most that a lap with a machine is played for, unit by unit.
const MAX_TURNS: usize = 3_000;

impl Stage<'_> {
    pub(super) fn perform_lap(&mut self, lap: &Lap, times: i64) -> Acted {
        self.finish_lap(lap, times, &|_| false)
    }

    /// A unit at a time, each used as soon as it is had, so that the pack and the pools stay level.
    pub(super) fn perform_in_turns(&mut self, lap: &Lap) -> Acted {
        let steps = lap.order(&self.economy.things.all).into_iter().map(|(at, _)| &lap.0[at]);
        let steps = steps.filter(|(action, _)| action.deed != Deed::Recount);
        let mut left = Vec::from_iter(steps.map(|(action, count)| (action, count.to_i64())));
        while !left.is_empty() {
            let at = left
                .iter()
                .rposition(|it| self.affords(it.0).is_some_and(|most| most > 0))
                .unwrap_or(0);
            self.perform(left[at].0.deed, 1)?;
            left[at].1 -= 1;
            left.retain(|it| it.1 > 0);
        }
        Ok(())
    }

    pub(super) fn finish_lap(
        &mut self,
        lap: &Lap,
        times: i64,
        is_done: &dyn Fn(Deed) -> bool,
    ) -> Acted {
        let (things, is_lucky) = (&self.economy.things.all, lap.has_chance());
        let turns = |action: &Action| {
            action.flows.iter().any(|flow| matches!(things[flow.0], Thing::State(..)))
        };
        let mut left = Vec::new();
        for (at, lacks) in lap.order(things) {
            let (action, count) = &lap.0[at];
            if !matches!(action.deed, Deed::Draw(_) | Deed::Roll(_) | Deed::Recount)
                && !is_done(action.deed)
            {
                left.push((&**action, (count * &times.into()).ceil().to_i64(), lacks));
            }
        }
        for draw in lap.actions().filter(|it| matches!(it.deed, Deed::Draw(_))) {
            self.approach(draw.deed)?;
        }
        // With one way to draw, there is nothing to time.
        let draws = Vec::from_iter(lap.actions().filter(|it| matches!(it.deed, Deed::Draw(_))));
        let is_timed = draws.iter().any(|it| turns(it))
            && draws.iter().any(|it| it.deed != draws[0].deed || self.has_choices(it.deed));
        let spins =
            |action: &Action| action.makes().any(|it| matches!(things[it.0], Thing::Draw(_)));
        for _ in 0..MAX_TURNS {
            let can_spin = |action: &Action| {
                let has_way = |&(thing, _): &(usize, Number)| {
                    !matches!(things[thing], Thing::Draw(_))
                        || draws
                            .iter()
                            .any(|it| it.uses().any(|it| it.0 == thing) && self.is_ready(it))
                };
                !is_timed || action.makes().all(has_way)
            };
            // What stays in a state comes before what leaves it.
            let ready = left
                .iter()
                .enumerate()
                .filter(|(_, it)| it.1 > 0 && self.is_ready(it.0) && can_spin(it.0));
            let next = ready.min_by_key(|(at, it)| {
                (it.0.deed.is_sale() && it.0.held.is_empty(), turns(it.0), *at)
            });
            let Some((at, &(action, count, lacks))) = next else {
                return if is_lucky || left.iter().all(|it| it.1 == 0) {
                    Ok(())
                } else {
                    Err(Refusal::NotOffered)
                };
            };
            let count = if turns(action) || is_timed && spins(action) { 1 } else { count };
            left[at].1 -= count;
            let ways = draws.iter().filter(|it| self.is_ready(it)).chain(&draws);
            self.liked =
                ways.filter_map(|it| it.chance.as_ref()).flat_map(|it| it.liked.clone()).collect();
            match action.deed {
                deed if action.is_refill() => self.buy_out(deed, count)?,
                Deed::Sell { vendor, variant } if is_lucky && !lacks => {
                    self.sell_gains(vendor, variant, if turns(action) { 1 } else { i64::MAX })?;
                }
                deed if is_lucky && !lacks => {
                    match self.affords(action).map_or(count, |most| most.min(count)) {
                        0 => {}
                        count => self.perform(deed, count)?,
                    }
                }
                deed => self.perform(deed, count)?,
            }
        }
        Err(Refusal::TooLarge)
    }

    /// Buys so many units from one slot, whatever they are.
    fn buy_out(&mut self, deed: Deed, mut count: i64) -> Acted {
        let Deed::Buy { vendor, shelf, variant, .. } = deed else { return Ok(()) };
        let (economy, id) =
            (self.economy, self.economy.catalog.vendors()[vendor].shelves()[shelf].id());
        let item = economy.supplies[vendor][shelf].is_listed.then(|| economy.item(variant).id());
        self.approach(deed)?;
        while count > 0 {
            let is_it = |it: &Offer| {
                it.shelf().id() == id && item.is_none_or(|item| it.item().id() == item)
            };
            let offer = self.session.counter().offers().find(is_it).map(|it| it.id());
            count -= self.buy_from(offer.ok_or(Refusal::NotOffered)?, count)?.max(1);
        }
        Ok(())
    }

    fn has_choices(&self, deed: Deed) -> bool {
        matches!(deed, Deed::Draw(loot) if self.economy.outline.choices(loot).is_some())
    }

    fn is_followed(&self, input: &Input) -> bool {
        self.economy.courses.get(input).is_some_and(|it| matches!(it.course, Course::Machine(_)))
    }

    /// Whether its machine is in the state that it is for.
    fn is_ready(&self, action: &Action) -> bool {
        action
            .held
            .iter()
            .all(|(input, span)| !self.is_followed(input) || span.contains(&self.read(input)))
    }

    /// Brings a lap's machines to a state that it passes through.
    pub(super) fn enter(&mut self, lap: &Lap) {
        let timed = Vec::from_iter(
            lap.actions().filter(|it| it.held.iter().any(|(input, _)| self.is_followed(input))),
        );
        let states = Vec::from_iter(
            timed.iter().take(3).flat_map(|it| &it.held).filter(|it| self.is_followed(&it.0)),
        );
        for (input, span) in states {
            if !timed.iter().any(|action| self.is_ready(action)) {
                self.steer(input, &self.read(input).clamp(span.low.clone(), span.high.clone()));
            }
        }
    }

    /// How often an action can be done with what the lap has brought, if it uses anything.
    fn affords(&self, action: &Action) -> Option<i64> {
        let (catalog, things) = (self.economy.catalog, &self.economy.things);
        let each = action.uses().filter_map(|(thing, each)| {
            let id = match things.all[thing] {
                Thing::Good(variant) => self.economy.item(variant).id(),
                Thing::AnyOf(item) => catalog.items()[item].id(),
                Thing::Currency(at) => catalog.currencies().nth(at)?.id(),
                _ => return None,
            };
            Some(over(&self.gained(id).max(0).into(), &each).floor().to_i64())
        });
        each.min()
    }

    /// Sells what the lap has brought of a variant.
    fn sell_gains(&mut self, vendor: usize, variant: usize, most: i64) -> Acted {
        let (economy, deed) = (self.economy, Deed::Sell { vendor, variant });
        let most = self.gained(economy.item(variant).id()).min(most);
        if economy.things.of_item(economy.things.good(variant).item).len() == 1 {
            return if most > 0 { self.perform(deed, most) } else { Ok(()) };
        }
        let held = self.session.player.instances().iter().rev();
        let copies = held.filter(|it| {
            economy.things.has(
                &economy.outline,
                variant,
                (&it.item, it.rarity.as_ref(), &it.traits),
            )
        });
        let ids =
            String::from_iter(copies.take(most.max(0) as usize).map(|it| format!(" @{}", it.id.0)));
        if !ids.is_empty() {
            self.approach(deed)?;
            self.allow(vendor, variant)?;
            self.act(format!("sell{ids}"))?;
        }
        Ok(())
    }

    /// Locks the offers that a lap buys from, where that can be done.
    pub(super) fn lock(&mut self, deeds: &[Deed]) -> Acted {
        for &deed in deeds {
            let Deed::Buy { vendor, shelf, .. } = deed else { continue };
            let shelf = &self.economy.catalog.vendors()[vendor].shelves()[shelf];
            if shelf.has_lock() {
                self.approach(deed)?;
                self.act(format!("lock {}", Script::word(shelf.id())))?;
            }
        }
        Ok(())
    }
}

impl Lap {
    /// Its steps, so that where possible each finds what it uses; and whether each still lacks
    /// something. Sales come last.
    pub(crate) fn order(&self, things: &[Thing]) -> Vec<(usize, bool)> {
        let (mut left, mut order) = (Vec::from_iter(0..self.0.len()), Vec::new());
        let mut held = BTreeMap::<usize, Number>::new();
        loop {
            let lacks = |at: usize, is_meant: fn(Thing) -> bool| {
                let (action, count) = &self.0[at];
                action.uses().any(|(thing, each)| {
                    is_meant(things[thing])
                        && *held.get(&thing).unwrap_or(&Number::ZERO) < &each * count
                })
            };
            let lacks_goods = |at| lacks(at, |it| it.is_wealth() || it.is_chance());
            let rank = |&(_, &at): &(usize, &usize)| {
                let deed = self.0[at].0.deed;
                // No setup can put goods on a vendor's shelf.
                (
                    lacks(at, |it| it.is_chance() || matches!(it, Thing::Resold(..))),
                    deed.is_sale(),
                    lacks_goods(at),
                    deed,
                )
            };
            let Some((place, &at)) = left.iter().enumerate().min_by_key(rank) else { return order };
            order.push((left.remove(place), lacks_goods(at)));
            for (thing, each) in &self.0[at].0.flows {
                let sum = held.entry(*thing).or_default();
                *sum = (&*sum + &(each * &self.0[at].1)).max(Number::ZERO);
            }
        }
    }
}
