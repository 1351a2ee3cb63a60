//! The plugins in a real `App`, on manual time.

mod evolution;
mod placement;
mod plugin;
mod sprites;

use bevy::prelude::*;

use super::*;
use crate::board::Board;
use crate::geometry::Point;
use crate::testing::picture;

fn app_with(board: &Board) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifePlugin, LifeSpritesPlugin));
    app.insert_resource(LifeClock::paused());
    app.world_mut().write_message(LoadBoard(board.clone()));
    app.update();
    app
}

/// Runs one frame with this many generations in it.
fn step(app: &mut App, generations: u32) -> Board {
    for _ in 0..generations {
        app.world_mut().resource_mut::<LifeClock>().step();
    }
    app.update();
    snapshot(app.world_mut()).unwrap()
}

fn entity_at(app: &App, x: i128, y: i128) -> Entity {
    app.world()
        .resource::<CellIndex>()
        .get(Point::new(x, y))
        .unwrap()
}

fn blinker() -> Board {
    picture("OOO", "Life")
}
