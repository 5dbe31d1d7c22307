//! A frame as textured triangles, in pixels from the surface's top left corner.

use tradepost::screen::Stream;

use crate::memory::Kept;

/// A corner of a textured triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostCorner {
    /// Across, in pixels.
    pub x: f32,
    /// Down, in pixels.
    pub y: f32,
    /// Red, green, blue and alpha, which the texture's are multiplied by.
    pub color: [u8; 4],
    /// Across its texture, from 0 to 1.
    pub u: f32,
    /// Down its texture, from 0 to 1.
    pub v: f32,
}

/// Some of the pixels of a surface or a texture.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostArea {
    /// Its left edge.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

/// Triangles that share a texture and a clip rectangle.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostBatch {
    /// Textures are numbered from 0, with no gaps.
    pub texture: u32,
    /// Nothing of it is drawn outside this.
    pub clip: TradepostArea,
    /// Its first place in the stream's corners.
    pub first_corner: u32,
    /// How many it has.
    pub corner_count: u32,
    /// Its first place in the stream's indices.
    pub first_index: u32,
    /// Three for each triangle. They may wind either way.
    pub index_count: u32,
}

/// New pixels for a texture.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostUpload {
    /// Its number.
    pub texture: u32,
    /// Where they go. No texture is over 4,096 a side.
    pub area: TradepostArea,
    /// 1 to make the texture from these pixels, in place of any with that number.
    pub is_new: u8,
    /// Red, green, blue and alpha, row by row.
    pub pixels: *const u8,
}

/// What to draw. Apply the uploads, and then draw each batch with ordinary alpha blending, linear
/// filtering and clamped texture edges. Colours are sRGB, not premultiplied, and blended as they are.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostStream {
    /// What has changed in the textures since the stream before.
    pub uploads: *const TradepostUpload,
    /// How many there are.
    pub upload_count: usize,
    /// Back to front.
    pub batches: *const TradepostBatch,
    /// How many there are.
    pub batch_count: usize,
    /// The corners of all triangles.
    pub corners: *const TradepostCorner,
    /// How many there are.
    pub corner_count: usize,
    /// Places in the corners, counted from their batch's first.
    pub indices: *const u32,
    /// How many there are.
    pub index_count: usize,
}

impl From<[u32; 4]> for TradepostArea {
    fn from([x, y, width, height]: [u32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl TradepostStream {
    pub(crate) fn new(stream: &Stream, kept: &mut Kept) -> Self {
        let uploads = Vec::from_iter(stream.uploads.iter().map(|it| TradepostUpload {
            texture: it.texture as u32,
            area: it.area.into(),
            is_new: it.is_new.into(),
            pixels: kept.list(it.pixels.clone()).0,
        }));
        let batches = stream.batches.iter().map(|it| TradepostBatch {
            texture: it.texture as u32,
            clip: it.clip.into(),
            first_corner: it.corners.start as u32,
            corner_count: it.corners.len() as u32,
            first_index: it.indices.start as u32,
            index_count: it.indices.len() as u32,
        });
        let corners = stream.corners.iter().map(|it| {
            let ([x, y], [u, v]) = (it.at, it.uv);
            TradepostCorner { x, y, color: it.color, u, v }
        });
        let ((uploads, upload_count), (batches, batch_count)) =
            (kept.list(uploads), kept.list(batches.collect()));
        let ((corners, corner_count), (indices, index_count)) =
            (kept.list(corners.collect()), kept.list(stream.indices.clone()));
        Self {
            uploads,
            upload_count,
            batches,
            batch_count,
            corners,
            corner_count,
            indices,
            index_count,
        }
    }
}
