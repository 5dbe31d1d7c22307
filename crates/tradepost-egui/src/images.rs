use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use egui::ColorImage;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits};

const LONGEST_SIDE: u32 = 2048;

/// Items' pictures, by the path that the shop file gives.
#[derive(Clone, Default)]
pub struct Images(pub(crate) BTreeMap<String, Arc<ColorImage>>);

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
        let size = [width as usize, height as usize];
        let image = ColorImage::from_rgba_unmultiplied(size, &pixels.into_rgba8());
        self.0.insert(path.to_owned(), Arc::new(image));
        Ok(())
    }
}

impl std::fmt::Debug for Images {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
