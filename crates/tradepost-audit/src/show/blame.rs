//! Which action of a lap is to blame, and which keys of the file are behind an action.

use std::collections::BTreeSet;

use crate::outline::Name;
use tradepost::{Id, Number, ShopFile};
use tradepost_core::internals::problem::Key;

use crate::model::economy::Economy;
use crate::model::resources::Resource;
use crate::model::transition::{Action, Cycle};

/// What is paid for luck; else the recipe, service or barter that adds most to the listed worth of goods;
/// else the best sale.
pub(crate) fn culprit(economy: &Economy, lap: &Cycle) -> Action {
    let listed = |resource: usize| match economy.resources.all[resource] {
        Resource::Good(variant) => economy.item(variant).price().map_or(0, |band| *band.end()),
        _ => 0,
    };
    let (net, only_breeds) = (lap.net(), lap.money() == Number::ZERO);
    let each = lap.0.iter().map(|(transition, count)| {
        let added =
            transition.flows.iter().fold(transition.money.clone(), |sum, (resource, count)| {
                &sum + &(count * &listed(*resource).into())
            });
        let breeds =
            only_breeds && transition.makes().any(|(resource, _)| net[resource] > Number::ZERO);
        let spins = lap.has_chance()
            && transition.makes().any(|it| economy.resources.all[it.0].is_chance());
        let blame = match transition.action {
            Action::Recount | Action::Observed | Action::Draw(_) | Action::Roll(_) => {
                (0, false, Number::ZERO)
            }
            _ if spins => (4, false, count.clone()),
            Action::Sell { .. } => (2, false, count * &transition.price.into()),
            Action::Buy { .. } if !is_barter(economy, transition.action) => {
                (1, false, Number::ZERO)
            }
            _ => (3, breeds, &added * count),
        };
        (blame, transition.action)
    });
    each.max_by(|a, b| a.0.cmp(&b.0)).map_or(Action::Recount, |(_, action)| action)
}

pub(crate) fn is_barter(economy: &Economy, action: Action) -> bool {
    let Some(trade) = economy.trade(action).filter(|_| matches!(action, Action::Buy { .. })) else {
        return false;
    };
    !trade.keeps_its_copy() || trade.amounts.iter().any(|it| !it.is_price && !it.is_gate())
}

/// Finds the keys behind actions.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub(crate) file: &'a ShopFile,
    pub(crate) economy: &'a Economy<'a>,
    /// The allowances of exploits that have matched, by position.
    pub(crate) allowed: &'a BTreeSet<usize>,
}

impl Keys<'_> {
    pub(crate) fn vendor(&self, vendor: usize) -> Key {
        Key::root("vendor").at(self.economy.catalog.vendors()[vendor].id())
    }

    pub(crate) fn shelf(&self, vendor: usize, shelf: usize) -> Key {
        self.vendor(vendor)
            .at("shelf")
            .at(self.economy.catalog.vendors()[vendor].shelves()[shelf].id())
    }

    pub(crate) fn item_id(&self, variant: usize) -> &Id {
        self.economy.item(variant).id()
    }

    pub(crate) fn item(&self, variant: usize) -> Key {
        Key::root("item").at(self.item_id(variant))
    }

    pub(crate) fn recipe(&self, recipe: usize) -> Key {
        Key::root("recipe").at(self.economy.catalog.recipes()[recipe].id())
    }

    /// The vendor's own pricing key if it has one, else the file's.
    pub(crate) fn pricing(&self, vendor: usize, name: &str) -> Key {
        self.written_or(self.vendor(vendor).at("pricing").at(name), Key::root("pricing").at(name))
    }

    /// What sets the size of a bid.
    pub(crate) fn bid(&self, vendor: usize, variant: usize) -> Key {
        if let Some((key, _)) =
            self.economy.outline.stated_bid(vendor, self.economy.resources.good(variant))
        {
            return key;
        }
        match self
            .economy
            .price(Action::Sell { vendor, variant })
            .is_some_and(|bid| bid.reads(&Name::Fraction))
        {
            true => {
                self.written_or(self.item(variant).at("fraction"), self.pricing(vendor, "fraction"))
            }
            false => self.pricing(vendor, "bid"),
        }
    }

    fn written_or(&self, key: Key, other: Key) -> Key {
        if self.file.has(&key) { key } else { other }
    }

    pub(crate) fn price(&self, variant: usize) -> Key {
        let rarity = self.economy.outline.describe(self.economy.resources.good(variant)).1;
        let own = self.item(variant).at("price");
        rarity.map_or(own.clone(), |it| {
            self.written_or(own, Key::root("rarity").at(it.id()).at("price"))
        })
    }

    /// The one key that findings are grouped by.
    pub(crate) fn cause(&self, action: Action) -> Key {
        match action {
            Action::Buy { variant, .. } if is_barter(self.economy, action) => self.item(variant),
            Action::Buy { vendor, shelf, .. } => self.shelf(vendor, shelf),
            Action::Sell { vendor, variant } => self.bid(vendor, variant),
            Action::Service { service, .. } => {
                Key::root("service").at(self.economy.catalog.services()[service].id())
            }
            Action::Craft(recipe) => self.recipe(recipe),
            Action::Reroll { vendor, shelf } => self.shelf(vendor, shelf).at("reroll"),
            Action::Draw(loot) => Key::root("loot").at(self.economy.catalog.loot()[loot].id()),
            Action::Roll(_) | Action::Observed | Action::Recount => Key::default(),
        }
    }

    /// Every key that has a part in an action.
    pub(crate) fn behind(&self, action: Action) -> Vec<Key> {
        match action {
            Action::Buy { variant, .. } if is_barter(self.economy, action) => {
                vec![self.item(variant)]
            }
            Action::Buy { vendor, shelf, variant, .. } => {
                let ask = self
                    .written_or(self.shelf(vendor, shelf).at("ask"), self.pricing(vendor, "ask"));
                let listed = self.vendor(vendor).at("prices").at(self.item_id(variant)).at("ask");
                vec![self.written_or(listed, self.price(variant)), ask]
            }
            Action::Sell { vendor, variant } => {
                let pricing =
                    ["bid", "guard", "demand", "standing"].map(|name| self.pricing(vendor, name));
                [self.bid(vendor, variant), self.price(variant)]
                    .into_iter()
                    .chain(pricing)
                    .collect()
            }
            _ => vec![self.cause(action)],
        }
    }
}
