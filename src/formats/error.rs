//! Why a pattern could not be read or written.

use std::error::Error;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::{fmt, io};

use super::limits::Limit;
use super::notes::printable;

/// How many characters of a text an error quotes.
const QUOTED_LENGTH: usize = 40;

/// Why a text is not a pattern. Its message gives the line, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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

    /// The same error in another file than the one that was asked for.
    pub(super) fn within(self, file: &str) -> Self {
        Self::new(format!("{file}: {self}"))
    }

    /// Gives the error this line, unless it has its own.
    pub(super) fn or_at(self, line: usize) -> Self {
        let line = self.line.or(Some(line));
        Self { line, ..self }
    }

    /// An error that quotes the start of what was found.
    pub(super) fn unexpected(line: usize, expected: &str, found: &str) -> Self {
        let mut quote: String = found.chars().take(QUOTED_LENGTH).collect();
        if quote.len() < found.len() {
            quote.push('…');
        }
        Self::at(line, format!("expected {expected}, but found “{quote}”"))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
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
    #[error(
        "plaintext would spell out {width}×{height} cells that are nearly all dead, which is past its limit; use .rle or .mc"
    )]
    TooSparse { width: i128, height: i128 },
    #[error("this file could not be read again, as {0}; a macrocell file (.mc) holds the most")]
    Unreadable(ReadError),
    #[error("{0} can be read, but not written")]
    OnlyRead(&'static str),
    #[error("unknown extension; use one of {known}, with or without .gz")]
    UnknownExtension { known: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a pattern could not be given as text: it is too large. Its message names the limit.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct TextError(pub(super) WriteError);

/// Why a file could not be opened or saved. Its message names the file and the cause.
///
/// The cause is also its [`Error::source`]: an [`io::Error`] if the system refused, or a
/// [`ReadError`] if the file is not a pattern.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct FileError {
    name: String,
    #[source]
    cause: Box<dyn Error + Send + Sync>,
}

// The cause is never changed, so a panic cannot leave it half-changed.
impl UnwindSafe for FileError {}
impl RefUnwindSafe for FileError {}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl Error + Send + Sync + 'static) -> Self {
        Self {
            name: printable(&path.to_string_lossy()),
            cause: Box::new(cause),
        }
    }
}

/// An error and its causes on one line, each said once. A [`FileError`] says its own cause.
pub fn full_message(error: &anyhow::Error) -> String {
    let mut messages = Vec::new();
    for cause in error.chain() {
        messages.push(cause.to_string());
        if cause.is::<FileError>() {
            break;
        }
    }
    messages.join(": ")
}
