use super::item::Good;
use super::selection::Selection;
use crate::base::id::Id;
use crate::formula::Formula;
use crate::formula::Name;

#[derive(Debug)]
pub struct TraitRule {
    pub id: Id,
    pub(crate) key: u64,
    pub on: Selection,
    /// What a new copy gets. A number that is not rolled has its start at both ends.
    pub roll: TraitRoll,
    /// What a copy can come to have, if the file says.
    pub(crate) range: Option<[i64; 2]>,
    pub(crate) start: Option<i64>,
    /// Whether copies have it, and not offers alone.
    pub is_kept: bool,
    /// Whether any price names it.
    pub is_read: bool,
}

impl TraitRule {
    /// What formulas read where a good comes without it.
    pub(crate) fn fallback(&self, good: Option<Good>) -> i64 {
        self.start.unwrap_or_else(|| match self.roll {
            TraitRoll::Number(low, _)
                if self.is_kept && good.is_some_and(|it| self.on.contains(it)) =>
            {
                low
            }
            _ => 0,
        })
    }

    /// What formulas call it, or each of its picks.
    pub fn names(&self) -> Vec<(String, Name)> {
        let name = |pick: Option<&Id>| Name::Trait(self.id.clone(), pick.cloned());
        match &self.roll {
            TraitRoll::Number(..) => vec![(format!("trait.{}", self.id), name(None))],
            TraitRoll::Picks { weights, .. } => weights
                .iter()
                .map(|(pick, _)| (format!("trait.{}.{pick}", self.id), name(Some(pick))))
                .collect(),
        }
    }
}

#[derive(Debug)]
pub enum TraitRoll {
    Number(i64, i64),
    Picks { weights: Vec<(Id, u64)>, total: u64, count: Box<Formula> },
}
