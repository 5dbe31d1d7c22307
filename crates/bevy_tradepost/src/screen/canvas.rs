//! Draws a frame as 2D meshes, with a camera of its own over the game's.

use std::collections::{BTreeMap, HashMap};

use bevy::asset::embedded_asset;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::camera::{CameraOutputMode, CompositingSpace, RenderTarget, ScalingMode};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, BlendState};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy::window::PrimaryWindow;
use tradepost::screen::{self, Content, Frame, Point};

use super::clip::{Batch, Corner};
use super::host::viewport;
use super::lettering::{Fonts, Lettering};

const LAYER: usize = 31;
const CAMERA_ORDER: isize = 100;

/// What is drawn over the primary window, and heard. A [`ShopScreen`](super::ShopScreen) fills it;
/// a game that makes its own frames can too.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct ShopCanvas {
    /// The latest frame.
    pub frame: Frame,
    /// The items' pictures, by the path that the shop file gives.
    pub images: BTreeMap<tradepost::Id, Handle<Image>>,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Ink {
    #[texture(0)]
    #[sampler(1)]
    picture: Option<Handle<Image>>,
}

impl Material2d for Ink {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_tradepost/screen/ink.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Component)]
struct ShopCamera;

/// The entities that draw batches, back to front, and the material for each texture.
#[derive(Default)]
struct Sheets {
    sheets: Vec<(Entity, Handle<Mesh>)>,
    inks: HashMap<Option<AssetId<Image>>, Handle<Ink>>,
}

pub(super) fn build(app: &mut App) {
    embedded_asset!(app, "ink.wgsl");
    app.add_plugins(Material2dPlugin::<Ink>::default())
        .init_resource::<Fonts>()
        .add_systems(Startup, add_camera);
    let paint = batches.pipe(show).run_if(resource_changed::<ShopCanvas>);
    app.add_systems(Update, paint.after(crate::ShopSystems));
}

fn add_camera(mut commands: Commands) {
    let (screen, blend_state) =
        (screen::Rect::SCREEN, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
    let scaling_mode = ScalingMode::AutoMin { min_width: screen.w, min_height: screen.h };
    let output_mode = CameraOutputMode::Write { blend_state, clear_color: ClearColorConfig::None };
    commands.spawn((
        ShopCamera,
        Camera2d,
        Camera {
            order: CAMERA_ORDER,
            is_active: false,
            clear_color: Color::NONE.into(),
            output_mode,
            ..default()
        },
        Projection::Orthographic(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        Transform::from_xyz(screen.center().x, -screen.center().y, 0.0),
        CompositingSpace::Srgb,
        RenderLayers::layer(LAYER),
    ));
}

fn color(screen::Color(channels): screen::Color) -> Vec4 {
    Vec4::from_array(channels.map(f32::from)) / 255.0
}

fn bounds(rect: screen::Rect) -> Rect {
    Rect::new(rect.x, rect.y, rect.right(), rect.bottom())
}

fn quad(rect: Rect, uv: Rect, transform: screen::Transform, color: Vec4) -> [Corner; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| {
        let Vec2 { x, y } = rect.min + rect.size() * share;
        let Point { x, y } = transform.apply(Point { x, y });
        Corner { at: Vec2::new(x, y), uv: uv.min + uv.size() * share, color }
    })
}

fn batches(
    canvas: Res<ShopCanvas>,
    window: Query<&Window, With<PrimaryWindow>>,
    mut lettering: Lettering,
) -> Vec<Batch> {
    let (frame, viewport, mut batches) =
        (&canvas.frame, viewport(window.single().ok()), Vec::<Batch>::new());
    let mut add = |texture, outline: &[Corner], clip| {
        if batches.last().is_none_or(|last| last.texture != texture) {
            batches.push(Batch::with(texture));
        }
        batches.last_mut().into_iter().for_each(|last| last.add(outline, bounds(clip)));
    };
    for draw in &frame.draws {
        match &draw.content {
            Content::Triangles(range) => {
                for triangle in frame.indices[range.clone()].as_chunks::<3>().0 {
                    let corners = triangle.map(|at| frame.vertices[at as usize]);
                    add(
                        None,
                        &corners.map(|it| Corner {
                            at: Vec2::new(it.at.x, it.at.y),
                            uv: Vec2::ZERO,
                            color: color(it.color),
                        }),
                        draw.clip,
                    );
                }
            }
            Content::Text(text) => {
                for glyph in lettering.place(text, viewport) {
                    add(
                        Some(glyph.texture),
                        &quad(glyph.rect, glyph.uv, text.transform, color(text.color)),
                        draw.clip,
                    );
                }
            }
            Content::Image { path, rect, transform, opacity } => {
                let image = canvas
                    .images
                    .get(path)
                    .and_then(|it| Some((it.id(), lettering.images.get(it)?.size_f32())));
                if let Some((texture, size)) = image {
                    let fitted = Rect::from_center_size(
                        bounds(*rect).center(),
                        size * (bounds(*rect).size() / size).min_element(),
                    );
                    add(
                        Some(texture),
                        &quad(
                            fitted,
                            Rect::new(0.0, 0.0, 1.0, 1.0),
                            *transform,
                            Vec3::ONE.extend(*opacity),
                        ),
                        draw.clip,
                    );
                }
            }
        }
    }
    batches.retain(|batch| !batch.is_empty());
    batches
}

fn show(
    In(batches): In<Vec<Batch>>,
    mut commands: Commands,
    mut known: Local<Sheets>,
    camera: Single<(&mut Camera, &mut Msaa), With<ShopCamera>>,
    others: Query<(&Msaa, &RenderTarget), Without<ShopCamera>>,
    (mut meshes, mut images): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>),
    mut inks: ResMut<Assets<Ink>>,
) {
    let (mut camera, mut msaa) = camera.into_inner();
    camera.is_active = !batches.is_empty();
    // Cameras of one window share a depth buffer, so they must take as many samples.
    let beside = others.iter().find(|(_, target)| matches!(target, RenderTarget::Window(_)));
    msaa.set_if_neq(beside.map_or(Msaa::Off, |(msaa, _)| *msaa));
    let Sheets { sheets, inks: by_texture } = &mut *known;
    sheets
        .iter()
        .skip(batches.len())
        .for_each(|(sheet, _)| _ = commands.entity(*sheet).insert(Visibility::Hidden));
    for (at, batch) in batches.into_iter().enumerate() {
        if at == sheets.len() {
            let (mesh, depth) =
                (meshes.reserve_handle(), Transform::from_xyz(0.0, 0.0, at as f32 * 0.1));
            sheets.push((
                commands
                    .spawn((
                        Mesh2d(mesh.clone()),
                        depth,
                        NoFrustumCulling,
                        RenderLayers::layer(LAYER),
                    ))
                    .id(),
                mesh,
            ));
        }
        let ink = by_texture.entry(batch.texture).or_insert_with(|| {
            inks.add(Ink { picture: batch.texture.and_then(|id| images.get_strong_handle(id)) })
        });
        commands.entity(sheets[at].0).insert((MeshMaterial2d(ink.clone()), Visibility::Visible));
        meshes.insert(&sheets[at].1, batch.into_mesh()).expect("its handle is held here");
    }
}
