//! Loads a pattern, advances it and saves it, without Bevy.
//!
//! ```sh
//! cargo run --release --no-default-features --example advance -- acorn.rle 5206 ash.mc
//! ```

use anyhow::bail;
use petri_life::Document;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, generations, output] = &arguments[..] else {
        bail!("usage: advance INPUT GENERATIONS OUTPUT");
    };

    let (mut document, mut warnings) = Document::open(input)?;
    document.board = document.board.advanced(generations.parse()?)?;
    warnings.extend(document.save(output)?);

    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    println!(
        "generation {} has population {}",
        document.board.generation(),
        document.board.population()
    );
    Ok(())
}
