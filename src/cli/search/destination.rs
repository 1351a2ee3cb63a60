//! Where the results of `search` and `merge` go: to a file, and as a report to standard output.

use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::report;
use crate::cli::terminal;
use crate::formats::{self, FileError};
use crate::search::{self, Findings};

pub struct Destination {
    file: Option<PathBuf>,
    export: Option<PathBuf>,
    as_json: bool,
    _lock: Option<Lock>,
}

impl Destination {
    /// Refuses a file that cannot be written now, and not after a long run. `-` asks for JSON.
    pub fn checked(output: Option<&Path>, as_json: bool) -> anyhow::Result<Self> {
        let is_standard = output == Some(Path::new("-"));
        let file = output.filter(|_| !is_standard);
        let mut lock = None;
        if let Some(path) = file {
            formats::check_writable(path)?;
            lock = Lock::on(path)?;
        }
        Ok(Self {
            file: file.map(Path::to_owned),
            export: None,
            as_json: as_json || is_standard,
            _lock: lock,
        })
    }

    /// Adds a file for [`Findings::export`].
    pub fn exporting_to(self, path: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(path) = path {
            anyhow::ensure!(
                Findings::can_export_to(path),
                "--export needs a .csv file, or a pattern file such as .rle"
            );
            anyhow::ensure!(
                !search::is_results_file(path) && Some(path) != self.file.as_deref(),
                "--export would replace the results of a search"
            );
            formats::check_writable(path)?;
        }
        let export = path.map(Path::to_owned);
        Ok(Self { export, ..self })
    }

    /// The file, if there is anything in it. One that `mktemp` made has nothing to lose.
    pub fn existing_file(&self) -> Option<&Path> {
        let has_content = |path: &&Path| path.metadata().is_ok_and(|file| file.len() > 0);
        self.file.as_deref().filter(has_content)
    }

    /// Saves results that are not final. A pipe gets only the final ones.
    pub fn checkpoint(&self, search: &search::Search) -> Result<(), FileError> {
        match &self.file {
            Some(path) if path.is_file() || !path.exists() => search.findings().save(path),
            _ => Ok(()),
        }
    }

    /// Saves and prints. If either fails, the other is still done, and keeps the night's work.
    pub fn deliver(&self, findings: &Findings) -> anyhow::Result<()> {
        let saved = match &self.file {
            Some(path) => findings.save(path),
            None => Ok(()),
        };
        let printed = if self.as_json {
            terminal::print_json(findings)
        } else {
            terminal::print(report::text(findings)).map_err(Into::into)
        };
        saved?;
        if let Some(path) = &self.export {
            findings.export(path)?;
        }
        printed
    }
}
