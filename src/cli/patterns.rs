//! `petri patterns`: the built-in library.

use anyhow::bail;
use clap::Args;

use super::terminal;
use crate::formats::printable;
use crate::library::{self, Entry};

const EXAMPLES: &str = "\
Examples:
  petri patterns
  petri patterns gosper
  petri --pattern copperhead";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Patterns {
    /// Describe only the patterns with these words in their name, category, credit or description
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

impl Patterns {
    pub fn execute(self) -> anyhow::Result<()> {
        let query = self.words.join(" ");
        let found: Vec<&Entry> = library::entries()
            .iter()
            .filter(|entry| entry.matches(&query))
            .collect();
        if found.is_empty() {
            bail!(
                "no built-in pattern matches “{}”; `petri patterns` lists them all",
                printable(&query)
            );
        }
        Ok(terminal::print(listing(&found, !self.words.is_empty()))?)
    }
}

fn listing(entries: &[&Entry], with_descriptions: bool) -> String {
    let width = entries
        .iter()
        .map(|entry| entry.id.len())
        .max()
        .unwrap_or(0);
    let lines = |entry: &&Entry| {
        let behavior = entry
            .behavior
            .map(|behavior| format!(": {behavior}"))
            .unwrap_or_default();
        let year = entry
            .year
            .map(|year| format!(", {year}"))
            .unwrap_or_default();
        let credit = entry
            .discoverer
            .map(|discoverer| format!(" ({discoverer}{year})"))
            .unwrap_or_default();
        let heading = format!("  {:<width$}  {}{behavior}{credit}\n", entry.id, entry.name);
        if with_descriptions {
            format!("{heading}  {:width$}  {}\n", "", entry.description)
        } else {
            heading
        }
    };
    let section = |entries: &[&Entry]| {
        format!(
            "{}\n{}",
            entries[0].category.label(),
            entries.iter().map(lines).collect::<String>()
        )
    };
    entries
        .chunk_by(|a, b| a.category == b.category)
        .map(section)
        .collect::<Vec<_>>()
        .join("\n")
}
