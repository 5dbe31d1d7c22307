//! A first guess at values: each thing at the least that it can be had for. Most shops need no more.

use std::collections::VecDeque;
use std::rc::Rc;

use tradepost::Number;

use crate::clock::{Clock, Timed};
use crate::model::action::{Action, over};
use crate::model::things::Thing;

/// A loop would lower costs for ever. What is left after this many tries is the simplex's.
const MAX_TRIES: u8 = 40;

/// Lowers `values` until no action makes things worth more than they cost, but never under `floors`.
/// What an action gains even then is put down to the state that it is done in, if it has one.
pub(crate) fn lower_to_costs(
    things: &[Thing],
    actions: &[Rc<Action>],
    floors: &[Number],
    values: &mut [Number],
    clock: &Clock,
) -> Timed {
    let is_state = |thing: usize| matches!(things[thing], Thing::State(..));
    // For each thing, the actions that may gain once its value has moved.
    let mut users = vec![Vec::new(); values.len()];
    for (at, action) in actions.iter().enumerate() {
        let moved = action.flows.iter().filter(|it| is_state(it.0) == (it.1 > Number::ZERO));
        moved.for_each(|(thing, _)| users[*thing].push(at));
    }
    let (mut tries, mut is_queued) = (vec![0; actions.len()], vec![true; actions.len()]);
    let (mut queue, grain) = (VecDeque::from_iter(0..actions.len()), Number::from(1_000));
    while let Some(at) = queue.pop_front() {
        clock.tick()?;
        is_queued[at] = false;
        let excess = actions[at].worth(values);
        if excess <= Number::ZERO || tries[at] == MAX_TRIES {
            continue;
        }
        tries[at] += 1;
        let made = || actions[at].makes().filter(|it| !is_state(it.0));
        let room = made().fold(Number::ZERO, |room, &(thing, ref count)| {
            &room + &(&(&values[thing] - &floors[thing]) * count)
        });
        let mut wake = |thing: usize| {
            let asleep = |&&user: &&usize| !std::mem::replace(&mut is_queued[user], true);
            queue.extend(users[thing].iter().filter(asleep));
        };
        // Rounding keeps the numbers small.
        let rounded =
            |exact: Number| (&exact * &grain).floor().checked_div(&grain).unwrap_or(exact);
        if let Some(share) = excess.checked_div(&room) {
            for &(thing, _) in made() {
                let exact = &values[thing] - &(&(&values[thing] - &floors[thing]) * &share);
                values[thing] = rounded(exact).max(floors[thing].clone());
                wake(thing);
            }
        }
        if let Some((state, count)) = actions[at].uses().find(|it| is_state(it.0) && excess > room)
        {
            values[state] = &values[state] - &rounded(over(&(&room - &excess), &count));
            wake(state);
        }
    }
    Ok(())
}
