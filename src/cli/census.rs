//! `petri census`: run a pattern until it settles, and count what is left.

use clap::Args;
use serde::Serialize;

use super::batch::{Report, Sources};
use crate::analysis::{PartCount, Settling, parts, tally, try_settling};
use crate::board::{Board, grouped, parse_count};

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
    /// Also count the library's circuit parts, such as Snarks, in the pattern as it stands
    #[arg(long)]
    parts: bool,
    /// Report as one JSON object for each pattern
    #[arg(long)]
    json: bool,
}

impl Census {
    pub fn execute(self) -> anyhow::Result<()> {
        self.sources.report(self.json, async |board, observe| {
            let settling = try_settling(board, self.limit, observe).await?;
            let parts = if self.parts {
                Some(parts(board).await?)
            } else {
                None
            };
            Ok(Counts { settling, parts })
        })
    }
}

struct Counts {
    settling: Settling,
    parts: Option<Vec<PartCount>>,
}

impl Counts {
    /// Such as "Parts: 4 Snark."
    fn parts_sentence(&self) -> Option<String> {
        let entry = |part: &PartCount| format!("{} {}", grouped(part.matches.len()), part.name);
        let entries: Vec<String> = self.parts.as_ref()?.iter().map(entry).collect();
        let list = if entries.is_empty() {
            "none".to_owned()
        } else {
            entries.join(", ")
        };
        Some(format!("Parts: {list}."))
    }
}

impl Report for Counts {
    fn text(&self) -> String {
        let parts = self.parts_sentence().map(|sentence| sentence + "\n");
        self.settling.full_text() + &parts.unwrap_or_default()
    }

    fn line(&self) -> String {
        let mut words = vec![self.settling.headline()];
        words.extend(self.parts_sentence());
        words.push(tally(&self.settling.census.kinds));
        words.join(" ").trim_end().to_owned()
    }

    fn json(&self, _start: &Board) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a, C> {
            #[serde(flatten)]
            census: C,
            #[serde(skip_serializing_if = "Option::is_none")]
            parts: Option<&'a [PartCount]>,
        }
        Json {
            census: self.settling.json(),
            parts: self.parts.as_deref(),
        }
    }
}
