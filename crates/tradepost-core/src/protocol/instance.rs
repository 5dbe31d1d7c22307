use std::fmt;

use schemars::JsonSchema;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::id::Id;
use crate::base::list::List;

/// The most instances that one command can make.
pub(crate) const MAX_INSTANCES: i64 = 10_000;

/// Names one instance for good. Scripts write it as `@7`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct InstanceId(pub u64);

impl fmt::Display for InstanceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0)
    }
}

/// One copy of an item whose copies differ. The shop mints it, and the pack stores it.
///
/// It goes into the game's own save, in any format that serde has.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Instance {
    /// Its id. Later copies have higher ones.
    pub id: InstanceId,
    /// What it is a copy of.
    pub item: Id,
    /// Its rarity, dealt or its item's own.
    #[serde(default)]
    pub rarity: Option<Id>,
    /// What was rolled for it.
    #[serde(default)]
    #[schemars(with = "Vec<Trait>")]
    pub traits: List<Trait>,
    /// The parts fitted into an assembly. A game can remove one that breaks.
    #[serde(default)]
    #[schemars(with = "Vec<Instance>")]
    pub parts: List<Instance>,
    /// It is in use, so it cannot be sold, used up or taken apart.
    #[serde(default)]
    pub on_roster: bool,
}

impl Instance {
    /// What [`Pack::highest_instance`](crate::Pack::highest_instance) gives by default.
    pub fn highest_among(held: &[Self]) -> u64 {
        held.iter().flat_map(Self::with_parts).fold(0, |highest, copy| copy.id.0.max(highest))
    }

    /// A copy with nothing rolled, for a game that rebuilds instances from its own records.
    /// For new loot use [`Command::give`](crate::Command::give), so that the shop picks the id.
    pub fn new(id: InstanceId, item: &str) -> Self {
        Self::of(id, item.into())
    }

    pub(crate) fn of(id: InstanceId, item: Id) -> Self {
        let (traits, parts) = Default::default();
        Self { id, item, rarity: None, traits, parts, on_roster: false }
    }

    /// What [`Pack::newest_instance`](crate::Pack::newest_instance) gives by default.
    pub fn newest_among<'a>(
        held: &'a [Self],
        item: &Id,
        below: Option<InstanceId>,
    ) -> Option<&'a Self> {
        let older = held.iter().filter(|copy| below.is_none_or(|below| copy.id < below));
        older.filter(|copy| copy.item == *item).max_by_key(|copy| copy.id)
    }

    /// What [`Pack::count_instances`](crate::Pack::count_instances) gives by default.
    pub fn count_among<'a>(held: impl IntoIterator<Item = &'a Self>, item: &Id) -> i64 {
        held.into_iter().flat_map(Self::with_parts).filter(|copy| copy.item == *item).count() as i64
    }

    /// It, and then its parts.
    pub fn with_parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.parts)
    }
}

/// Text formats leave out what is empty. Binary ones go by position, and cannot.
impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { id, item, rarity, traits, parts, on_roster } = self;
        let has = [rarity.is_some(), !traits.is_empty(), !parts.is_empty(), *on_roster];
        let written = has.map(|has| has || !serializer.is_human_readable());
        let mut fields = serializer
            .serialize_struct("Instance", 2 + written.iter().filter(|&&it| it).count())?;
        fields.serialize_field("id", id)?;
        fields.serialize_field("item", item)?;
        written[0].then(|| fields.serialize_field("rarity", rarity)).transpose()?;
        written[1].then(|| fields.serialize_field("traits", traits)).transpose()?;
        written[2].then(|| fields.serialize_field("parts", parts)).transpose()?;
        written[3].then(|| fields.serialize_field("on_roster", on_roster)).transpose()?;
        fields.end()
    }
}

/// One rolled property. A trait with several picks appears once for each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trait {
    /// The trait's id in the shop file.
    pub name: Id,
    /// What was rolled.
    pub value: TraitValue,
}

/// What was rolled for a [`Trait`].
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(untagged)]
pub enum TraitValue {
    /// A number from a `roll`.
    Number(i64),
    /// A choice from a `pick`.
    Pick(Id),
}

/// Text formats tell a number from a pick by its looks. Binary ones need a tag.
#[derive(Serialize, Deserialize)]
#[serde(remote = "TraitValue", untagged)]
#[serde(expecting = "a trait's value is a whole number, or the name of a choice")]
enum Bare {
    Number(i64),
    Pick(Id),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TraitValue")]
enum Tagged {
    Number(i64),
    Pick(Id),
}

impl Serialize for TraitValue {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { Bare::serialize(self, to) } else { Tagged::serialize(self, to) }
    }
}

impl<'de> Deserialize<'de> for TraitValue {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() { Bare::deserialize(from) } else { Tagged::deserialize(from) }
    }
}

impl fmt::Display for TraitValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Pick(pick) => f.pad(pick),
        }
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            TraitValue::Number(number) => write!(f, "{} {number}", self.name),
            TraitValue::Pick(pick) => write!(f, "{pick}"),
        }
    }
}
