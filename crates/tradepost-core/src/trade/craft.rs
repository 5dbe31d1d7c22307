use super::draft::{Draft, Drafted, check_quantity, times};
use crate::base::id::Id;
use crate::catalog::Recipe;
use crate::protocol::event::Event;
use crate::protocol::refusal::Refusal;

impl Draft<'_> {
    pub(super) fn craft(&mut self, id: &Id, quantity: i64) -> Drafted {
        let catalog = self.catalog;
        let Recipe { inputs, outputs, fee, .. } =
            catalog.find_recipe(id).ok_or(Refusal::UnknownId)?;
        check_quantity(quantity)?;
        let has = |goods: &[(Id, i64)], id: &Id| goods.iter().any(|(other, _)| other == id);
        let touches = |at: usize| [inputs, outputs].iter().any(|it| has(it, &catalog.items[at].id));
        self.repeat(quantity, |draft, most| {
            let used = inputs.iter().map(|(id, count)| (id, *count));
            let units = most.min(draft.most_at_once(used, |id| has(outputs, id), &touches));
            inputs
                .iter()
                .try_for_each(|(item, count)| draft.use_up(item, times(*count, units)?))?;
            draft.receive(outputs, units)?;
            draft.shop.gain(catalog.currency(), -times(*fee, units)?).map(|()| units)
        })?;
        self.events.push(Event::Crafted { recipe: id.clone(), quantity });
        Ok(())
    }
}
