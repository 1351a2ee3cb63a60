//! The least app: five cells that grow into a thousand generations of Life.
//!
//! ```sh
//! cargo run --release --example minimal
//! ```

use bevy::prelude::*;
use petri_life::cells::prelude::*;

const R_PENTOMINO: [(i32, i32); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LifePlugin, LifeSpritesPlugin))
        // A cell is one world unit, so this makes it eight pixels wide.
        .insert_resource(BoardTransform(Transform::from_scale(Vec3::splat(8.0))))
        .add_systems(Startup, set_up)
        .run()
}

fn set_up(mut commands: Commands, colors: Res<CellColors>) {
    commands.spawn(Camera2d);
    commands.insert_resource(ClearColor(colors.background));
    for (x, y) in R_PENTOMINO {
        commands.spawn((GridPosition::from(IVec2::new(x, y)), Alive(true)));
    }
}
