use super::Contents;
use super::goods::{Asset, Gate};
use super::item::Good;
use super::selection::Selection;
use crate::base::id::Id;
use crate::formula::Formula;

/// What a vendor does to a chosen copy.
#[derive(Debug)]
pub struct Service {
    pub(crate) id: Id,
    pub(crate) key: u64,
    pub(crate) name: String,
    pub(crate) on: Option<Selection>,
    pub ask: Formula,
    pub costs: Vec<(Asset, Formula)>,
    pub gate: Option<Gate>,
    /// Each with its trait's position, in that order.
    pub settings: Vec<(usize, Setting)>,
    pub becomes: Option<usize>,
}

/// What a service makes of one trait.
#[derive(Debug)]
pub enum Setting {
    Number(Formula),
    /// The copy's only pick, if any.
    Pick(Option<Id>),
    Roll,
}

impl Service {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// What players call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What to tell players while its `when` is 0.
    pub fn hint(&self) -> Option<&str> {
        self.gate.as_ref()?.hint.as_deref()
    }

    /// What a copy of a good is afterwards. `None` if it does not work on that.
    pub fn result(&self, catalog: &Contents, good: Good) -> Option<Good> {
        let old = &catalog.items[good.item];
        (old.parts.is_empty() && self.on.as_ref().is_none_or(|on| on.contains(good)))
            .then_some(())?;
        let Some(item) = self.becomes else {
            let mut traits = self.settings.iter().map(|(at, _)| &catalog.traits[*at]);
            let has_any = self.settings.is_empty() || traits.any(|rule| rule.on.contains(good));
            return has_any.then_some(good);
        };
        let (new, dealt) = (&catalog.items[item], good.rarity.filter(|_| old.rarity.is_none()));
        Some(Good { item, rarity: new.rarity.or(dealt).or(new.plainest) })
    }

    /// What it does to a trait, by its position.
    pub fn setting(&self, rule: usize) -> Option<&Setting> {
        self.settings.iter().find(|(at, _)| *at == rule).map(|(_, setting)| setting)
    }
}
