use tradepost::Number;

/// What the player does. Vendors, shelves, recipes and things go by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deed {
    Buy {
        vendor: usize,
        shelf: usize,
        variant: usize,
    },
    Sell {
        vendor: usize,
        variant: usize,
    },
    Craft(usize),
    Reroll {
        vendor: usize,
        shelf: usize,
    },
    /// Only the proof's own bookkeeping, such as counting a good as one that a recipe accepts.
    Recount,
}

/// What keeps an action from being repeated at will.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// A shelf's stock or a vendor's quota.
    Units { most: i64, renews: bool },
    /// The price moves against the player.
    Price,
}

/// One deed at the best price that it can ever have.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) deed: Deed,
    /// Its ask, bid or fee.
    pub(crate) price: i64,
    /// The money that the player gains; a loss if negative.
    pub(crate) money: i64,
    /// The same for each thing, once each.
    pub(crate) flows: Vec<(usize, i64)>,
    pub(crate) limit: Option<Limit>,
}

impl Action {
    pub(crate) fn new(deed: Deed, price: i64, money: i64, mut flows: Vec<(usize, i64)>) -> Self {
        flows.sort_unstable();
        flows.dedup_by(|next, kept| next.0 == kept.0 && (true, kept.1 += next.1).0);
        flows.retain(|&(_, count)| count != 0);
        flows.shrink_to_fit();
        Self { deed, price, money, flows, limit: None }
    }

    /// What it adds to the player's wealth, where each thing has a value in money.
    pub(crate) fn worth(&self, values: &[Number]) -> Number {
        let add = |sum, &(thing, count): &(usize, i64)| &sum + &(&values[thing] * &count.into());
        self.flows.iter().fold(self.money.into(), add)
    }
}

/// Actions by their positions, and how often each is done.
pub(crate) type Lap = Vec<(usize, i64)>;
