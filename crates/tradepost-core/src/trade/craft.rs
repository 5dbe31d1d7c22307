use smallvec::SmallVec;

use super::draft::{Draft, Drafted, check_quantity, times};
use crate::base::id::Id;
use crate::catalog::{Crafting, Occasion, Recipe};
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::state::Subject;

impl Draft<'_> {
    pub(super) fn craft(&mut self, id: &Id, quantity: i64) -> Drafted {
        let catalog = self.catalog;
        let recipe = catalog.find_recipe(id).ok_or(Refusal::UnknownId)?;
        let Recipe { inputs, outputs, gate, .. } = recipe;
        check_quantity(quantity)?;
        let touches = |at: usize| {
            let id = &catalog.items[at].id;
            outputs.has(id) || inputs.iter().any(|(other, _)| other == id)
        };
        let formulas = || outputs.formulas().chain(gate.iter().map(|gate| &gate.when));
        let is_counted = catalog.is_counted(Occasion::Craft, None);
        self.repeat(quantity, |draft, most| {
            draft.check_no_choice()?;
            draft.keep_secret(formulas(), None)?;
            let used = inputs.iter().map(|(id, count)| (id, *count));
            let steady = draft.most_at_once(used, |id| outputs.has(id), formulas(), &touches);
            let units = if is_counted { 1 } else { most.min(steady) };
            // What is made is worked out before anything changes, and refused only after `when`.
            let made = draft.now().amounts(outputs, &Subject::default());
            for clause in Crafting::clauses(recipe) {
                match clause {
                    Crafting::When(gate) if draft.now().passes(Some(gate), &Subject::default()) => {
                    }
                    Crafting::When(_) => return Err(Refusal::NotAvailable),
                    Crafting::Counters(occasion) => {
                        draft.count_made(occasion, made.as_ref().map_err(|it| *it)?)
                    }
                    Crafting::Uses(item, count) => draft.use_up(item, times(count, units)?)?,
                    Crafting::Fee(fee) => {
                        draft.shop.gain(catalog.currency(), -times(fee, units)?)?
                    }
                    Crafting::Makes(_) => draft.receive(made.as_ref().map_err(|it| *it)?, units)?,
                }
            }
            Ok(units)
        })?;
        self.events.insert(self.first_event, Event::Crafted { recipe: id.clone(), quantity });
        Ok(())
    }

    fn count_made(&mut self, occasion: Occasion, made: &[(&Id, i64)]) {
        let goods = made
            .iter()
            .filter(|(_, count)| *count > 0)
            .filter_map(|(id, _)| self.catalog.good(id, None));
        let mut subjects = SmallVec::<[_; 4]>::from_iter(goods.map(Subject::of));
        subjects.extend(subjects.is_empty().then(Subject::default));
        self.shop.count(occasion, &subjects);
    }
}
