//! The two painters of the board: the cell entities' sprites, and one texture for any other case.
//!
//! Exactly one of them shows in each frame. Bevy's camera is aimed for that one: its units are cells
//! while sprites paint, and points while the texture does.

mod mosaic;
mod texture;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

#[cfg(test)]
pub use self::texture::BoardTexture;
use super::base::{AppSystems, Sessions, Settings};
use super::playback::CellEntities;
use crate::cells::{CellColors, SpriteStyle};
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::picture::OwnColors;

/// Sprites are placed afresh when the view is this many cells from their origin.
const ORIGIN_RANGE: i128 = 1024;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ClearColor>();
    // Cells have no children and are mostly in view, so these two savings of Bevy's only cost time.
    app.insert_resource(StaticTransformOptimizations::Disabled);
    app.register_required_components::<Sprite, NoFrustumCulling>();
    app.add_systems(Startup, (spawn_camera, texture::spawn_texture));
    app.add_systems(
        Update,
        (style_sprites, aim_camera, texture::paint_texture)
            .chain()
            .in_set(AppSystems::Present),
    );
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

fn style_sprites(
    sessions: Res<Sessions>,
    settings: Res<Settings>,
    entities: Res<CellEntities>,
    mut style: ResMut<SpriteStyle>,
    mut colors: ResMut<CellColors>,
) {
    let session = sessions.shown();
    let view = session.camera.view;
    // Below a point a cell, sprites would flicker. The texture shades by density instead.
    let is_too_far = view.zoom < 0.0;
    let is_square = view.lattice == Lattice::Square;
    let palette = settings.palette_for(session);
    // Sprites take the colours of higher states from a theme alone.
    let has_own_states = !palette.own_states.is_empty();
    let hidden = is_too_far || has_own_states || !is_square || !entities.show(session.board());
    let is_near =
        Rect::centered(2 * ORIGIN_RANGE, 2 * ORIGIN_RANGE).contains(view.center - style.origin);
    let origin = if is_near || hidden {
        style.origin
    } else {
        view.center
    };
    style.set_if_neq(SpriteStyle {
        theme: Some(settings.theme_in_use())
            .filter(|theme| theme.palette().is_dark() == palette.is_dark())
            .unwrap_or(OwnColors::theme_on(palette.background)),
        hidden,
        origin,
    });
    colors.set_if_neq(CellColors::from_palette(&palette, settings.trails));
}

fn aim_camera(
    sessions: Res<Sessions>,
    style: Res<SpriteStyle>,
    colors: Res<CellColors>,
    mut clear_color: ResMut<ClearColor>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    clear_color.0 = colors.background;
    if style.hidden {
        camera.set_if_neq(Transform::IDENTITY);
        return;
    }
    let view = sessions.shown().camera.view;
    let Point { x, y } = view.center - style.origin;
    let [fraction_x, fraction_y] = view.fraction;
    let translation = Vec3::new(
        (x as f64 + fraction_x) as f32,
        -(y as f64 + fraction_y) as f32,
        0.0,
    );
    let cells_per_point = view.scale().recip() as f32;
    let scale = Vec3::new(cells_per_point, cells_per_point, 1.0);
    camera.set_if_neq(Transform::from_translation(translation).with_scale(scale));
}
