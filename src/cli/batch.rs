//! Doing the same with each of several files. One that fails does not stop the rest.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::progress::Progress;
use super::rule_option::BadRule;
use super::source::Source;
use super::{interrupt, is_broken_pipe, print_error, terminal};
use crate::board::{Board, Document, counted, grouped};
use crate::formats::printable;
use crate::slices::Observer;

/// One SOURCE, or several files.
#[derive(Args)]
pub struct Sources {
    #[command(flatten)]
    pub first: Source,
    /// More files, for a report a line
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    more: Vec<PathBuf>,
}

/// What a command has found out about one board.
pub trait Report {
    /// The whole report, with a line end after each line.
    fn text(&self) -> String;

    /// The gist of it, to follow a file's name.
    fn line(&self) -> String;

    fn json(&self, board: &Board) -> impl Serialize;
}

#[derive(Serialize)]
struct JsonWithFile<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten)]
    report: T,
}

impl Sources {
    /// Prints what `examine` finds out about each board.
    pub fn report<R: Report>(
        &self,
        as_json: bool,
        examine: impl AsyncFn(&Board, Observer<'_>) -> anyhow::Result<R>,
    ) -> anyhow::Result<()> {
        self.first.require()?;
        let examine = |board: &Board| {
            Progress::default().supervise(async |observe| examine(board, observe).await)
        };
        let files = self.files();
        if files.len() <= 1 {
            let board = self.first.document()?.board;
            let report = examine(&board)?;
            if as_json {
                return print_json(report.json(&board), self.first.argument());
            }
            return Ok(terminal::print(report.text())?);
        }
        for_each_file(&files, |file| {
            let board = read(&self.first, file)?.board;
            let report = examine(&board).with_context(|| name_of(file))?;
            if as_json {
                return print_json(report.json(&board), Some(file));
            }
            let line = format!("{}: {}\n", name_of(file), report.line());
            Ok(terminal::print(line)?)
        })
    }

    fn files(&self) -> Vec<&Path> {
        let more = self.more.iter().map(PathBuf::as_path);
        self.first.argument().into_iter().chain(more).collect()
    }
}

fn print_json(report: impl Serialize, file: Option<&Path>) -> anyhow::Result<()> {
    terminal::print_json(&JsonWithFile {
        file: file.map(|file| file.to_string_lossy().into_owned()),
        report,
    })
}

/// Does the work for every file, and prints each error as it comes. It fails at the end if any did.
pub fn for_each_file(
    files: &[&Path],
    mut work: impl FnMut(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut failures = 0;
    for file in files {
        match work(file) {
            Ok(()) => {}
            // A slip in `--rule` would only be repeated for each file.
            Err(error) if is_broken_pipe(&error) || error.is::<BadRule>() => return Err(error),
            Err(error) => {
                print_error(&error);
                failures += 1;
            }
        }
        interrupt::end_saving();
    }
    if failures > 0 {
        let total = counted(files.len(), "file");
        anyhow::bail!("{} of {total} failed", grouped(failures));
    }
    Ok(())
}

/// Reads one file of a batch with the options of `source`. Its warnings bear its name.
pub fn read(source: &Source, file: &Path) -> anyhow::Result<Document> {
    let (loaded, _soup) = source.with_file(file).load()?;
    interrupt::reached(loaded.document.board.generation());
    warn(file, &loaded.warnings);
    Ok(loaded.document)
}

pub fn warn(file: &Path, warnings: &[String]) {
    for warning in warnings {
        terminal::warn(&[format!("{}: {warning}", name_of(file))]);
    }
}

pub fn name_of(file: &Path) -> String {
    printable(&file.to_string_lossy())
}
