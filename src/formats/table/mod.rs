//! Boards as programs and spreadsheets hold them: a table of cells, or a list of coordinates.
//!
//! ```text
//! 0,1,0       board = [[0, 1, 0],       x,y
//! 0,0,1                [0, 0, 1],       1,0
//! 1,1,1                [1, 1, 1]]       2,1
//! ```
//!
//! [`delimited`] and [`literal`] cut the text into rows of fields. Then [`coordinates`] takes the
//! rows if they are places, and otherwise [`grid`] takes them as cells.

mod coordinates;
mod delimited;
mod grid;
mod literal;
mod row;
mod syntax;

use super::draft::Draft;
use super::error::ReadError;
use super::format::{Clue, Evidence, Format, Passage, Start};
use super::limits::SAMPLE_BYTES;
use super::lines::Lines;
use crate::board::Pattern;
use coordinates::Columns;
use row::Row;

pub const FORMAT: Format = Format {
    name: "a table of cells",
    extensions: &[],
    clues: &[Clue::Search(Evidence::LastResort, find)],
    read,
    writer: None,
};

/// The memory for one field, with its text.
const FIELD_BYTES: u64 = 128;

/// A damaged table is found too, so that the reader says what is wrong with it.
fn find(lines: &Lines) -> Option<Start> {
    match rows(lines.truncated(SAMPLE_BYTES), &mut Draft::default()) {
        Ok(None) => None,
        Ok(Some(_)) | Err(_) => Some(Start::of_line(lines.next_number())),
    }
}

/// At least one row, if there is a table.
fn rows(lines: Lines, draft: &mut Draft) -> Result<Option<Vec<Row>>, ReadError> {
    match literal::rows(lines.clone(), draft)? {
        Some(rows) => Ok(Some(rows)),
        None => delimited::rows(lines, draft),
    }
}

fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let Some(mut rows) = rows(passage.lines, draft)? else {
        return Err(ReadError::new(
            "the text starts as a table of cells, but does not go on as one",
        ));
    };
    if let Some(columns) = Columns::from_heading(&rows, draft) {
        return coordinates::read(&rows[1..], columns, draft);
    }
    if Columns::of_pairs(&rows).is_none() {
        grid::remove_labels(&mut rows, draft);
    }
    match Columns::of_pairs(&rows) {
        Some(columns) => {
            draft.warn_at(
                rows[0].line,
                "the pairs of numbers were read as the x and y of live cells",
            );
            coordinates::read(&rows, columns, draft)
        }
        None => grid::read(&rows, draft),
    }
}
