use std::collections::HashMap;

use egui::epaint::Primitive;
use egui::{Context, Pos2, RawInput, Rect, TextureId, vec2};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use tradepost_screen::{Frame, Viewport};

use crate::images::Images;
use crate::raster::{Raster, Texture};
use crate::surface::Surface;

/// Turns frames into pictures through the same drawing as a window's, with no display or GPU.
pub struct Camera {
    context: Context,
    surface: Surface,
    textures: HashMap<TextureId, Texture>,
    size: [u16; 2],
}

/// An opaque picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Camera {
    /// A camera for pictures of this many pixels.
    pub fn new(width: u16, height: u16, images: &Images) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);

        let mut surface = Surface::new(&context);
        surface.set_images(images);
        Self { context, surface, textures: HashMap::new(), size: [width.max(1), height.max(1)] }
    }

    /// The size to ask frames for.
    pub fn viewport(&self) -> Viewport {
        Viewport { width: self.size[0].into(), height: self.size[1].into() }
    }

    /// Draws a frame.
    pub fn take(&mut self, frame: &Frame) -> Picture {
        let [width, height] = self.size;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(width.into(), height.into())));
        let input = RawInput { screen_rect, max_texture_side: Some(4096), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.surface.show(ui, frame));
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                match delta.pos.zip(self.textures.get_mut(&id)) {
                    Some((corner, texture)) => texture.patch(corner, &delta),
                    None => _ = self.textures.insert(id, Texture::new(&delta)),
                }
            }
        }
        output.textures_delta.clear();
        let mut raster = Raster {
            width: width.into(),
            pixels: vec![[0, 0, 0, 255]; usize::from(width) * usize::from(height)],
        };
        for clipped in self.context.tessellate(output.shapes, 1.0) {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && let Some(texture) = self.textures.get(&mesh.texture_id)
            {
                raster.fill(mesh, texture, clipped.clip_rect);
            }
        }
        Picture { width, height, pixels: raster.pixels }
    }
}

impl std::fmt::Debug for Camera {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Camera").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Picture {
    /// The picture as a PNG file's contents.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let rgb = Vec::from_iter(self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        PngEncoder::new(&mut bytes)
            .write_image(&rgb, self.width.into(), self.height.into(), ExtendedColorType::Rgb8)
            .expect("a picture has as many pixels as its size says");
        bytes
    }
}
