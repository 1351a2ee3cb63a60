//! Patterns drawn a character to a cell: `.cells` files with their `!` comments, and bare pictures.
//!
//! ```text
//! !Name: Glider      - X -
//! .O.                - - X
//! ..O                X X X
//! OOO
//! ```

use std::iter::repeat_n;

use super::canvas::{Canvas, advanced, with_digit};
use super::draft::Draft;
use super::error::{ReadError, WriteError};
use super::limits::{Limit, MAX_FILE_BYTES};
use super::lines::{Line, Lines, is_blank, words};
use super::notes;
use super::runs::for_each_run;
use crate::board::{Document, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

fn is_alive(letter: char) -> bool {
    matches!(letter, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '1')
}

fn is_dead(letter: char) -> bool {
    matches!(letter, '.' | '-' | '_' | '0')
}

fn is_drawn(text: &str) -> bool {
    text.chars()
        .all(|letter| is_alive(letter) || is_dead(letter) || is_blank(letter))
}

/// Below `!` comments, Golly takes digits as repeat counts: `3.2O`.
fn is_counted(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
        && text.ends_with(['.', 'O'])
        && text
            .chars()
            .all(|letter| matches!(letter, '0'..='9' | '.' | 'O'))
}

fn is_row(text: &str) -> bool {
    !text.is_empty() && (is_drawn(text) || is_counted(text))
}

fn is_comment(text: &str) -> bool {
    text.starts_with('!') || (text.starts_with('#') && !is_drawn(text))
}

/// Whether the lines are all drawn, but for `#` comments above them, and show a live cell.
pub fn is_picture<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut has_life = false;
    let mut rows = lines.skip_while(|line| line.text().starts_with('#') && !is_drawn(line.text()));
    rows.all(|line| {
        has_life |= line.text().contains(is_alive);
        is_drawn(line.text())
    }) && has_life
}

/// The number of the line where the first `!` comments with a row of cells next to them begin.
pub fn find_comments<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<usize> {
    let (mut start, mut has_comment, mut has_row) = (None, false, false);
    for line in lines {
        if is_comment(line.text()) || is_row(line.text()) {
            start.get_or_insert(line.number);
            has_comment |= line.text().starts_with('!') && (!has_row || line.text() != "!");
            has_row |= is_row(line.text());
        } else if has_comment && line.text().starts_with(['.', 'O', '*']) {
            // A damaged first row, which the reader will report.
            return start;
        } else {
            (start, has_comment, has_row) = (None, false, false);
        }
        if has_comment && has_row {
            return start;
        }
    }
    None
}

/// What all the rows together show about how to read each one.
#[derive(Default)]
struct Style {
    has_comments: bool,
    /// The least indentation of any row.
    indent: Option<usize>,
    is_ragged: bool,
    has_dead_marks: bool,
    live_marks: Vec<char>,
    has_inner_blanks: bool,
    has_wide_gaps: bool,
    has_touching_marks: bool,
}

impl Style {
    fn observe(&mut self, line: &Line) {
        let (text, indent) = (
            line.text(),
            line.indented()
                .chars()
                .take_while(|&letter| is_blank(letter))
                .count(),
        );
        self.is_ragged |= self.indent.is_some_and(|least| least != indent);
        self.indent = Some(self.indent.map_or(indent, |least| least.min(indent)));
        self.has_dead_marks |= text.contains(is_dead);
        self.has_inner_blanks |= text.contains(is_blank);
        self.has_wide_gaps |= text.split(is_blank).any(str::is_empty);
        self.has_touching_marks |= words(text).any(|word| word.len() > 1);
        for mark in text.chars().filter(|&letter| is_alive(letter)) {
            if !self.live_marks.contains(&mark) {
                self.live_marks.push(mark);
            }
        }
    }

    /// Whether blanks only set cells apart. Otherwise each is a dead cell.
    fn skips_blanks(&self) -> bool {
        let is_spaced = self.has_inner_blanks && !self.has_touching_marks;
        if self.has_dead_marks {
            is_spaced || self.has_comments
        } else {
            is_spaced && !self.has_wide_gaps && !self.is_ragged
        }
    }

    fn doubts(&self) -> impl Iterator<Item = &'static str> {
        let has_blanks = self.has_inner_blanks || self.is_ragged;
        let blanks = match (self.skips_blanks(), self.has_dead_marks) {
            (true, false) => Some("the blanks were read as gaps between cells, not as dead cells"),
            (false, true) if has_blanks => Some("the blanks were read as dead cells"),
            _ => None,
        };
        blanks.into_iter().chain(
            (self.live_marks.len() > 1)
                .then_some("several different marks were all read as live cells"),
        )
    }
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut style = Style::default();
    let mut last_row = 0;
    let mut survey = lines.clone().block();
    while let Some(line) = survey.next() {
        let text = line.text();
        if let Some(comment) = text.strip_prefix('!') {
            // A bare mark on top only tells Golly the format.
            if style.has_comments || !comment.is_empty() {
                draft.add_labeled_note(&line, comment)?;
            }
            style.has_comments = true;
        } else if is_comment(text) && last_row == 0 {
            draft.add_keyed_note(&line)?;
        } else if !text.is_empty() && !is_row(text) {
            draft.end_at(
                &line,
                survey.any(|line| is_row(line.text())),
                "a row of cells such as “.O.”",
            )?;
            break;
        } else if !text.is_empty() {
            style.observe(&line);
            last_row = line.number;
        }
    }
    style.doubts().for_each(|doubt| draft.warn_of_whole(doubt));

    let mut canvas = Canvas::default();
    let (mut width, mut y) = (0, 0);
    // Above a bare picture, empty lines are not rows.
    let rows = lines
        .skip_while(|line| line.text().is_empty())
        .take_while(|line| line.number <= last_row);
    for line in rows.filter(|line| !is_comment(line.text())) {
        width = paint_row(&line, y, &style, &mut canvas)
            .map_err(|limit| line.error(limit))?
            .max(width);
        y += 1;
    }
    draft.size = Some((width, y));
    canvas.into_pattern().map_err(ReadError::new)
}

/// Returns the row's width.
fn paint_row(line: &Line, y: i128, style: &Style, canvas: &mut Canvas) -> Result<i128, Limit> {
    let (has_counts, skips_blanks) = (
        style.has_comments && is_counted(line.text()),
        style.skips_blanks(),
    );
    let (mut x, mut count) = (0, None);
    for letter in line.indented().chars().skip(style.indent.unwrap_or(0)) {
        if has_counts && letter.is_ascii_digit() {
            count = Some(with_digit(count, letter)?);
        } else if !(skips_blanks && is_blank(letter)) {
            let length = count.take().unwrap_or(1);
            canvas.paint(Point::new(x, y), length, is_alive(letter).into())?;
            x = advanced(x, length)?;
        }
    }
    Ok(x)
}

pub fn write(document: &Document, warnings: &mut Vec<String>) -> Result<String, WriteError> {
    let board = &document.board;
    if board.pattern().planes().len() > 1 {
        return Err(WriteError::TooManyStates("plaintext"));
    }
    let bounds = board.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    if (bounds.width + 1).saturating_mul(bounds.height) > MAX_FILE_BYTES as i128 {
        return Err(WriteError::TooLargeToExpand(Limit::FileSize));
    }
    let lost = [
        (*board.rule() != Rule::default()).then(|| format!("the rule {}", board.rule())),
        (bounds.corner() != Point::default())
            .then(|| format!("the position {},{}", bounds.x, bounds.y)),
        (board.generation() != 0).then(|| format!("the generation {}", board.generation())),
    ];
    warnings.extend(
        lost.into_iter()
            .flatten()
            .map(|what| format!("plaintext cannot hold {what}")),
    );

    let mut text = notes::labeled(document, "!");
    if text.is_empty() {
        text += "!\n";
    }
    let (start, stride) = (text.len(), bounds.width as usize + 1);
    let empty_row = ".".repeat(stride - 1) + "\n";
    text.extend(repeat_n(empty_row.as_str(), bounds.height as usize));
    let live_row = "O".repeat(stride - 1);
    for_each_run(board.pattern(), |run| {
        let Point { x, y } = run.start - bounds.corner();
        let (at, length) = (
            start + y as usize * stride + x as usize,
            run.length as usize,
        );
        text.replace_range(at..at + length, &live_row[..length]);
        Ok(())
    })
    .map_err(WriteError::TooLargeToExpand)?;
    Ok(text)
}
