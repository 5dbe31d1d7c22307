//! Bevy's 2D meshes have no scissor, so triangles are cut before they are drawn.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// A corner, in the screen's units, with an sRGB colour.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) at: Vec2,
    pub(super) uv: Vec2,
    pub(super) color: Vec4,
}

/// Triangles that share a texture.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) texture: Option<AssetId<Image>>,
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Batch {
    pub(super) fn with(texture: Option<AssetId<Image>>) -> Self {
        Self { texture, ..default() }
    }

    /// Adds what lies inside `clip` of a convex outline.
    pub(super) fn add(&mut self, outline: &[Corner], clip: Rect) {
        let first = self.corners.len() as u32;
        if outline.iter().all(|corner| clip.contains(corner.at)) {
            self.corners.extend_from_slice(outline);
        } else {
            let sides = [
                (Vec2::X, clip.min),
                (Vec2::Y, clip.min),
                (Vec2::NEG_X, clip.max),
                (Vec2::NEG_Y, clip.max),
            ];
            self.corners.extend(
                sides.into_iter().fold(outline.to_vec(), |outline, side| cut(&outline, side)),
            );
        }
        self.indices.extend(
            (first + 2..self.corners.len() as u32).flat_map(|last| [first, last - 1, last]),
        );
    }

    pub(super) fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// With y upward, as Bevy has it.
    pub(super) fn into_mesh(self) -> Mesh {
        let corners = || self.corners.iter();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                Vec::from_iter(corners().map(|it| Vec3::new(it.at.x, -it.at.y, 0.0))),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_UV_0,
                Vec::from_iter(corners().map(|it| it.uv)),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_COLOR,
                Vec::from_iter(corners().map(|it| it.color)),
            )
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// The part of an outline on the inner side of a line through `on`.
fn cut(outline: &[Corner], (inward, on): (Vec2, Vec2)) -> Vec<Corner> {
    let (depth, mut kept) = (|corner: &Corner| (corner.at - on).dot(inward), Vec::new());
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        kept.extend((depth(from) >= 0.0).then_some(*from));
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            let share = depth(from) / (depth(from) - depth(to));
            kept.push(Corner {
                at: from.at.lerp(to.at, share),
                uv: from.uv.lerp(to.uv, share),
                color: from.color.lerp(to.color, share),
            });
        }
    }
    kept
}
