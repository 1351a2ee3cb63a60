//! The cells of an RLE, a character at a time. This reader knows every spelling and every error.

use super::STATE_LETTERS;
use crate::board::Pattern;
use crate::formats::canvas::{Canvas, advanced, with_digit};
use crate::formats::draft::{Draft, unknown_state};
use crate::formats::error::ReadError;
use crate::formats::lines::Line;
use crate::formats::words::is_blank;
use crate::geometry::Point;
use crate::rule::Rule;

pub struct Body {
    canvas: Canvas,
    rule: Rule,
    /// The rule's number of states, which is needed for every run.
    states: u32,
    cursor: Point,
    /// A count and a prefix carry over a line break.
    count: Option<i128>,
    prefix: Option<char>,
    capitals: Capitals,
}

/// What `B` and `O` mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Capitals {
    /// Two-state cells that have shown neither spelling yet.
    Undecided,
    /// `b` and `o`, written in upper case.
    DeadAndAlive,
    States,
}

impl Body {
    pub fn new(draft: &Draft) -> Self {
        let capitals = if draft.written_rule().states() == 2 {
            Capitals::Undecided
        } else {
            Capitals::States
        };
        Self {
            canvas: Canvas::new(draft.limits),
            rule: draft.rule(),
            states: draft.rule().states().into(),
            cursor: Point::default(),
            count: None,
            prefix: None,
            capitals,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.cursor == Point::default() && self.prefix.is_none()
    }

    /// Reads one line's `cells`. If they hold the closing `!`, returns what follows it.
    pub fn read(
        &mut self,
        line: &Line,
        cells: &str,
        draft: &mut Draft,
    ) -> Result<Option<String>, ReadError> {
        // Words such as "sorry" consist of letters that old files use for live cells.
        if !self.is_untouched() && is_prose(cells) {
            return Err(line.unexpected("cells or a closing “!”"));
        }
        for (column, letter) in cells.char_indices() {
            if let Some(prefix) = self.prefix.take() {
                // Across a line break, two letters are joined only if the rule has their state.
                if let Some(state) = two_letter_state(prefix, letter)
                    && (column > 0 || state < self.states)
                {
                    self.put(line, state, draft)?;
                    continue;
                }
                self.put_stray_letter(line, draft)?;
            }
            if letter == '!' {
                if self.count.is_some() {
                    draft.warn(
                        line,
                        "a count before “!” has nothing to repeat, and was ignored",
                    );
                }
                return Ok(Some(cells[column + 1..].to_owned()));
            }
            self.read_letter(line, letter, draft)?;
        }
        Ok(None)
    }

    fn read_letter(
        &mut self,
        line: &Line,
        letter: char,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        match letter {
            '0'..='9' => {
                let count = with_digit(self.count, letter).map_err(|limit| line.error(limit))?;
                self.count = Some(count);
            }
            'b' => self.put(line, 0, draft)?,
            'o' => self.put(line, 1, draft)?,
            '$' => {
                let rows = self.take_count(line, draft);
                let y = advanced(self.cursor.y, rows).map_err(|limit| line.error(limit))?;
                self.cursor = Point::new(0, y);
            }
            'B' | 'O' if self.capitals != Capitals::States => {
                self.capitals = Capitals::DeadAndAlive;
                draft.warn(
                    line,
                    "the capitals B and O were read as dead and live cells",
                );
                self.put(line, u32::from(letter == 'O'), draft)?;
            }
            '.' | 'A'..='X' if self.capitals == Capitals::DeadAndAlive => {
                let rule = &self.rule;
                let cause = format!("the cells have more states than {rule}; name their rule");
                return Err(line.error(cause));
            }
            '.' | 'A'..='X' => {
                self.capitals = Capitals::States;
                self.put(line, state_of_capital(letter).unwrap_or(0), draft)?;
            }
            'p'..='y' => self.prefix = Some(letter),
            '*' | 'z' => self.put_stray_letter(line, draft)?,
            _ if is_blank(letter) => {
                if self.count.is_some() {
                    draft.warn(line, "a blank after a count was ignored");
                }
            }
            _ => return Err(line.error(format!("{letter:?} is not a cell, a count, “$” or “!”"))),
        }
        Ok(())
    }

    pub fn finish(mut self, last: &Line) -> Result<Pattern, ReadError> {
        // With no capital after it, a prefix is a live cell.
        if self.prefix.is_some() {
            self.canvas
                .paint(self.cursor, self.count.unwrap_or(1), 1)
                .map_err(|limit| last.error(limit))?;
        }
        self.canvas.into_pattern().map_err(ReadError::new)
    }

    fn take_count(&mut self, line: &Line, draft: &mut Draft) -> i128 {
        if self.count == Some(0) {
            draft.warn(line, "a count of 0 was read as 1");
        }
        self.count.take().unwrap_or(1).max(1)
    }

    fn put_stray_letter(&mut self, line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
        draft.warn(line, "marks other than “o” were read as live cells");
        self.put(line, 1, draft)
    }

    fn put(&mut self, line: &Line, state: u32, draft: &mut Draft) -> Result<(), ReadError> {
        if state >= self.states {
            return Err(line.error(unknown_state(state, &self.rule)));
        }
        let start = self.cursor;
        let length = self.take_count(line, draft);
        self.cursor.x = advanced(start.x, length).map_err(|limit| line.error(limit))?;
        self.canvas
            .paint(start, length, state as u8)
            .map_err(|limit| line.error(limit))
    }
}

fn state_of_capital(letter: char) -> Option<u32> {
    match letter {
        'A'..='X' => Some(letter as u32 - 'A' as u32 + 1),
        _ => None,
    }
}

fn two_letter_state(prefix: char, letter: char) -> Option<u32> {
    let rounds = prefix as u32 - 'p' as u32 + 1;
    Some(rounds * STATE_LETTERS + state_of_capital(letter)?)
}

/// Whether a line has no counts or rows, but a pair of letters that only a word would have.
fn is_prose(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    if cells.contains(|letter: char| letter == '$' || letter.is_ascii_digit()) {
        return false;
    }
    let mut pairs = cells.as_bytes().windows(2);
    pairs.any(|pair| matches!(pair, [b'p'..=b'w', b'a'..=b'z'] | [b'o', b'p'..=b'w']))
}
