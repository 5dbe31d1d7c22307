use std::path::{Path, PathBuf};

use tradepost::screen::Theme;
use tradepost::{Diagnostics, Loader, ShopFile};
use tradepost_egui::Images;

/// A shop with all that its screen needs.
pub(crate) struct Presented {
    pub(crate) file: ShopFile,
    pub(crate) theme: Theme,
    pub(crate) images: Images,
    /// Every file that it was read from.
    pub(crate) paths: Vec<PathBuf>,
}

impl Presented {
    pub(crate) fn open(loader: &Loader, shop: &Path) -> Result<Self, Diagnostics> {
        let file = loader.open(shop)?;
        let (mut images, mut paths, mut faults) =
            (Images::default(), file.paths().to_vec(), Vec::new());
        let mut seen = std::collections::BTreeSet::new();
        for item in file.catalog().items() {
            let Some(name) = item.image().filter(|&name| faults.len() < 50 && seen.insert(name))
            else {
                continue;
            };
            let path = shop.with_file_name(name.replace('\\', "/"));
            let bytes = tradepost::read_file(&path).map_err(|error| error.message().to_owned());
            if let Err(why) = bytes.and_then(|bytes| images.add(name, &bytes)) {
                let fix = "name a PNG file from the shop file's folder, or remove `image` for a generated emblem";
                faults.push(file.error_at(
                    &["item", item.id(), "image"],
                    format!("this image cannot be shown: {why}"),
                    fix,
                ));
            }
            paths.push(path);
        }
        match Theme::of(&file) {
            Ok(theme) if faults.is_empty() => Ok(Self { file, theme, images, paths }),
            Ok(_) => Err(faults.into()),
            Err(more) => Err([&faults[..], &more].concat().into()),
        }
    }
}
