//! Which deed of a lap is to blame, and which keys of the file are behind a deed.

use crate::outline::Name;
use tradepost::{Id, Number, ShopFile};
use tradepost_core::internals::problem::Key;

use crate::model::action::{Deed, Lap};
use crate::model::economy::Economy;
use crate::model::things::Thing;

/// What is paid for luck; else the recipe or barter that adds most to the listed worth of goods;
/// else the best sale.
pub(crate) fn culprit(economy: &Economy, lap: &Lap) -> Deed {
    let listed = |thing: usize| match economy.things.all[thing] {
        Thing::Good(variant) => economy.item(variant).price().map_or(0, |band| *band.end()),
        _ => 0,
    };
    let (net, only_breeds) = (lap.net(), lap.money() == Number::ZERO);
    let each = lap.0.iter().map(|(action, count)| {
        let added = action.flows.iter().fold(action.money.clone(), |sum, (thing, count)| {
            &sum + &(count * &listed(*thing).into())
        });
        let breeds = only_breeds && action.makes().any(|(thing, _)| net[thing] > Number::ZERO);
        let spins =
            lap.has_chance() && action.makes().any(|it| economy.things.all[it.0].is_chance());
        let blame = match action.deed {
            Deed::Recount | Deed::Draw(_) | Deed::Roll(_) => (0, false, Number::ZERO),
            _ if spins => (4, false, count.clone()),
            Deed::Sell { .. } => (2, false, count * &action.price.into()),
            Deed::Buy { .. } if !is_barter(economy, action.deed) => (1, false, Number::ZERO),
            _ => (3, breeds, &added * count),
        };
        (blame, action.deed)
    });
    each.max_by(|a, b| a.0.cmp(&b.0)).map_or(Deed::Recount, |(_, deed)| deed)
}

pub(crate) fn is_barter(economy: &Economy, deed: Deed) -> bool {
    let Some(deal) = economy.deal(deed).filter(|_| matches!(deed, Deed::Buy { .. })) else {
        return false;
    };
    !deal.keeps_its_copy() || deal.amounts.iter().any(|it| !it.is_price && !it.is_gate())
}

/// Finds the keys behind deeds.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub(crate) file: &'a ShopFile,
    pub(crate) economy: &'a Economy<'a>,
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
            self.economy.outline.stated_bid(vendor, self.economy.things.good(variant))
        {
            return key;
        }
        match self
            .economy
            .price(Deed::Sell { vendor, variant })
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
        let rarity = self.economy.outline.describe(self.economy.things.good(variant)).1;
        let own = self.item(variant).at("price");
        rarity.map_or(own.clone(), |it| {
            self.written_or(own, Key::root("rarity").at(it.id()).at("price"))
        })
    }

    /// The one key that findings are grouped by.
    pub(crate) fn cause(&self, deed: Deed) -> Key {
        match deed {
            Deed::Buy { variant, .. } if is_barter(self.economy, deed) => self.item(variant),
            Deed::Buy { vendor, shelf, .. } => self.shelf(vendor, shelf),
            Deed::Sell { vendor, variant } => self.bid(vendor, variant),
            Deed::Craft(recipe) => self.recipe(recipe),
            Deed::Reroll { vendor, shelf } => self.shelf(vendor, shelf).at("reroll"),
            Deed::Draw(loot) => Key::root("loot").at(self.economy.catalog.loot()[loot].id()),
            Deed::Roll(_) | Deed::Recount => Key::default(),
        }
    }

    /// Every key that has a part in a deed.
    pub(crate) fn behind(&self, deed: Deed) -> Vec<Key> {
        match deed {
            Deed::Buy { variant, .. } if is_barter(self.economy, deed) => vec![self.item(variant)],
            Deed::Buy { vendor, shelf, variant, .. } => {
                let ask = self
                    .written_or(self.shelf(vendor, shelf).at("ask"), self.pricing(vendor, "ask"));
                let listed = self.vendor(vendor).at("prices").at(self.item_id(variant)).at("ask");
                vec![self.written_or(listed, self.price(variant)), ask]
            }
            Deed::Sell { vendor, variant } => {
                let pricing =
                    ["bid", "guard", "demand", "standing"].map(|name| self.pricing(vendor, name));
                [self.bid(vendor, variant), self.price(variant)]
                    .into_iter()
                    .chain(pricing)
                    .collect()
            }
            _ => vec![self.cause(deed)],
        }
    }
}
