use super::goods::Goods;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::formula::Formula;

/// A short game around the shop: rewards and visits in turn.
#[derive(Debug)]
pub struct Run {
    pub(crate) visits: u64,
    /// At least one.
    pub(crate) vendors: Vec<Id>,
    pub(crate) between: Option<Id>,
    pub(crate) reward: Formula,
    pub(crate) gives: Goods,
    /// How many days pass between visits.
    pub days: i64,
    /// Each with its variable's position.
    pub schedule: Vec<(usize, Formula)>,
    pub(crate) collect: Vec<Id>,
    /// Whether one of its vendors has a `when`.
    pub(crate) can_close: bool,
}

impl Run {
    /// How many visits the run has.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// Who is visited first.
    pub fn vendor(&self) -> &Id {
        &self.vendors[0]
    }

    /// All who are visited each time, in order.
    pub fn vendors(&self) -> &[Id] {
        &self.vendors
    }

    /// Who buys between visits.
    pub fn between(&self) -> Option<&Id> {
        self.between.as_ref()
    }

    /// What the simulation's collector goes for.
    pub fn collect(&self) -> &[Id] {
        &self.collect
    }

    /// Whether more than money is earned.
    pub fn has_gifts(&self) -> bool {
        !self.gives.amounts.is_empty()
    }

    /// Whether it has only one vendor, who is always open, and money between its visits.
    pub fn is_plain(&self) -> bool {
        let has_more = self.days > 0 || !self.schedule.is_empty() || self.has_gifts();
        self.vendors.len() == 1 && !self.can_close && !has_more
    }
}

/// Bounds on a figure of the simulation.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the file's keys say it all")]
pub struct Goal {
    pub id: Id,
    pub player: Id,
    pub measure: String,
    pub min: Option<Number>,
    pub max: Option<Number>,
}
