use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use tradepost::{Loader, ShopFile};
use wasm_bindgen::prelude::*;

use crate::Thrown;

/// A shop's files, by their paths from its folder.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files {
    pub(crate) all: BTreeMap<String, Vec<u8>>,
    missing: BTreeSet<String>,
}

/// A shop that has loaded.
#[wasm_bindgen]
pub struct Rules {
    pub(crate) file: ShopFile,
    #[cfg(feature = "screen")]
    pub(crate) theme: tradepost::screen::Theme,
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.all.insert(path, bytes);
    }

    /// What the latest load looked for in vain.
    pub fn missing(&self) -> Vec<String> {
        self.missing.iter().cloned().collect()
    }

    pub fn load(&mut self, name: &str) -> Result<Rules, Thrown> {
        self.missing.clear();
        let mut read = |path: &str| {
            let path = path.replace('\\', "/");
            let bytes = self.all.get(path.trim_start_matches("./")).cloned();
            self.missing.extend(bytes.is_none().then(|| path.trim_start_matches("./").into()));
            bytes
        };
        let file = Loader::gather(name, &mut read)?;
        Ok(Rules {
            #[cfg(feature = "screen")]
            theme: tradepost::screen::Theme::read(&file, |path| {
                read(path).ok_or("there is no such file".into())
            })?,
            file,
        })
    }
}

#[wasm_bindgen]
impl Rules {
    /// The default one first.
    pub fn currencies(&self) -> Vec<String> {
        self.file.catalog().currencies().map(|it| it.id().to_string()).collect()
    }

    pub fn item(&self, id: &str, language: &str) -> Option<String> {
        let (catalog, item) = (self.file.catalog(), self.file.catalog().item(id)?);
        let words = json!({
            "id": id, "name": catalog.translate(language, item.name()),
            "description": catalog.translate(language, item.description()),
            "kind": item.kind(), "tags": item.tags(), "image": item.image(),
        });
        Some(words.to_string())
    }

    pub fn format(&self, amount: i64, currency: &str) -> Option<String> {
        Some(self.file.catalog().currencies().find(|it| it.id() == currency)?.show(amount))
    }

    /// The images that the screen cannot show, as problems.
    #[cfg(feature = "screen")]
    pub fn unshown(&self) -> String {
        crate::problems(self.theme.missing_images().iter()).to_string()
    }
}
