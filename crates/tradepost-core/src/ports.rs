//! How a game keeps its own world, money and inventory.

use crate::base::id::Id;
use crate::base::number::Number;
use crate::protocol::change::Change;
use crate::protocol::instance::{Instance, InstanceId};

/// What the game knows and the shop reads.
pub trait World {
    /// The value of `standing`, `day`, `shortage` or a `[var]`. `None` means its starting value.
    /// The shop holds whatever it gets within the variable's range.
    fn var(&self, _name: &str) -> Option<Number> {
        None
    }

    /// Whether a vendor takes an item of its `may_buy` list just now.
    fn also_buys(&self, _vendor: &str, _item: &str) -> bool {
        false
    }
}

/// The player's money.
pub trait Purse {
    /// How much is held.
    fn balance(&self, currency: &str) -> i64;

    /// Adds money, or takes it if `amount` is negative. The shop has made every check.
    fn add_money(&mut self, currency: &str, amount: i64);
}

/// The player's inventory. Within a command, whatever leaves it does so before anything enters.
///
/// Write all three of `instances`, `store` and `discard`, or none. A pack with none gets plain
/// copies instead, without their rolled rarity and traits.
pub trait Pack {
    /// How many plain copies of an item are held, not counting instances.
    fn count(&self, item: &str) -> i64;

    /// Adds plain copies, or takes them if `count` is negative. The shop has made every check.
    fn add_items(&mut self, item: &str, count: i64);

    /// The items of which plain copies are held, each once. Without this, a screen finds them by
    /// calling [`count`](Self::count) for every item, which is slow with many thousands.
    fn stack_ids(&self) -> Option<Vec<Id>> {
        None
    }

    /// Whether there is room for all of these changes together. Sales are asked about too, so let
    /// an overfull pack shrink.
    fn fits(&self, _changes: &[Change]) -> bool {
        true
    }

    /// The instances held, in any order.
    fn instances(&self) -> &[Instance] {
        &[]
    }

    /// The instance with this id, unless several have it. This and the next three search all
    /// [`instances`](Self::instances), so a pack that holds thousands can write them to be quicker.
    fn instance(&self, id: InstanceId) -> Option<&Instance> {
        let mut found = self.instances().iter().filter(|held| held.id == id);
        found.next().filter(|_| found.next().is_none())
    }

    /// The instance of an item that has the highest id, or the highest below `below`.
    fn newest_instance(&self, item: &Id, below: Option<InstanceId>) -> Option<&Instance> {
        Instance::newest_among(self.instances(), item, below)
    }

    /// How many instances, and parts of them, are of an item.
    fn count_instances(&self, item: &Id) -> i64 {
        Instance::count_among(self.instances(), item)
    }

    /// The highest id among the instances and their parts, or 0.
    fn highest_instance(&self) -> u64 {
        Instance::highest_among(self.instances())
    }

    /// Stores an instance.
    fn store(&mut self, instance: Instance) {
        self.add_items(&instance.item, 1);
    }

    /// Removes one of the [`instances`](Self::instances). A copy that stayed could be sold again
    /// and again, so until this is written, whatever would remove one is refused with
    /// [`Refusal::NotRemoved`](crate::Refusal::NotRemoved).
    fn discard(&mut self, _instance: &Instance) {}
}

/// All three ports. Whatever has them is a `Game`.
pub trait Game: World + Purse + Pack {}

impl<T: World + Purse + Pack> Game for T {}

impl Change {
    /// Makes this change to a game.
    pub fn apply(self, game: &mut dyn Game) {
        match self {
            Self::Money { currency, amount } => game.add_money(&currency, amount),
            Self::Items { item, count } => game.add_items(&item, count),
            Self::Store(instance) => game.store(instance),
            Self::Discard(instance) => game.discard(&instance),
        }
    }
}
