//! Petri's cell entities in a Bevy app of your own, with a system that reacts to births.
//!
//! ```sh
//! cargo run --release --example births
//! ```

use bevy::prelude::*;
use petri_life::Point;
use petri_life::cells::{
    Alive, CellColors, Generation, GridPosition, LifePlugin, LifeSpritesPlugin, LifeSystems,
};

const R_PENTOMINO: [(i128, i128); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LifePlugin, LifeSpritesPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Generation, report_births.after(LifeSystems::Commit))
        .run()
}

fn set_up(mut commands: Commands, mut colors: ResMut<CellColors>) {
    // A cell is one world unit, so this shows it eight pixels wide.
    let scale = Vec3::new(0.125, 0.125, 1.0);
    commands.spawn((Camera2d, Transform::from_scale(scale)));
    commands.insert_resource(ClearColor(colors.background));
    colors.newborn = Color::srgb(1.0, 0.8, 0.3);

    for (x, y) in R_PENTOMINO {
        commands.spawn((GridPosition(Point::new(x, y)), Alive(true)));
    }
}

fn report_births(cells: Query<&Alive, Changed<Alive>>, mut window: Single<&mut Window>) {
    let births = cells.iter().filter(|alive| alive.0).count();
    window.title = format!("{births} births");
}
