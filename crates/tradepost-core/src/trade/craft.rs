use smallvec::SmallVec;

use super::draft::{Draft, Drafted, check_quantity, times};
use crate::base::id::Id;
use crate::catalog::{Occasion, Recipe};
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;
use crate::state::Subject;

impl Draft<'_> {
    pub(super) fn craft(&mut self, id: &Id, quantity: i64) -> Drafted {
        let catalog = self.catalog;
        let Recipe { inputs, outputs, gate, fee, .. } =
            catalog.find_recipe(id).ok_or(Refusal::UnknownId)?;
        check_quantity(quantity)?;
        let touches = |at: usize| {
            let id = &catalog.items[at].id;
            outputs.has(id) || inputs.iter().any(|(other, _)| other == id)
        };
        let formulas = || outputs.formulas().chain(gate.iter().map(|gate| &gate.when));
        let is_counted = catalog.afters(Occasion::Craft, None).next().is_some();
        self.repeat(quantity, |draft, most| {
            draft.check_no_choice()?;
            draft.keep_secret(formulas(), None)?;
            draft
                .now()
                .passes(gate.as_ref(), &Subject::default())
                .then_some(())
                .ok_or(Refusal::NotAvailable)?;
            let used = inputs.iter().map(|(id, count)| (id, *count));
            let steady = draft.most_at_once(used, |id| outputs.has(id), formulas(), &touches);
            let units = if is_counted { 1 } else { most.min(steady) };
            let made = draft.now().amounts(outputs, &Subject::default())?;
            let goods = made
                .iter()
                .filter(|(_, count)| *count > 0)
                .filter_map(|(id, _)| catalog.good(id, None));
            let mut subjects = SmallVec::<[_; 4]>::from_iter(goods.map(Subject::of));
            subjects.extend(subjects.is_empty().then(Subject::default));
            draft.shop.count(Occasion::Craft, &subjects);
            inputs
                .iter()
                .try_for_each(|(item, count)| draft.use_up(item, times(*count, units)?))?;
            draft.shop.gain(catalog.currency(), -times(*fee, units)?)?;
            draft.receive(&made, units).map(|()| units)
        })?;
        self.events.insert(self.first_event, Event::Crafted { recipe: id.clone(), quantity });
        Ok(())
    }
}
