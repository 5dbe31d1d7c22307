//! Limits on what the pack holds.

use super::builder::Builder;
use crate::base::id::Id;
use crate::base::number::Number;
use crate::base::problem::{Key, listed, suggest};
use crate::catalog::{Amount, Capacity, Measure};
use crate::definition::Table;

impl Builder {
    /// `pack` is what the player starts with.
    pub(super) fn capacities(&mut self, table: &Key, def: &Table<Number>, pack: &[Amount]) {
        for (id, most) in def {
            let key = table.at(id);
            let Some(of) = self.measure(&key, id) else { continue };
            let (capacity, catalog) =
                (Capacity { id: id.clone(), of, most: most.clone() }, &self.catalog);
            let held = pack.iter().filter_map(|it| {
                Some(capacity.taken_by(catalog, catalog.plain(it.of.item()?), it.count))
            });
            let held = held.fold(Number::ZERO, |sum, it| &sum + &it);
            if *most < Number::ZERO {
                self.fail(&key, "a capacity is from 0 up", "write the most that the pack holds");
            } else if held > *most {
                self.fail(
                    &key,
                    format!("the player starts with {held} of `{id}`"),
                    "start with less, or raise this",
                );
            }
            self.catalog.capacities.push(capacity);
        }
    }

    fn measure(&mut self, key: &Key, id: &Id) -> Option<Measure> {
        let items = &self.catalog.items;
        let having = Vec::from_iter(items.iter().filter(|item| item.data.contains_key(id)));
        let wrong =
            Vec::from_iter(having.iter().filter(|it| it.number(id).is_none()).map(|it| &it.id));
        if !wrong.is_empty() {
            let message = format!("`data.{id}` is not a number for {}", listed(&wrong, 3));
            self.fail(key, message, "write a number, without a unit");
        } else if !having.is_empty() {
            return Some(Measure::Column(id.clone()));
        } else if id == "*" || id.contains(':') || self.catalog.find_item(id).is_some() {
            return Some(Measure::Count(self.select_one(key, id)));
        } else {
            let known = items.iter().flat_map(|item| item.data.keys().chain([&item.id]));
            let fix = suggest(id, known.map(Id::as_str));
            self.fail(key, format!("`{id}` is neither a `data` column nor a selector"), fix);
        }
        None
    }
}
