//! `petri identify`: what a pattern is, taken as a whole.

use clap::Args;
use serde::Serialize;

use super::batch::{Report, Sources};
use crate::analysis::{DEFAULT_MAX_PERIOD, Description, describe};
use crate::board::{Board, parse_count};

const EXAMPLES: &str = "\
Examples:
  petri identify --pattern copperhead
  petri identify xq4_153
  petri identify mystery.rle --max-period 1e5 --json
  petri identify finds/*.rle
  echo 'bo$2bo$3o!' | petri identify -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Identify {
    #[command(flatten)]
    sources: Sources,
    /// How many generations to watch for a repeat; settling and growth are sought ten times as far
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PERIOD.into(), value_parser = parse_count)]
    max_period: u128,
    /// Report as one JSON object for each pattern
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn execute(self) -> anyhow::Result<()> {
        let max_period = u64::try_from(self.max_period).unwrap_or(u64::MAX);
        self.sources.report(self.json, async |board, observe| {
            Ok(describe(board, max_period, observe).await?)
        })
    }
}

impl Report for Description {
    fn text(&self) -> String {
        self.full_text()
    }

    fn line(&self) -> String {
        match self.cycle().and_then(|cycle| cycle.apgcode.as_deref()) {
            Some(apgcode) => format!("{self} {apgcode}"),
            None => self.to_string(),
        }
    }

    fn json(&self, board: &Board) -> impl Serialize {
        Description::json(self, board.rule())
    }
}
