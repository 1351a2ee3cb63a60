//! The results of the window's soup searches, a file for each.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Storage, files};
use crate::disk;
use crate::search::{Findings, Series};

/// Some rules take a hundred letters to spell.
const MAX_RULE_LETTERS: usize = 40;

/// The name of the file that a search is kept in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchName(String);

impl SearchName {
    /// A name that shows the rule and the symmetry, and that no other search has.
    pub fn new(series: &Series) -> Self {
        let mut rule = series.rule.to_string();
        rule.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        rule.truncate(MAX_RULE_LETTERS);
        let unique: u32 = rand::random();
        Self(format!("{rule}-{}-{unique:08x}.json", series.symmetry))
    }
}

impl Storage {
    pub fn searches_folder(&self) -> PathBuf {
        self.folder.join("searches")
    }

    pub fn search_path(&self, name: &SearchName) -> PathBuf {
        self.searches_folder().join(&name.0)
    }

    /// The search that is kept at this path, if it is in this folder.
    pub fn search_at(&self, path: &Path) -> Option<SearchName> {
        let name = SearchName(path.file_name()?.to_str()?.to_owned());
        (self.search_path(&name) == path).then_some(name)
    }

    /// The files of all searches, in the order of their names.
    pub fn searches(&self) -> Vec<PathBuf> {
        let mut paths = files::with_extension(&self.searches_folder(), "json");
        paths.sort();
        paths
    }

    pub(super) fn write_search(
        &self,
        name: &SearchName,
        findings: &Findings,
    ) -> Result<(), String> {
        let path = self.search_path(name);
        // Two windows that carry one search on run the same soups, so the longer run has all of both.
        if Findings::open(&path).is_ok_and(|stored| stored.soups.len() >= findings.soups.len()) {
            return Ok(());
        }
        let folder = self.searches_folder();
        disk::create_folder(&folder).map_err(|error| files::cannot("make", &folder, &error))?;
        findings.save(&path).map_err(|error| error.to_string())
    }
}
