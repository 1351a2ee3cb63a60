//! Petri's cell entities in a Bevy app of your own, with a system that reacts to births.
//!
//! ```sh
//! cargo run --release --example births
//! ```

use bevy::prelude::*;
use petri_life::Point;
use petri_life::cells::{
    Alive, Generation, GridPosition, LifePlugin, LifeSpritesPlugin, LifeSystems, SetCell,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LifePlugin, LifeSpritesPlugin))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(Generation, report_births.after(LifeSystems::Commit))
        .run()
}

fn set_up(mut commands: Commands, mut cells: MessageWriter<SetCell>) {
    // A cell is one world unit, so this shows it eight pixels wide.
    commands.spawn((
        Camera2d,
        Transform::from_scale(Vec3::new(0.125, 0.125, 1.0)),
    ));
    let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    cells.write_batch(r_pentomino.map(|(x, y)| SetCell::alive(Point::new(x, y))));
}

fn report_births(
    cells: Query<(&Alive, &GridPosition), Changed<Alive>>,
    mut window: Single<&mut Window>,
) {
    let births: Vec<Point> = cells
        .iter()
        .filter(|(alive, _)| alive.0)
        .map(|(_, position)| position.0)
        .collect();
    let reach = births
        .iter()
        .map(|cell| cell.x.abs().max(cell.y.abs()))
        .max()
        .unwrap_or(0);
    window.title = format!("{} births, the furthest {reach} cells out", births.len());
}
