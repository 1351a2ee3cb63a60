//! Rows whose fields are cells, perhaps with labels along the top and the left.

use super::row::{Row, Value, legend_of};
use crate::board::Pattern;
use crate::formats::canvas::Canvas;
use crate::formats::draft::{Draft, Size};
use crate::formats::error::ReadError;
use crate::geometry::Point;

/// Removes a row of headings and a column of row numbers, as pandas, R and spreadsheets add them.
pub fn remove_labels(rows: &mut Vec<Row>, draft: &mut Draft) {
    // Under a rule with more states, 0, 1, 2 may well be cells.
    let is_two_state = draft.rule().states() == 2;
    let [top, body @ ..] = rows.as_slice() else {
        return;
    };
    if body.is_empty() {
        return;
    }
    let has_empty_corner =
        top.value(0) == Value::Empty && counts_up(body.iter().map(|row| row.value(0)));
    let has_heading = if has_empty_corner {
        top.has_words() || counts_up(top.values().skip(1))
    } else {
        is_names(top) || (is_two_state && counts_past_one(top.values()))
    };
    if has_heading {
        draft.warn_at(top.line, "this row was read as headings, not as cells");
        rows.remove(0);
    }

    let first_column = rows.iter().map(|row| row.value(0));
    let has_row_numbers = (has_heading && has_empty_corner)
        || ((has_heading || is_two_state) && counts_past_one(first_column));
    if has_row_numbers && rows.iter().all(|row| row.fields.len() > 2) {
        draft.warn_at(
            rows[0].line,
            "the first column was read as row numbers, not as cells",
        );
        for row in rows {
            row.fields.remove(0);
        }
    }
}

/// A row of cells with a mistake in it is not a heading: it has numbers, or empty fields.
fn is_names(row: &Row) -> bool {
    let has_gap = row.values().any(|value| value == Value::Empty);
    row.has_words() && !row.is_data() && row.number_count() == 0 && !has_gap
}

/// The last of two or more values, if they count up from 0 or 1.
fn end_of_count(mut values: impl Iterator<Item = Value>) -> Option<i128> {
    let Value::Number(first @ (0 | 1)) = values.next()? else {
        return None;
    };
    let mut last = first;
    for value in values {
        last += 1;
        if value != Value::Number(last) {
            return None;
        }
    }
    (last > first).then_some(last)
}

fn counts_up(values: impl Iterator<Item = Value>) -> bool {
    end_of_count(values).is_some()
}

fn counts_past_one(values: impl Iterator<Item = Value>) -> bool {
    end_of_count(values).is_some_and(|last| last > 1)
}

pub fn read(rows: &[Row], draft: &mut Draft) -> Result<Pattern, ReadError> {
    let legend = legend_of(rows);
    if let Some(doubt) = legend.doubt() {
        draft.warn_of_whole(doubt);
    }
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    if let [only] = rows {
        draft.warn_at(only.line, "the values were read as a single row of cells");
    }
    let rule = draft.rule();
    let mut canvas = Canvas::new(draft.limits);
    for (y, row) in (0..).zip(rows) {
        if row.fields.len() < width && !row.may_be_short {
            draft.warn_at(
                row.line,
                "this row is shorter than others, and was filled with dead cells",
            );
        }
        for x in 0..row.fields.len() {
            let state = row.state(x, &legend, &rule)?;
            let painted = canvas.paint(Point::new(x as i128, y), 1, state);
            painted.map_err(|limit| ReadError::at(row.line, limit))?;
        }
    }
    draft.size = Some(Size {
        width: width as i128,
        height: rows.len() as i128,
    });
    canvas.into_pattern().map_err(ReadError::new)
}
