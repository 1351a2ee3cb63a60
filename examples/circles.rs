//! Another look for cells, without `LifeSpritesPlugin`: circles that swell and shrink.
//!
//! ```sh
//! cargo run --release --example circles
//! ```

use bevy::prelude::*;
use petri_life::cells::prelude::*;

const PULSAR: &str = "x = 13, y = 13
2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";

/// The mesh and the material that all cells share.
#[derive(Resource)]
struct CellShape {
    mesh: Handle<Mesh>,
    material: Handle<ColorMaterial>,
}

fn main() -> AppExit {
    // This puts the middle of the pulsar in the middle of the window.
    let board = Transform::from_xyz(-260.0, 260.0, 0.0).with_scale(Vec3::splat(40.0));
    App::new()
        .add_plugins((DefaultPlugins, LifePlugin))
        .insert_resource(BoardTransform(board))
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (attach_circles, resize_circles)
                .chain()
                .after(LifeSystems::Advance),
        )
        .run()
}

fn set_up(
    mut commands: Commands,
    mut clock: ResMut<LifeClock>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) -> Result {
    commands.spawn(Camera2d);
    commands.insert_resource(CellShape {
        mesh: meshes.add(Circle::new(0.5)),
        material: materials.add(Color::srgb(1.0, 0.6, 0.2)),
    });
    let (pulsar, _warnings) = Document::parse(PULSAR)?;
    commands.write_message(LoadBoard(pulsar.board));
    clock.rate = 2.0;
    Ok(())
}

/// New cells appear whenever life spreads, so this runs in every frame.
fn attach_circles(
    mut commands: Commands,
    shape: Res<CellShape>,
    board: Res<BoardTransform>,
    cells: Query<(Entity, &GridPosition), Without<Mesh2d>>,
) {
    for (entity, position) in &cells {
        commands.entity(entity).insert((
            Mesh2d(shape.mesh.clone()),
            MeshMaterial2d(shape.material.clone()),
            board.cell_transform(position.0).with_scale(Vec3::ZERO),
        ));
    }
}

fn resize_circles(
    time: Res<Time>,
    board: Res<BoardTransform>,
    mut cells: Query<(&Alive, &mut Transform)>,
) {
    for (alive, mut transform) in &mut cells {
        let goal = if alive.0 { board.scale } else { Vec3::ZERO };
        transform.scale.smooth_nudge(&goal, 12.0, time.delta_secs());
    }
}
