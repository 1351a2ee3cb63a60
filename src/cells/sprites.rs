//! A sprite for each cell entity: bright when newborn, calmer with age, and a short trail in death.

use bevy::prelude::*;

use super::index::SweepInterval;
use super::{Alive, CellState, GridPosition, LifeSystems, Universe};
use crate::geometry::Point;
use crate::picture::{Age, Rgb, Theme};

/// An idle sprite costs time in every frame, so cells go sooner. This still outlasts their trails, and
/// spares an oscillator from respawning cells in every period.
const SWEEP_INTERVAL: SweepInterval = SweepInterval(32);

/// Draws each cell as a square of one world unit. Add it beside [`LifePlugin`](super::LifePlugin).
///
/// The cell at (x, y) has its top-left corner at (x, -y) in the world, so scale your camera.
pub struct LifeSpritesPlugin;

impl Plugin for LifeSpritesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<SpriteStyle>()
            .insert_resource(SWEEP_INTERVAL);
        app.add_systems(
            Update,
            (
                attach_sprites,
                move_sprites.run_if(resource_changed::<SpriteStyle>),
                color_sprites,
            )
                .chain()
                .in_set(LifeSystems::ColorSprites),
        );
    }
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct SpriteStyle {
    pub theme: Theme,
    pub trails: bool,
    pub visible: bool,
    /// The cell at the world's origin. Transforms are `f32`, so it should stay near the camera.
    pub origin: Point,
}

impl Default for SpriteStyle {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            trails: true,
            visible: true,
            origin: Point::default(),
        }
    }
}

impl SpriteStyle {
    fn transform(&self, position: GridPosition) -> Transform {
        let Point { x, y } = position.0 - self.origin;
        Transform::from_xyz(x as f32 + 0.5, -(y as f32 + 0.5), 0.0)
    }
}

/// What the painter remembers of a cell.
#[derive(Component, Default)]
struct Look {
    age: Age,
    color: Option<Rgb>,
}

fn attach_sprites(
    mut commands: Commands,
    style: Res<SpriteStyle>,
    cells: Query<(Entity, &GridPosition), Without<Look>>,
) {
    let bundle = |position: GridPosition| {
        (
            Look::default(),
            Sprite::sized(Vec2::ONE),
            style.transform(position),
            Visibility::Hidden,
        )
    };
    if !cells.is_empty() {
        commands.try_insert_batch(
            cells
                .iter()
                .map(|(entity, &position)| (entity, bundle(position)))
                .collect::<Vec<_>>(),
        );
    }
}

fn move_sprites(style: Res<SpriteStyle>, mut cells: Query<(&GridPosition, &mut Transform)>) {
    for (&position, mut transform) in &mut cells {
        transform.set_if_neq(style.transform(position));
    }
}

fn color_sprites(
    universe: Res<Universe>,
    style: Res<SpriteStyle>,
    mut last_painted: Local<(u64, u128)>,
    mut cells: Query<(
        &Alive,
        Option<&CellState>,
        &mut Look,
        &mut Sprite,
        &mut Visibility,
    )>,
) {
    let (era, generation) =
        std::mem::replace(&mut *last_painted, (universe.era, universe.generation));
    let elapsed = Age::elapsed(generation, universe.generation).filter(|_| era == universe.era);
    let palette = style.theme.palette();
    let colors = Age::colors(palette, style.trails);
    for (alive, state, mut look, mut sprite, mut visibility) in &mut cells {
        look.age = look.age.later(alive.0, elapsed);
        let color = match universe.state(alive, state) {
            _ if !style.visible => None,
            _ if state.is_none() => colors[look.age.index()],
            0 => None,
            state => Some(palette.state(&universe.rule, state)),
        };
        if std::mem::replace(&mut look.color, color) != color {
            visibility.set_if_neq(if color.is_some() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
            if let Some([red, green, blue]) = color {
                // Bevy would measure a changed sprite anew, and a colour does not alter its size.
                sprite.bypass_change_detection().color = Color::srgb_u8(red, green, blue);
            }
        }
    }
}
