//! A board far too large for entities: a glider gun after a trillion generations. It needs no Bevy.
//!
//! ```sh
//! cargo run --release --no-default-features --example large_board
//! ```

use petri_life::Document;

const GOSPER_GUN: &str = "x = 36, y = 9
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (gun, _warnings) = Document::parse(GOSPER_GUN)?;
    let later = gun.board.advanced(1_000_000_000_000)?;
    println!("{} live cells", later.population());
    Ok(())
}
