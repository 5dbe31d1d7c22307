//! Checks a definition and builds a catalog from it. It continues after a problem, to report them
//! all at once.

mod allowances;
mod basics;
mod buckets;
mod builder;
mod capacities;
mod columns;
mod components;
mod counters;
mod derived;
mod formulas;
mod items;
mod loot;
mod named;
mod names;
mod prices;
mod pricing;
mod renames;
mod run;
mod select;
mod services;
mod sharing;
mod shelves;
mod terms;
mod traits;
mod vendors;

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::catalog::Catalog;
use crate::definition::Definition;
use builder::Builder;

impl Definition {
    /// The catalog that this describes.
    ///
    /// # Errors
    /// Everything that is wrong with it.
    pub fn build(mut self) -> Result<Catalog, Vec<Problem>> {
        let mut builder =
            Builder { named_formulas: std::mem::take(&mut self.formula), ..Builder::default() };
        builder.renames(&self);
        builder.currency(&self.currency);
        builder.vars(&self.var);
        builder.declare_counters(&self.counter);
        builder.constants(&self);
        builder.rarities(&self.rarity);
        builder.items(std::mem::take(&mut self.item));
        builder.declare_loot(&self.loot);
        builder.traits(&self.traits);
        builder.terms();
        builder.check_components();
        builder.services(&self.service);
        builder.currency_formulas(&self.currency);
        builder.file_pricing(&self.pricing);
        builder.counters(&self.counter);
        builder.loot(&self.loot);
        builder.vendors(&self.vendor);
        builder.catalog.index_vendors();
        builder.check_data(&self);
        builder.check_sharing();
        builder.recipes(&self.recipe);
        builder.player(&self.player);
        builder.run(self.run.as_ref());
        builder.goals(&self.goal);
        builder.allowances(&self.allow);
        builder.check_unused_formulas();
        builder.check_unused_factors(&self);
        builder.derive();

        let Builder { mut catalog, problems, .. } = builder;

        catalog.name = self.name.unwrap_or_else(|| "Shop".to_owned());
        catalog.description = self.description;
        let languages = self.translate.into_iter();
        catalog.translations =
            languages.map(|(id, texts)| (id, texts.into_iter().collect())).collect();
        if problems.is_empty() { Ok(Catalog(Arc::new(catalog))) } else { Err(problems) }
    }
}
