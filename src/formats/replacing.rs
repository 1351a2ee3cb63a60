//! What a save would lose: of the file that it replaces, and of the board's rule.

use std::path::Path;

use super::detect::Found;
use super::extension::Extension;
use super::format::Format;
use super::{Destination, open, read_alone};
use crate::board::Board;
use crate::rule::Rule;

/// How a pattern stood in the text that it was read from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    format: Format,
    /// Whether there are lines above it that are not comments. No reader keeps those.
    follows_notes: bool,
}

impl Origin {
    pub(super) fn of(found: &Found) -> Self {
        let start = found.passage.start;
        let lines = found.passage.lines.clone();
        let mut above = lines.take_while(|line| line.number < start.line);
        let is_note = |text: &str| !text.is_empty() && !text.starts_with(['#', '!']);
        Self {
            format: found.format,
            follows_notes: start.column > 0 || above.any(|line| is_note(line.text())),
        }
    }
}

/// A sentence for each way in which this file has more to it than the pattern that opens from it.
pub fn unread_parts(path: &Path) -> Vec<String> {
    let loaded = match open(path, None) {
        Ok(loaded) => loaded,
        Err(error) => return vec![format!("The file cannot be read as it is: {error}.")],
    };
    let mut parts = Vec::new();
    let named = Extension::of(&path.to_string_lossy()).format();
    let saved_as = named.filter(|format| format.writer.is_some());
    if let Some(origin) = loaded.origin {
        if saved_as.is_some_and(|format| format.name != origin.format.name) {
            parts.push(format!(
                "The file is written as {}, but its ending stands for another format, which saving would use.",
                origin.format.name
            ));
        }
        if origin.follows_notes {
            parts.push("It has notes before its pattern, which would be lost.".to_owned());
        }
    } else {
        parts.push("The file is a bundle, and only its pattern would be kept.".to_owned());
    }
    for warning in loaded.warnings {
        parts.push(format!("It was not read just as it stands: {warning}."));
    }
    parts
}

impl Destination<'_> {
    /// Whether the file would open under this rule, on any machine.
    pub fn holds_rule(&self, rule: &Rule) -> bool {
        let Ok(empty) = Board::from_cells([], rule.clone()) else {
            return false;
        };
        let Ok((bytes, _warnings)) = self.encode(&empty.into()) else {
            return false;
        };
        read_alone(&bytes, None).is_ok_and(|loaded| loaded.document.board.rule() == rule)
    }
}
