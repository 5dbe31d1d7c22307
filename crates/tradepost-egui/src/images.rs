use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use egui::ColorImage;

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
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
        let (width, height) = reader.info().size();
        if width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "it is {width} x {height}, and the limit is {LONGEST_SIDE} a side"
            ));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let info = reader.next_frame(&mut bytes).map_err(|error| error.to_string())?;
        bytes.truncate(info.buffer_size());
        if info.color_type.samples() == 2 {
            bytes = bytes
                .chunks_exact(2)
                .flat_map(|grey| [grey[0], grey[0], grey[0], grey[1]])
                .collect();
        }
        let image =
            ColorImage::from_rgba_unmultiplied([info.width as usize, info.height as usize], &bytes);
        self.0.insert(path.to_owned(), Arc::new(image));
        Ok(())
    }
}

impl std::fmt::Debug for Images {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
