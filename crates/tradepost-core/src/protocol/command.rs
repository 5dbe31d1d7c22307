use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::id::Id;
use crate::base::list::List;
use crate::protocol::instance::InstanceId;
use crate::protocol::offer_id::OfferId;
use crate::protocol::traits::Trait;

/// What the player, or the game, wants to happen. It happens whole or not at all.
///
/// As JSON it is like `{"command": "buy", "item": "rope", "quantity": 2, "at": 12}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[must_use = "a command does nothing until a shop executes it"]
pub struct Command {
    #[serde(flatten)]
    pub(crate) action: Action,
    /// Go ahead only if the money paid or received is this total, which the player saw.
    #[serde(rename = "at", default, skip_serializing_if = "Option::is_none")]
    pub(crate) seen_total: Option<i64>,
    /// Accept losing whatever part of a sale passes the cap.
    #[serde(rename = "confirm", default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) confirmed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
#[rustfmt::skip]
pub(crate) enum Action {
    /// Go to a vendor's counter. `number` counts visits upward.
    Visit { vendor: Id, #[serde(default)] number: u64 },
    /// Leave the counter.
    Leave {},
    /// Buy units one by one, each from the cheapest offer then: all of them or none.
    Buy { item: Id, #[serde(default = "one::<i64>")] quantity: i64 },
    /// Buy whatever is in a slot. Slots count from 1.
    BuySlot { shelf: Id, slot: usize, #[serde(default = "one::<i64>")] quantity: i64 },
    /// Buy the very offer that the player saw.
    BuyOffer { offer: OfferId, #[serde(default = "one::<i64>")] quantity: i64 },
    /// Sell units one by one, newest first, for as long as that can be done.
    Sell { item: Id, #[serde(default = "one::<i64>")] quantity: i64 },
    /// Sell all of these instances or none.
    SellInstances { #[schemars(with = "Vec<InstanceId>")] instances: SmallVec<[InstanceId; 4]> },
    /// Pay to draw a shelf again.
    Reroll { shelf: Id },
    /// Use a recipe so many times, or not at all.
    Craft { recipe: Id, #[serde(default = "one::<i64>")] quantity: i64 },
    /// Use a recipe, taking these instances before any others.
    CraftWith { recipe: Id, #[serde(default = "one::<i64>")] quantity: i64, #[serde(default)] instances: Vec<InstanceId> },
    /// Build an assembly from these parts, and the newest loose ones for the rest.
    Assemble { item: Id, #[serde(default)] parts: Vec<InstanceId> },
    /// Turn an assembly back into its parts.
    TakeApart { assembly: InstanceId },
    /// Put an instance on the roster, where it is in use, or take it off.
    Roster { assembly: InstanceId, #[serde(default = "yes")] on: bool },
    /// Reward the player with money, or with another currency.
    Earn { amount: i64, currency: Option<Id> },
    /// Undo a sale for what it paid. 1 is the latest.
    BuyBack { #[serde(default = "one::<usize>")] number: usize },
    /// Make up to 100 purchases and sales in order, and settle them as one.
    Basket { lines: Vec<Command> },
    /// Lock or unlock one slot, or else the whole shelf.
    Lock { shelf: Id, slot: Option<usize>, #[serde(default = "yes")] on: bool },
    /// Take copies from an item's pool, or return them if negative.
    Withdraw { item: Id, copies: i64 },
    /// Reward the player with items, or with draws of a loot.
    Give { item: Id, #[serde(default = "one::<i64>")] quantity: i64, rarity: Option<Id> },
    /// Reward the player with copies that have these traits. Any others are rolled.
    GiveWith { item: Id, #[serde(default = "one::<i64>")] quantity: i64, rarity: Option<Id>, #[serde(default)] #[schemars(with = "Vec<Trait>")] traits: List<Trait> },
    /// Take money from the player, down to 0.
    Forfeit { amount: i64, currency: Option<Id> },
    /// Make a vendor want an item for the rest of the week.
    Want { vendor: Id, item: Id },
    /// Keep one of the open choice's items, counting from 1, or none.
    Choose { slot: Option<usize> },
    /// Pay the vendor for a service on one copy.
    Service { service: Id, instance: InstanceId },
    /// Take back the latest purchase or service of this visit.
    Undo {},
}

fn one<T: From<u8>>() -> T {
    1.into()
}

pub(crate) fn yes() -> bool {
    true
}

impl Command {
    fn new(action: Action) -> Self {
        Self { action, seen_total: None, confirmed: false }
    }

    /// Go to a vendor's counter. `number` counts visits upward, like nodes in a run. Shelves that
    /// are due are stocked, so repeat this after days have passed at the counter.
    #[inline]
    pub fn visit(vendor: &str, number: u64) -> Self {
        Self::new(Action::Visit { vendor: vendor.into(), number })
    }

    /// Whether a player may give it online. Only the game may give the others.
    pub fn is_players(&self) -> bool {
        use Action::*;
        match &self.action {
            Visit { .. } | Leave {} | Reroll { .. } | Lock { .. } | Choose { .. } | Undo {} => true,
            Buy { .. } | BuySlot { .. } | BuyOffer { .. } | BuyBack { .. } => true,
            Sell { .. } | SellInstances { .. } | Craft { .. } | CraftWith { .. } => true,
            Assemble { .. } | TakeApart { .. } | Roster { .. } | Service { .. } => true,
            Basket { lines } => lines.iter().all(Self::is_players),
            Earn { .. } | Forfeit { .. } | Give { .. } | GiveWith { .. } => false,
            Withdraw { .. } | Want { .. } => false,
        }
    }

    /// The vendor that it names, and for a visit, the visit's number.
    pub fn vendor(&self) -> Option<(&Id, Option<u64>)> {
        match &self.action {
            Action::Visit { vendor, number } => Some((vendor, Some(*number))),
            Action::Want { vendor, .. } => Some((vendor, None)),
            _ => None,
        }
    }

    /// Leave the counter.
    pub fn leave() -> Self {
        Self::new(Action::Leave {})
    }

    /// Buy all of `quantity` or nothing, each unit from the offer that is the cheapest then.
    pub fn buy(item: &str, quantity: i64) -> Self {
        Self::new(Action::Buy { item: item.into(), quantity })
    }

    /// Buy whatever is in a slot now. Slots count from 1.
    pub fn buy_slot(shelf: &str, slot: usize, quantity: i64) -> Self {
        Self::new(Action::BuySlot { shelf: shelf.into(), slot, quantity })
    }

    /// Buy the very offer that the player saw. Refused if a reroll or restock has replaced it.
    pub fn buy_offer(offer: OfferId, quantity: i64) -> Self {
        Self::new(Action::BuyOffer { offer, quantity })
    }

    /// Sell up to `quantity`, newest first: as many as are held and the vendor can pay for.
    pub fn sell(item: &str, quantity: i64) -> Self {
        Self::new(Action::Sell { item: item.into(), quantity })
    }

    /// Sell all of these instances or none.
    pub fn sell_instances(instances: impl IntoIterator<Item = InstanceId>) -> Self {
        Self::new(Action::SellInstances { instances: instances.into_iter().collect() })
    }

    /// Pay to draw a shelf again, its sold slots too.
    pub fn reroll(shelf: &str) -> Self {
        Self::new(Action::Reroll { shelf: shelf.into() })
    }

    /// Use a recipe `quantity` times, taking the copies that fetch least. Needs no vendor.
    pub fn craft(recipe: &str, quantity: i64) -> Self {
        Self::new(Action::Craft { recipe: recipe.into(), quantity })
    }

    /// The same, using up all of these instances before any others.
    pub fn craft_with(
        recipe: &str,
        quantity: i64,
        instances: impl IntoIterator<Item = InstanceId>,
    ) -> Self {
        Self::new(Action::CraftWith {
            recipe: recipe.into(),
            quantity,
            instances: instances.into_iter().collect(),
        })
    }

    /// Build an assembly from these parts, and from the newest loose ones for any place left open.
    pub fn assemble(item: &str, parts: impl IntoIterator<Item = InstanceId>) -> Self {
        Self::new(Action::Assemble { item: item.into(), parts: parts.into_iter().collect() })
    }

    /// Turn an assembly back into its parts.
    pub fn take_apart(assembly: InstanceId) -> Self {
        Self::new(Action::TakeApart { assembly })
    }

    /// Put an instance on the roster, where it is in use, or take it off.
    pub fn roster(assembly: InstanceId, on: bool) -> Self {
        Self::new(Action::Roster { assembly, on })
    }

    /// Reward the player with money. What passes the cap is lost.
    pub fn earn(amount: i64) -> Self {
        Self::new(Action::Earn { amount, currency: None })
    }

    /// Reward the player in any currency.
    pub fn earn_in(currency: &str, amount: i64) -> Self {
        Self::new(Action::Earn { amount, currency: Some(currency.into()) })
    }

    /// Undo a sale whole, for exactly what it paid. 1 is the latest.
    pub fn buy_back(number: usize) -> Self {
        Self::new(Action::BuyBack { number })
    }

    /// Make up to 100 purchases and sales as one trade. Only their net total must be affordable,
    /// and only their net change must fit in the pack.
    pub fn basket(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Action::Basket { lines: lines.into_iter().collect() })
    }

    /// Lock or unlock one slot, counting from 1, or else the whole shelf.
    pub fn lock(shelf: &str, slot: Option<usize>, on: bool) -> Self {
        Self::new(Action::Lock { shelf: shelf.into(), slot, on })
    }

    /// Take copies from an item's pool for the game's other players, or return them if negative.
    pub fn withdraw(item: &str, copies: i64) -> Self {
        Self::new(Action::Withdraw { item: item.into(), copies })
    }

    /// Reward the player with items, rolling their traits. `rarity` is for an item that has none
    /// of its own; without it, such an item comes at its plainest. A loot's id gives draws of it.
    pub fn give(item: &str, quantity: i64, rarity: Option<&str>) -> Self {
        Self::new(Action::Give { item: item.into(), quantity, rarity: rarity.map(Id::from) })
    }

    /// As [`give`](Self::give), with these traits in place of what would be rolled for them.
    pub fn give_with(
        item: &str,
        quantity: i64,
        rarity: Option<&str>,
        traits: impl IntoIterator<Item = Trait>,
    ) -> Self {
        let (rarity, traits) = (rarity.map(Id::from), traits.into_iter().collect());
        Self::new(Action::GiveWith { item: item.into(), quantity, rarity, traits })
    }

    /// Take an amount from the player, or all that there is if that is less. `None` is money.
    pub fn forfeit(amount: i64, currency: Option<&str>) -> Self {
        Self::new(Action::Forfeit { amount, currency: currency.map(Id::from) })
    }

    /// Make a vendor want an item of its buy list for the rest of the week.
    pub fn want(vendor: &str, item: &str) -> Self {
        Self::new(Action::Want { vendor: vendor.into(), item: item.into() })
    }

    /// Keep one of the [open choice](crate::Counter::choices), counting from 1, or else none.
    pub fn choose(slot: Option<usize>) -> Self {
        Self::new(Action::Choose { slot })
    }

    /// Pay the vendor for a service on one copy. See [`Counter::estimate`](crate::Counter::estimate).
    pub fn service(service: &str, instance: InstanceId) -> Self {
        Self::new(Action::Service { service: service.into(), instance })
    }

    /// Take back the latest purchase or service of this visit, for exactly what was paid.
    pub fn undo() -> Self {
        Self::new(Action::Undo {})
    }

    /// Go ahead only if the money paid or received is the total that the player saw.
    pub fn at(self, total: i64) -> Self {
        Self { seen_total: Some(total), ..self }
    }

    /// Accept losing whatever part of a sale passes the cap.
    pub fn confirm(self) -> Self {
        Self { confirmed: true, ..self }
    }
}
