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
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let cells = (0..SIDE * SIDE).map(|at| {
        (
            Point::new(at % SIDE - SIDE / 2, at / SIDE - SIDE / 2),
            u8::from(random.random_bool(0.35)),
        )
    });
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifePlugin))
        .insert_resource(LifeClock::paused());
    app.world_mut().write_message(LoadBoard(Board::from_cells(
        cells,
        format!("B3/S23:T{SIDE}").parse()?,
    )?));
    app.update();

    println!(
        "| Generations | Grid cells a second, millions | Entities a second, millions |\n|---|--:|--:|"
    );
    let world = app.world_mut();
    let mut entities = world.query::<&Alive>();
    let (start, mut updated) = (Instant::now(), 0);
    for generation in 1..=1000 {
        world.run_schedule(Generation);
        updated += entities.iter(world).len();
        if generation == 100 || generation == 1000 {
            let rate = |count: usize| count as f64 / start.elapsed().as_secs_f64() / 1e6;
            println!(
                "| 1 to {generation} | {:.0} | {:.0} |",
                rate(generation * (SIDE * SIDE) as usize),
                rate(updated)
            );
        }
    }
    Ok(())
}
