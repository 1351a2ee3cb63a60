//! Hold the left mouse button to draw cells. Life waits until you let go.
//!
//! ```sh
//! cargo run --release --example drawing
//! ```

use bevy::prelude::*;
use petri_life::cells::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LifePlugin, LifeSpritesPlugin))
        .insert_resource(BoardTransform(Transform::from_scale(Vec3::splat(16.0))))
        .add_systems(Startup, set_up)
        .add_systems(Update, draw.before(LifeSystems::Advance))
        .run()
}

fn set_up(mut commands: Commands, colors: Res<CellColors>, mut window: Single<&mut Window>) {
    commands.spawn(Camera2d);
    commands.insert_resource(ClearColor(colors.background));
    window.title = "Drag to draw".to_owned();
}

fn draw(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    board: Res<BoardTransform>,
    mut clock: ResMut<LifeClock>,
    mut edits: MessageWriter<SetCell>,
) {
    let is_drawing = buttons.pressed(MouseButton::Left);
    clock.running = !is_drawing;

    let (camera, camera_transform) = *camera;
    if is_drawing
        && let Some(cursor) = window.cursor_position()
        && let Ok(position) = camera.viewport_to_world_2d(camera_transform, cursor)
    {
        // Empty space has no entities to change, so this sends a message.
        edits.write(SetCell::alive(board.cell_at(position.extend(0.0))));
    }
}
