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

use std::num::IntErrorKind;

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::{ReadError, WriteError};
use super::limits::{Limit, MAX_FILE_BYTES, check_size};
use super::lines::{Line, Lines, after, after_keyword, is_blank};
use super::notes;
use super::runs::for_each_run;
use crate::board::{Document, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

const EXPECTED: &str = "a row such as “.**” or two whole numbers such as “-1 3”";

pub fn is_signature(text: &str) -> bool {
    let is_version = |rest: &str| {
        rest.trim_start_matches(is_blank)
            .chars()
            .all(|letter| matches!(letter, '0'..='9' | '.'))
    };
    let has_version = |rest: &str| rest.trim_start_matches(is_blank).starts_with("1.0");
    after(text, "#Life").is_some_and(|rest| is_version(rest) || has_version(rest))
        || after_keyword(text, "#P").and_then(coordinates).is_some()
}

fn is_row(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|letter| matches!(letter, '.' | '*' | 'O' | 'o'))
}

pub fn is_data(text: &str) -> bool {
    is_row(text) || coordinates(text).is_some()
}

/// Whether the lines are Life 1.06 without its first line.
pub fn is_coordinate_list<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut cells = lines
        .filter(|line| !line.text().starts_with('#'))
        .peekable();
    cells.peek().is_some() && cells.all(|line| coordinates(line.text()).is_some())
}

/// Two whole numbers. One that is too long comes back as a place beyond every limit.
fn coordinates(text: &str) -> Option<Point> {
    let words = text
        .split(|letter| matches!(letter, ',' | ';') || is_blank(letter))
        .filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| {
        // Word processors and web pages turn a hyphen into a minus sign.
        let parsed = word
            .strip_prefix('−')
            .map_or_else(|| word.parse(), |digits| format!("-{digits}").parse());
        parsed.map_or_else(
            |error: std::num::ParseIntError| {
                matches!(
                    error.kind(),
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow
                )
                .then_some(i128::MAX)
            },
            Some,
        )
    });
    let point = Point::new(numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(point)
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut canvas = Canvas::default();
    let mut row_start = Point::default();
    let (mut has_signature, mut is_placed) = (false, !draft.is_rule_replaced());
    let mut lines = lines.block();
    while let Some(line) = lines.next() {
        let text = line.text();
        let checked = |at: Point| {
            if Rect::UNIVERSE.contains(at) {
                Ok(at)
            } else {
                Err(line.error(Limit::Coordinate))
            }
        };
        let mut paint = |at: Point| canvas.paint(at, 1, 1).map_err(|limit| line.error(limit));
        if let Some(place) = after_keyword(text, "#P") {
            let corner = if place.is_empty() {
                Some(Point::default())
            } else {
                coordinates(place)
            };
            row_start =
                checked(corner.ok_or_else(|| line.unexpected("a position such as “#P -1 3”"))?)?;
            is_placed |= !place.is_empty();
        } else if is_signature(text) {
            has_signature = true;
        } else if text.starts_with('#') {
            read_comment(&line, draft)?;
        } else if let Some(cell) = coordinates(text) {
            if !has_signature {
                draft.warn(&line, "there is no #Life line, but the numbers were read as the x and y of live cells");
            }
            paint(checked(cell)?)?;
            is_placed = true;
        } else if is_row(text) {
            let mut live = (0..).zip(text.chars()).filter(|&(_, letter)| letter != '.');
            live.try_for_each(|(x, _)| paint(row_start + Point::new(x, 0)))?;
            row_start.y += 1;
        } else if !text.is_empty() {
            draft.end_at(&line, lines.any(|line| is_data(line.text())), EXPECTED)?;
            break;
        }
    }
    draft.position = is_placed.then(Point::default);
    canvas.into_pattern().map_err(ReadError::new)
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
    let keyed = |keyword: &str| after_keyword(line.text(), keyword);
    if keyed("#N") == Some("") {
        draft.set_rule(line, "B3/S23")
    } else if let Some(rule) = keyed("#R") {
        draft.set_rule(line, rule)
    } else if let Some(comment) = keyed("#D") {
        draft.add_labeled_note(line, comment)
    } else {
        draft.add_keyed_note(line)
    }
}

pub fn write(document: &Document, warnings: &mut Vec<String>) -> Result<String, WriteError> {
    let board = &document.board;
    if board.pattern().planes().len() > 1 {
        return Err(WriteError::TooManyStates("Life 1.06"));
    }
    if board.pattern().count() > (MAX_FILE_BYTES / "1000 1000\n".len()) as u64 {
        return Err(WriteError::TooLargeToExpand(Limit::FileSize));
    }
    if board.generation() != 0 {
        warnings.push(format!(
            "Life 1.06 cannot hold the generation {}",
            board.generation()
        ));
    }
    let mut text = format!("#Life 1.06\n{}", notes::labeled(document, "#D "));
    if *board.rule() != Rule::default() {
        text += &format!("#R {}\n", board.rule());
    }
    for_each_run(board.pattern(), |run| {
        (run.start.x..run.start.x + run.length).try_for_each(|x| {
            text += &format!("{x} {}\n", run.start.y);
            check_size(text.len())
        })
    })
    .map_err(WriteError::TooLargeToExpand)?;
    Ok(text)
}
