use crate::base::id::Id;

/// Whose [record](crate::Shop::record) something is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// The seed, the time, and the shared counters that are no vendor's.
    World,
    /// What all players share of the vendor with this id.
    Vendor(Id),
    /// Where the player stands, what they have bought and seen, and their own counters.
    Player,
    /// The player's dealings with the vendor with this id, and all of it that is not shared.
    Account(Id),
}

impl Owner {
    /// Whether all players have the same record.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::World | Self::Vendor(_))
    }
}

/// Whether a record has what is shared or what is one player's. A whole save has both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Side(pub(super) Option<bool>);

impl Side {
    pub(super) fn has(self, is_shared: bool) -> bool {
        self.0.is_none_or(|side| side == is_shared)
    }
}
