//! Saving a board to the user's own file, without replacing anything that they would miss.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::board::{Board, Document, grouped};
use crate::formats::{self, Destination, FileError};

/// What was in a file when Petri last read or wrote it. Autosaves store this, so a field may be added
/// at the end, but not renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileRecord {
    pub path: PathBuf,
    pub generation: u128,
    /// `None` where it could not be taken, and in autosaves of version 1.
    #[serde(default)]
    pub checksum: Option<Checksum>,
    /// Such a file holds nothing but the board.
    #[serde(default)]
    was_written_here: bool,
    /// Not known after a relaunch.
    #[serde(skip)]
    pub board: Option<Board>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    bytes: u64,
    crc32: u32,
}

impl FileRecord {
    /// Notes what is in a file. Do this before reading it, so that no change can go unnoticed.
    pub fn of(path: &Path) -> Self {
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            generation: 0,
            checksum: Checksum::of_file(path),
            was_written_here: false,
            board: None,
        }
    }

    pub fn holding(self, board: &Board) -> Self {
        Self {
            generation: board.generation(),
            board: Some(board.clone()),
            ..self
        }
    }

    pub fn holds(&self, board: &Board) -> bool {
        self.board
            .as_ref()
            .is_some_and(|saved| saved.is_same(board))
    }

    /// Each thing that saving `board` at `path` would lose, if that is this file.
    fn losses(&self, path: &Path, board: &Board) -> Vec<String> {
        let is_this_file = match (path.canonicalize(), self.path.canonicalize()) {
            (Ok(path), Ok(own)) => path == own,
            _ => false,
        };
        if !is_this_file {
            return Vec::new();
        }
        if self.checksum.is_none() {
            return vec![
                "Petri cannot tell whether the file has changed since it was opened.".into(),
            ];
        }
        if self.checksum != Checksum::of_file(path) {
            return vec!["The file has changed on disk since it was opened or saved here.".into()];
        }
        let mut losses = Vec::new();
        if !self.was_written_here {
            losses = formats::unread_parts(path);
        }
        if self.generation != board.generation() {
            losses.push(format!(
                "The file holds generation {}, and the board is at generation {}.",
                grouped(self.generation),
                grouped(board.generation())
            ));
        }
        losses
    }
}

impl Checksum {
    fn of_file(path: &Path) -> Option<Self> {
        // Reading a pipe or a device again could wait for ever.
        if !path.is_file() {
            return None;
        }
        let mut file = BufReader::new(File::open(path).ok()?);
        let mut summed = flate2::CrcWriter::new(io::sink());
        let bytes = io::copy(&mut file, &mut summed).ok()?;
        Some(Self {
            bytes,
            crc32: summed.crc().sum(),
        })
    }
}

pub enum SaveOutcome {
    Saved {
        file: FileRecord,
        warnings: Vec<String>,
    },
    /// Nothing was written, since the user should first be told of these losses.
    NeedsConsent { losses: Vec<String> },
}

/// Whether a save may lose anything.
pub enum Losses<'a> {
    Accepted,
    /// With the record of the board's own file, if it has one.
    Refused(Option<&'a FileRecord>),
}

/// Saves a document, unless that would lose its rule, or something that is in its own file: the
/// generation that the board evolved from, a part that was not read, or another program's change.
pub fn save(document: &Document, path: &Path, losses: Losses) -> Result<SaveOutcome, FileError> {
    let board = &document.board;
    let destination = Destination::new(path)?;
    let (bytes, warnings) = destination.encode(document)?;
    if let Losses::Refused(own_file) = losses {
        let mut losses = own_file.map_or(Vec::new(), |file| file.losses(path, board));
        if !destination.holds_rule(board.rule()) {
            losses.push(format!(
                "A file with this ending cannot hold the rule {}. One that ends in .rle can.",
                board.rule()
            ));
        }
        if !losses.is_empty() {
            return Ok(SaveOutcome::NeedsConsent { losses });
        }
    }
    destination.store(&bytes)?;
    let file = FileRecord {
        was_written_here: true,
        ..FileRecord::of(path).holding(board)
    };
    Ok(SaveOutcome::Saved { file, warnings })
}
