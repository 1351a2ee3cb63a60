//! Patterns drawn a character to a cell: `.cells` files with their `!` comments, and bare pictures.
//!
//! ```text
//! !Name: Glider      - X -
//! .O.                - - X
//! ..O                X X X
//! OOO
//! ```
//!
//! David Bell's picture format is the same with repeat counts, and a line that moves the origin.

mod style;
mod write;

use super::canvas::{Canvas, advanced, with_digit};
use super::draft::{Draft, Size};
use super::error::ReadError;
use super::format::{Clue, Evidence, Format, Passage, Start, Writer};
use super::grids::Grids;
use super::leftovers::ANOTHER_FOLLOWS;
use super::limits::Limit;
use super::lines::{Line, Lines};
use super::marks::{is_alive, is_dead, is_drawn, marks};
use super::notes::NAME_LABEL;
use super::words::{after, is_blank, starts_with_comment_mark, whole_number, words};
use crate::board::Pattern;
use crate::geometry::{Point, Rect};
use style::Style;

pub const FORMAT: Format = Format {
    name: "plaintext",
    extensions: &["cells", "txt"],
    clues: &[
        Clue::Search(Evidence::Shape, find_picture),
        Clue::Search(Evidence::Shape, find_comments),
    ],
    read,
    writer: Some(Writer {
        check: write::check,
        write: write::write,
        rule_place: None,
    }),
};

const EMPTY_ROW: &str = "an empty line was read as a row of dead cells";

/// Below `!` comments, Golly takes digits as repeat counts: `3.2O`.
fn is_counted(text: &str) -> bool {
    let is_count_or_cell = |letter| matches!(letter, '0'..='9' | '.' | 'O' | 'o' | '*');
    text.contains(|letter: char| letter.is_ascii_digit())
        && text.ends_with(['.', 'O', 'o', '*'])
        && text.chars().all(is_count_or_cell)
}

fn is_row(text: &str) -> bool {
    !text.is_empty() && (is_drawn(text) || is_counted(text))
}

/// A row of cells may start with `#` too.
fn is_hash_comment(text: &str) -> bool {
    starts_with_comment_mark(text) && !is_drawn(text)
}

/// Whether a line may stand among the rows without being one.
fn is_annotation(text: &str) -> bool {
    text.starts_with('!') || is_hash_comment(text) || bell_corner(text).is_some()
}

/// Reads a line such as `2k1h@!`, whose letters move the top-left corner as they move vi's cursor.
fn bell_corner(text: &str) -> Option<Point> {
    let mut corner = Point::default();
    let mut count = None;
    for letter in text.strip_suffix("@!")?.chars() {
        if letter.is_ascii_digit() {
            count = Some(with_digit(count, letter).ok()?);
            continue;
        }
        let distance = count.take().unwrap_or(1);
        match letter {
            'h' => corner.x -= distance,
            'j' => corner.y += distance,
            'k' => corner.y -= distance,
            'l' => corner.x += distance,
            _ => return None,
        }
        if !Rect::UNIVERSE.contains(corner) {
            return None;
        }
    }
    count.is_none().then_some(corner)
}

/// Finds lines that are all drawn, but for `#` comments above them, and show a live cell.
fn find_picture(lines: &Lines) -> Option<Start> {
    let mut rows = Vec::new();
    for line in lines
        .sample()
        .skip_while(|line| is_hash_comment(line.text()))
    {
        if !is_drawn(line.text()) {
            return None;
        }
        rows.push(line);
    }
    let has_life = rows.iter().any(|row| row.text().contains(is_alive));
    // Some numbers are written with nothing but the marks for cells.
    if !has_life || are_decimals(&rows) || are_coordinates(&rows) {
        return None;
    }
    Some(Start::of_line(lines.next_number()))
}

/// Such as `0. 1. 0.` or `0.0 1.0 0.0`.
fn are_decimals(rows: &[Line]) -> bool {
    let is_decimal = |word: &str| matches!(word.trim_end_matches('0'), "0." | "1.");
    let is_number = |word: &str| is_decimal(word) || word == "0" || word == "1";
    let all_words = || rows.iter().flat_map(|row| words(row.text()));
    rows.iter().any(|row| row.text().contains(is_blank))
        && all_words().all(is_number)
        && all_words().any(is_decimal)
}

/// Such as `0 -1` or `10 11`.
fn are_coordinates(rows: &[Line]) -> bool {
    let is_pair = |row: &Line| words(row.text()).count() == 2;
    let is_long = |word: &str| word.len() > 1 && word.contains(is_dead);
    let all_words = || rows.iter().flat_map(|row| words(row.text()));
    rows.iter().all(is_pair) && all_words().all(is_plain_number) && all_words().any(is_long)
}

/// A whole number as a program prints it, such as `-1` or `10` but not `01`.
fn is_plain_number(word: &str) -> bool {
    whole_number(word).is_some_and(|number| number.to_string() == word)
}

/// Finds the first `!` comments that have a row of cells next to them.
fn find_comments(lines: &Lines) -> Option<Start> {
    let mut start = None;
    let mut has_comment = false;
    let mut has_row = false;
    for line in lines.sample() {
        let text = line.text();
        if is_annotation(text) || is_row(text) {
            start = start.or(Some(Start::of_line(line.number)));
            // A lone mark below the cells is how RLE ends.
            has_comment |= text.starts_with('!') && !(has_row && text == "!");
            has_comment |= bell_corner(text).is_some();
            has_row |= is_row(text);
        } else if has_comment && text.starts_with(['.', 'O', '*']) {
            // A damaged first row, which the reader will report.
            return start;
        } else {
            start = None;
            has_comment = false;
            has_row = false;
        }
        if has_comment && has_row {
            return start;
        }
    }
    None
}

fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let style = survey(passage.block(), draft)?;
    for doubt in style.doubts() {
        draft.warn_of_whole(doubt);
    }

    let mut canvas = Canvas::new(draft.limits);
    let mut size = Size {
        width: 0,
        height: 0,
    };
    // Above a bare picture, empty lines are not rows.
    for line in passage.block().skip_while(|line| line.text().is_empty()) {
        if line.number > style.last_row {
            break;
        }
        if is_annotation(line.text()) {
            continue;
        }
        if style.is_tabbed() && line.is_bare() {
            draft.warn(&line, EMPTY_ROW);
        }
        let width = paint_row(&line, size.height, &style, &mut canvas)
            .map_err(|limit| line.error(limit))?;
        size.width = size.width.max(width);
        size.height += 1;
    }
    draft.size = Some(size);
    canvas.into_pattern().map_err(ReadError::new)
}

/// Takes the comments, and learns from all the rows how to read each one.
fn survey(mut lines: Lines, draft: &mut Draft) -> Result<Style, ReadError> {
    let mut style = Style::default();
    let mut grids = Grids::default();
    let mut has_dead_row_ends = false;
    while let Some(line) = lines.next() {
        let text = line.text();
        if let Some(comment) = text.strip_prefix('!') {
            let is_new_name = style.last_row > 0 && after(comment, NAME_LABEL).is_some();
            if is_new_name && lines.clone().any(|line| is_row(line.text())) {
                draft.warn(&line, ANOTHER_FOLLOWS);
                break;
            }
            // A bare mark on top only tells Golly the format.
            if style.has_comments || !comment.is_empty() {
                draft.add_labeled_note(&line, comment)?;
            }
            style.has_comments = true;
        } else if let Some(corner) = bell_corner(text)
            && style.last_row == 0
        {
            // A replacement rule's grid has the pattern in its middle.
            if !draft.rule().grid().is_bounded() {
                draft.position = Some(corner);
            }
            style.has_comments = true;
        } else if is_hash_comment(text) && style.last_row == 0 {
            draft.add_keyed_note(&line)?;
        } else if is_row(text) {
            style.observe(&line);
            grids.add_row(line.number, marks(text).count());
            has_dead_row_ends |= marks(text).next_back().is_some_and(is_dead);
        } else if text.is_empty() {
            grids.add_empty_line();
        } else {
            let more_data = lines.any(|line| is_row(line.text()));
            draft.end_at(&line, more_data, "a row of cells such as “.O.”")?;
            break;
        }
    }
    // Whoever draws the dead cells at the end of a row would draw an empty row too.
    if has_dead_row_ends && let Some(gap) = grids.first_gap() {
        if !style.has_comments
            && let Some(last_row) = grids.keep_first(draft)
        {
            style.last_row = last_row;
        } else {
            draft.warn_at(gap, EMPTY_ROW);
        }
    }
    Ok(style)
}

/// Returns the row's width.
fn paint_row(line: &Line, y: i128, style: &Style, canvas: &mut Canvas) -> Result<i128, Limit> {
    if style.is_tabbed() {
        return paint_fields(line, y, style, canvas);
    }
    let has_counts = style.has_comments && is_counted(line.text());
    let skips_blanks = style.skips_blanks();
    let mut x = 0;
    let mut count = None;
    for letter in marks(line.indented())
        .skip(style.indent)
        .step_by(style.cell_width())
    {
        if has_counts && letter.is_ascii_digit() {
            count = Some(with_digit(count, letter)?);
        } else if !(skips_blanks && is_blank(letter)) {
            let length = count.take().unwrap_or(1);
            canvas.paint(
                Point::new(x, y),
                length,
                style.legend.is_alive(letter).into(),
            )?;
            x = advanced(x, length)?;
        }
    }
    Ok(x)
}

/// Paints a row whose cells are parted by tabs, and returns its width.
fn paint_fields(line: &Line, y: i128, style: &Style, canvas: &mut Canvas) -> Result<i128, Limit> {
    let mut x = 0;
    for field in line.indented().split('\t').skip(style.indent_tabs) {
        if field.contains(|mark| style.legend.is_alive(mark)) {
            canvas.paint(Point::new(x, y), 1, 1)?;
        }
        x += 1;
    }
    Ok(x)
}
