use std::path::{Path, PathBuf};

use tradepost::screen::Theme;
use tradepost::{Diagnostics, Loader, ShopFile};

/// A shop with all that its screen needs.
pub(crate) struct Presented {
    pub(crate) file: ShopFile,
    pub(crate) theme: Theme,
}

impl Presented {
    /// Adds to `paths` every file that it is read from, or that is missing.
    pub(crate) fn open(
        loader: &Loader,
        shop: &Path,
        paths: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        let file = loader.open(shop)?;
        paths.extend_from_slice(file.paths());
        let theme = Theme::read(&file, |name| {
            let path = paths.push_mut(shop.parent().unwrap_or(shop).join(name));
            tradepost::read_file(path).map_err(|error| error.message().to_owned())
        })?;
        let missing = theme.missing_images();
        if missing.is_empty() { Ok(Self { file, theme }) } else { Err(missing) }
    }

    pub(crate) fn warnings(&self) -> Diagnostics {
        [&self.file.warnings()[..], &self.theme.warnings(&self.file)].concat().into()
    }
}
