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
        let with_descriptions = !self.words.is_empty();
        Ok(terminal::print(listing(&found, with_descriptions))?)
    }
}

/// A section for each category, with a blank line between them.
fn listing(entries: &[&Entry], with_descriptions: bool) -> String {
    let id_lengths = entries.iter().map(|entry| entry.id.len());
    let width = id_lengths.max().unwrap_or(0);
    let mut sections = Vec::new();
    for category in entries.chunk_by(|a, b| a.category == b.category) {
        let mut section = format!("{}\n", category[0].category.label());
        for entry in category {
            section += &format!("  {:width$}  {}\n", entry.id, title(entry));
            if with_descriptions {
                section += &format!("  {:width$}  {}\n", "", entry.description);
            }
        }
        sections.push(section);
    }
    sections.join("\n")
}

/// Such as "Gosper glider gun: period 30 (Bill Gosper, 1970)".
fn title(entry: &Entry) -> String {
    let mut title = entry.name.to_owned();
    if let Some(behavior) = entry.behavior {
        title += &format!(": {behavior}");
    }
    match (entry.discoverer, entry.year) {
        (Some(discoverer), Some(year)) => format!("{title} ({discoverer}, {year})"),
        (Some(discoverer), None) => format!("{title} ({discoverer})"),
        (None, _) => title,
    }
}
