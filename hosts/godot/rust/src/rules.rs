use godot::prelude::*;
use serde_json::{Value, json};
use tradepost::screen::{Theme, unmarked};
use tradepost::{Catalog, Diagnostic, Diagnostics, Loader, ShopFile};

use crate::variant::{bytes, variant};

/// Loads a shop from its files. `read` takes paths from the shop file's folder.
pub(crate) fn load(
    name: &str,
    mut read: impl FnMut(&str) -> Option<Vec<u8>>,
) -> Result<(ShopFile, Theme), Diagnostics> {
    let file = Loader::gather(name, &mut read)?;
    let theme = Theme::read(&file, |path| read(path).ok_or("there is no such file".into()))?;
    Ok((file, theme))
}

/// A shop file, once it is loaded. Games use [TradepostCatalog].
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub(crate) struct TradepostRules {
    pub(crate) loaded: Option<(Catalog, Theme)>,
}

#[godot_api]
impl TradepostRules {
    /// Returns its problems. `read` takes a path, and gives a `PackedByteArray` or else `null`.
    #[func]
    fn load(&mut self, name: String, read: Callable) -> Variant {
        let loaded = load(&name, |path| bytes(&read.call(&[path.to_variant()])));
        let problems =
            loaded.as_ref().map_or_else(Clone::clone, |(_, theme)| theme.missing_images());
        self.loaded = loaded.ok().map(|(file, theme)| (file.catalog().clone(), theme));
        variant(&problems.iter().map(Diagnostic::to_value).collect())
    }

    /// The ids of its currencies, the default one first.
    #[func]
    fn get_currencies(&self) -> PackedStringArray {
        let Some((catalog, _)) = &self.loaded else { return PackedStringArray::new() };
        catalog.currencies().map(|it| it.id().as_str().into()).collect()
    }

    /// An item's words in a language, or `null`.
    #[func]
    fn describe(&self, item: String, language: String) -> Variant {
        let found =
            self.loaded.as_ref().and_then(|(catalog, _)| Some((catalog, catalog.item(&item)?)));
        variant(&found.map_or(Value::Null, |(catalog, item)| {
            json!({
                "id": item.id(),
                "name": catalog.translate(&language, item.name()),
                "description": unmarked(catalog.translate(&language, item.description())),
                "kind": item.kind(),
                "tags": item.tags(),
                "image": item.image(),
            })
        }))
    }

    /// An amount as its currency writes it.
    #[func]
    fn format(&self, amount: i64, currency: String) -> String {
        let mut currencies = self.loaded.iter().flat_map(|(catalog, _)| catalog.currencies());
        currencies
            .find(|it| *it.id() == *currency)
            .map_or_else(|| amount.to_string(), |it| it.show(amount))
    }
}
