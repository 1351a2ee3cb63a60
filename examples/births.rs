//! A component of your own on every cell: each counts its births, and grows with them.
//!
//! ```sh
//! cargo run --release --example births
//! ```

use bevy::prelude::*;
use petri_life::cells::prelude::*;

/// The plugin despawns cells where life has long gone, and their counts go with them.
#[derive(Component, Default)]
struct Births(u32);

fn main() -> AppExit {
    App::new()
        // The plugin spawns most cells itself. This gives those the component too.
        .register_required_components::<Alive, Births>()
        .add_plugins((DefaultPlugins, LifePlugin, LifeSpritesPlugin))
        .insert_resource(BoardTransform(Transform::from_scale(Vec3::splat(12.0))))
        .add_systems(Startup, set_up)
        .add_systems(Generation, count_births.after(LifeSystems::Commit))
        .add_systems(Update, resize_sprites.after(LifeSystems::ColorSprites))
        .run()
}

fn set_up(mut commands: Commands, colors: Res<CellColors>) -> Result {
    commands.spawn(Camera2d);
    commands.insert_resource(ClearColor(colors.background));
    let (r_pentomino, _warnings) = Document::parse("x = 3, y = 3\nb2o$2o$bo!")?;
    commands.write_message(LoadBoard(r_pentomino.board));
    Ok(())
}

/// A frame may hold several generations, so this runs in `Generation` and misses none.
fn count_births(mut cells: Query<(&Alive, &mut Births), Changed<Alive>>) {
    for (alive, mut births) in &mut cells {
        if alive.0 {
            births.0 += 1;
        }
    }
}

fn resize_sprites(mut cells: Query<(&Births, &mut Sprite), Changed<Births>>) {
    for (births, mut sprite) in &mut cells {
        let side = 0.3 + 0.05 * births.0 as f32;
        sprite.custom_size = Some(Vec2::splat(side.min(1.0)));
    }
}
