//! `petri run`: advance a pattern without a window.

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use serde::Serialize;
use serde_json::value::RawValue;

use super::output::Output;
use super::progress::Progress;
use super::source::{Opened, Source};
use super::{UsageError, terminal, values};
use crate::analysis::rewound;
use crate::board::{Board, grouped, parse_count};
use crate::engine::{EngineError, EngineKind, Resources, Runner};
use crate::geometry::Rect;

const EXAMPLES: &str = "\
Examples:
  petri run --pattern r-pentomino -g 1103
  petri run gun.rle -g 1e12 --json
  petri run --pattern acorn -g 5206 --every 10 > population.csv
  petri run synthesis.rle --back 100 -o earlier.rle
  petri run --random 256x256 --seed 7 --rule B36/S23:T256,256 -g 1000 -o ash.rle
  echo 'bo$2bo$3o!' | petri run - -g 4 -o -";

const CSV_HEADER: &str = "generation,population,x,y,width,height\n";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    #[command(flatten)]
    source: Source,
    /// How many generations to advance: 1000, 1,000, 1e6 or "2^30"
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: u128,
    /// Rewind still lifes, oscillators and spaceships that have not met, by so many generations
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with_all = ["generations", "every"])]
    back: Option<u128>,
    /// Print the population and bounds every K generations, as CSV or, with --json, an object a line
    #[arg(long, value_name = "K", value_parser = interval)]
    every: Option<u128>,
    /// What computes the generations
    #[arg(long, value_enum, default_value_t)]
    engine: EngineKind,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u16>>,
    /// Save the result as .rle, .mc, .cells or .lif, with or without .gz; or - to print RLE
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

fn interval(text: &str) -> Result<u128, String> {
    match parse_count(text) {
        Ok(0) => Err("expected at least 1 generation".to_owned()),
        Ok(generations) => Ok(generations),
        Err(error) => Err(error.to_string()),
    }
}

impl Run {
    pub fn execute(self) -> anyhow::Result<()> {
        self.source.require()?;
        let output = self.output.as_deref().map(Output::checked).transpose()?;
        let prints_pattern = matches!(output, Some(Output::Standard));
        if prints_pattern && self.json {
            return Err(UsageError(
                "--json and --output - cannot share standard output; write to a file",
            )
            .into());
        }
        if prints_pattern && self.every.is_some() {
            return Err(UsageError(
                "--every and --output - cannot share standard output; write to a file",
            )
            .into());
        }
        if self.engine == EngineKind::Cells && !cfg!(feature = "cells") {
            return Err(UsageError(
                "this petri was built without the `app` or `cells` feature, so it has no cells engine",
            )
            .into());
        }

        let started = Instant::now();
        let Opened { document, seed } = self.source.open()?;
        // The process is about to end, and freeing millions of nodes one by one would only delay that.
        let mut document = ManuallyDrop::new(document);
        let load_time = started.elapsed();
        if let Some(generations) = self.back {
            let rewind = rewound(&document.board, generations);
            document.board = Progress::default().supervise(async |_observe| rewind.await)?;
        }
        let first_board = ManuallyDrop::new(document.board.clone());

        if let Some(output) = &output
            && self.generations > 0
        {
            output.warn_if_unfit(&first_board);
        }
        let mut runner = ManuallyDrop::new(self.runner(&first_board)?);
        let report_on = |board: Board, engine: EngineKind| Report {
            board,
            engine,
            seed,
            load_time,
            step_time: started.elapsed() - load_time,
        };
        document.board = match self.every {
            Some(interval) => self.print_series(&mut runner, interval, report_on)?,
            None => Progress::default().advance(&mut runner, self.generations)?,
        };
        let report = report_on(document.board.clone(), runner.engine());

        if let Some(output) = output {
            output.write(&document)?;
        }
        if prints_pattern || self.every.is_some() {
            return Ok(());
        }
        if self.json {
            return terminal::print_json(&report.json()?);
        }
        Ok(terminal::print(report.summary())?)
    }

    /// Prints a line for the first generation, the last, and every `interval` between. Returns
    /// the last board.
    fn print_series(
        &self,
        runner: &mut Runner,
        interval: u128,
        report_on: impl Fn(Board, EngineKind) -> Report,
    ) -> anyhow::Result<Board> {
        let end = runner.target(self.generations)?;
        if !self.json {
            terminal::print(CSV_HEADER)?;
        }
        let mut progress = Progress::default();
        let mut board = runner.board()?;
        loop {
            let report = report_on(board, runner.engine());
            if self.json {
                terminal::print_json(&report.json()?)?;
            } else {
                terminal::print(report.csv_row())?;
            }
            let remaining = end - runner.generation();
            if remaining == 0 {
                return Ok(report.board);
            }
            board = progress.advance(runner, interval.min(remaining))?;
        }
    }

    fn runner(&self, board: &Board) -> Result<Runner, EngineError> {
        #[cfg(feature = "cells")]
        if self.engine == EngineKind::Cells {
            return Runner::on(Box::new(crate::cells::CellsEngine::default()), board);
        }
        let resources = Resources {
            threads: values::threads(self.threads),
            ..Resources::default()
        };
        Runner::with_engine(board, self.engine, resources)
    }
}

struct Report {
    board: Board,
    engine: EngineKind,
    seed: Option<u64>,
    load_time: Duration,
    step_time: Duration,
}

impl Report {
    /// An empty board has no bounds, so those fields are empty.
    fn csv_row(&self) -> String {
        let bounds = match self.board.bounds() {
            Some(bounds) => format!(
                "{},{},{},{}",
                bounds.x, bounds.y, bounds.width, bounds.height
            ),
            None => ",,,".to_owned(),
        };
        let generation = self.board.generation();
        format!("{generation},{},{bounds}\n", self.board.population())
    }

    fn summary(&self) -> String {
        let bounds = match self.board.bounds() {
            Some(bounds) => {
                let size = format!("{} × {}", grouped(bounds.width), grouped(bounds.height));
                format!("{size} at ({}, {})", bounds.x, bounds.y)
            }
            None => "none".to_owned(),
        };
        let step_seconds = self.step_time.as_secs_f64();
        let load_seconds = self.load_time.as_secs_f64();
        let time = format!("{step_seconds:.3} s, after {load_seconds:.3} s to load");

        let mut text = String::new();
        for (label, value) in [
            ("Generation", grouped(self.board.generation())),
            ("Population", grouped(self.board.population())),
            ("Bounds", bounds),
            ("Rule", self.board.rule().to_string()),
            ("Engine", self.engine.to_string()),
            ("Time", time),
        ] {
            text += &format!("{label:<12}{value}\n");
        }
        text
    }

    fn json(&self) -> serde_json::Result<Json> {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        Ok(Json {
            generation: self.board.generation(),
            population: RawValue::from_string(self.board.population().to_string())?,
            rule: self.board.rule().to_string(),
            engine: self.engine,
            bounds: self.board.bounds(),
            seed: self.seed,
            seconds: Seconds {
                load: seconds(self.load_time),
                step: seconds(self.step_time),
            },
        })
    }
}

#[derive(Serialize)]
struct Json {
    generation: u128,
    /// Raw, since it may be wider than any integer type.
    population: Box<RawValue>,
    rule: String,
    engine: EngineKind,
    bounds: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    seconds: Seconds,
}

#[derive(Serialize)]
struct Seconds {
    load: f64,
    step: f64,
}
