use std::mem::MaybeUninit;

use tradepost::screen::Theme;
use tradepost::{Catalog, Loader};

use crate::call::call;
use crate::handles;
use crate::memory::{TradepostText, place, read_list};
use crate::status::{Called, TradepostStatus};

/// A loaded shop file. It never changes, and any number of shops can share it.
#[derive(Debug)]
pub struct TradepostCatalog {
    pub(crate) catalog: Catalog,
    pub(crate) theme: Theme,
}

/// A file that a shop file names: a table, a skin, an image, a font, a sound or a Fluent file.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostTable {
    /// A table's `file`, or else its path from the shop file's folder.
    pub name: TradepostText,
    /// Its contents.
    pub bytes: *const u8,
    /// How many bytes there are.
    pub length: usize,
}

/// Where a catalog comes from. Leave what is not needed as zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostSource {
    /// A path, or the name of a bundled shop. With `text`, only what messages call it.
    pub name: TradepostText,
    /// The shop file itself. No file is then read.
    pub text: TradepostText,
    /// Files from memory.
    pub tables: *const TradepostTable,
    /// How many there are.
    pub table_count: usize,
    /// Overridden keys, each like `pricing.fraction=0.4`.
    pub settings: *const TradepostText,
    /// How many there are.
    pub setting_count: usize,
}

/// Loads a shop file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_catalog_load(
    source: Option<&TradepostSource>,
    catalog: Option<&mut MaybeUninit<*mut TradepostCatalog>>,
) -> TradepostStatus {
    call(|| {
        let (out, source) = (
            place(catalog)?,
            source.ok_or_else(|| TradepostStatus::NullPointer.because("the source is null"))?,
        );
        // SAFETY: the host vouches for its pointers.
        let (loader, name, text) =
            unsafe { (loader(source)?, source.name.read()?, source.text.read()?) };
        let file =
            if source.text.data.is_null() { loader.open(name) } else { loader.parse(name, text) };
        let loaded = file.and_then(|file| {
            Ok(TradepostCatalog { theme: Theme::of(&file)?, catalog: file.catalog().clone() })
        });
        out.write(handles::register(
            loaded.map_err(|faults| TradepostStatus::BadFile.because(faults))?,
        )?);
        Ok(())
    })
}

unsafe fn loader(source: &TradepostSource) -> Called<Loader> {
    let mut loader = Loader::new();
    // SAFETY: the host vouches for its pointers.
    unsafe {
        for table in read_list(source.tables, source.table_count)? {
            loader = loader.file(table.name.read()?, read_list(table.bytes, table.length)?);
        }
        for setting in read_list(source.settings, source.setting_count)? {
            loader = loader.set(setting.read()?);
        }
    }
    Ok(loader)
}

/// Frees a catalog. Shops that were made from it go on working.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_catalog_free(catalog: *mut TradepostCatalog) -> TradepostStatus {
    call(|| handles::free::<TradepostCatalog, _>(catalog))
}
