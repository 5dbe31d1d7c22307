//! Tells a slip in a game's code from a player's wish that cannot be met.

use serde_json::Value;

use crate::base::id::Id;
use crate::base::problem::suggest;
use crate::counter::queries::Counter;
use crate::protocol::command::Command;
use crate::protocol::mistake::Mistake;

impl Counter<'_> {
    /// Looks for a misspelt id in a command. Executing it would only be refused, like one for
    /// something that is not there just now.
    ///
    /// # Errors
    /// The first id that the catalog lacks, with the nearest that it has.
    pub fn check(&self, command: &Command) -> Result<(), Mistake> {
        self.check_fields(&serde_json::to_value(command).unwrap_or_default())
    }

    /// A field's name says what kind of id it holds.
    fn check_fields(&self, command: &Value) -> Result<(), Mistake> {
        let mut fields = command.as_object().into_iter().flatten();
        fields.try_for_each(|(field, value)| match value {
            Value::String(id) => self.check_id(field, id),
            Value::Array(lines) => lines.iter().try_for_each(|line| self.check_fields(line)),
            _ => Ok(()),
        })
    }

    /// The same for one id. An item that the player has kept from an older catalog is known.
    #[doc(hidden)]
    pub fn check_id(&self, kind: &str, id: &str) -> Result<(), Mistake> {
        let catalog = self.0.catalog;
        let is_held = || self.0.stack(&id.into()) > 0 || self.0.instances().any(|it| it.item == id);
        let known: Vec<&Id> = match kind {
            "item" if catalog.find_item(id).or(catalog.find_loot(id)).is_some() || is_held() => {
                return Ok(());
            }
            "item" => catalog.items.iter().map(|it| &it.id).collect(),
            "vendor" => catalog.vendors.iter().map(|it| &it.id).collect(),
            "shelf" => catalog.vendors.iter().flat_map(|it| &it.shelves).map(|it| &it.id).collect(),
            "recipe" => catalog.recipes.iter().map(|it| &it.id).collect(),
            "currency" => catalog.currencies.iter().map(|it| &it.id).collect(),
            "rarity" => catalog.rarities.iter().map(|it| &it.id).collect(),
            "variable" => catalog.vars.iter().map(|it| &it.id).collect(),
            _ => return Ok(()),
        };
        if known.iter().any(|known| **known == id) {
            return Ok(());
        }
        let fix = suggest(id, known.into_iter().map(Id::as_str));
        Err(Mistake { message: format!("there is no {kind} `{id}`"), fix })
    }
}
