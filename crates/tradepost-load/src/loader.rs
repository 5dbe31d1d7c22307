use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use tradepost_core::internals::definition::{Definition, VendorDef};
use tradepost_core::internals::problem::{Key, Problem, listed};
use tradepost_core::{Catalog, Id};

use crate::bundled::{bundled, bundled_names};
use crate::compiled::CompiledShop;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, FileSource, MEBIBYTE};
use crate::recognize::other_kind;
use crate::schema::{self, Header, schema_of};
use crate::section::joined;
use crate::shape::Shape;
use crate::shop_file::{Origins, ShopFile};
use crate::source::Source;
use crate::table::{self, Sheets, Tables};
use crate::tree::{Document, Node, Value};

const FORMAT: &str = "1";
pub(crate) const MAX_SHOP_FILE: usize = 4 * MEBIBYTE;

/// Loads a shop file, a compiled shop, or a bundled shop by name.
///
/// # Errors
/// Every error in the shop.
pub fn load(shop: impl AsRef<Path>) -> Result<Catalog, Diagnostics> {
    Ok(Loader::new().open(shop)?.catalog)
}

/// Loads shops with overridden keys, or from memory.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    settings: Vec<String>,
    pub(crate) files: BTreeMap<String, Arc<Vec<u8>>>,
}

impl Loader {
    /// A loader with no overrides and no supplied files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides a dotted key of the file, as in `"pricing.fraction=0.4"`.
    pub fn set(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// Supplies the bytes of a table, skin, image, font, sound or Fluent file. `name` is its path
    /// relative to the shop file's folder.
    pub fn file(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(joined("", &name.into()), Arc::new(bytes.into()));
        self
    }

    /// Reads a shop file and its tables, or a compiled shop. If there is no such file, `shop` can
    /// be the name of a bundled shop.
    ///
    /// # Errors
    /// Every error in the shop.
    pub fn open(&self, shop: impl AsRef<Path>) -> Result<ShopFile, Diagnostics> {
        let (path, name) = (shop.as_ref(), shop.as_ref().display().to_string());
        if let Some(text) = bundled(&name).filter(|_| !path.is_file()) {
            return self.parse(&format!("{name}.toml"), text);
        }
        if !path.exists() {
            let fix = format!(
                "name a shop file, or one of {}",
                listed(&Vec::from_iter(bundled_names()), 16)
            );
            return Err(Diagnostic::new(&name, format!("there is no shop `{name}`"), fix).into());
        }
        let file_source = FileSource::new(&self.files, path.parent());
        let mut file = self.read_bytes(&name, &files::read_file(path)?, file_source)?;
        file.paths.insert(0, path.to_owned());
        Ok(file)
    }

    /// Reads a shop file or a compiled shop, whichever the bytes are.
    pub(crate) fn read_bytes(
        &self,
        name: &str,
        bytes: &[u8],
        file_source: FileSource,
    ) -> Result<ShopFile, Diagnostics> {
        if !CompiledShop::is_compiled(name, bytes) {
            return self
                .read_source(name, bytes, file_source)
                .map_err(|errors| other_kind(name, bytes).map_or(errors, Diagnostics::from));
        }
        let shop = CompiledShop::read(name, bytes)?;
        let file_source = FileSource::of_compiled(&shop.files);
        if !self.settings.is_empty() {
            return self.read(Source::new(name, &shop.decompiled()), file_source);
        }
        Ok(ShopFile {
            catalog: shop.catalog().clone(),
            compiled: Some(shop),
            origins: OnceLock::new(),
            paths: Vec::new(),
            warnings: Vec::new(),
            loader: self.clone(),
            file_source,
        })
    }

    fn read_source(
        &self,
        name: &str,
        bytes: &[u8],
        file_source: FileSource,
    ) -> Result<ShopFile, Diagnostics> {
        files::check_size(name, bytes.len(), MAX_SHOP_FILE)?;
        self.read(Source::decode(name, bytes, encoding_rs::UTF_8)?, file_source)
    }

    /// Reads a loaded shop's definition again, with the rows of its tables merged in.
    pub(crate) fn definition(
        &self,
        source: Source,
        file_source: &FileSource,
    ) -> Result<Definition, Diagnostics> {
        let Parts { definition, found, .. } = self.parts(source, file_source)?;
        if found.iter().all(Diagnostic::is_warning) { Ok(definition) } else { Err(found.into()) }
    }

    /// Reads a shop from text, without the file system. `name` is the file name to show in
    /// diagnostics.
    ///
    /// # Errors
    /// Every error in the shop.
    pub fn parse(&self, name: &str, text: &str) -> Result<ShopFile, Diagnostics> {
        files::check_size(name, text.len(), MAX_SHOP_FILE)?;
        self.read(Source::new(name, text), FileSource::new(&self.files, None))
    }

    /// Reads the bytes of a shop file or a compiled shop, without the file system.
    ///
    /// # Errors
    /// Every error in the shop.
    pub fn parse_bytes(&self, name: &str, bytes: &[u8]) -> Result<ShopFile, Diagnostics> {
        self.read_bytes(name, bytes, FileSource::new(&self.files, None))
    }

    /// Reads a shop's tables cell by cell, for an editor. This works even if the tables have
    /// errors.
    ///
    /// # Errors
    /// If the text is not TOML, or is of another format.
    pub fn sheets(&self, name: &str, text: &str) -> Result<Sheets, Diagnostics> {
        files::check_size(name, text.len(), MAX_SHOP_FILE)?;
        let parts = self.parts(Source::new(name, text), &FileSource::new(&self.files, None))?;
        Ok(parts.origins.tables.into_sheets(parts.definition))
    }

    fn parts(&self, source: Source, file_source: &FileSource) -> Result<Parts, Diagnostics> {
        let mut document = Document::parse(source)?;
        let mut found =
            Vec::from_iter(self.settings.iter().filter_map(|setting| document.set(setting).err()));
        check_format(&document)?;
        if file_source.is_compiled {
            check_no_defaults(&document)?;
        }
        let schema = schema_of::<schema::ShopFile>();
        let shape = Shape::check(&document.sources, &mut document.root, &Key::default(), &schema);
        let mut faulty = shape.faulty;
        found.extend(shape.found);

        let unreadable = |error| {
            Diagnostic::new(&document.sources[0].name, format!("{error}"), "check its keys")
        };
        let header = Header::deserialize(&document.root).map_err(unreadable)?;
        let mut definition = Definition::deserialize(&document.root).map_err(unreadable)?;
        for (id, vendor) in vendors_with_defaults(&document) {
            definition
                .vendor
                .insert(id.clone(), VendorDef::deserialize(&vendor).map_err(unreadable)?);
        }
        let (mut tables, mut paths) = (Tables::default(), Vec::new());
        let mut defs = Vec::from_iter(header.table.iter().filter(|(_, def)| !def.file.is_empty()));
        defs.sort_by_key(|(_, def)| def.of);
        for (id, def) in defs {
            let key = Key::root("table").at(id);
            let read = file_source.read(&def.file, table::MAX_FILE).map_err(|error| {
                Diagnostic::at(document.place(&key.at("file"), None), error.message(), error.fix())
            });
            let job = table::Job { document: &document, key: &key, def, vendors: &header.vendors };
            let added = read.map(|bytes| tables.add(&job, &bytes, &mut definition, &mut found));
            if !added.map_err(|error| found.push(error)).unwrap_or(false) {
                faulty.push(key);
            }
            paths.extend(file_source.path(&def.file).filter(|path| !paths.contains(path)));
        }
        Ok(Parts { origins: Origins { document, tables }, definition, paths, found, faulty })
    }

    pub(crate) fn read(
        &self,
        source: Source,
        file_source: FileSource,
    ) -> Result<ShopFile, Diagnostics> {
        let Parts { origins, definition, paths, mut found, faulty } =
            self.parts(source, &file_source)?;
        if found.iter().any(Diagnostic::is_past_limit) {
            return Err(found.into());
        }
        match definition.build() {
            Ok(catalog) if found.iter().all(Diagnostic::is_warning) => {
                return Ok(ShopFile {
                    catalog,
                    compiled: None,
                    origins: origins.into(),
                    paths,
                    warnings: found,
                    loader: self.clone(),
                    file_source,
                });
            }
            Ok(_) => {}
            Err(problems) => {
                let fresh = problems.into_iter().filter(|problem| !follows_from(problem, &faulty));
                found.extend(origins.diagnose_all(fresh));
            }
        }
        Err(found.into())
    }
}

/// A shop file and its tables, read but not yet checked as a whole.
struct Parts {
    origins: Origins,
    definition: Definition,
    paths: Vec<PathBuf>,
    found: Vec<Diagnostic>,
    /// The keys that were reported and left out.
    faulty: Vec<Key>,
}

/// Each vendor's keys merged over the defaults in `[vendors]`. Empty if the file has no such table.
fn vendors_with_defaults(document: &Document) -> impl Iterator<Item = (&Id, Node)> {
    let own = match document.root.get("vendor").map(|it| &it.value) {
        Some(Value::Table(entries)) => &entries[..],
        _ => &[],
    };
    own.iter().filter_map(|(id, own)| {
        let mut vendor = document.root.get("vendors")?.clone();
        vendor.overlay(own.clone(), usize::MAX);
        Some((id, vendor))
    })
}

/// Rejects another format version at once, since checking its keys would give misleading errors.
fn check_format(document: &Document) -> Result<(), Diagnostic> {
    match document.root.get("format").map(|node| &node.value) {
        Some(Value::Number(format)) if format != FORMAT => Err(Diagnostic::at(
            document.place(&Key::root("format"), None),
            format!("this file has format {format}, and this Tradepost reads format {FORMAT}"),
            format!("use a newer Tradepost, or write `format = {FORMAT}`"),
        )),
        _ => Ok(()),
    }
}

/// Rejects a setting of `[vendors]` in a compiled shop, where the vendors' own keys would hide it.
fn check_no_defaults(document: &Document) -> Result<(), Diagnostic> {
    match document.root.get("vendors") {
        Some(_) => Err(Diagnostic::at(
            document.place(&Key::root("vendors"), None),
            "a compiled shop has no `[vendors]`, because each vendor holds a copy of those defaults",
            "set the key of one vendor, as `vendor.ID.KEY`, or use the source file",
        )),
        None => Ok(()),
    }
}

/// Whether a problem is only a side effect of a key that was already reported and removed.
fn follows_from(problem: &Problem, faulty: &[Key]) -> bool {
    let related = |a: &Key, b: &Key| a.0.starts_with(&b.0) || b.0.starts_with(&a.0);
    let is_about_item = problem
        .cause
        .as_ref()
        .is_some_and(|cause| ["item", "vendor", "recipe"].contains(&cause.0[0].as_str()));
    faulty.iter().filter(|key| !key.0.is_empty()).any(|key| {
        related(key, &problem.key)
            || problem.cause.as_ref().is_some_and(|cause| related(key, cause))
            || (key.0[0] == "table" && is_about_item)
    })
}
