//! Draws among weights that never change, in time that hardly grows with their number.

use smallvec::SmallVec;

use crate::base::dice::Dice;
use crate::catalog::{Bucket, Contents, Entry, Item, Pricing, Shelf};
use crate::formula::{Formula, Name};
use crate::state::context::{fixed, millionths};

/// The sum of the weights before each item, and then of all; `None` if any can change.
pub(super) fn running_weights(
    catalog: &Contents,
    pricing: &Pricing,
    shelf: &Shelf,
    bucket: &Bucket,
) -> Option<Vec<u64>> {
    if shelf.has_pools || shelf.skip_bought {
        return None;
    }
    let (mut sum, mut sums) = (0, vec![0]);
    for item in bucket.items() {
        let formulas = || shelf.weight.iter().chain(Item::weight(&catalog.items[item]));
        formulas()
            .flat_map(|formula| &formula.names)
            .all(|(_, name)| name.depends_on_the_good_alone())
            .then_some(())?;
        let read = |name: &Name| fixed(catalog, pricing, name, catalog.dealt(item, bucket));
        sum += millionths(formulas().map(|formula: &Formula| formula.evaluate(read)));
        sums.push(sum);
    }
    Some(sums)
}

/// The item that weighing each would give.
#[inline(never)]
pub(super) fn pick_by_sums(
    bucket: &Bucket,
    sums: &[u64],
    mut dice: Dice,
    absent: impl Iterator<Item = usize>,
) -> Option<Entry> {
    let items = &bucket.entries;
    let mut absent =
        SmallVec::<[usize; 16]>::from_iter(absent.filter_map(|item| bucket.position(item)));
    absent.sort_unstable();
    absent.dedup();
    let weight = |at: usize| sums[at + 1] - sums[at];
    let total = sums[items.len()] - absent.iter().map(|&at| weight(at)).sum::<u64>();
    let mark = (total > 0).then(|| dice.below(total))?;
    let mark = absent
        .iter()
        .fold(mark, |mark, &at| if sums[at] <= mark { mark + weight(at) } else { mark });
    // Searching outward from where even weights would put it touches little memory.
    let (guess, mut reach) = ((mark / sums[items.len()].div_ceil(items.len() as u64)) as usize, 2);
    loop {
        let (from, to) = (guess.saturating_sub(reach), items.len().min(guess + reach));
        if sums[from] <= mark && mark < sums[to] {
            return Some(
                items[from + sums[from..to].partition_point(|&before| before <= mark) - 1],
            );
        }
        reach *= 8;
    }
}
