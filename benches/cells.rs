//! How long the cell entities take for a generation, with no window.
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

const GENERATIONS: u32 = 100;

fn main() -> anyhow::Result<()> {
    println!(
        "| Board | Live cells at the start | Entities at the end | Milliseconds a generation |"
    );
    println!("|---|--:|--:|--:|");
    measure("128×96 soup", soup(128, 96, "Life")?);
    measure("128×96 soup, Star Wars", soup(128, 96, "345/2/4")?);
    measure("512×512 soup on a torus", soup(512, 512, "Life:T512")?);
    measure("Blinkers", blinkers(10_000)?);
    measure("Blinkers", blinkers(20_000)?);
    Ok(())
}

/// Prints one row of the table.
fn measure(name: &str, board: Board) {
    let population = board.population();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifePlugin));
    app.insert_resource(LifeClock::paused());
    app.world_mut().write_message(LoadBoard(board));
    app.update();

    // The first generation is not timed, since it spawns most of the entities.
    let world = app.world_mut();
    world.run_schedule(Generation);
    let start = Instant::now();
    for _ in 0..GENERATIONS {
        world.run_schedule(Generation);
    }
    let milliseconds = (start.elapsed() / GENERATIONS).as_secs_f64() * 1000.0;

    let entities = world.query::<&Alive>().iter(world).len();
    println!("| {name} | {population} | {entities} | {milliseconds:.2} |");
}

fn soup(width: i128, height: i128, rule: &str) -> anyhow::Result<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cells = Vec::new();
    for y in -height / 2..height / 2 {
        for x in -width / 2..width / 2 {
            cells.push((Point::new(x, y), u8::from(random.random_bool(0.35))));
        }
    }
    Ok(Board::from_cells(cells, rule.parse()?)?)
}

/// Rows of blinkers too far apart to share a neighbour, so that there are many entities for each
/// live cell.
fn blinkers(population: i128) -> anyhow::Result<Board> {
    const SPACING: i128 = 6;
    const PER_ROW: i128 = 64;
    let mut cells = Vec::new();
    for blinker in 0..population / 3 {
        let left = blinker % PER_ROW * SPACING;
        let y = blinker / PER_ROW * SPACING;
        for x in left..left + 3 {
            cells.push((Point::new(x, y), 1));
        }
    }
    Ok(Board::from_cells(cells, "Life".parse()?)?)
}
