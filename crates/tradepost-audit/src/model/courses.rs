//! How the proof follows each number that trades move: a counter, `traded`, `bought` or `taken`.

use std::collections::{BTreeMap, BTreeSet};

use crate::outline::{Asset, Effect, Input, Memory, Move, Span};
use tradepost::{Id, Number};

use super::action::Deed;
use super::deal::Deal;
use super::economy::Economy;
use super::extreme::{Region, holds_throughout};
use super::machine::{Machine, machines};
use super::things::Thing;
use crate::clock::{Clock, Timed};

/// A price that moves with each unit is taken as it stands after this many.
pub(crate) const LONG_RUN: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// It only ever goes one way, so a deed that moves it ends up at the far end.
    Climb,
    /// Sales undo purchases step by step, and no step fetches more than it cost. So going to and
    /// fro gains nothing, and only the far ends can feed a loop.
    Walk,
    /// It is followed value by value, in one of the machines.
    Machine(usize),
    /// It can have any of its values at any moment, for this reason.
    Free(String),
}

#[derive(Default)]
pub(crate) struct Courses {
    of: BTreeMap<Input, Remembered>,
    pub(crate) machines: Vec<Machine>,
}

pub(crate) struct Remembered {
    pub(crate) memory: Memory,
    pub(crate) course: Course,
    pub(crate) movers: Vec<Deed>,
}

type Movers<'d, 'a> = [(&'d Deal<'a>, &'d Move<'a>)];

impl Courses {
    /// `deals` are all that move anything, and `read` all that any price, weight or condition reads.
    pub(crate) fn of(
        economy: &Economy,
        deals: &[Deal],
        mut read: BTreeSet<Input>,
        clock: &Clock,
    ) -> Timed<Self> {
        let mut movers = BTreeMap::<&Input, Vec<_>>::new();
        for deal in deals {
            deal.all_moves()
                .for_each(|step| movers.entry(&step.of).or_default().push((deal, step)));
        }
        let mut others = BTreeMap::<Input, Vec<_>>::new();
        for vendor in 0..economy.catalog.vendors().len() {
            clock.check()?;
            for (what, step) in economy.outline.side_moves(vendor) {
                others.entry(step.of.clone()).or_default().push((what, step.step(&[])));
            }
        }
        let (mut courses, mut open) = (Self::default(), Vec::from_iter(read.clone()));
        let stacks_choices = stacks_choices(economy);
        while let Some(input) = open.pop() {
            clock.tick()?;
            let Some(memory) = economy.outline.memory(&input) else { continue };
            let movers = movers.get(&input).map_or(&[][..], Vec::as_slice);
            let follows = movers.iter().flat_map(|(_, step)| step.inputs()).map(|(input, _)| input);
            open.extend(follows.filter(|it| read.insert(it.clone())));
            let mut others = others.remove(&input).unwrap_or_default();
            let is_part = |deal: &Deal| matches!(deal.deed, Deed::Sell { variant, .. } if economy.assemblies(variant).next().is_some());
            others.extend(
                movers.iter().any(|it| is_part(it.0)).then_some(("an assembly", [Number::ZERO; 2])),
            );
            let is_locked = movers
                .iter()
                .filter_map(|(deal, _)| deal.price())
                .any(|ask| ask.can_be_locked() && ask.word(&input).is_some());
            others.extend(is_locked.then_some(("a lock", [Number::ZERO; 2])));
            let is_drawn = movers.iter().any(|(deal, _)| !deal.prizes.is_empty());
            let steps = movers.iter().map(|(deal, step)| step.step(&deal.traits));
            let steps = Vec::from_iter(steps.chain(others.iter().map(|it| it.1.clone())));
            let is_one_way = steps.iter().all(|it| it[0] >= Number::ZERO)
                || steps.iter().all(|it| it[1] <= Number::ZERO);
            let course = match others.first() {
                _ if memory.is_loose => Course::Free("the player can start it afresh".into()),
                _ if is_one_way && !is_drawn => Course::Climb,
                Some((what, _)) => Course::Free(format!("{what} gets round it")),
                None if is_drawn && stacks_choices => {
                    Course::Free("one purchase can open several choices".into())
                }
                None if walks(economy, &input, &memory, movers) => Course::Walk,
                None => Course::Machine(0),
            };
            let movers =
                BTreeSet::from_iter(movers.iter().map(|(deal, _)| deal.deed)).into_iter().collect();
            courses.of.insert(input, Remembered { memory, course, movers });
        }
        courses.machines = machines(&mut courses.of, deals, clock)?;
        // Going to and fro would still turn a machine.
        let turning = Vec::from_iter(deals.iter().filter(|deal| courses.machine(deal).is_some()));
        for step in turning.into_iter().flat_map(Deal::all_moves) {
            if let Some(Remembered { course: course @ Course::Walk, .. }) =
                courses.of.get_mut(&step.of)
            {
                *course = Course::Free("the same trades move another counter".into());
            }
        }
        Ok(courses)
    }

    pub(crate) fn get(&self, input: &Input) -> Option<&Remembered> {
        self.of.get(input)
    }

    /// The one that a deal turns, if any.
    pub(crate) fn machine(&self, deal: &Deal) -> Option<usize> {
        deal.all_moves().find_map(|step| match self.get(&step.of)?.course {
            Course::Machine(at) => Some(at),
            _ => None,
        })
    }

    pub(crate) fn is_walked(&self, deal: &Deal) -> bool {
        deal.moves.iter().any(|step| self.get(&step.of).is_some_and(|it| it.course == Course::Walk))
    }

    /// Where a deal has driven its climbs and walks, once it has been done at least so often.
    pub(crate) fn after(&self, deal: &Deal, units: i64) -> Region {
        let each = deal.moves.iter().filter(|step| step.is_certain).filter_map(|step| {
            let Remembered { memory, course: Course::Climb | Course::Walk, .. } =
                self.get(&step.of)?
            else {
                return None;
            };
            let Span { low, high, step: grain } = memory.reach.clone();
            let passed = |each: &Number| {
                (&memory.start + &(each * &units.into())).clamp(low.clone(), high.clone())
            };
            // A bound on the step need not be one of the steps.
            let whole = |end: Number, round: fn(&Number) -> Number| {
                if grain.is_some() { round(&end) } else { end }
            };
            let (low, high) = match step.step(&deal.traits) {
                [least, _] if least > Number::ZERO => {
                    (whole(passed(&least), Number::ceil), high.clone())
                }
                [_, most] if most < Number::ZERO => {
                    (low.clone(), whole(passed(&most), Number::floor))
                }
                _ => return None,
            };
            Some((step.of.clone(), Span { low, high, step: grain }))
        });
        each.collect()
    }
}

/// All the choices of one purchase are drawn before any is made, and so with the same counters.
fn stacks_choices(economy: &Economy) -> bool {
    let (catalog, outline) = (economy.catalog, &economy.outline);
    let loot = |id: &Id| catalog.loot().iter().position(|loot| loot.id() == id);
    let gives_loot = |effect: &Effect| matches!(effect, Effect::Gives(Asset::Loot(_), _));
    let may_choose = Vec::from_iter((0..catalog.loot().len()).map(|at| {
        outline.choices(at).is_some()
            || outline.drawing(at).prizes.iter().flat_map(|it| &it.effects).any(gives_loot)
    }));
    let stacks = |goods: &[(Id, i64)]| {
        let draws = goods.iter().filter_map(|(id, count)| Some((loot(id)?, *count)));
        // An amount that is a formula is 0 here.
        let counts = draws.clone().map(|(_, count)| if count == 0 { 2 } else { count });
        counts.fold(0, i64::saturating_add) > 1 && draws.clone().any(|(at, _)| may_choose[at])
    };
    let gives = catalog.items().iter().filter_map(|item| item.gives());
    (0..may_choose.len()).any(|at| outline.choices(at).is_some())
        && gives.chain(catalog.recipes().iter().map(|it| it.outputs())).any(stacks)
}

fn walks(economy: &Economy, input: &Input, memory: &Memory, movers: &Movers) -> bool {
    let (sales, purchases): (Vec<_>, Vec<_>) =
        movers.iter().partition(|(deal, _)| deal.deed.is_sale());
    let Some(&(first, step)) = purchases.first() else { return false };
    let [size, _] = step.step(&first.traits);
    let till = |deal: &Deal| {
        deal.deed.vendor().map(|it| economy.outline.till(it)).map(|it| (it.currency, it.money))
    };
    let shelf = |deal: &Deal| {
        if let Deed::Buy { vendor, shelf, .. } = deal.deed { Some((vendor, shelf)) } else { None }
    };
    let resells = |deal: &Deal| deal.flows.iter().any(|flow| matches!(flow.0, Thing::Resold(..)));
    let is_one_shelf = purchases.iter().all(|it| shelf(it.0) == shelf(first));
    // A purchase and a sale must leave everything else as it was.
    let is_plain = |&(deal, step): &(&Deal, &Move)| {
        let expected = if deal.deed.is_sale() { -&size } else { size.clone() };
        let is_near = deal.deed.vendor() == first.deed.vendor();
        deal.deed.variant().is_some_and(|it| Some(it) == first.deed.variant())
            && step.step(&deal.traits) == [expected.clone(), expected]
            && (is_near || till(deal) == till(first) && till(deal).is_some_and(|it| it.1.is_none()))
            && (!resells(deal) || is_near && is_one_shelf)
            && deal.flows.iter().filter(|flow| matches!(flow.0, Thing::Pool(_))).count()
                == usize::from(deal.deed.variant().is_some_and(|it| {
                    economy.outline.copies(economy.things.good(it).item).is_some()
                }))
    };
    let Span { low, high, .. } = &memory.reach;
    let is_even = (high - low).checked_div(&size).is_some_and(|steps| steps.floor() == steps);
    let never_gains = |purchase: &Deal, sale: &Deal| {
        let (Some(ask), Some(bid)) = (purchase.price(), sale.price()) else { return false };
        !ask.can_be_locked()
            && holds_throughout(memory.reach.clone(), |span| {
                let held = [&purchase.traits[..], &[(input.clone(), span.clone())]].concat();
                purchase.at(&held[purchase.traits.len()..]).is_none()
                    || ask.covers(&bid, input, &held)
            })
    };
    movers.iter().all(is_plain)
        && (is_even || high - low > (LONG_RUN * LONG_RUN).into())
        && sales.len() * purchases.len() <= 10_000
        && purchases.iter().all(|purchase| sales.iter().all(|sale| never_gains(purchase.0, sale.0)))
}
