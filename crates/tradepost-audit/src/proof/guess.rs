//! A first guess at values: each resource at the least that it can be had for. Most shops need no more.

use std::collections::VecDeque;
use std::rc::Rc;

use tradepost::Number;

use crate::clock::{Clock, Timed};
use crate::model::resources::Resource;
use crate::model::transition::{Transition, over};

/// A loop would lower costs for ever. What is left after this many tries is the simplex's.
const MAX_TRIES: u8 = 40;

/// Lowers `values` until no transition makes resources worth more than they cost, but never under `floors`.
/// What a transition gains even then is put down to the state that it is done in, if it has one.
pub(crate) fn lower_to_costs(
    resources: &[Resource],
    transitions: &[Rc<Transition>],
    floors: &[Number],
    values: &mut [Number],
    clock: &Clock,
) -> Timed {
    let is_state = |resource: usize| resources[resource].is_state();
    // For each resource, the transitions that may gain once its value has moved.
    let mut users = vec![Vec::new(); values.len()];
    for (at, transition) in transitions.iter().enumerate() {
        let moved = transition.flows.iter().filter(|it| is_state(it.0) == (it.1 > Number::ZERO));
        moved.for_each(|(resource, _)| users[*resource].push(at));
    }
    let (mut tries, mut is_queued) = (vec![0; transitions.len()], vec![true; transitions.len()]);
    let (mut queue, grain) =
        (VecDeque::from_iter(0..transitions.len()), Number::from(1_000_000_000));
    while let Some(at) = queue.pop_front() {
        clock.tick()?;
        is_queued[at] = false;
        let excess = transitions[at].worth(values);
        if excess <= Number::ZERO || tries[at] == MAX_TRIES {
            continue;
        }
        tries[at] += 1;
        let made = || transitions[at].makes().filter(|it| !is_state(it.0));
        let room = made().fold(Number::ZERO, |room, &(resource, ref count)| {
            &room + &(&(&values[resource] - &floors[resource]) * count)
        });
        let mut wake = |resource: usize| {
            let asleep = |&&user: &&usize| !std::mem::replace(&mut is_queued[user], true);
            queue.extend(users[resource].iter().filter(asleep));
        };
        // Rounding keeps the numbers small.
        let rounded =
            |exact: Number| (&exact * &grain).floor().checked_div(&grain).unwrap_or(exact);
        if let Some(share) = excess.checked_div(&room) {
            for &(resource, _) in made() {
                let exact =
                    &values[resource] - &(&(&values[resource] - &floors[resource]) * &share);
                values[resource] = rounded(exact).max(floors[resource].clone());
                wake(resource);
            }
        }
        if let Some((state, count)) =
            transitions[at].uses().find(|it| is_state(it.0) && excess > room)
        {
            values[state] = &values[state] - &rounded(over(&(&room - &excess), &count));
            wake(state);
        }
    }
    Ok(())
}
