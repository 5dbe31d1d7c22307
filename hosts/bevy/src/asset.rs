use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use tradepost::{Catalog, Diagnostics, Loader, ShopFile};

/// A shop file. With Bevy's `file_watcher`, saving it or a file that it names reloads it.
#[derive(Asset, TypePath, Debug)]
pub struct ShopAsset {
    catalog: Catalog,
    #[cfg(feature = "screen")]
    pub(crate) theme: tradepost::screen::Theme,
    /// The items' pictures, by the path that the file gives.
    #[cfg(feature = "screen")]
    pub(crate) images: std::collections::BTreeMap<tradepost::Id, Handle<Image>>,
}

impl ShopAsset {
    /// An asset from a shop that was loaded in another way, such as a bundled one.
    ///
    /// # Errors
    /// Everything that is wrong with its `[screen]`.
    pub fn new(file: &ShopFile) -> Result<Self, Diagnostics> {
        Ok(Self {
            catalog: file.catalog().clone(),
            #[cfg(feature = "screen")]
            theme: tradepost::screen::Theme::of(file)?,
            #[cfg(feature = "screen")]
            images: default(),
        })
    }

    /// The shop's definition.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }
}

#[cfg(feature = "screen")]
pub(crate) fn is_png(path: &str) -> bool {
    path.to_lowercase().ends_with(".png")
}

#[derive(TypePath)]
pub(crate) struct ShopLoader;

impl AssetLoader for ShopLoader {
    type Asset = ShopAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ShopAsset> {
        let (mut bytes, mut loader, path) = (Vec::new(), Loader::new(), context.path().clone());
        reader.read_to_end(&mut bytes).await?;
        let (text, beside) = (tradepost::decode(&path.to_string(), &bytes)?, |file: &str| {
            path.resolve_embed_str(&file.replace('\\', "/"))
        });
        for file in Loader::table_files(&text) {
            loader = loader.file(&file, context.read_asset_bytes(beside(&file)?).await?);
        }
        let file = loader.parse(&path.to_string(), &text)?;
        #[cfg(not(feature = "screen"))]
        let shop = ShopAsset::new(&file)?;
        #[cfg(feature = "screen")]
        let shop = {
            // A skin names further files, so the theme is read until it asks for no more.
            let mut files = std::collections::BTreeMap::<String, Result<Vec<u8>, String>>::new();
            let theme = loop {
                let mut wanted = Vec::new();
                let theme = tradepost::screen::Theme::read(&file, |name| {
                    files
                        .get(name)
                        .cloned()
                        .unwrap_or_else(|| Err(wanted.push_mut(name.to_owned()).clone()))
                });
                if wanted.is_empty() {
                    break theme?;
                }
                for name in wanted {
                    let bytes = context.read_asset_bytes(beside(&name)?).await;
                    files.insert(name, bytes.map_err(|error| error.to_string()));
                }
            };
            let pictures = file.catalog().items().iter().filter_map(|item| item.image());
            let whole = pictures.filter(|file| !file.to_lowercase().contains(".png#"));
            let images = whole.map(|file| Ok((file.clone(), context.load(beside(file)?))));
            ShopAsset {
                catalog: file.catalog().clone(),
                theme,
                images: images.collect::<Result<_>>()?,
            }
        };
        Ok(shop)
    }

    /// Any other name works too, where the handle's type says that it is a shop.
    fn extensions(&self) -> &[&str] {
        &["shop.toml"]
    }
}
