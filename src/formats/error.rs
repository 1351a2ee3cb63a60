//! Why a pattern could not be read or written.

use std::path::Path;
use std::{fmt, io};

use super::limits::Limit;
use super::notes::printable;

/// Why a text is not a pattern. Its message gives the line, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self {
            line: None,
            cause: printable(&cause.to_string()),
        }
    }

    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(cause)
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{0}; a macrocell file (.mc) stores repeated parts only once")]
    TooLargeToExpand(Limit),
    #[error("{0}")]
    TooLarge(Limit),
    #[error(
        "{0} holds only dead and live cells, and this pattern has more states; use .rle or .mc"
    )]
    TooManyStates(&'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a file could not be opened or saved. Its message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct FileError {
    name: String,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self {
            name: printable(&path.to_string_lossy()),
            cause: cause.to_string(),
        }
    }
}
