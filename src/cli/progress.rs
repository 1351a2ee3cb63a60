//! Driving an engine through a long run: Ctrl+C stops it, and a terminal shows how far it is.

use std::io::{self, IsTerminal as _};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::board::grouped;
use crate::engine::{Engine, EngineError, Stop};

const REDRAW: Duration = Duration::from_millis(100);
/// Generations are too wide for the bar, which counts in these parts instead.
const PARTS: u64 = 10_000;

/// Advances exactly `generations`, unless Ctrl+C ends the process first.
pub fn advance(engine: &mut dyn Engine, generations: u128) -> Result<(), EngineError> {
    interrupt::stoppable(|stop| advance_until_stopped(engine, generations, stop))
}

fn advance_until_stopped(
    engine: &mut dyn Engine,
    generations: u128,
    stop: &Stop,
) -> Result<(), EngineError> {
    let start = engine.generation();
    let target = engine.target(generations)?;
    let is_watched = io::stderr().is_terminal();
    // Made late, so that a short run never shows one.
    let mut bar = None;
    while engine.generation() < target && !stop.is_requested() {
        let slice = if is_watched {
            stop.within(REDRAW)
        } else {
            stop.clone()
        };
        engine.advance(target - engine.generation(), &slice)?;
        let generation = engine.generation();
        interrupt::reached(generation);
        if is_watched && generation < target {
            let share_done = (generation - start) as f64 / generations as f64;
            let bar = bar.get_or_insert_with(new_bar);
            bar.set_message(format!(
                "generation {} ({})",
                grouped(generation),
                engine.kind()
            ));
            bar.set_position((share_done * PARTS as f64) as u64);
        }
    }
    Ok(())
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}%  {elapsed}  {wide_msg}");
    let style = style
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    ProgressBar::new(PARTS)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
