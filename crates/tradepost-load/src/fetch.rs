//! Loads a shop whose files a host must fetch: from a server, an archive or an engine's assets.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::FileSource;
use crate::loader::Loader;
use crate::section::joined;
use crate::{CompiledShop, ShopFile, bundled};

/// A shop that is being loaded, with the files supplied so far. Loading takes several rounds,
/// because a shop names its tables and its skin, and the skin names its images.
#[derive(Debug)]
pub struct Files {
    name: String,
    loader: Loader,
    file_source: FileSource,
    wanted: BTreeSet<String>,
    /// The parsed shop, kept while its theme still waits for files.
    file: Option<ShopFile>,
}

/// The result of one call to [`Files::load`].
#[derive(Debug)]
pub enum Loading<T> {
    /// The loader needs these files. Add the ones that exist, and load again. No path is requested
    /// twice.
    Wants(Vec<String>),
    /// Loading has ended. This holds the shop and the result of `finish`, or every error.
    Done(Result<(Box<ShopFile>, T), Diagnostics>),
}

impl Files {
    /// Starts loading the shop file or compiled shop called `name`. If no such file is added,
    /// `name` can be a bundled shop.
    pub fn new(loader: Loader, name: &str) -> Self {
        let file_source = FileSource::new(&loader.files, None);
        Self { name: name.into(), loader, file_source, wanted: BTreeSet::new(), file: None }
    }

    /// Supplies a file. Use the shop's name for the shop file, and a path relative to its folder
    /// for any other.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.file_source.supplied.insert(joined("", path), Arc::new(bytes));
    }

    /// Loads as much as the files supplied so far allow. `finish` runs on the parsed shop and may
    /// request more files, as `Theme::of` does.
    pub fn load<T>(
        &mut self,
        finish: impl FnOnce(&ShopFile) -> Result<T, Diagnostics>,
    ) -> Loading<T> {
        let file = self.file.take().map_or_else(|| self.parse(), Ok);
        // A compiled shop has all of its files within it.
        let file = file.map(|file| match self.is_compiled() {
            true => file,
            false => ShopFile { file_source: self.file_source.clone(), ..file },
        });
        let made = file.as_ref().map_err(Clone::clone).and_then(finish);
        let mut lacking = self.file_source.asked();
        lacking.retain(|it| {
            !self.file_source.supplied.contains_key(it) && self.wanted.insert(it.clone())
        });
        if lacking.is_empty() {
            return Loading::Done(made.and_then(|made| Ok((file?.into(), made))));
        }
        self.file = file.ok();
        Loading::Wants(lacking)
    }

    /// Runs every round of loading, for a host that can read files synchronously. `read` returns
    /// `None` for a missing file.
    ///
    /// # Errors
    /// Everything that is wrong with the shop.
    pub fn load_with<T>(
        mut self,
        mut read: impl FnMut(&str) -> Option<Vec<u8>>,
        finish: impl Fn(&ShopFile) -> Result<T, Diagnostics>,
    ) -> Result<(ShopFile, T), Diagnostics> {
        loop {
            match self.load(&finish) {
                Loading::Done(done) => return done.map(|(file, made)| (*file, made)),
                Loading::Wants(paths) => {
                    paths.iter().for_each(|path| _ = read(path).map(|it| self.add(path, it)))
                }
            }
        }
    }

    fn is_compiled(&self) -> bool {
        let bytes = self.file_source.supplied.get(&joined("", &self.name));
        bytes.is_some_and(|bytes| CompiledShop::is_compiled(&self.name, bytes))
    }

    fn parse(&self) -> Result<ShopFile, Diagnostics> {
        let name = &self.name;
        let is_supplied = self.file_source.supplied.contains_key(&joined("", name));
        let bytes = match bundled(name).filter(|_| !is_supplied) {
            Some(text) => text.as_bytes().into(),
            None => self.file_source.read(name, usize::MAX).map_err(|_| {
                let fix = "check its name and folder";
                Diagnostic::new(name, "there is no such file or bundled shop", fix)
            })?,
        };
        self.loader.read_bytes(name, &bytes, self.file_source.clone())
    }
}
