//! `petri census`: run a pattern until it settles, and count what is left.

use clap::Args;
use serde::Serialize;

use super::source::Source;
use super::terminal;
use crate::analysis::{self, Kind, Settling, try_settling};
use crate::board::{Board, counted, grouped, parse_count};
use crate::engine::Stop;

const EXAMPLES: &str = "\
Examples:
  petri census --pattern r-pentomino
  petri census --random 256x256 --seed 7 --json
  petri census ash.rle --limit 0";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Census {
    #[command(flatten)]
    source: Source,
    /// How many generations to wait for it to settle; 0 counts the pattern as it stands
    #[arg(long, value_name = "N", default_value = "100,000", value_parser = parse_count)]
    limit: u128,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Census {
    pub fn execute(self) -> anyhow::Result<()> {
        let (board, census) =
            match try_settling(&self.source.document()?.board, self.limit, &Stop::default())? {
                Settling::Settled(settled) => (settled.board, settled.census),
                Settling::Unsettled(board, census) => (board, census),
            };
        Ok(terminal::print(if self.json {
            json(&board, &census)?
        } else {
            summary(&board, &census)
        })?)
    }
}

fn summary(board: &Board, census: &analysis::Census) -> String {
    let (generation, cells) = (
        grouped(board.generation()),
        counted(board.population(), "cell"),
    );
    let mut text = match census.active.cells {
        _ if census.is_settled => format!("Settled at generation {generation}, with {cells}.\n"),
        0 => format!(
            "Not settled by generation {generation}: {cells}, and a collision is still to come.\n"
        ),
        active => format!(
            "Not settled by generation {generation}: {cells}, {} of them active.\n",
            grouped(active)
        ),
    };
    let count_width = census
        .kinds
        .first()
        .map_or(0, |commonest| grouped(commonest.count).len());
    let label_width = census
        .kinds
        .iter()
        .map(|kind| kind.label().len())
        .max()
        .unwrap_or(0);
    for kind in &census.kinds {
        let (count, label, apgcode) = (
            grouped(kind.count),
            kind.label(),
            kind.apgcode.as_deref().unwrap_or_default(),
        );
        text += format!("  {count:>count_width$}  {label:<label_width$}  {apgcode}").trim_end();
        text.push('\n');
    }
    text
}

fn json(board: &Board, census: &analysis::Census) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Json<'a> {
        settled_at: Option<u128>,
        objects: Vec<Row<'a>>,
        generation: u128,
        population: u64,
        active_cells: u64,
    }
    #[derive(Serialize)]
    struct Row<'a> {
        apgcode: Option<&'a str>,
        name: Option<&'a str>,
        count: usize,
    }
    fn row(kind: &Kind) -> Row<'_> {
        Row {
            apgcode: kind.apgcode.as_deref(),
            name: kind.name,
            count: kind.count,
        }
    }
    let json = Json {
        settled_at: census.is_settled.then(|| board.generation()),
        objects: census.kinds.iter().map(row).collect(),
        generation: board.generation(),
        population: board.pattern().count(),
        active_cells: census.active.cells,
    };
    Ok(serde_json::to_string(&json)? + "\n")
}
