use std::path::PathBuf;

use tradepost_core::Catalog;
use tradepost_core::problem::{Key, Problem};

use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::table::Tables;
use crate::tree::Document;

/// A loaded shop that still knows where each part of it was written.
#[derive(Debug)]
pub struct ShopFile {
    pub(crate) catalog: Catalog,
    pub(crate) origins: Origins,
    pub(crate) paths: Vec<PathBuf>,
}

impl ShopFile {
    /// The shop's definition.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The files that it was read from, for a program that watches them.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Looks for what is legal but probably a mistake.
    pub fn warnings(&self) -> Diagnostics {
        let problems = self.catalog.lint().into_iter();
        Vec::from_iter(problems.map(|problem| self.origins.diagnose(problem).into_warning())).into()
    }
}

#[derive(Debug)]
pub(crate) struct Origins {
    pub(crate) document: Document,
    pub(crate) tables: Tables,
}

impl Origins {
    fn place(&self, key: &Key, within: Option<std::ops::Range<usize>>) -> Place {
        let cell = || self.tables.place(key).filter(|_| !self.document.find(key).1);
        cell().unwrap_or_else(|| self.document.place(key, within))
    }

    pub(crate) fn diagnose(&self, problem: Problem) -> Diagnostic {
        let written = |key: &Key| self.document.find(key).1 || self.tables.place(key).is_some();
        let cause = problem.cause.filter(written).map(|key| self.place(&key, None));
        Diagnostic::at(self.place(&problem.key, problem.within), problem.message, problem.fix)
            .and_at(cause)
    }
}
