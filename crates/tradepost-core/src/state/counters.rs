//! The file's counters: how they are read, and what events do to them.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::context::Context;
use super::editor::Editor;
use super::subject::Subject;
use crate::base::number::Number;
use crate::catalog::{CounterRule, Occasion};
use crate::names::Name;

/// One value of a counter. It has just those of the three that the counter is kept by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MarkKey {
    pub(crate) counter: usize,
    pub(crate) vendor: Option<usize>,
    pub(crate) item: Option<usize>,
    pub(crate) loot: Option<usize>,
}

/// A value as it was last changed. Fading and resetting happen in the reading, so time that passes
/// costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    pub(crate) value: Number,
    pub(crate) day: i64,
    pub(crate) period: u64,
}

pub(crate) type Marks = HashMap<MarkKey, Mark, FixedState>;

impl Context<'_> {
    fn mark_key(&self, counter: usize, of: &Subject) -> Option<MarkKey> {
        let per = self.catalog.counters[counter].per;
        let part = |is_kept_by: bool, at: Option<usize>| {
            if is_kept_by { at.map(Some) } else { Some(None) }
        };
        let (vendor, item) = (part(per.vendor, self.at)?, part(per.item, of.item())?);
        Some(MarkKey { counter, vendor, item, loot: part(per.loot, of.loot)? })
    }

    fn mark(&self, key: &MarkKey) -> Option<&Mark> {
        self.pending.marks.get(key).or_else(|| self.state.player.marks.get(key))
    }

    /// What a formula reads. A unit that is being sold has already gone.
    pub(crate) fn counter(&self, counter: usize, of: &Subject) -> Number {
        let rule = &self.catalog.counters[counter];
        if let Some(gone) =
            of.is_sold().then(|| self.next(rule, Occasion::Sell, &of.unsold())).flatten()
        {
            return gone;
        }
        let key = self.mark_key(counter, of);
        let mark = key.and_then(|key| self.mark(&key));
        let Some(mark) = mark.filter(|mark| self.period(&rule.resets) <= mark.period) else {
            return rule.start.clone();
        };
        let faded = rule.fade.as_ref().and_then(|fade| {
            fade.evaluate(|name| match name {
                Name::Counter(_) => Some(mark.value.clone()),
                Name::Days => Some((self.day() - mark.day).max(0).into()),
                _ => name.value(self, of),
            })
        });
        faded.map_or_else(|| mark.value.clone(), |faded| rule.settle(&faded))
    }

    /// What an event would make of a counter, if anything.
    fn next(&self, rule: &CounterRule, occasion: Occasion, of: &Subject) -> Option<Number> {
        // A recipe that makes no item is about none of those that count.
        (occasion != Occasion::Craft || of.good.is_some() || rule.on.is_none()).then_some(())?;
        self.evaluate(rule.after_for(occasion, of.good)?, of).ok().map(|value| rule.settle(&value))
    }

    /// All that an event changes, each worked out from the counters as they are. Where it is about
    /// several items, the first that counts is the one for a counter that they share.
    pub(crate) fn marks_after(
        &self,
        occasion: Occasion,
        subjects: &[Subject],
    ) -> SmallVec<[(MarkKey, Mark); 4]> {
        let mut changed = SmallVec::<[(MarkKey, Mark); 4]>::new();
        for (counter, rule) in self.catalog.counters.iter().enumerate() {
            for of in subjects {
                if let Some(value) = self.next(rule, occasion, of)
                    && let Some(key) = self.mark_key(counter, of)
                    && changed.iter().all(|(other, _)| *other != key)
                {
                    // A clock that is set back undoes no fading and no reset.
                    let (day, period) = self.mark(&key).map_or((0, 0), |old| (old.day, old.period));
                    let day = if rule.fade.is_some() { day.max(self.day()) } else { day };
                    changed.push((
                        key,
                        Mark { value, day, period: period.max(self.period(&rule.resets)) },
                    ));
                }
            }
        }
        changed
    }
}

impl Editor<'_> {
    /// Lets the counters know of an event that is about to happen.
    pub(crate) fn count(&mut self, occasion: Occasion, subjects: &[Subject]) {
        if !self.catalog.counters.is_empty() {
            let changed = self.now().marks_after(occasion, subjects);
            self.set_marks(changed);
        }
    }
}
