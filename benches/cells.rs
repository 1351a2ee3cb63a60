//! How many cells a second the entities update, with no window, on a 512×512 torus.
//!
//! ```sh
//! cargo bench --bench cells
//! ```

use std::time::Instant;

use bevy::prelude::*;
use petri_life::cells::{Alive, Generation, LifeClock, LifePlugin, LoadBoard};
use petri_life::{Board, Point};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt as _, SeedableRng as _};

const SIDE: i128 = 512;

fn main() -> anyhow::Result<()> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifePlugin));
    app.insert_resource(LifeClock::paused());
    app.world_mut().write_message(LoadBoard(soup()?));
    app.update();

    println!("| Generations | Entities a second, millions |");
    println!("|---|--:|");
    let world = app.world_mut();
    let mut entities = world.query::<&Alive>();
    let start = Instant::now();
    let mut updated = 0;
    for generation in 1..=1000 {
        world.run_schedule(Generation);
        updated += entities.iter(world).len();
        if generation == 100 || generation == 1000 {
            let rate = updated as f64 / start.elapsed().as_secs_f64();
            println!("| 1 to {generation} | {:.0} |", rate / 1e6);
        }
    }
    Ok(())
}

fn soup() -> anyhow::Result<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cells = Vec::new();
    for y in -SIDE / 2..SIDE / 2 {
        for x in -SIDE / 2..SIDE / 2 {
            cells.push((Point::new(x, y), u8::from(random.random_bool(0.35))));
        }
    }
    Ok(Board::from_cells(
        cells,
        format!("B3/S23:T{SIDE}").parse()?,
    )?)
}
