//! Saving a board to the user's own file, without replacing anything that they would miss.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::board::{Board, Document, grouped};
use crate::formats::{self, FileError};

/// What was in a file when Petri last read or wrote it. Autosaves store this, so a field may be added
/// at the end, but not renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileRecord {
    pub path: PathBuf,
    pub generation: u128,
    /// `None` where it could not be taken, and in autosaves of version 1.
    #[serde(default)]
    pub checksum: Option<Checksum>,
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

    /// Why saving `board` at `path` would lose something, if that is this file.
    fn objection(&self, path: &Path, board: &Board) -> Option<String> {
        if path.canonicalize().ok()? != self.path.canonicalize().ok()? {
            return None;
        }
        if self.checksum.is_none() {
            Some("Petri cannot tell whether the file has changed since it was opened.".to_owned())
        } else if self.checksum != Checksum::of_file(path) {
            Some("The file has changed on disk since it was opened or saved here.".to_owned())
        } else if self.generation != board.generation() {
            Some(format!(
                "The file holds generation {}, and the board is at generation {}.",
                grouped(self.generation),
                grouped(board.generation())
            ))
        } else {
            None
        }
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
    /// Nothing was written, since the user should be asked first.
    NeedsConsent { reason: String },
}

/// Saves a document, unless that would lose what is in `own_file`: the generation that the board
/// evolved from, or a change that something else has made.
pub fn save(
    document: &Document,
    path: &Path,
    own_file: Option<&FileRecord>,
) -> Result<SaveOutcome, FileError> {
    if let Some(reason) = own_file.and_then(|file| file.objection(path, &document.board)) {
        return Ok(SaveOutcome::NeedsConsent { reason });
    }
    let warnings = formats::save(document, path)?;
    let file = FileRecord::of(path).holding(&document.board);
    Ok(SaveOutcome::Saved { file, warnings })
}
