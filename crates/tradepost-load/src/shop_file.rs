use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use tradepost_core::internals::definition::Definition;
use tradepost_core::internals::problem::{Key, Problem, suggest};
use tradepost_core::{Catalog, Id, Mistake, Number};

use crate::compiled::CompiledShop;
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::files::{FileSource, MAX_FILE};
use crate::gather::{Gathered, kind_of};
use crate::loader::Loader;
use crate::source::Source;
use crate::table::Tables;
use crate::tree::{Document, Node, Value, parts};

/// The other tables of a shop file whose keys are ids.
const NAMED: [&str; 11] = [
    "allow", "counter", "currency", "formula", "goal", "loot", "rarity", "recipe", "table",
    "trait", "vendor",
];

/// A loaded shop that still knows where each part of it was written.
#[derive(Debug)]
pub struct ShopFile {
    pub(crate) catalog: Catalog,
    pub(crate) compiled: Option<CompiledShop>,
    /// For a compiled shop these are built on first use, since only tools need them.
    pub(crate) origins: OnceLock<Origins>,
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// The loader that read this shop, kept for reading it again.
    pub(crate) loader: Loader,
    pub(crate) file_source: FileSource,
}

impl ShopFile {
    /// The shop's definition.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The compiled shop that this was read from. `None` for a source file, or if a setting has
    /// overridden a key.
    pub fn compiled(&self) -> Option<&CompiledShop> {
        self.compiled.as_ref()
    }

    pub(crate) fn origins(&self) -> &Origins {
        self.origins.get_or_init(|| {
            let shop = self.compiled.as_ref().expect("any other shop is made with its origins");
            let source = Source::new(shop.name(), &shop.decompiled());
            // Only a forged file gives text that does not parse. Its reports then point at no line.
            let document = Document::parse(source.clone())
                .unwrap_or_else(|_| Document { sources: vec![source], root: Node::empty() });
            Origins { document, tables: Tables::default() }
        })
    }

    fn source(&self) -> &Source {
        &self.origins().document.sources[0]
    }

    pub(crate) fn name(&self) -> &str {
        &self.source().name
    }

    pub(crate) fn definition(&self) -> Result<Definition, Diagnostics> {
        self.loader.definition(self.source().clone(), &self.file_source)
    }

    /// The shop file's text. For a compiled shop, this is a generated shop file with the same keys.
    pub fn text(&self) -> &str {
        &self.source().text
    }

    /// The files that it was read from, for a program that watches them.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The same shop with some keys overridden, each as in `"pricing.fraction=0.4"`.
    ///
    /// # Errors
    /// Every error in the shop.
    pub fn with(&self, settings: &[String]) -> Result<Self, Diagnostics> {
        let loader = settings.iter().fold(self.loader.clone(), Loader::set);
        loader.read(self.source().clone(), self.file_source.clone())
    }

    /// Loads other text as this shop, with the same tables and art.
    ///
    /// # Errors
    /// Every error in the shop.
    pub fn with_text(&self, text: &str) -> Result<Self, Diagnostics> {
        self.loader.read(Source::new(self.name(), text), self.file_source.clone())
    }

    /// Checks that the ids in a dotted key exist. A setting with a misspelt id would add a new
    /// entry instead of changing the intended one.
    ///
    /// # Errors
    /// The first id that the shop does not have.
    pub fn check_ids(&self, key: &str) -> Result<(), Mistake> {
        let parts = parts(key).unwrap_or_default();
        for at in 1..parts.len() {
            let path = Vec::from_iter(parts[..at].iter().map(Id::as_str));
            let (kind, id) = (path[at - 1], parts[at].as_str());
            let is_id = match path[..] {
                ["var"] => self.catalog.var(id).is_none(),
                ["item"] => return self.catalog.check_id("item", id),
                [table] => NAMED.contains(&table),
                _ => matches!(path[..], ["vendor", _, "shelf"]),
            };
            if is_id && !self.has(&Key(parts[..=at].to_vec())) {
                let known = match self.origins().document.root.at(&parts[..at]).map(|it| &it.value)
                {
                    Some(Value::Table(entries)) => {
                        entries.iter().map(|(id, _)| id.as_str()).collect()
                    }
                    _ => Vec::new(),
                };
                return Err(Mistake::new(
                    format!("there is no {kind} `{id}`"),
                    &suggest(id, known),
                ));
            }
        }
        Ok(())
    }

    /// Every key of the file that has a value, with that value as text. Tables' rows are not among them.
    pub fn settings(&self) -> Vec<(Vec<Id>, String)> {
        let (mut all, mut open) = (Vec::new(), vec![(Vec::new(), &self.origins().document.root)]);
        while let Some((key, node)) = open.pop() {
            match &node.value {
                Value::Table(entries) => open.extend(
                    entries
                        .iter()
                        .map(|(part, it)| ([&key[..], std::slice::from_ref(part)].concat(), it)),
                ),
                value => all.push((key, value.to_string())),
            }
        }
        all
    }

    /// Whether a key is written in the file, a table or a setting.
    #[doc(hidden)]
    pub fn has(&self, key: &Key) -> bool {
        self.origins().is_written(key)
    }

    /// The number at a dotted key. Its line in [`text`](Self::text) comes with it, unless a setting
    /// gave the number.
    pub fn number_at(&self, key: &str) -> Option<(Number, Option<usize>)> {
        let node = self.origins().document.root.at(&parts(key)?)?;
        let Value::Number(number) = &node.value else { return None };
        let line = || 1 + self.text()[..node.span.start].matches('\n').count();
        Some((number.parse().ok()?, (node.source == 0).then(line)))
    }

    /// Builds a report that points at each of these keys that the shop sets. `notes` are shown
    /// before the fix.
    #[doc(hidden)]
    pub fn report(
        &self,
        keys: &[Key],
        message: String,
        notes: Vec<String>,
        fix: String,
    ) -> Diagnostic {
        let report = Diagnostic::new(self.name(), message, fix).with_notes(notes);
        keys.iter().filter(|key| self.has(key)).fold(report, |report, key| {
            report.and_at(Some(self.origins().place(key, None))).about(key.clone())
        })
    }

    /// Reads a file that was supplied to the loader, or else from disk. `path` is relative to the
    /// shop file's folder.
    ///
    /// # Errors
    /// If there is none, or it is larger than 128 MiB.
    pub fn bytes_of(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.file_source.read(path, MAX_FILE).map(Cow::into_owned)
    }

    /// The files that the shop and its theme have read or looked for so far. Paths are relative to
    /// the shop file's folder.
    pub fn files(&self) -> Vec<String> {
        self.file_source.asked()
    }

    /// Every key and string in the file, except those in one top-level table.
    pub fn words_outside(&self, table: &str) -> Vec<&str> {
        let Value::Table(entries) = &self.origins().document.root.value else { return Vec::new() };
        entries.iter().filter(|(key, _)| key != table).flat_map(|(_, node)| node.words()).collect()
    }

    /// An error at a key of the file, such as `["item", "rope", "image"]`, for checks of a host's own.
    pub fn error_at(
        &self,
        key: &[&str],
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Diagnostic {
        self.origins()
            .diagnose(Key(key.iter().map(|&part| part.into()).collect()).problem(message, fix))
    }

    /// Looks for what is legal but probably a mistake.
    pub fn warnings(&self) -> Diagnostics {
        let problems = crate::lint::lint(&self.catalog).into_iter();
        let found = self.origins().diagnose_all(problems.take(200)).map(Diagnostic::into_warning);
        Vec::from_iter(found.chain(self.warnings.iter().cloned())).into()
    }
}

#[derive(Debug)]
pub(crate) struct Origins {
    pub(crate) document: Document,
    pub(crate) tables: Tables,
}

impl Origins {
    fn place(&self, key: &Key, within: Option<Range<usize>>) -> Place {
        let key = &self.default_for(key).unwrap_or_else(|| key.clone());
        let cell = (!self.document.find(key).1).then(|| self.tables.place(key)).flatten();
        cell.unwrap_or_else(|| self.document.place(key, within))
    }

    fn is_written(&self, key: &Key) -> bool {
        self.document.find(key).1
            || self.default_for(key).is_some()
            || self.tables.place(key).is_some()
    }

    /// The key under `[vendors]` that supplies the default for a key that a vendor does not set.
    fn default_for(&self, key: &Key) -> Option<Key> {
        let own = key.0.get(2..).filter(|own| key.0[0] == "vendor" && !own.is_empty())?;
        let shared = Key([&["vendors".into()], own].concat());
        (self.document.find(&shared).1 && !self.document.find(key).1).then_some(shared)
    }

    /// Turns problems into reports. Problems of the same kind in one table become one report.
    pub(crate) fn diagnose_all(
        &self,
        problems: impl Iterator<Item = Problem>,
    ) -> impl Iterator<Item = Diagnostic> {
        let (mut own, mut gathered) = (Vec::new(), Gathered::default());
        for report in problems.map(|problem| self.diagnose(problem)) {
            if self.document.sources.iter().any(|source| source.name == report.file()) {
                own.push(report);
            } else {
                gathered.add(&(kind_of(report.message()) + report.file()), || report);
            }
        }
        own.into_iter().chain(gathered.into_reports())
    }

    pub(crate) fn diagnose(&self, problem: Problem) -> Diagnostic {
        let cause =
            problem.cause.filter(|key| self.is_written(key)).map(|key| self.place(&key, None));
        Diagnostic::at(self.place(&problem.key, problem.within), problem.message, problem.fix)
            .and_at(cause)
            .about(problem.key)
    }
}
