//! `petri parent` and `petri solve`: searches for a board that does something.

use std::io::{self, IsTerminal as _};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, bail};
use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

use super::output::Output;
use super::source::Source;
use super::{interrupt, rule_option, terminal, values};
use crate::analysis::{Answer, BoxSymmetry, Puzzle, Solver};
use crate::board::{Board, Document, counted};
use crate::engine::Stop;
use crate::formats::{self, printable};
use crate::geometry::{Point, Rect};

/// How often a terminal is told of the progress.
const WATCHED_SLICE: Duration = Duration::from_secs(1);

const PARENT_EXAMPLES: &str = "\
Examples:
  petri parent name.rle -g 3 -o earlier.rle
  petri parent --pattern beehive --smallest
  petri parent --pattern garden-of-eden";

const SOLVE_EXAMPLES: &str = "\
Examples:
  petri solve half-done.cells --smallest
  petri solve --size 9x9 --period 3 --symmetry half-turn
  petri solve --size 16x5 --period 3 --move 0,1 -o ship.rle";

#[derive(Args)]
#[command(after_help = PARENT_EXAMPLES)]
pub struct Parent {
    #[command(flatten)]
    source: Source,
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value = "1")]
    generations: NonZero<u32>,
    /// How far the parent may reach beyond the pattern's bounds
    #[arg(long, value_name = "M", default_value_t = 2)]
    margin: u32,
    #[command(flatten)]
    options: Options,
}

impl Parent {
    pub fn execute(self) -> anyhow::Result<()> {
        let board = self.source.document()?.board;
        self.options
            .run(board.parents(self.generations.get(), self.margin)?)
    }
}

#[derive(Args)]
#[command(after_help = SOLVE_EXAMPLES)]
pub struct Solve {
    /// A plaintext picture of generation 0, which is also the box: O is alive, . is dead and ? is free
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "size")]
    file: Option<PathBuf>,
    /// A box of free cells, instead of a file
    #[arg(long, value_name = "WxH", value_parser = values::size, conflicts_with = "file")]
    size: Option<values::Size>,
    /// The pattern comes back after exactly this many generations
    #[arg(long, value_name = "P", default_value = "1")]
    period: NonZero<u32>,
    /// How far it has then moved, to the right and down
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = values::offset, allow_hyphen_values = true)]
    displacement: Point,
    /// none, left-right, top-bottom, diagonal, half-turn, quarter-turn, both-mirrors, both-diagonals or all
    #[arg(long, value_name = "S", default_value = "none")]
    symmetry: BoxSymmetry,
    /// Any rule of two states on 3×3 cells or hexagons, without B0; B3/S23:T10,10 is a torus
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    options: Options,
}

impl Solve {
    pub fn execute(self) -> anyhow::Result<()> {
        let mut puzzle = match (&self.file, self.size) {
            (Some(path), _) => Puzzle::from_picture(&formats::read_text(path)?)
                .with_context(|| printable(&path.to_string_lossy()))?,
            (None, size) => {
                let size = size.context("give a picture, or --size")?;
                Puzzle::new(Rect::new(0, 0, size.width.into(), size.height.into()))
            }
        };
        puzzle.period = self.period.get();
        puzzle.displacement = self.displacement;
        puzzle.symmetry = self.symmetry;
        puzzle.rule = rule_option::find(&self.rule, self.file.as_deref())?;
        self.options.run(puzzle.solver()?)
    }
}

#[derive(Args)]
struct Options {
    /// Go on until the solution with the fewest cells is found
    #[arg(long)]
    smallest: bool,
    /// Give up after this many seconds
    #[arg(long, value_name = "S", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// Save the solution in this file, instead of printing it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    result: &'static str,
    rle: Option<String>,
}

impl Options {
    fn run(&self, mut solver: Solver) -> anyhow::Result<()> {
        let output = self.output.as_deref().map(Output::checked).transpose()?;
        // Ctrl+C or a failure must not lose the best solution so far.
        interrupt::winding_down(|cancel| {
            let stop = cancel.within(self.timeout.unwrap_or(Duration::MAX));
            let mut best = None;
            let end = self.search(&mut solver, &stop, &mut best);
            let document = best.map(Document::from);
            match (&output, &document) {
                (Some(file @ Output::File(_)), Some(document)) => file.write(document)?,
                (_, Some(document)) if !self.json => Output::Standard.write(document)?,
                _ => {}
            }
            let end = end?;
            self.report(&end, document.as_ref())?;
            if end == Answer::Stopped && !cancel.is_requested() {
                bail!("the time ran out before the search ended");
            }
            Ok(())
        })
    }

    fn search(
        &self,
        solver: &mut Solver,
        stop: &Stop,
        best: &mut Option<Board>,
    ) -> anyhow::Result<Answer> {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let slice = if io::stderr().is_terminal() {
            WATCHED_SLICE
        } else {
            Duration::MAX
        };
        let seek = if self.smallest {
            Solver::smaller
        } else {
            Solver::another
        };
        loop {
            match seek(solver, &stop.within(slice))? {
                Answer::Found(board) => {
                    *best = Some(board.clone());
                    if !self.smallest {
                        return Ok(Answer::Found(board));
                    }
                }
                Answer::Stopped if !stop.is_due() => {}
                end => return Ok(end),
            }
            let so_far = best
                .as_ref()
                .map(|best| format!("{} so far; ", counted(best.population(), "cell")));
            let dead_ends = counted(solver.dead_ends(), "dead end");
            spinner.set_message(format!("{}{dead_ends}", so_far.unwrap_or_default()));
        }
    }

    fn report(&self, end: &Answer, best: Option<&Document>) -> anyhow::Result<()> {
        let cells = best.map(|best| counted(best.board.population(), "cell"));
        let (result, words) = match (end, cells) {
            (Answer::Stopped, Some(cells)) => ("timeout", format!("The best so far has {cells}.")),
            (Answer::Stopped, None) => ("timeout", "Nothing was found so far.".to_owned()),
            (Answer::None, Some(cells)) => ("found", format!("The smallest has {cells}.")),
            (_, Some(cells)) => ("found", format!("Found one with {cells}.")),
            (Answer::Orphan, None) => (
                "orphan",
                "This is a Garden of Eden: no board at all becomes it.".to_owned(),
            ),
            (_, None) => ("none", "There is none in this box.".to_owned()),
        };
        if self.json {
            let rle = best.map(Document::to_rle).transpose()?;
            terminal::print_json(&Report { result, rle })?;
        } else if best.is_some() || *end == Answer::Stopped {
            // Standard output holds only an answer.
            terminal::note(words);
        } else {
            terminal::print(words + "\n")?;
        }
        Ok(())
    }
}
