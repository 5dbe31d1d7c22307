//! A frame as textured triangles, which is all that a renderer has to know.

mod atlas;
mod glyphs;
mod painter;
mod pictures;

use std::ops::Range;

pub use painter::Painter;

/// What to draw, in pixels from the surface's top left corner.
///
/// First apply the uploads. Then draw each batch with ordinary alpha blending, linear filtering and
/// clamped texture edges. Colours are sRGB and not premultiplied: a pixel is its corners' colour times
/// its texture's, and is blended as it is, not as linear light.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stream {
    /// What has changed in the textures since the stream before.
    pub uploads: Vec<Upload>,
    /// Back to front.
    pub batches: Vec<Batch>,
    /// The corners of all triangles.
    pub corners: Vec<Corner>,
    /// Three for each triangle, counted from its batch's first corner. They may wind either way.
    pub indices: Vec<u32>,
}

/// A corner of a textured triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Across and down, in pixels.
    pub at: [f32; 2],
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// Across and down its texture, from 0 to 1.
    pub uv: [f32; 2],
}

/// Triangles that share a texture and a clip rectangle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// Textures are numbered from 0, with no gaps.
    pub texture: usize,
    /// Left, top, width and height in pixels. It lies within the surface, and is never empty.
    pub clip: [u32; 4],
    /// Its part of [`Stream::corners`].
    pub corners: Range<usize>,
    /// Its part of [`Stream::indices`].
    pub indices: Range<usize>,
}

/// New pixels for a texture.
#[derive(Clone)]
#[non_exhaustive]
pub struct Upload {
    /// Its number.
    pub texture: usize,
    /// Whether to make the texture from these pixels, in place of any with that number.
    pub is_new: bool,
    /// Left, top, width and height. No texture is over 4,096 a side.
    pub area: [u32; 4],
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
}

impl std::fmt::Debug for Upload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Upload").field("texture", &self.texture).field("area", &self.area).finish()
    }
}
