//! Writing a `.cells` file: a page of dead cells, on which the live ones are then drawn.

use crate::board::{Board, Document, LEAF_SIDE};
use crate::formats::error::WriteError;
use crate::formats::format::Written;
use crate::formats::limits::Limits;
use crate::formats::runs::{check_expandable, for_each_run, memory_to_read};
use crate::formats::{golly, notes};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// A page of up to this size may be as empty as it likes.
const LARGE_PAGE_BYTES: u64 = 256 << 20;
/// A larger one must have a live cell in at least one of this many 32×32 blocks.
const MAX_BLOCKS_PER_OCCUPIED: u64 = 16;

pub fn check(board: &Board, limits: Limits) -> Result<(), WriteError> {
    if board.pattern().planes().len() > 1 {
        return Err(WriteError::TooManyStates("plaintext"));
    }
    check_expandable(board, limits)?;
    let Rect { width, height, .. } = page(board);
    let bytes = u64::try_from((width + 1).saturating_mul(height)).unwrap_or(u64::MAX);
    let blocks = bytes / (LEAF_SIDE * LEAF_SIDE) as u64;
    if bytes > LARGE_PAGE_BYTES && blocks / MAX_BLOCKS_PER_OCCUPIED > board.pattern().block_count()
    {
        return Err(WriteError::TooSparse { width, height });
    }
    limits
        .check_text(bytes)
        .map_err(WriteError::TooLargeToExpand)
}

/// An empty board is written as one dead cell.
fn page(board: &Board) -> Rect {
    board.bounds().unwrap_or(Rect::new(0, 0, 1, 1))
}

pub fn write(document: &Document, _: Limits) -> Result<Written, WriteError> {
    let board = &document.board;
    let bounds = page(board);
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
    warnings.extend(golly::width_warning(bounds.width));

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
    Ok(Written {
        text,
        warnings,
        memory_to_read: memory_to_read(board.pattern()),
    })
}
