//! A sprite for each cell, and all that `color_sprites` needs to know: how old each cell is, and
//! which colour goes with each age or state.

use bevy::prelude::*;

use super::cell::{Alive, GridPosition};
use super::frontier::SweepInterval;
use super::index::Links;
use super::placement::BoardTransform;
use super::schedule::LifeSystems;
use super::universe::Universe;
use crate::geometry::Point;
use crate::picture::{Age, Palette, Rgb, Theme};

/// Even a hidden sprite costs time in every frame, so idle cells are despawned sooner than without
/// sprites. The interval is still longer than a trail lasts.
const SWEEP_INTERVAL: SweepInterval = SweepInterval(16);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(SWEEP_INTERVAL)
        .init_resource::<SpriteStyle>()
        .init_resource::<SpritePalette>()
        .init_resource::<CellColors>()
        .register_type::<CellColors>();
    app.add_systems(
        Update,
        (attach_sprites, move_sprites, age_cells, fill_palette)
            .chain()
            .in_set(PrepareSprites)
            .in_set(LifeSystems::ColorSprites),
    );
}

/// After these, each cell has a sprite in the right place and an age, and the palette is filled.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PrepareSprites;

/// The colours of the cells' sprites. They are opaque, whatever their alpha.
///
/// ```
/// use bevy::prelude::*;
/// use petri_life::cells::CellColors;
///
/// fn plain_white(mut colors: ResMut<CellColors>) {
///     colors.newborn = Color::WHITE;
///     colors.mature = Color::WHITE;
///     colors.trail = None;
/// }
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CellColors {
    /// A cell that has just been born.
    pub newborn: Color,
    /// A cell that has lived for a while.
    pub mature: Color,
    /// A cell that has just died, or `None` for it to vanish at once.
    pub trail: Option<Color>,
    /// What trails fade into. Nothing draws it, so match it to your [`ClearColor`].
    pub background: Color,
}

impl Default for CellColors {
    fn default() -> Self {
        Self::from_palette(Theme::default().palette(), true)
    }
}

impl CellColors {
    pub(crate) fn from_palette(palette: &Palette, trails: bool) -> Self {
        Self {
            newborn: color_from_rgb(palette.newborn),
            mature: color_from_rgb(palette.mature),
            trail: trails.then(|| color_from_rgb(palette.trail)),
            background: color_from_rgb(palette.background),
        }
    }

    /// The theme's palette, with these colours in place of its own.
    fn over(&self, theme: Theme) -> Palette {
        let mut palette = theme.palette().clone();
        palette.newborn = rgb_from_color(self.newborn);
        palette.mature = rgb_from_color(self.mature);
        palette.trail = rgb_from_color(self.trail.unwrap_or(self.background));
        palette.background = rgb_from_color(self.background);
        palette
    }
}

fn color_from_rgb([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

fn rgb_from_color(color: Color) -> Rgb {
    color.to_srgba().to_u8_array_no_alpha()
}

/// What Petri's own window sets besides the colours.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct SpriteStyle {
    /// Gives the colours of the states above 1.
    pub theme: Theme,
    pub hidden: bool,
    /// The cell at the world's origin. Transforms are `f32`, so it should stay near the camera.
    pub origin: Point,
}

impl SpriteStyle {
    fn transform(&self, board: &BoardTransform, position: GridPosition) -> Transform {
        board.cell_transform(position.0 - self.origin)
    }
}

/// How long a cell has been alive or dead. Every cell with a sprite has one.
#[derive(Component, Clone, Copy, Default)]
#[component(clone_behavior = Ignore)]
pub struct CellAge(Age);

/// The sprites' colours in this frame. A sprite with no colour is hidden.
#[derive(Resource, Default)]
pub struct SpritePalette {
    /// By age under a two-state rule, and otherwise by state.
    colors: Vec<Option<Color>>,
}

impl SpritePalette {
    pub fn color_for_age(&self, age: CellAge) -> Option<Color> {
        *self.colors.get(age.0.index())?
    }

    pub fn color_for_state(&self, state: u8) -> Option<Color> {
        *self.colors.get(usize::from(state))?
    }
}

fn attach_sprites(
    mut commands: Commands,
    style: Res<SpriteStyle>,
    board: Res<BoardTransform>,
    cells: Query<(Entity, &GridPosition), (With<Links>, Without<CellAge>)>,
) {
    let mut sprites = Vec::new();
    for (entity, &position) in &cells {
        let sprite = (
            CellAge::default(),
            Sprite::sized(Vec2::ONE),
            style.transform(&board, position),
            Visibility::Hidden,
        );
        sprites.push((entity, sprite));
    }
    if !sprites.is_empty() {
        commands.try_insert_batch(sprites);
    }
}

fn move_sprites(
    style: Res<SpriteStyle>,
    board: Res<BoardTransform>,
    mut cells: Query<(Ref<GridPosition>, &mut Transform), With<CellAge>>,
) {
    let has_board_moved = board.is_changed() || style.is_changed();
    for (position, mut transform) in &mut cells {
        if has_board_moved || position.is_changed() {
            transform.set_if_neq(style.transform(&board, *position));
        }
    }
}

/// Where the [`Universe`] stood in the last frame.
#[derive(Default)]
struct LastFrame {
    generation: u128,
    fresh_starts: u64,
}

fn age_cells(
    universe: Res<Universe>,
    mut last_frame: Local<LastFrame>,
    mut cells: Query<(&Alive, &mut CellAge)>,
) {
    let elapsed = if last_frame.fresh_starts == universe.fresh_starts {
        Age::elapsed(last_frame.generation, universe.generation)
    } else {
        None
    };
    for (alive, mut age) in &mut cells {
        age.0 = age.0.later(alive.0, elapsed);
    }
    *last_frame = LastFrame {
        generation: universe.generation,
        fresh_starts: universe.fresh_starts,
    };
}

fn fill_palette(
    universe: Res<Universe>,
    style: Res<SpriteStyle>,
    cell_colors: Res<CellColors>,
    mut sprite_palette: ResMut<SpritePalette>,
) {
    let rule = universe.rule();
    let palette = cell_colors.over(style.theme);
    let colors = if style.hidden {
        Vec::new()
    } else if rule.states() == 2 {
        Age::colors(&palette, true).to_vec()
    } else {
        let color_of = |state: u16| (state != 0).then(|| palette.state(rule, state as u8));
        (0..rule.states()).map(color_of).collect()
    };
    sprite_palette.colors = colors
        .into_iter()
        .map(|rgb| rgb.map(color_from_rgb))
        .collect();
}
