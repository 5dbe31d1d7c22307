use std::cmp::Reverse;

use smallvec::SmallVec;

use super::draft::{Draft, Drafted};
use super::fitting::Fitting;
use crate::base::id::Id;
use crate::catalog::{Good, Selection};
use crate::protocol::event::Event;
use crate::protocol::instance::{Instance, InstanceId};
use crate::protocol::refusal::Refusal;

impl Draft<'_> {
    pub(super) fn assemble(&mut self, id: &Id, chosen: &[InstanceId]) -> Drafted {
        let at = self.catalog.find_item(id).ok_or(Refusal::UnknownId)?;
        let item = &self.catalog.items[at];
        let parts = self.find_parts(&item.parts, chosen)?;
        parts.iter().for_each(|part| self.shop.discard(part.clone()));
        let assembly = self.shop.mint(Good { item: at, rarity: item.rarity })?;
        self.events.push(Event::Assembled { item: id.clone(), instance: assembly.id });
        self.shop.store(Instance { parts: parts.into(), ..assembly });
        Ok(())
    }

    /// Those chosen, and the newest loose ones for the other places.
    fn find_parts(&self, places: &[Selection], chosen: &[InstanceId]) -> Drafted<Vec<Instance>> {
        places.first().ok_or(Refusal::NotAnAssembly)?;
        let mut fitting = Fitting::new(self.catalog, places);
        for (at, &id) in chosen.iter().enumerate() {
            if !fitting.add(self.held(id)?) || chosen[..at].contains(&id) {
                return Err(Refusal::WrongParts);
            }
        }
        let is_spare = |held: &&Instance| held.parts.is_empty() && !chosen.contains(&held.id);
        let mut spares =
            SmallVec::<[_; 32]>::from_iter(self.now().instances().rev().filter(is_spare));
        spares.sort_unstable_by_key(|held| Reverse(held.id));
        let is_full =
            fitting.is_full() || spares.iter().any(|it| fitting.add(it) && fitting.is_full());
        is_full.then(|| fitting.parts().cloned().collect()).ok_or(Refusal::MissingPart)
    }

    pub(super) fn take_apart(&mut self, id: InstanceId) -> Drafted {
        let (assembly, _) = self.assembly(id)?;
        if assembly.on_roster {
            return Err(Refusal::OnRoster);
        }
        self.events.push(Event::TakenApart { item: assembly.item.clone(), instance: id });
        assembly.parts.iter().for_each(|part| self.shop.store(part.clone()));
        self.shop.discard(assembly);
        Ok(())
    }

    pub(super) fn roster(&mut self, id: InstanceId, on: bool) -> Drafted {
        let (assembly, places) = self.assembly(id)?;
        if on && assembly.parts.len() < places {
            return Err(Refusal::MissingPart);
        }
        self.events.push(Event::Rostered { item: assembly.item.clone(), instance: id, on });
        self.shop.discard(assembly.clone());
        self.shop.store(Instance { on_roster: on, ..assembly });
        Ok(())
    }

    /// A held assembly, and how many parts it should have. One whose item has left the catalog
    /// can still come apart.
    fn assembly(&self, id: InstanceId) -> Drafted<(Instance, usize)> {
        let (held, catalog) = (self.held(id)?, self.catalog);
        let places = catalog.find_item(&held.item).map_or(0, |at| catalog.items[at].parts.len());
        (places + held.parts.len() > 0)
            .then(|| (held.clone(), places))
            .ok_or(Refusal::NotAnAssembly)
    }
}
