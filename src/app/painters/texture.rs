//! The second painter: the visible part of any board as one texture.

use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::mosaic::{self, opaque};
use crate::app::base::{Sessions, Settings};
use crate::board::Board;
use crate::cells::SpriteStyle;
use crate::geometry::Rect;
use crate::lattice::Lattice;
use crate::picture::{Age, Mosaic, Palette, Raster, Rgb, View};
use crate::session::BoardId;

/// Below this many points a texel, sharp texels would beat against the pixels.
const SHARP_FROM: f64 = 2.5;

#[derive(Component, Default)]
pub struct BoardTexture {
    last: Option<Painting>,
}

/// What the texture was last made from.
struct Painting {
    board: Board,
    timeline: BoardId,
    looks: Looks,
    /// Its texels, if they were ages.
    ages: Option<Raster>,
}

#[derive(PartialEq)]
struct Looks {
    view: View,
    screen_size: [f64; 2],
    pixels_per_point: f64,
    palette: Palette,
    trails: bool,
}

pub fn spawn_texture(mut commands: Commands) {
    commands.spawn((
        BoardTexture::default(),
        Sprite::default(),
        Visibility::Hidden,
    ));
}

pub fn paint_texture(
    sessions: Res<Sessions>,
    settings: Res<Settings>,
    sprites: Res<SpriteStyle>,
    window: Option<Single<&Window>>,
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
    let session = sessions.shown();
    let board = session.board();
    let view = session.camera.view;
    let looks = Looks {
        view,
        screen_size: session.camera.screen.size,
        pixels_per_point: window.map_or(1.0, |window| window.scale_factor().into()),
        palette: settings.palette_for(session),
        trails: settings.trails,
    };
    let is_current = |last: &Painting| last.board.is_same(board) && last.looks == looks;
    if sprites.hidden && texture.last.as_ref().is_some_and(is_current) {
        return;
    }
    let Some(mut raster) = sprites.hidden.then(|| session.raster()).flatten() else {
        visibility.set_if_neq(Visibility::Hidden);
        texture.last = None;
        return;
    };

    let palette = &looks.palette;
    let shows_ages = raster.level == 0 && board.rule().states() == 2;
    let colors = if shows_ages {
        let last = texture
            .last
            .as_ref()
            .filter(|last| last.timeline == session.board_id());
        add_ages(raster.to_mut(), board.generation(), last);
        Age::colors(palette, settings.trails).map(|color| color.unwrap_or(palette.background))
    } else {
        raster.colors(palette, board.rule())
    };

    let Picture { image, place } = match view.lattice {
        Lattice::Square => squares(&raster, colors, view),
        _ => other_shapes(&raster, colors, &looks, board.rule().grid().rect()),
    };
    sprite.image = images.add(image);
    sprite.custom_size = Some(place.size());
    transform.translation = Vec3::new(place.center().x, -place.center().y, 0.0);
    visibility.set_if_neq(Visibility::Inherited);

    texture.last = Some(Painting {
        board: board.clone(),
        timeline: session.board_id(),
        looks,
        ages: shows_ages.then(|| raster.into_owned()),
    });
}

struct Picture {
    image: Image,
    /// In points from the middle of the view, with y growing downwards.
    place: bevy::math::Rect,
}

/// A pixel for each texel, which the graphics card enlarges.
fn squares(raster: &Raster, colors: [Rgb; 256], view: View) -> Picture {
    let pixels = colored(&raster.texels, colors.map(opaque));
    // The texels of a speck are larger than the view asks for, and would blur.
    let is_speck = raster.level > view.raster_level();
    let size = UVec2::new(raster.width as u32, raster.height as u32);
    let points_per_texel = (view.zoom + f64::from(raster.level)).exp2();
    let corner = Vec2::from(view.pixels_of(raster.corner).map(|points| points as f32));
    let far_corner = corner + size.as_vec2() * points_per_texel as f32;
    Picture {
        image: image_of(pixels, size, is_speck || points_per_texel >= SHARP_FROM),
        place: bevy::math::Rect::from_corners(corner, far_corner),
    }
}

/// Escaping gliders stretch a raster over the whole window, so most of it is empty, and is skipped.
fn colored(texels: &[u8], colors: [[u8; 4]; 256]) -> Vec<[u8; 4]> {
    const RUN: usize = 32;
    let mut pixels = vec![colors[0]; texels.len()];
    for (texels, pixels) in texels.chunks(RUN).zip(pixels.chunks_mut(RUN)) {
        if texels.iter().fold(0, |any, texel| any | texel) == 0 {
            continue;
        }
        for (&texel, pixel) in texels.iter().zip(pixels) {
            *pixel = colors[usize::from(texel)];
        }
    }
    pixels
}

/// A pixel for each of the window's.
fn other_shapes(raster: &Raster, colors: [Rgb; 256], looks: &Looks, grid: Rect) -> Picture {
    let zoom = looks.view.zoom + looks.pixels_per_point.log2();
    let to_pixels = |points: f64| (points * looks.pixels_per_point).round().max(1.0) as u32;
    let mosaic = Mosaic {
        raster,
        view: View { zoom, ..looks.view },
        size: looks.screen_size.map(to_pixels),
        grid,
    };
    let pixels = mosaic::pixels(&mosaic, looks.view.zoom, colors, &looks.palette);
    let window = Vec2::from(looks.screen_size.map(|points| points as f32));
    Picture {
        image: image_of(pixels, mosaic.size.into(), true),
        place: bevy::math::Rect::from_center_size(Vec2::ZERO, window),
    }
}

fn image_of(pixels: Vec<[u8; 4]>, size: UVec2, is_sharp: bool) -> Image {
    let mut image = Image::new(
        Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.sampler = if is_sharp {
        ImageSampler::nearest()
    } else {
        ImageSampler::linear()
    };
    image
}

/// Turns texels of 0 and 1 into ages, carried on from the last painting where the two overlap.
fn add_ages(raster: &mut Raster, generation: u128, last: Option<&Painting>) {
    for texel in &mut raster.texels {
        *texel = Age::default().later(*texel != 0, None).0;
    }
    if let Some(Painting {
        board,
        ages: Some(earlier),
        ..
    }) = last
        && let Some(elapsed) = Age::elapsed(board.generation(), generation)
        && let Some(shared) = cells_of(raster).intersection(cells_of(earlier))
    {
        for y in shared.y..shared.bottom() {
            let old_ages = &earlier.texels[row_within(earlier, shared, y)];
            let row = row_within(raster, shared, y);
            for (texel, &old) in raster.texels[row].iter_mut().zip(old_ages) {
                *texel = Age(old).later(*texel != 0, Some(elapsed)).0;
            }
        }
    }
}

fn cells_of(raster: &Raster) -> Rect {
    Rect::new(
        raster.corner.x,
        raster.corner.y,
        raster.width as i128,
        raster.height as i128,
    )
}

/// Where the part of row `y` that lies in `area` is among the texels.
fn row_within(raster: &Raster, area: Rect, y: i128) -> Range<usize> {
    let start = (y - raster.corner.y) as usize * raster.width + (area.x - raster.corner.x) as usize;
    start..start + area.width as usize
}
