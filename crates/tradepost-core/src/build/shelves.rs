use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::builder::{Builder, label};
use super::select::sorted;
use crate::base::dice::hash;
use crate::base::id::Id;
use crate::base::number::{MAX_WEIGHT, Number};
use crate::base::problem::Key;
use crate::catalog::{Bucket, Derived, Entry, Good, Grade, MAX_SLOTS, Restock, Shelf};
use crate::definition::{RestockDef, ShelfDef};
use crate::formula::Formula;
use crate::names::Scope;

pub(super) fn period(def: &Option<RestockDef>, default: Restock) -> Restock {
    match def {
        Some(RestockDef::Days(days)) => Restock::Days(*days.max(&1)),
        Some(RestockDef::Word(word)) if word == "visit" => Restock::Visit,
        Some(RestockDef::Word(_)) => Restock::Never,
        None => default,
    }
}

impl Builder {
    pub(super) fn shelf(&mut self, table: &Key, at: usize, id: &Id, def: &ShelfDef) -> Shelf {
        let key = self.entry(table, id);
        let selected = self.select_in_order(&key.at("items"), &def.items).items;
        let buckets = self.buckets(&key, def, &sorted(selected.clone()));
        let offered = |item: usize| buckets.iter().any(|bucket| bucket.holds(item));
        for (at, selector) in def.items.iter().enumerate() {
            if let Some(item) = self.catalog.find_item(selector).filter(|&item| !offered(item)) {
                self.not_offered(&key.at("items").at(at), item);
            }
        }
        let mut seen = HashSet::with_hasher(FixedState::default());
        let listed = selected
            .into_iter()
            .filter(|&item| def.slots.is_none() && offered(item) && seen.insert(item));

        let (listed, drawn) = (Vec::from_iter(listed), def.slots.is_some());
        let slots = self.optional(&key.at("slots"), &def.slots, Scope::Shelf);
        if slots
            .as_ref()
            .and_then(Formula::fixed)
            .is_some_and(|slots| !slots.is_whole() || !(1..=MAX_SLOTS).contains(&slots.to_i64()))
        {
            let message = format!("`slots` must be a whole number from 1 to {MAX_SLOTS}");
            self.fail(
                &key.at("slots"),
                message,
                "say how many offers are drawn, or remove it to list every item",
            );
        }
        Shelf {
            id: id.clone(),
            key: hash(id),
            name: label(&def.name, id),
            at,
            slots,
            listed,
            buckets,
            weight: self.optional(&key.at("weight"), &def.weight, Scope::Item),
            ask: self.catalog.pricing.ask.clone(),
            derived: Derived::default(),
            lock: def.lock,
            refill: self.optional(&key.at("refill"), &def.refill, Scope::Shelf),
            distinct: def.distinct,
            skip_bought: def.skip_bought,
            stock: def.stock.or(drawn.then_some(1)),
            restock: period(&def.restock, if drawn { Restock::Visit } else { Restock::Never }),
            reroll: self.optional(&key.at("reroll"), &def.reroll, Scope::Shelf),
        }
    }

    /// Explains why a shelf cannot hold an item that it names.
    fn not_offered(&mut self, key: &Key, item: usize) {
        let item = &self.catalog.items[item];
        let (id, cause) = (&item.id, Key::root("item").at(&item.id));
        if item.price.is_some() {
            let message =
                format!("`{id}` is never offered here: the shelf does not draw its rarity");
            return self
                .catalog
                .warnings
                .push(key.problem(message, "give that rarity a weight in `rarities`"));
        }
        let problem = match item.parts.is_empty() {
            true => key.problem(
                format!("`{id}` is on a shelf but has no price"),
                "give it a `price`, or a rarity that has one",
            ),
            false => {
                key.problem(format!("`{id}` only comes from assembling"), "offer its parts instead")
            }
        };
        self.report(problem.because_of(cause));
    }

    /// A bucket with no items yet for each weight, sorted by label.
    fn empty_buckets(&mut self, shelf: &Key, def: &ShelfDef) -> Vec<Bucket> {
        let mut buckets = Vec::new();
        for (name, table) in [("rarities", &def.rarities), ("odds", &def.odds)] {
            for (label, written) in table {
                let key = shelf.at(name).at(label);
                let weight = self.formula(&key, &written.0, Scope::Shelf);
                if weight
                    .fixed()
                    .is_some_and(|weight| weight < Number::ZERO || weight > MAX_WEIGHT.into())
                {
                    self.fail(
                        &key,
                        "a weight is from 0 to 10^7",
                        "only the weights' ratios matter",
                    );
                }
                let rarity =
                    if name == "odds" { Some(None) } else { self.rarity(&key, label).map(Some) };
                let rarity = rarity.filter(|_| weight.fixed() != Some(Number::ZERO));
                buckets
                    .extend(rarity.map(|rarity| Bucket::new(Some(label.clone()), rarity, weight)));
            }
        }
        if buckets.is_empty() {
            if def.rarities.values().chain(def.odds.values()).any(|weight| weight.0 == "0") {
                self.fail(shelf, "every weight is 0", "give at least one a weight above 0");
            }
            buckets.push(Bucket::new(None, None, Formula::constant(Number::ONE)));
        }
        buckets.sort_by(|a, b| a.label.cmp(&b.label));
        buckets
    }

    fn buckets(&mut self, shelf: &Key, def: &ShelfDef, pool: &[usize]) -> Vec<Bucket> {
        let (mut buckets, key) = (self.empty_buckets(shelf, def), shelf.at("rarities"));
        if !self.afford(&key, pool.len() * (buckets.len() - 1)) {
            return Vec::new();
        }
        for Bucket { label, rarity, entries, .. } in &mut buckets {
            let selector = label.as_ref().filter(|_| rarity.is_none());
            let within = selector
                .map(|selector| self.select_one(&shelf.at("odds").at(selector), selector).items);
            let selected = pool.iter().filter(|item| {
                within.as_ref().is_none_or(|within| within.binary_search(item).is_ok())
            });
            entries.extend(selected.filter_map(|&item| self.deal(item, *rarity)));
        }
        // An item priced by one dealt rarity must be priced by all of them.
        let by_rarity = |item: &usize| self.catalog.items[*item].price.is_none();
        let needy = buckets.iter().flat_map(Bucket::items).find(by_rarity);
        for (rarity, id) in
            buckets.iter().filter_map(|bucket| bucket.rarity.as_ref().zip(bucket.label.as_ref()))
        {
            if let (Some(item), None) = (needy, self.catalog.rarities[*rarity].price) {
                let message = format!(
                    "`{}` would have no price when `{id}` is drawn",
                    self.catalog.items[item].id
                );
                let problem =
                    key.at(id).problem(message, format!("give `[rarity.{id}]` a `price`"));
                self.report(problem.because_of(Key::root("rarity").at(id)));
            }
        }
        buckets.retain(|bucket| !bucket.entries.is_empty());
        buckets
    }

    /// An entry, if a slot that drew this rarity can hold the item. Notes what that makes of the item.
    fn deal(&mut self, at: usize, dealt: Option<usize>) -> Option<Entry> {
        let own = self.catalog.items[at].rarity;
        let band = self.catalog.band(Good { item: at, rarity: own.or(dealt) })?;
        let (item, rarities) = (&mut self.catalog.items[at], &self.catalog.rarities);
        if !item.parts.is_empty() || own.zip(dealt).is_some_and(|(a, b)| a != b) {
            return None;
        }
        if own.is_none() && dealt.is_some() {
            (item.instanced, item.traded) = (true, true);
            let known = item.plainest.into_iter().chain(dealt).filter(|_| item.price.is_none());
            item.plainest = known.min_by_key(|&rarity| (rarities[rarity].rank, rarity));
        }
        let (grade, grades) = (Grade { rarity: own.or(dealt), band }, &mut self.catalog.grades);
        let known = self.grades.entry(grade).or_insert_with(|| {
            grades.push(grade);
            grades.len() - 1
        });
        Some(Entry::new(at, *known))
    }
}
