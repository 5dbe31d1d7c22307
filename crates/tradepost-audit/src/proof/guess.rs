//! A first guess at values: each thing at the least that it can be had for. Most shops need no more.

use std::collections::VecDeque;
use std::rc::Rc;

use tradepost::Number;

use crate::clock::{Clock, Timed};
use crate::model::action::Action;

/// A loop would lower costs for ever. What is left after this many tries is the simplex's.
const MAX_TRIES: u8 = 40;

/// Lowers `values` until no action makes things worth more than they cost, but never under `floors`.
pub(crate) fn lower_to_costs(
    actions: &[Rc<Action>],
    floors: &[Number],
    values: &mut [Number],
    clock: &Clock,
) -> Timed {
    let mut users = vec![Vec::new(); values.len()];
    for (at, action) in actions.iter().enumerate() {
        action.uses().for_each(|(thing, _)| users[thing].push(at));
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
        let made = || actions[at].makes();
        let room = made().fold(Number::ZERO, |room, &(thing, ref count)| {
            &room + &(&(&values[thing] - &floors[thing]) * count)
        });
        let Some(share) = excess.checked_div(&room) else { continue };
        for &(thing, _) in made() {
            let exact = &values[thing] - &(&(&values[thing] - &floors[thing]) * &share);
            // Rounding down keeps the numbers small.
            let rounded = (&exact * &grain).floor().checked_div(&grain).unwrap_or(exact);
            values[thing] = rounded.max(floors[thing].clone());
            queue.extend(
                users[thing].iter().filter(|&&user| !std::mem::replace(&mut is_queued[user], true)),
            );
        }
    }
    Ok(())
}
