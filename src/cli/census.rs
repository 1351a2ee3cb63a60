//! `petri census`: run a pattern until it settles, and count what is left.

use clap::Args;
use serde::Serialize;

use super::batch::{Report, Sources};
use crate::analysis::{Settling, tally, try_settling};
use crate::board::{Board, parse_count};

const EXAMPLES: &str = "\
Examples:
  petri census --pattern r-pentomino
  petri census --random 256x256 --seed 7 --json
  petri census ash.rle --limit 0
  petri census soups/*.rle --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Census {
    #[command(flatten)]
    sources: Sources,
    /// How many generations to wait for it to settle; 0 counts the pattern as it stands
    #[arg(long, value_name = "N", default_value = "100,000", value_parser = parse_count)]
    limit: u128,
    /// Report as one JSON object for each pattern
    #[arg(long)]
    json: bool,
}

impl Census {
    pub fn execute(self) -> anyhow::Result<()> {
        self.sources.report(self.json, async |board, observe| {
            Ok(try_settling(board, self.limit, observe).await?)
        })
    }
}

impl Report for Settling {
    fn text(&self) -> String {
        self.full_text()
    }

    fn line(&self) -> String {
        let line = format!("{} {}", self.headline(), tally(&self.census.kinds));
        line.trim_end().to_owned()
    }

    fn json(&self, _start: &Board) -> impl Serialize {
        Settling::json(self)
    }
}
