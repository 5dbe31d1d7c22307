use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use tradepost::{Catalog, Diagnostics, Loader, ShopFile};

/// A shop file. With Bevy's `file_watcher`, saving it or one of its tables reloads it.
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
    /// An asset from a shop that was loaded in another way, such as a bundled one. It has no pictures.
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
        let shop = ShopAsset::new(&loader.parse(&path.to_string(), &text)?)?;
        #[cfg(feature = "screen")]
        let shop = {
            let pictures = shop.catalog.items().iter().filter_map(|item| item.image());
            let images = pictures.map(|file| Ok((file.clone(), context.load(beside(file)?))));
            ShopAsset { images: images.collect::<Result<_>>()?, ..shop }
        };
        Ok(shop)
    }

    /// Any other name works too, where the handle's type says that it is a shop.
    fn extensions(&self) -> &[&str] {
        &["shop.toml"]
    }
}
