//! Driving an engine through a long run: Ctrl+C stops it, its warnings are printed, and a terminal
//! shows how far it is.

use std::io::{self, IsTerminal as _};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{interrupt, terminal};
use crate::board::{Board, grouped};
use crate::engine::{Engine, EngineError, Runner, Stop};
use crate::slices::{Observer, run_until};

/// How long the engine runs between two looks at it, if there is a bar to redraw.
const WATCHED_SLICE: Duration = Duration::from_millis(100);
/// The same if there are only warnings to print.
const UNWATCHED_SLICE: Duration = Duration::from_secs(5);
/// Generations are too wide for the bar, which counts in these parts instead.
const PARTS: u64 = 10_000;

/// Tells the user how the engines of one command are getting on.
#[derive(Default)]
pub struct Progress {
    /// Made late, so that a short run never shows one. Dropping it clears it from the screen.
    bar: Option<ProgressBar>,
    /// An animation is computed several times, but each warning is printed once.
    printed_warnings: Vec<String>,
}

impl Progress {
    /// Runs work that drives an engine of its own, and shows it to the function that it is given.
    ///
    /// The engine's warnings are printed, and Ctrl+C ends the process with the engine's generation.
    pub fn supervise<T>(&mut self, work: impl AsyncFnOnce(Observer<'_>) -> T) -> T {
        let mut observe =
            |engine: &mut dyn Engine| self.report(engine.generation(), engine.take_warnings());
        interrupt::stoppable(|stop| run_until(work(&mut observe), stop))
            .expect("only Ctrl+C cuts the work short, and that ends the process")
    }

    /// The board exactly `generations` after the runner's, unless Ctrl+C ends the process first.
    pub fn advance(
        &mut self,
        runner: &mut Runner,
        generations: u128,
    ) -> Result<Board, EngineError> {
        interrupt::stoppable(|stop| self.advance_until_stopped(runner, generations, stop))?;
        let board = runner.board();
        self.report(runner.generation(), runner.take_warnings());
        board
    }

    fn advance_until_stopped(
        &mut self,
        runner: &mut Runner,
        generations: u128,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        let start = runner.generation();
        let target = runner.target(generations)?;
        let is_watched = io::stderr().is_terminal();
        let slice = if is_watched {
            WATCHED_SLICE
        } else {
            UNWATCHED_SLICE
        };
        while !stop.is_requested() {
            let has_arrived = runner.advance_to(target, &stop.within(slice));
            self.report(runner.generation(), runner.take_warnings());
            if has_arrived? {
                break;
            }
            if is_watched {
                let share_done = (runner.generation() - start) as f64 / generations as f64;
                self.show_bar(runner, share_done);
            }
        }
        self.bar = None;
        Ok(())
    }

    fn report(&mut self, generation: u128, mut warnings: Vec<String>) {
        interrupt::reached(generation);
        warnings.retain(|warning| !self.printed_warnings.contains(warning));
        if warnings.is_empty() {
            return;
        }
        match &self.bar {
            Some(bar) => bar.suspend(|| terminal::warn(&warnings)),
            None => terminal::warn(&warnings),
        }
        self.printed_warnings.append(&mut warnings);
    }

    fn show_bar(&mut self, runner: &Runner, share_done: f64) {
        let bar = self.bar.get_or_insert_with(new_bar);
        let generation = grouped(runner.generation());
        bar.set_message(format!("generation {generation} ({})", runner.engine()));
        bar.set_position((share_done * PARTS as f64) as u64);
    }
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
