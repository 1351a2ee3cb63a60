//! Where a subcommand writes a pattern: a file in the format of its extension, or `-` for RLE.

use std::path::Path;

use super::{interrupt, terminal};
use crate::board::{Board, Document};
use crate::formats::{self, Destination, FileError, Format, WriteError};

pub enum Output<'a> {
    Standard,
    File(Destination<'a>),
}

impl<'a> Output<'a> {
    /// Refuses a bad extension or folder now, and not after a long run.
    pub fn checked(path: &'a Path) -> Result<Self, FileError> {
        if path == Path::new("-") {
            return Ok(Self::Standard);
        }
        let destination = Destination::new(path)?;
        formats::check_writable(path)?;
        Ok(Self::File(destination))
    }

    /// Warns before a run of what would stop the board from being written as it is now. That is no
    /// error yet, since the run may change the board.
    pub fn warn_if_unfit(&self, board: &Board) {
        if let Self::File(destination) = self
            && let Err(error) = destination.check(board)
        {
            terminal::warn(&[format!(
                "unless the run changes this, its result cannot be saved: {error}"
            )]);
        }
    }

    pub fn write(&self, document: &Document) -> anyhow::Result<()> {
        terminal::warn(&self.write_quietly(document)?);
        Ok(())
    }

    /// Returns the warnings instead of printing them.
    pub fn write_quietly(&self, document: &Document) -> anyhow::Result<Vec<String>> {
        let warnings = match self {
            Self::Standard => match formats::write(document, Format::Rle, &mut std::io::stdout()) {
                // Bare, so that a closed pipe is recognised.
                Err(WriteError::Io(error)) => return Err(error.into()),
                written => written?,
            },
            Self::File(destination) => {
                let (bytes, warnings) = destination.encode(document)?;
                interrupt::begin_saving();
                destination.store(&bytes)?;
                warnings
            }
        };
        Ok(warnings)
    }
}
