//! The second painter: the visible part of any board as one texture. It also aims Bevy's camera,
//! whose units are cells while sprites paint and points while the texture does.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::camera::{CameraSystems, Viewport};
use super::settings::Settings;
use super::simulation::Simulation;
use super::{AppSystems, Workbench};
use crate::board::Board;
use crate::cells::SpriteStyle;
use crate::editor::BoardId;
use crate::geometry::{Point, Rect};
use crate::picture::{Age, Raster, Theme, View};

/// Below this many points a texel, sharp texels would beat against the pixels.
const SHARP_FROM: f64 = 2.5;

/// Zoomed out, a board with fewer cells gets larger texels, or it would be hard to find.
const FEW_CELLS: u64 = 5000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera_and_texture);
    app.add_systems(
        Update,
        (aim_camera, paint_texture)
            .after(CameraSystems)
            .in_set(AppSystems::Present),
    );
}

#[derive(Component, Default)]
struct BoardTexture {
    /// What the texture was made from.
    painted: Option<(Board, View, [f64; 2], Theme, bool)>,
    /// The last texels, if they were ages, and their timeline.
    ages: Option<(BoardId, Raster)>,
}

fn spawn_camera_and_texture(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    commands.spawn((
        BoardTexture::default(),
        Sprite::default(),
        Visibility::Hidden,
    ));
}

fn aim_camera(
    viewport: Res<Viewport>,
    style: Res<SpriteStyle>,
    mut clear: ResMut<ClearColor>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let [red, green, blue] = style.theme.palette().background;
    clear.0 = Color::srgb_u8(red, green, blue);
    let (view, Point { x, y }) = (viewport.view, viewport.view.center - style.origin);
    let over_cells = Transform::from_xyz(
        (x as f64 + view.fraction[0]) as f32,
        -(y as f64 + view.fraction[1]) as f32,
        0.0,
    )
    .with_scale(Vec2::splat(view.scale().recip() as f32).extend(1.0));
    camera.set_if_neq(if !style.hidden {
        over_cells
    } else {
        Transform::IDENTITY
    });
}

fn paint_texture(
    editor: Res<Workbench>,
    viewport: Res<Viewport>,
    settings: Res<Settings>,
    simulation: Res<Simulation>,
    mut images: ResMut<Assets<Image>>,
    texture: Single<
        (
            &mut BoardTexture,
            &mut Sprite,
            &mut Transform,
            &mut Visibility,
        ),
        Without<Camera>,
    >,
) {
    let (mut texture, mut sprite, mut transform, mut visibility) = texture.into_inner();
    let (board, view, palette) = (editor.board(), viewport.view, settings.theme.palette());
    // A margin keeps trails behind a pattern that has moved on.
    let wanted = || {
        board
            .bounds()?
            .grown(8)
            .intersection(view.visible(viewport.size))
    };
    let Some(area) = (!viewport.shows_sprites(&simulation, board))
        .then(wanted)
        .flatten()
    else {
        visibility.set_if_neq(Visibility::Hidden);
        *texture = BoardTexture::default();
        return;
    };
    let before = texture.painted.replace((
        board.clone(),
        view,
        viewport.size,
        settings.theme,
        settings.trails,
    ));
    let looks = (view, viewport.size, settings.theme, settings.trails);
    if before
        .as_ref()
        .is_some_and(|old| old.0.is_same(board) && (old.1, old.2, old.3, old.4) == looks)
    {
        return;
    }

    let is_speck = view.zoom < 0.0 && board.pattern().count() < FEW_CELLS;
    let mut raster = Raster::new(
        board.pattern(),
        board.rule(),
        area,
        Raster::level_for(view.zoom) + u8::from(is_speck),
    );
    let shows_ages = raster.level == 0 && board.rule().states() == 2;
    let colors = if shows_ages {
        let elapsed =
            before.and_then(|(old, ..)| Age::elapsed(old.generation(), board.generation()));
        add_ages(
            &mut raster,
            texture
                .ages
                .as_ref()
                .filter(|(id, _)| *id == editor.id())
                .map(|(_, ages)| ages)
                .zip(elapsed),
        );
        Age::colors(palette, settings.trails).map(|color| color.unwrap_or(palette.background))
    } else {
        raster.colors(palette, board.rule())
    };
    let colors = colors.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
    let pixels: Vec<[u8; 4]> = raster
        .texels
        .iter()
        .map(|&texel| colors[usize::from(texel)])
        .collect();
    let size = Extent3d {
        width: raster.width as u32,
        height: raster.height as u32,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new(
        size,
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let texel_points = (view.zoom + f64::from(raster.level)).exp2();
    image.sampler = if texel_points < SHARP_FROM && !is_speck {
        ImageSampler::linear()
    } else {
        ImageSampler::nearest()
    };

    let extent = Vec2::new(raster.width as f32, raster.height as f32) * texel_points as f32;
    let [left, top] = view.pixels_of(raster.corner).map(|points| points as f32);
    *sprite = Sprite {
        image: images.add(image),
        custom_size: Some(extent),
        ..default()
    };
    transform.translation = Vec3::new(left + extent.x / 2.0, -top - extent.y / 2.0, 0.0);
    visibility.set_if_neq(Visibility::Inherited);
    texture.ages = shows_ages.then(|| (editor.id(), raster));
}

/// Turns texels of 0 and 1 into ages, carried on from an earlier raster where the two overlap.
fn add_ages(raster: &mut Raster, earlier: Option<(&Raster, u8)>) {
    let rect = |raster: &Raster| {
        Rect::new(
            raster.corner.x,
            raster.corner.y,
            raster.width as i128,
            raster.height as i128,
        )
    };
    raster
        .texels
        .iter_mut()
        .for_each(|texel| *texel = Age::default().later(*texel != 0, None).0);
    let Some((earlier, elapsed)) = earlier else {
        return;
    };
    let Some(shared) = rect(raster).intersection(rect(earlier)) else {
        return;
    };
    let row = |raster: &Raster, y: i128| {
        let start =
            (y - raster.corner.y) as usize * raster.width + (shared.x - raster.corner.x) as usize;
        start..start + shared.width as usize
    };
    for y in shared.y..shared.bottom() {
        let range = row(raster, y);
        for (texel, &old) in raster.texels[range]
            .iter_mut()
            .zip(&earlier.texels[row(earlier, y)])
        {
            *texel = Age(old).later(*texel != 0, Some(elapsed)).0;
        }
    }
}
