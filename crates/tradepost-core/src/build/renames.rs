//! Reads each `was`.

use super::builder::Builder;
use crate::base::id::Id;
use crate::base::problem::Key;
use crate::catalog::IdKind;
use crate::definition::{Definition, Table};

impl Builder {
    pub(super) fn renames(&mut self, def: &Definition) {
        let root = |kind: IdKind| (Key::root(&kind.to_string()), kind);
        self.rename(root(IdKind::Item), &def.item, |it| &it.was);
        self.rename(root(IdKind::Vendor), &def.vendor, |it| &it.was);
        self.rename(root(IdKind::Currency), &def.currency, |it| &it.was);
        self.rename(root(IdKind::Rarity), &def.rarity, |it| &it.was);
        self.rename(root(IdKind::Trait), &def.traits, |it| &it.was);
        self.rename(root(IdKind::Counter), &def.counter, |it| &it.was);
        self.rename(root(IdKind::Loot), &def.loot, |it| &it.was);
        for (id, vendor) in &def.vendor {
            let shelves = (Key::root("vendor").at(id).at("shelf"), IdKind::Shelf(id.clone()));
            self.rename(shelves, &vendor.shelf, |it| &it.was);
        }
    }

    fn rename<T>(&mut self, (key, kind): (Key, IdKind), table: &Table<T>, was: fn(&T) -> &[Id]) {
        for (id, def) in table {
            for (at, old) in was(def).iter().enumerate() {
                let other = self.catalog.renames.insert((kind.clone(), old.clone()), id.clone());
                let (rival, message, fix) = match other.filter(|other| other != id) {
                    _ if table.contains_key(old) => (
                        old.clone(),
                        format!("the {kind} `{old}` is still there, so a save could mean either"),
                        "give that one an id that was never used, or remove this",
                    ),
                    Some(other) => (
                        other.clone(),
                        format!("`{other}` says that it was `{old}` as well"),
                        "keep it in the `was` of only one",
                    ),
                    None => continue,
                };
                let problem = key.at(id).at("was").at(at).problem(message, fix);
                self.report(problem.because_of(key.at(rival)));
            }
        }
    }
}
