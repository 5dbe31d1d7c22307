use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits, RgbaImage};
use tradepost_screen::Painter;

const LONGEST_SIDE: u32 = 4096;

/// Items' pictures by the path that the shop file gives, in place of those that the theme has read.
#[derive(Clone, Default)]
pub struct Images(BTreeMap<String, Arc<RgbaImage>>);

impl Images {
    /// Adds a PNG file's contents.
    ///
    /// # Errors
    /// Why it cannot be shown.
    pub fn add(&mut self, path: &str, png: &[u8]) -> Result<(), String> {
        let decoder = PngDecoder::with_limits(Cursor::new(png), Limits::default())
            .map_err(|error| error.to_string())?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "it is {width} x {height}, and the limit is {LONGEST_SIDE} a side"
            ));
        }
        let pixels = DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
        self.0.insert(path.to_owned(), Arc::new(pixels.into_rgba8()));
        Ok(())
    }

    pub(crate) fn painter(&self) -> Painter {
        let mut painter = Painter::new();
        for (path, image) in &self.0 {
            painter.set_picture(path, image.dimensions().into(), image.to_vec());
        }
        painter
    }
}

impl std::fmt::Debug for Images {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
