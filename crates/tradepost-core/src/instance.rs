use std::fmt;

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::list::List;

/// The most instances that one command can make.
pub(crate) const MAX_INSTANCES: i64 = 10_000;

/// Names one instance for good. Scripts write it as `@7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct InstanceId(pub u64);

impl fmt::Display for InstanceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0)
    }
}

/// One copy of an item whose copies differ. The shop mints it, and the pack stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Instance {
    /// Its id. Later copies have higher ones.
    pub id: InstanceId,
    /// What it is a copy of.
    pub item: Id,
    /// Its rarity, dealt or its item's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rarity: Option<Id>,
    /// What was rolled for it.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub traits: List<Trait>,
    /// The parts fitted into an assembly. A game can remove one that breaks.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub parts: List<Instance>,
    /// An assembly in use, which cannot be sold or taken apart.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_roster: bool,
}

impl Instance {
    /// A copy with nothing rolled, for a game that rebuilds instances from its own records.
    pub fn new(id: InstanceId, item: &str) -> Self {
        let (traits, parts) = Default::default();
        Self { id, item: item.into(), rarity: None, traits, parts, on_roster: false }
    }

    /// It, and then its parts.
    pub(crate) fn with_parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.parts)
    }
}

/// One rolled property. A trait with several picks appears once for each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trait {
    /// The trait's id in the shop file.
    pub name: Id,
    /// What was rolled.
    pub value: TraitValue,
}

/// What was rolled for a [`Trait`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum TraitValue {
    /// A number from a `roll`.
    Number(i64),
    /// A choice from a `pick`.
    Pick(Id),
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            TraitValue::Number(number) => write!(f, "{} {number}", self.name),
            TraitValue::Pick(pick) => write!(f, "{pick}"),
        }
    }
}
