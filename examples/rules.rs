//! Press Space to give the same cells another rule.
//!
//! ```sh
//! cargo run --release --example rules
//! ```

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use petri_life::cells::prelude::*;

/// Life, Maze and Coral, each on a torus so that it cannot grow for ever.
const RULES: [&str; 3] = ["B3/S23:T120,80", "B3/S12345:T120,80", "B3/S45678:T120,80"];

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LifePlugin, LifeSpritesPlugin))
        .insert_resource(BoardTransform(Transform::from_scale(Vec3::splat(8.0))))
        .add_systems(Startup, set_up)
        .add_systems(Update, next_rule.run_if(input_just_pressed(KeyCode::Space)))
        .add_systems(Update, show_rule.after(LifeSystems::Advance))
        .run()
}

fn set_up(mut commands: Commands, colors: Res<CellColors>) -> Result {
    commands.spawn(Camera2d);
    commands.insert_resource(ClearColor(colors.background));
    let (acorn, _warnings) = Document::parse("x = 7, y = 3\nbo$3bo$2o2b3o!")?;
    commands.write_message(LoadBoard(acorn.board.with_rule(RULES[0].parse()?)?));
    Ok(())
}

fn next_rule(mut current: Local<usize>, mut changes: MessageWriter<SetRule>) -> Result {
    *current = (*current + 1) % RULES.len();
    changes.write(SetRule(RULES[*current].parse()?));
    Ok(())
}

fn show_rule(universe: Res<Universe>, mut window: Single<&mut Window>) {
    window.title = format!("{} (Space for the next rule)", universe.rule());
}
