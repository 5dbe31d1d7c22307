//! The ids that things had in earlier versions of the file.

use std::collections::BTreeMap;
use std::fmt;

use super::{Catalog, Contents, Shelf, Vendor};
use crate::base::dice::hash;
use crate::base::id::Id;

/// What an id that a save can hold is the id of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum IdKind {
    Item,
    Vendor,
    /// A shelf of the vendor with this id.
    Shelf(Id),
    Currency,
    Rarity,
    Trait,
    Counter,
    Loot,
}

impl fmt::Display for IdKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shelf(_) => f.pad("shelf"),
            _ => f.pad(&format!("{self:?}").to_lowercase()),
        }
    }
}

/// Today's id for each one in a `was`.
pub(crate) type Renames = BTreeMap<(IdKind, Id), Id>;

impl Contents {
    /// What an id of a save is called today.
    pub(crate) fn renamed(&self, kind: IdKind, id: &Id) -> Id {
        self.renames.get(&(kind, id.clone())).unwrap_or(id).clone()
    }

    pub(crate) fn renamed_shelf<'a>(&self, vendor: &'a Vendor, id: &Id) -> Option<&'a Shelf> {
        vendor
            .find_shelf(&self.renamed(IdKind::Shelf(vendor.id.clone()), id))
            .map(|at| &vendor.shelves[at])
    }

    /// 0 for a file without a `was`.
    pub(crate) fn renames_hash(&self) -> u64 {
        let each =
            self.renames.iter().map(|((kind, from), to)| hash(&format!("{kind} {from}\n{to}")));
        each.fold(0, u64::wrapping_add)
    }

    /// Every id that a save can hold, with the rules that must stay for what it holds to mean anything.
    fn ids(&self) -> BTreeMap<(IdKind, Id), String> {
        let shelves = self.vendors.iter().flat_map(|vendor| {
            let rules = |shelf: &Shelf| format!("{:?} {}", shelf.restock.rule(), shelf.is_drawn());
            vendor
                .shelves
                .iter()
                .map(move |it| ((IdKind::Shelf(vendor.id.clone()), it.id.clone()), rules(it)))
        });
        let counters = self.counters.iter();
        let counters = counters.map(|it| {
            ((IdKind::Counter, it.id.clone()), format!("{:?} {:?}", it.per, it.resets.rule()))
        });
        let others = (self.items.iter().map(|it| (IdKind::Item, &it.id)))
            .chain(self.vendors.iter().map(|it| (IdKind::Vendor, &it.id)))
            .chain(self.currencies.iter().map(|it| (IdKind::Currency, &it.id)))
            .chain(self.rarities.iter().map(|it| (IdKind::Rarity, &it.id)))
            .chain(self.traits.iter().map(|it| (IdKind::Trait, &it.id)))
            .chain(self.loot.iter().map(|it| (IdKind::Loot, it.id())));
        others
            .map(|(kind, id)| ((kind, id.clone()), String::new()))
            .chain(shelves)
            .chain(counters)
            .collect()
    }
}

/// Something of an earlier file that saves will lose. See [`Catalog::losses_since`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// What it is. A shelf's vendor has today's id.
    pub kind: IdKind,
    /// Its id in the earlier file.
    pub id: Id,
    /// If not, it is a shelf or a counter whose rules have changed, and which starts afresh.
    pub is_gone: bool,
}

impl Catalog {
    /// What an id of an earlier file is called in this one: the same, unless a `was` names it.
    pub fn renamed(&self, kind: IdKind, id: &Id) -> Id {
        self.0.renamed(kind, id)
    }

    /// What saves that were made under an earlier file will lose under this one.
    pub fn losses_since(&self, earlier: &Self) -> Vec<Loss> {
        let today = self.0.ids();
        let each = earlier.0.ids().into_iter().filter_map(|((kind, id), rules)| {
            let kind = match kind {
                IdKind::Shelf(vendor) => {
                    IdKind::Shelf(self.vendor(&self.renamed(IdKind::Vendor, &vendor))?.id.clone())
                }
                kind => kind,
            };
            let found = today.get(&(kind.clone(), self.renamed(kind.clone(), &id)));
            (found != Some(&rules)).then_some(Loss { kind, id, is_gone: found.is_none() })
        });
        each.collect()
    }
}
