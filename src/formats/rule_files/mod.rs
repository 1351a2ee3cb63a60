//! Finding the `.rule` file that a pattern's rule names.
//!
//! Some come with the pattern, in its text or its bundle. The rest are looked for in [`Folders`].

mod folders;
mod install;
mod text;

use std::path::{Path, PathBuf};

pub use self::folders::{Folders, rules_folder_in};
pub use self::install::{Installed, install};
pub use self::text::RuleText;
use super::error::ReadError;
use crate::rule::{Grid, Rule, is_rule_name, is_table_name};

/// Everywhere that one pattern's rule table may be.
#[derive(Default)]
pub struct RuleSources {
    /// From the pattern's own text, and then from its bundle.
    pub carried: Vec<RuleText>,
    /// The `.table` and `.tree` files of its bundle.
    pub old_files: Vec<PathBuf>,
    /// A rule that is at hand, such as that of the board under a paste.
    pub known: Option<Rule>,
    pub folders: Folders,
}

impl RuleSources {
    /// The usual folders, after the one that holds the pattern's `file`.
    pub fn on_disk(file: Option<&Path>) -> Self {
        Self {
            folders: Folders::usual(file.and_then(Path::parent)),
            ..Self::default()
        }
    }

    pub fn knowing(self, rule: &Rule) -> Self {
        let known = Some(rule.clone());
        Self { known, ..self }
    }

    /// The rule that is written as `text`, which may be the name of a table, with its grid.
    pub fn find(&self, text: &str) -> Result<Rule, ReadError> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        let parsed = text.parse::<Rule>();
        if !is_table_name(name) {
            return parsed.map_err(ReadError::new);
        }
        if let Some(table) = self.find_table(name)? {
            let grid: String = grid.split_whitespace().collect();
            return match grid.parse::<Grid>() {
                Ok(grid) => Ok(table.with_grid(grid)),
                Err(cause) => Err(ReadError::new(format!(
                    "cannot use the rule “{name}”: its grid is wrong: {cause}"
                ))),
            };
        }
        parsed.map_err(|error| match name.parse::<Rule>() {
            Ok(_) => ReadError::new(error),
            Err(_) => {
                let cause = error.to_string();
                let full_stop = if cause.ends_with('?') { "" } else { "." };
                ReadError::new(format!("{cause}{full_stop} {}", self.folders.advice(name)))
            }
        })
    }

    fn find_table(&self, name: &str) -> Result<Option<Rule>, ReadError> {
        let built_in = name.parse::<Rule>().ok();
        // A file that only gives colours to a rule that Petri has is not that rule's definition.
        let defines = |text: &RuleText| text.has_transitions || built_in.is_none();
        let mut carried = self.carried.iter();
        if let Some(text) = carried.find(|text| text.is_called(name) && defines(text)) {
            return text.parse().map(Some);
        }
        if let Some(known) = &self.known
            && known.rule_file().is_some()
            && known.notation() == name
        {
            return Ok(Some(known.with_grid(Grid::default())));
        }
        let found = match &built_in {
            // Golly has slower tables for some of the rules that Petri knows by name.
            Some(rule) if rule.rule_file().is_none() => {
                let is_free = is_rule_name(name) && !rule.is_life() && !rule.leaves_traces();
                if !is_free {
                    return Ok(None);
                }
                self.folders.read_users(name)?
            }
            _ => self.folders.read_any(name)?,
        };
        found.filter(defines).map(|text| text.parse()).transpose()
    }
}
