//! RLE that has lost its line breaks, so that its header stands within its first comment.
//!
//! ```text
//! #N Glider #C The smallest ship. x = 3, y = 3, rule = B3/S23 bo$2bo$3o!
//! ```

use super::header::{self, Header};
use super::headerless;
use crate::formats::format::Start;
use crate::formats::lines::Lines;

/// Finds an RLE whose header is in a comment, or else one that has none.
pub fn find(lines: &Lines) -> Option<Start> {
    let bare_cells = headerless::find(lines);
    for line in lines.sample() {
        let text = line.text();
        if text.starts_with('#')
            && let Some(column) = header::find(text)
            && let Some(header) = Header::parse(&text[column..])
        {
            // A comment may also quote one whole pattern above the cells of another.
            let starts_pattern = match bare_cells {
                Some(cells) => cells.line == line.number + 1 && !header.cells.contains('!'),
                None => !header.cells.is_empty(),
            };
            if starts_pattern {
                let line = line.number;
                return Some(Start { line, column });
            }
        }
    }
    bare_cells
}

/// The comments that were joined into `text`, if it starts as one.
pub fn comments(text: &str) -> Vec<&str> {
    if !text.starts_with('#') {
        return Vec::new();
    }
    let mut comments = Vec::new();
    let mut start = 0;
    for (blank, mark) in text.match_indices(" #") {
        if text[blank + mark.len()..].starts_with(char::is_alphabetic) {
            comments.push(&text[start..blank]);
            start = blank + 1;
        }
    }
    comments.push(&text[start..]);
    comments
}
