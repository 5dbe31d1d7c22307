//! Fills egui's triangles on the CPU, blending as its GPU back ends do.

use egui::epaint::{ImageDelta, Mesh, Vertex};
use egui::{Color32, ColorImage, ImageData, Pos2, Rect, TextureFilter};

pub(crate) struct Texture {
    image: ColorImage,
    filter: TextureFilter,
}

type Channels = [f32; 4];

fn channels(color: Color32) -> Channels {
    color.to_array().map(f32::from)
}

impl Texture {
    pub(crate) fn new(delta: &ImageDelta) -> Self {
        let ImageData::Color(image) = &delta.image;
        Self { image: (**image).clone(), filter: delta.options.magnification }
    }

    pub(crate) fn patch(&mut self, [x, y]: [usize; 2], delta: &ImageDelta) {
        let (ImageData::Color(patch), width) = (&delta.image, self.image.width());
        for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
            self.image.pixels_mut()[(y + row) * width + x..][..pixels.len()]
                .copy_from_slice(pixels);
        }
    }

    fn sample(&self, uv: Pos2) -> Channels {
        let (width, height) = (self.image.width(), self.image.height());
        let texel = |x: f32, y: f32| {
            channels(
                self.image.pixels()
                    [(y as usize).min(height - 1) * width + (x as usize).min(width - 1)],
            )
        };
        let (x, y) = (uv.x * width as f32, uv.y * height as f32);
        if self.filter == TextureFilter::Nearest {
            return texel(x, y);
        }
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let mix = |a: Channels, b: Channels, share: f32| {
            std::array::from_fn(|at| a[at] + (b[at] - a[at]) * share)
        };
        let row = |y: f32| mix(texel(x, y), texel(x + 1.0, y), x.fract());
        mix(row(y), row(y + 1.0), y.fract())
    }
}

/// Opaque pixels, row by row.
pub(crate) struct Raster {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Raster {
    pub(crate) fn fill(&mut self, mesh: &Mesh, texture: &Texture, clip: Rect) {
        let whole = Rect::from_min_max(
            Pos2::ZERO,
            Pos2::new(self.width as f32, (self.pixels.len() / self.width) as f32),
        );
        for corners in mesh.triangles() {
            self.triangle(
                corners.map(|index| mesh.vertices[index as usize]),
                texture,
                clip.intersect(whole),
            );
        }
    }

    /// A pixel is filled if its centre is inside, or on a top or left edge. Both triangles that
    /// share an edge work it out from the same end, so no pixel is missed or blended twice.
    fn triangle(&mut self, mut corners: [Vertex; 3], texture: &Texture, clip: Rect) {
        corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let [a, b, c] = corners.map(|corner| corner.pos);
        let area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if area.abs() < 1e-6 || !area.is_finite() {
            return;
        }
        // Colour and texture coordinates change by fixed steps along x and along y.
        let [at_a, at_b, at_c] = corners.map(|corner| {
            let [r, g, b, a] = channels(corner.color);
            [r, g, b, a, corner.uv.x, corner.uv.y]
        });
        let slope = |to_b: f32, to_c: f32| -> [f32; 6] {
            std::array::from_fn(|at| {
                ((at_b[at] - at_a[at]) * to_b + (at_c[at] - at_a[at]) * to_c) / area
            })
        };
        let (along_x, along_y) = (slope(c.y - a.y, a.y - b.y), slope(a.x - c.x, b.x - a.x));
        let is_textured = corners.iter().any(|corner| corner.uv != corners[0].uv);
        let first_pixel = |edge: f32| (edge - 0.5).ceil() as usize;
        for row in first_pixel(a.y.max(clip.min.y))..first_pixel(c.y.min(clip.max.y)) {
            let y = row as f32 + 0.5;
            let crossing =
                |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let (long, short) =
                (crossing(a, c), if y < b.y { crossing(a, b) } else { crossing(b, c) });
            let (start, end) = (
                first_pixel(long.min(short).max(clip.min.x)),
                first_pixel(long.max(short).min(clip.max.x)),
            );
            let mut values: [f32; 6] = std::array::from_fn(|at| {
                at_a[at] + along_x[at] * (start as f32 + 0.5 - a.x) + along_y[at] * (y - a.y)
            });
            for pixel in self.pixels[row * self.width..].iter_mut().take(end).skip(start) {
                let [r, g, b, alpha, u, v] = values;
                let mut source = [r, g, b, alpha];
                if is_textured {
                    let texel = texture.sample(Pos2::new(u, v));
                    source = std::array::from_fn(|at| source[at] * texel[at] / 255.0);
                }
                let kept = 1.0 - source[3] / 255.0;
                for at in 0..3 {
                    pixel[at] = (source[at] + f32::from(pixel[at]) * kept + 0.5) as u8;
                }
                values = std::array::from_fn(|at| values[at] + along_x[at]);
            }
        }
    }
}
