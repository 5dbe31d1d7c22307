//! All of the loader's access to the file system.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::Diagnostic;
use crate::section::joined;

pub(crate) const MEBIBYTE: usize = 1 << 20;
pub(crate) const MAX_FILE: usize = 128 * MEBIBYTE;

/// Where the files that a shop file names come from.
#[derive(Clone, Debug)]
pub(crate) struct FileSource {
    pub(crate) supplied: BTreeMap<String, Arc<Vec<u8>>>,
    folder: Option<PathBuf>,
    pub(crate) is_compiled: bool,
    /// Every path that has been read or looked for. Clones share it.
    asked: Arc<Mutex<BTreeSet<String>>>,
}

impl FileSource {
    pub(crate) fn new(supplied: &BTreeMap<String, Arc<Vec<u8>>>, folder: Option<&Path>) -> Self {
        Self {
            supplied: supplied.clone(),
            folder: folder.map(Path::to_owned),
            is_compiled: false,
            asked: Arc::default(),
        }
    }

    /// Serves the files embedded in a compiled shop. All of them count as used.
    pub(crate) fn of_compiled(files: &BTreeMap<String, Arc<Vec<u8>>>) -> Self {
        let asked = Arc::new(Mutex::new(files.keys().cloned().collect()));
        Self { supplied: files.clone(), folder: None, is_compiled: true, asked }
    }

    pub(crate) fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name.replace('\\', "/")))
    }

    pub(crate) fn read(&self, name: &str, limit: usize) -> Result<Cow<'_, [u8]>, Diagnostic> {
        let path = joined("", name);
        let supplied = self.supplied.get(&path);
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
        match (supplied, self.path(name)) {
            (Some(bytes), _) => check_size(name, bytes.len(), limit).map(|()| bytes[..].into()),
            (None, Some(path)) => read(&path, limit).map(Cow::from),
            (None, None) => Err(Diagnostic::new(
                name,
                format!("`{name}` was not supplied"),
                "supply that file with the shop, or mend its name",
            )),
        }
    }
}

pub(crate) fn check_size(name: &str, size: usize, limit: usize) -> Result<(), Diagnostic> {
    if size <= limit {
        return Ok(());
    }
    let message = format!("this file is larger than the limit of {} MiB", limit / MEBIBYTE);
    Err(Diagnostic::new(name, message, "check that it is the right file, or split it"))
}

pub(crate) fn read_from(
    name: &str,
    reader: io::Result<impl Read>,
    limit: usize,
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    reader.and_then(|reader| reader.take(limit as u64 + 1).read_to_end(&mut bytes)).map_err(
        |error| match error.kind() {
            ErrorKind::NotFound => Diagnostic::new(
                name,
                format!("there is no file `{name}`"),
                "check its name and folder",
            ),
            _ => Diagnostic::new(
                name,
                format!("`{name}` cannot be read: {error}"),
                "name a file that you may read",
            ),
        },
    )?;
    check_size(name, bytes.len(), limit).map(|()| bytes)
}

pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Diagnostic> {
    read_from(&path.display().to_string(), File::open(path), limit)
}

/// Reads text of up to `mebibytes`, with every line ending in `\n`. Diagnostics call it `name`.
///
/// # Errors
/// If it cannot be read, is larger, or is not text.
pub fn read_text(
    name: &str,
    reader: io::Result<impl Read>,
    mebibytes: usize,
) -> Result<String, Diagnostic> {
    crate::decode(name, &read_from(name, reader, mebibytes * MEBIBYTE)?)
}

/// Reads a file of up to 128 MiB.
///
/// # Errors
/// If it cannot be read, or is larger.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Diagnostic> {
    read(path.as_ref(), MAX_FILE)
}

/// Reads a save file, for `Shop::restore` or `Session::restore`.
///
/// # Errors
/// If the file cannot be read.
pub fn read_save(path: impl AsRef<Path>) -> Result<String, Diagnostic> {
    Ok(String::from_utf8_lossy(&read_file(path)?).into_owned())
}

/// Writes a file atomically. After a crash it holds either the old or the new contents.
///
/// # Errors
/// If the file cannot be written. It then stays as it was.
pub fn write_atomically(
    path: impl AsRef<Path>,
    contents: impl AsRef<[u8]>,
) -> Result<(), Diagnostic> {
    let path = path.as_ref();
    // A file too large to read back must not replace a readable one.
    check_size(&path.display().to_string(), contents.as_ref().len(), MAX_FILE)?;
    let write = || {
        // Resolve symlinks, so that the rename does not replace the link. It must not replace a
        // device either.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // The temporary file has a fixed name, so the next write reuses one that a crash left.
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let draft = target.with_file_name(format!(".{name}.draft"));
        let mut file = File::options().write(true).create(true).truncate(false).open(&draft)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !draft.exists() {
            return Err(io::Error::other("another program is writing it"));
        }
        file.set_len(0)?;
        file.write_all(contents.as_ref())?;
        target.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        std::fs::rename(draft, target)
    };
    write().map_err(|error| {
        let message = format!("`{}` cannot be written: {error}", path.display());
        Diagnostic::new(
            path.display(),
            message,
            "name a file in a folder that exists and that you may write to",
        )
    })
}
