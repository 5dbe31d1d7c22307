//! What an item costs, gives and weighs, where that is more than a price.

use super::builder::Builder;
use crate::base::id::Id;
use crate::base::number::MAX_AMOUNT;
use crate::base::problem::Key;
use crate::catalog::{Band, Terms};
use crate::definition::{ItemDef, Table, Written};
use crate::names::Scope;

/// Keys that can name other items, and so are read once all items are known.
pub(super) struct Pending {
    item: usize,
    weight: Option<Written>,
    cost: Table<Written>,
    gives: Option<Table<i64>>,
}

impl Pending {
    pub(super) fn take(item: usize, def: &mut ItemDef) -> Option<Self> {
        let (weight, cost, gives) =
            (def.weight.take(), def.cost.take().unwrap_or_default(), def.gives.take());
        (weight.is_some() || !cost.is_empty() || gives.is_some()).then(|| Self {
            item,
            weight,
            cost: *cost,
            gives: gives.map(|gives| *gives),
        })
    }
}

impl Builder {
    pub(super) fn terms(&mut self) {
        for Pending { item, weight, cost, gives } in std::mem::take(&mut self.pending) {
            let key = Key::root("item").at(&self.catalog.items[item].id);
            let mut costs = Vec::new();
            for (id, written) in &cost {
                let key = key.at("cost").at(id);
                if *id == self.catalog.currency().id {
                    self.fail(
                        &key,
                        format!("a cost in `{id}` is the item's `price`"),
                        "move it there",
                    );
                } else if self.catalog.token(id).is_some() || self.item(&key, id).is_some() {
                    costs.push((id.clone(), self.formula(&key, &written.0, Scope::Price)));
                }
            }
            let weight = self.optional(&key.at("weight"), &weight, Scope::Item);
            let gives = gives.map(|gives| self.goods(&key.at("gives"), &gives));
            let item = &mut self.catalog.items[item];
            if !costs.is_empty() {
                (item.price, item.traded) = (item.price.or(Some(Band::FREE)), true);
            }
            item.terms = Some(Box::new(Terms { weight, costs, gives }));
        }
    }

    /// Items and amounts of currencies, sorted by id.
    pub(super) fn goods(&mut self, key: &Key, table: &Table<i64>) -> Vec<(Id, i64)> {
        let (coins, items): (Table<i64>, Table<i64>) =
            table.clone().into_iter().partition(|(id, _)| {
                self.catalog.find_item(id).is_none() && self.catalog.find_currency(id).is_some()
            });
        let counts = self.counts(key, &items);
        let mut goods = Vec::from_iter(
            counts.into_iter().map(|(item, count)| (self.catalog.items[item].id.clone(), count)),
        );
        for (id, count) in coins {
            match self.catalog.find_currency(&id).map(|currency| currency.amount(&count.into())) {
                Some(amount @ 1..=MAX_AMOUNT) => goods.push((id, amount)),
                _ => self.fail(
                    &key.at(id),
                    "an amount is from 1 to 10^15",
                    "remove the entry if there is none",
                ),
            }
        }
        goods.sort_by_key(|(id, _)| id.sort_key());
        goods
    }
}
