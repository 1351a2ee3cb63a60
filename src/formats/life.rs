//! Life 1.05, which draws blocks of cells at stated places, and Life 1.06, which lists coordinates.
//!
//! ```text
//! #Life 1.05      #Life 1.06
//! #P -1 -1        0 -1
//! .*              1 0
//! ..*             -1 1
//! ```
//!
//! As in Golly, one reader takes both, whatever the version says.

use foldhash::HashSet;

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::{ReadError, WriteError};
use super::format::{Clue, Evidence, Format, Passage, Start, Writer, Written};
use super::leftovers::ANOTHER_FOLLOWS;
use super::limits::{Limit, Limits};
use super::lines::{Line, Lines};
use super::runs::{check_expandable, for_each_run, memory_to_read};
use super::words::{after, after_keyword, is_blank, starts_with_comment_mark, whole_number};
use super::{detect, golly, notes};
use crate::board::{Board, Document, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

pub const FORMAT: Format = Format {
    name: "Life 1.05 or 1.06",
    extensions: &["lif", "life"],
    clues: &[
        // RLE has comments that start in the same way.
        Clue::Comment {
            is_signature,
            is_data,
        },
        Clue::Search(Evidence::Shape, find_bare_coordinates),
    ],
    read,
    writer: Some(Writer {
        check,
        write,
        rule_place: None,
    }),
};

const EXPECTED: &str = "a row such as “.**” or two whole numbers such as “-1 3”";

fn is_signature(text: &str) -> bool {
    if let Some(rest) = after(text, "#Life") {
        let version = rest.trim_start_matches(is_blank);
        let is_number = version.chars().all(|c| c.is_ascii_digit() || c == '.');
        return is_number || version.starts_with("1.0");
    }
    after_keyword(text, "#P").and_then(coordinates).is_some()
}

fn is_row(text: &str) -> bool {
    let is_cell = |letter| matches!(letter, '.' | '*' | 'O' | 'o');
    !text.is_empty() && text.chars().all(is_cell)
}

fn is_data(text: &str) -> bool {
    is_row(text) || coordinates(text).is_some()
}

/// Finds Life 1.06 without its first line, but not a narrow table of cells.
fn find_bare_coordinates(lines: &Lines) -> Option<Start> {
    let mut cells = Vec::new();
    for line in lines.sample() {
        if starts_with_comment_mark(line.text()) {
            continue;
        }
        if has_empty_field(line.text()) {
            return None;
        }
        cells.push(coordinates(line.text())?);
    }
    let is_bit = |number| number == 0 || number == 1;
    let are_bits = cells.iter().all(|cell| is_bit(cell.x) && is_bit(cell.y));
    let distinct: HashSet<&Point> = cells.iter().collect();
    if cells.is_empty() || (are_bits && distinct.len() < cells.len()) {
        return None;
    }
    Some(Start::of_line(lines.next_number()))
}

/// A separator at the end of the line does not count.
fn has_empty_field(text: &str) -> bool {
    let mut fields = text.trim_end_matches([',', ';']).split([',', ';']);
    fields.any(|field| field.chars().all(is_blank))
}

/// Two whole numbers.
fn coordinates(text: &str) -> Option<Point> {
    let is_separator = |letter| matches!(letter, ',' | ';') || is_blank(letter);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let x = whole_number(words.next()?)?;
    let y = whole_number(words.next()?)?;
    words.next().is_none().then_some(Point::new(x, y))
}

fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut canvas = Canvas::new(draft.limits);
    let mut row_start = Point::default();
    let mut has_signature = false;
    let mut has_cells = false;
    let mut is_placed = !draft.is_rule_replaced();
    let mut lines = passage.block();
    while let Some(line) = lines.next() {
        let text = line.text();
        if let Some(place) = after_keyword(text, "#P") {
            row_start = block_corner(&line, place)?;
            is_placed |= !place.is_empty();
        } else if has_cells && (is_signature(text) || detect::opens_pattern(text)) {
            draft.warn(&line, ANOTHER_FOLLOWS);
            break;
        } else if is_signature(text) {
            has_signature = true;
        } else if text.starts_with('#') {
            read_comment(&line, draft)?;
        } else if let Some(cell) = coordinates(text) {
            if !has_signature {
                draft.warn(
                    &line,
                    "there is no #Life line, but the numbers were read as the x and y of live cells",
                );
            }
            let cell = within_universe(&line, cell)?;
            canvas
                .paint(cell, 1, 1)
                .map_err(|limit| line.error(limit))?;
            is_placed = true;
            has_cells = true;
        } else if is_row(text) {
            paint_row(text, row_start, &mut canvas).map_err(|limit| line.error(limit))?;
            row_start.y += 1;
            has_cells = true;
        } else if !text.is_empty() {
            let more_data = lines.any(|line| is_data(line.text()));
            draft.end_at(&line, more_data, EXPECTED)?;
            break;
        }
    }
    if is_placed {
        draft.position = Some(Point::default());
    }
    canvas.into_pattern().map_err(ReadError::new)
}

/// Reads what follows `#P`.
fn block_corner(line: &Line, place: &str) -> Result<Point, ReadError> {
    if place.is_empty() {
        return Ok(Point::default());
    }
    match coordinates(place) {
        Some(corner) => within_universe(line, corner),
        None => Err(line.unexpected("a position such as “#P -1 3”")),
    }
}

fn within_universe(line: &Line, point: Point) -> Result<Point, ReadError> {
    if !Rect::UNIVERSE.contains(point) {
        return Err(line.error(Limit::Coordinate));
    }
    Ok(point)
}

fn paint_row(row: &str, start: Point, canvas: &mut Canvas) -> Result<(), Limit> {
    for (x, letter) in (0..).zip(row.chars()) {
        if letter != '.' {
            canvas.paint(start + Point::new(x, 0), 1, 1)?;
        }
    }
    Ok(())
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
    let text = line.text();
    if after_keyword(text, "#N") == Some("") {
        // Here it stands for "normal", and not for a name.
        draft.set_rule(line, "B3/S23")
    } else if let Some(rule) = after_keyword(text, "#R") {
        draft.set_rule(line, rule)
    } else if let Some(comment) = after_keyword(text, "#D") {
        draft.add_labeled_note(line, comment)
    } else {
        draft.add_keyed_note(line)
    }
}

fn check(board: &Board, limits: Limits) -> Result<(), WriteError> {
    if board.pattern().planes().len() > 1 {
        return Err(WriteError::TooManyStates("Life 1.06"));
    }
    // Only a tiny share of a pattern that is anywhere near the limit can have shorter lines.
    let least_bytes = board
        .pattern()
        .count()
        .saturating_mul("1000 1000\n".len() as u64);
    limits
        .check_text(least_bytes)
        .map_err(WriteError::TooLargeToExpand)?;
    check_expandable(board, limits)
}

fn write(document: &Document, limits: Limits) -> Result<Written, WriteError> {
    let board = &document.board;
    let mut warnings = Vec::new();
    let generation = board.generation();
    if generation != 0 {
        warnings.push(format!("Life 1.06 cannot hold the generation {generation}"));
    }
    warnings.extend(golly::position_warning(board));

    let mut text = format!("#Life 1.06\n{}", notes::labeled(document, "#D "));
    if *board.rule() != Rule::default() {
        text += &format!("#R {}\n", board.rule());
    }
    for_each_run(board.pattern(), |run| {
        for x in run.start.x..run.start.x + run.length {
            text += &format!("{x} {}\n", run.start.y);
            limits.check_text(text.len() as u64)?;
        }
        Ok(())
    })
    .map_err(WriteError::TooLargeToExpand)?;
    Ok(Written {
        text: text.into_bytes(),
        warnings,
        memory_to_read: memory_to_read(board.pattern()),
    })
}
