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
use super::foreign::{OLD_RULE_CAUSE, is_old_rule_file};
use super::notes::printable;
use crate::disk;
use crate::rule::{Grid, Rule, is_rule_name, is_table_name};

/// Everywhere that one pattern's rule table may be, in the order of the search.
#[derive(Default)]
pub struct RuleSources {
    /// From the pattern's own text, and then from its bundle.
    pub carried: Vec<RuleText>,
    /// A rule that is at hand, such as that of the board under a paste.
    pub known: Option<Rule>,
    pub folders: Folders,
    /// The rule that a typed name is to replace. Its file may have been edited since it was read.
    pub present: Option<Rule>,
    /// The `.table` and `.tree` files of the bundle, which only explain why a table is missing.
    pub old_files: Vec<PathBuf>,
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

    /// The rule that the user has typed, in place of the `present` one. Unlike a pattern's text, the
    /// user may also give the path of a rule file.
    pub fn find_typed(mut self, text: &str, present: Option<&Rule>) -> Result<Rule, ReadError> {
        self.present = present.cloned();
        let (path, grid) = match text.rsplit_once(':') {
            Some((path, grid)) if grid.parse::<Grid>().is_ok() => (Path::new(path.trim()), grid),
            _ => (Path::new(text.trim()), ""),
        };
        if is_old_rule_file(path) {
            return Err(ReadError::new(OLD_RULE_CAUSE).within(&path.to_string_lossy()));
        }
        if !folders::is_rule_file(path) {
            let by_name = self.find(text);
            if by_name.is_ok() || !disk::is_file(path) {
                return by_name;
            }
        }
        let file = folders::read(path)?;
        Ok(self
            .rule_of(&file)?
            .with_grid(grid.parse().unwrap_or_default()))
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
            Err(_) => self.missing(name, &error.to_string()),
        })
    }

    /// The rule of one file. A file that has only colours adds them to the table of its name.
    fn rule_of(&self, file: &RuleText) -> Result<Rule, ReadError> {
        if file.has_only_looks()
            && let Some(table) = self.find_table(file.name())?
        {
            return file.added_to(&table);
        }
        file.parse()
    }

    /// A warning, if the user has a table of the same name as the one that a pattern carries, and
    /// the two differ.
    pub fn warning_of_other_table(&self, used: &Rule) -> Option<String> {
        let name = used.notation();
        let is_carried = |file: &RuleText| file.has_transitions && file.is_called(name);
        if !self.carried.iter().any(is_carried) {
            return None;
        }
        let differs =
            |place: &str| format!("the pattern carries a table {name} that differs from {place}");
        if self
            .known
            .as_ref()
            .is_some_and(|known| known.is_other_table_named_as(used))
        {
            return Some(differs("the board's"));
        }
        let path = self.folders.users_files(name).next()?;
        let file = folders::read(&path).ok()?;
        let is_other = file.has_transitions && used.rule_file() != Some(file.text.trim_end());
        let place = printable(&path.to_string_lossy());
        is_other.then(|| differs(&format!("{place}; its own was used")))
    }

    fn missing(&self, name: &str, cause: &str) -> ReadError {
        let mut bundled = self.old_files.iter().cloned();
        let old_file = bundled.find(|path| folders::is_named(path, name));
        if let Some(path) = old_file.or_else(|| self.folders.old_file(name)) {
            return ReadError::new(OLD_RULE_CAUSE).within(&path.to_string_lossy());
        }
        let full_stop = if cause.ends_with('?') { "" } else { "." };
        ReadError::new(format!("{cause}{full_stop} {}", self.folders.advice(name)))
    }

    pub fn find_table(&self, name: &str) -> Result<Option<Rule>, ReadError> {
        let carried = || self.carried.iter().filter(|file| file.is_called(name));
        let table = match carried().find(|file| file.has_transitions) {
            Some(file) => Some(file.parse()?),
            None => match table_called(name, self.known.as_ref()) {
                Some(known) => Some(known),
                None => self.find_in_folders(name)?,
            },
        };
        with_looks(table, carried().find(|file| file.has_only_looks()))
    }

    fn find_in_folders(&self, name: &str) -> Result<Option<Rule>, ReadError> {
        let built_in = name.parse::<Rule>().ok();
        let present = table_called(name, self.present.as_ref());
        let paths: Box<dyn Iterator<Item = PathBuf>> = match &built_in {
            // Golly has slower tables for some of the rules that Petri knows by name.
            Some(rule) if rule.rule_file().is_none() => {
                let is_free = is_rule_name(name) && !rule.is_life() && !rule.leaves_traces();
                if !is_free {
                    return Ok(present);
                }
                Box::new(self.folders.users_files(name))
            }
            _ => Box::new(self.folders.files(name)),
        };
        let mut looks = None;
        for path in paths {
            // Nobody has edited those, so they are no news.
            if present.is_some() && folders::comes_with_golly(&path) {
                continue;
            }
            let file = folders::read(&path)?;
            if file.has_only_looks() {
                looks.get_or_insert(file);
            } else if file.has_transitions || built_in.is_none() {
                return with_looks(Some(file.parse()?), looks.as_ref());
            }
        }

        let mut table = present.or(table_called(name, built_in.as_ref()));
        if table.is_none() && built_in.is_none() {
            // Colours with no table to add them to give the error that says so.
            let renamed = self.folders.renamed_file(name)?;
            let file = renamed.as_ref().or(looks.as_ref());
            table = file.map(RuleText::parse).transpose()?;
        }
        with_looks(table, looks.as_ref())
    }
}

/// The rule on the infinite plane, if it is a table of this name.
fn table_called(name: &str, rule: Option<&Rule>) -> Option<Rule> {
    let is_it =
        |rule: &&Rule| rule.rule_file().is_some() && rule.notation().eq_ignore_ascii_case(name);
    Some(rule.filter(is_it)?.on_plane())
}

fn with_looks(table: Option<Rule>, looks: Option<&RuleText>) -> Result<Option<Rule>, ReadError> {
    match (table, looks) {
        (Some(table), Some(looks)) => looks.added_to(&table).map(Some),
        (table, _) => Ok(table),
    }
}
