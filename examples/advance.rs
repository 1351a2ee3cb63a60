//! Loads a pattern, advances it with a line of progress each second, and saves it, without Bevy.
//!
//! ```sh
//! cargo run --release --no-default-features --example advance -- acorn.rle 5206 ash.mc
//! ```

use std::time::Duration;

use anyhow::{Context as _, bail};
use petri_life::{Document, Runner, Stop};

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, generations, output] = &arguments[..] else {
        bail!("usage: advance INPUT GENERATIONS OUTPUT");
    };

    let (mut document, mut warnings) = Document::open(input)?;
    let mut runner = Runner::new(&document.board)?;
    let target = runner.generation().checked_add(generations.parse()?);
    let target = target.context("that is past the last generation")?;
    while !runner.advance_to(target, &Stop::default().within(Duration::from_secs(1)))? {
        eprintln!("at generation {}", runner.generation());
    }
    document.board = runner.board()?;
    warnings.extend(runner.take_warnings());
    warnings.extend(document.save(output)?);

    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    println!(
        "generation {target} has population {}",
        document.board.population()
    );
    Ok(())
}
