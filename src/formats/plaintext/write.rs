//! Writing a `.cells` file: a page of dead cells, on which the live ones are then drawn.

use crate::board::Document;
use crate::formats::error::WriteError;
use crate::formats::format::Written;
use crate::formats::limits::{Limit, MAX_FILE_BYTES};
use crate::formats::notes;
use crate::formats::runs::for_each_run;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

pub fn write(document: &Document) -> Result<Written, WriteError> {
    let board = &document.board;
    if board.pattern().planes().len() > 1 {
        return Err(WriteError::TooManyStates("plaintext"));
    }
    let bounds = board.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    if (bounds.width + 1).saturating_mul(bounds.height) > MAX_FILE_BYTES as i128 {
        return Err(WriteError::TooLargeToExpand(Limit::FileSize));
    }
    let mut warnings = Vec::new();
    if *board.rule() != Rule::default() {
        warnings.push(format!("plaintext cannot hold the rule {}", board.rule()));
    }
    if bounds.corner() != Point::default() {
        let Point { x, y } = bounds.corner();
        warnings.push(format!("plaintext cannot hold the position {x},{y}"));
    }
    let generation = board.generation();
    if generation != 0 {
        warnings.push(format!("plaintext cannot hold the generation {generation}"));
    }

    let mut text = notes::labeled(document, "!").into_bytes();
    if text.is_empty() {
        // Golly tells the format by this mark.
        text.extend(b"!\n");
    }
    let page_start = text.len();
    let dead_row = ".".repeat(bounds.width as usize) + "\n";
    text.reserve(dead_row.len() * bounds.height as usize);
    for _ in 0..bounds.height {
        text.extend(dead_row.as_bytes());
    }
    for_each_run(board.pattern(), |run| {
        let Point { x, y } = run.start - bounds.corner();
        let start = page_start + y as usize * dead_row.len() + x as usize;
        text[start..][..run.length as usize].fill(b'O');
        Ok(())
    })
    .map_err(WriteError::TooLargeToExpand)?;
    Ok(Written { text, warnings })
}
