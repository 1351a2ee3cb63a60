//! Times `petri solve` beside `rlifesrc`, as whole processes, and checks that they agree.
//!
//! ```sh
//! cargo install rlifesrc
//! cargo bench --bench solve
//! ```

#[path = "golly/measure.rs"]
mod measure;

use anyhow::{Result, ensure};

use self::measure::measure;

const PETRI: &str = env!("CARGO_BIN_EXE_petri");
const PEER_SECONDS: u32 = 20;

/// Each is a box's width and height, a period, and a move to the right and down.
const SEARCHES: [[u32; 5]; 8] = [
    [5, 5, 3, 0, 0],
    [7, 7, 3, 0, 0],
    [15, 5, 3, 0, 1],
    [16, 5, 3, 0, 1],
    [6, 6, 4, 0, 0],
    [5, 5, 5, 0, 0],
    [30, 30, 2, 0, 0],
    [12, 12, 3, 0, 0],
];

fn main() -> Result<()> {
    println!("| Box | Period | Move | Result | Petri, s | rlifesrc, s | Ratio | Petri, MiB |");
    println!("|---|--:|---|---|--:|--:|--:|--:|");
    for [width, height, period, x, y] in SEARCHES {
        let arguments =
            format!("solve --json --size {width}x{height} --period {period} --move {x},{y}");
        let petri = measure(PETRI, |command| {
            command.args(arguments.split(' '));
        })?;
        // It fails if there is no solution, and prints nothing if its time runs out.
        let peer = measure("sh", |command| {
            let search = format!("rlifesrc --no-tui {width} {height} {period} {x} {y}");
            command.args([
                "-c",
                &format!("timeout {PEER_SECONDS} {search} 2>&1 || true"),
            ]);
        })?;
        let is_found = petri.output.contains("found");
        let expected = if is_found { "x = " } else { "Not found" };
        ensure!(
            peer.output.is_empty() || peer.output.contains(expected),
            "rlifesrc says: {}",
            peer.output
        );
        let over = if peer.output.is_empty() { "over " } else { "" };
        println!(
            "| {width}×{height} | {period} | {x}, {y} | {} | {:.3} | {over}{:.3} | {over}{:.2} | {} |",
            if is_found { "found" } else { "none" },
            petri.seconds,
            peer.seconds,
            peer.seconds / petri.seconds,
            petri.memory(),
        );
    }
    Ok(())
}
