use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::instance::Instance;
use crate::base::id::Id;

/// One change that a plan makes to the purse or the pack. There will never be other kinds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Money is added, or taken if the amount is negative.
    Money {
        /// Which money.
        currency: Id,
        /// How much.
        amount: i64,
    },
    /// Plain copies are added, or taken if the count is negative.
    Items {
        /// Of what.
        item: Id,
        /// How many.
        count: i64,
    },
    /// An instance enters the pack.
    Store(Instance),
    /// An instance leaves the pack.
    Discard(Instance),
}

/// A sale that can be undone for exactly what it paid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sale {
    /// What was sold.
    pub item: Id,
    /// The very copy, unless they were plain ones.
    pub instance: Option<Instance>,
    /// How many.
    pub quantity: i64,
    /// What the vendor paid for all of them.
    pub total: i64,
    /// What it paid in. After an update, the vendor may deal in another currency.
    pub currency: Id,
}
