//! `petri find`: where a part lies on a board.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::batch::{self, Report, Sources};
use super::input;
use crate::analysis::{Match, find};
use crate::board::{Board, Document, grouped};
use crate::formats;

const EXAMPLES: &str = "\
Examples:
  petri find --pattern gosper-gun --like block
  petri find ash.rle --like xs7_178c --json
  petri find circuits/*.rle --like reflector.rle";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Find {
    #[command(flatten)]
    sources: Sources,
    /// What to find, in any phase and orientation: a file, an apgcode or a built-in pattern's name
    #[arg(long, value_name = "PART", value_hint = ValueHint::FilePath)]
    like: PathBuf,
    /// Report as one JSON object for each pattern
    #[arg(long)]
    json: bool,
}

impl Find {
    pub fn execute(self) -> anyhow::Result<()> {
        self.sources.first.require()?;
        let part = read_part(&self.like).context("--like")?;
        self.sources.report(self.json, async |board, _observe| {
            let matches = find(board, &part).await?;
            let count = matches.len();
            Ok(Matches { count, matches })
        })
    }
}

fn read_part(argument: &Path) -> anyhow::Result<Board> {
    let text = argument.to_string_lossy();
    let loaded = if argument.exists() || argument.extension().is_some() {
        input::read(Some(argument), None)?
    } else if formats::is_apgcode(&text) {
        input::read_text(&text, None)?
    } else {
        return Ok(Document::built_in(&text)?.board);
    };
    batch::warn(argument, &loaded.warnings);
    Ok(loaded.document.board)
}

#[derive(Serialize)]
struct Matches {
    count: usize,
    matches: Vec<Match>,
}

impl Report for Matches {
    fn text(&self) -> String {
        let mut text = format!("{}\n", self.line());
        for found in &self.matches {
            let bounds = found.bounds();
            text += &format!(
                "  {} × {} at ({}, {})\n",
                bounds.width, bounds.height, bounds.x, bounds.y
            );
        }
        text
    }

    fn line(&self) -> String {
        match self.count {
            1 => "1 match".to_owned(),
            count => format!("{} matches", grouped(count)),
        }
    }

    fn json(&self, _board: &Board) -> impl Serialize {
        self
    }
}
