//! The cells of an RLE, a character at a time. This reader knows every spelling and every error.

use crate::board::Pattern;
use crate::formats::canvas::{Canvas, advanced, with_digit};
use crate::formats::draft::{Draft, unknown_state};
use crate::formats::error::ReadError;
use crate::formats::lines::{Line, is_blank};
use crate::geometry::Point;
use crate::rule::Rule;

/// The capitals `A` to `X` are states 1 to 24, and each prefix from `p` adds 24 more.
pub const STATE_LETTERS: u32 = 24;

pub struct Body {
    canvas: Canvas,
    rule: Rule,
    at: Point,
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
        let (canvas, at) = Default::default();
        Self {
            canvas,
            rule: draft.rule(),
            at,
            count: None,
            prefix: None,
            capitals,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.at == Point::default() && self.prefix.is_none()
    }

    /// Reads one line's `cells`. If they hold the closing `!`, returns what follows it.
    pub fn read<'a>(
        &mut self,
        line: &Line,
        cells: &'a str,
        draft: &mut Draft,
    ) -> Result<Option<&'a str>, ReadError> {
        // Words such as "sorry" consist of letters that old files use for live cells.
        if !self.is_untouched() && is_prose(cells) {
            return Err(line.unexpected("cells or a closing “!”"));
        }
        for (column, letter) in cells.char_indices() {
            if let Some(prefix) = self.prefix.take() {
                let state = matches!(letter, 'A'..='X').then(|| state_of(Some(prefix), letter));
                if let Some(state) =
                    state.filter(|&state| column > 0 || state < self.rule.states().into())
                {
                    self.put(line, state, draft)?;
                    continue;
                }
                self.put_stray_letter(line, draft)?;
            }
            match letter {
                '0'..='9' => {
                    self.count =
                        Some(with_digit(self.count, letter).map_err(|limit| line.error(limit))?)
                }
                'b' => self.put(line, 0, draft)?,
                'o' => self.put(line, 1, draft)?,
                '$' => {
                    let rows = self.take_count(line, draft);
                    self.at = Point::new(
                        0,
                        advanced(self.at.y, rows).map_err(|limit| line.error(limit))?,
                    );
                }
                '!' if self.count.is_some() => {
                    return Err(line.error("a count stands before “!”, with nothing to repeat"));
                }
                '!' => return Ok(Some(&cells[column + 1..])),
                'B' | 'O' if self.capitals != Capitals::States => {
                    self.capitals = Capitals::DeadAndAlive;
                    draft.warn(
                        line,
                        "the capitals B and O were read as dead and live cells",
                    );
                    self.put(line, u32::from(letter == 'O'), draft)?;
                }
                '.' | 'A'..='X' if self.capitals == Capitals::DeadAndAlive => {
                    return Err(line.error(format!(
                        "the cells have more states than {}; name their rule",
                        self.rule
                    )));
                }
                '.' | 'A'..='X' => {
                    self.capitals = Capitals::States;
                    self.put(
                        line,
                        if letter == '.' {
                            0
                        } else {
                            state_of(None, letter)
                        },
                        draft,
                    )?;
                }
                'p'..='y' => self.prefix = Some(letter),
                '*' | 'z' => self.put_stray_letter(line, draft)?,
                _ if !is_blank(letter) => {
                    return Err(
                        line.error(format!("{letter:?} is not a cell, a count, “$” or “!”"))
                    );
                }
                _ if self.count.is_some() => draft.warn(line, "a blank after a count was ignored"),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn finish(mut self, last: &Line) -> Result<Pattern, ReadError> {
        if self.prefix.is_some() {
            self.canvas
                .paint(self.at, self.count.unwrap_or(1), 1)
                .map_err(|limit| last.error(limit))?;
        }
        self.canvas.into_pattern().map_err(ReadError::new)
    }

    fn take_count(&mut self, line: &Line, draft: &mut Draft) -> i128 {
        if self.count == Some(0) {
            draft.warn(line, "a count of 0 was read as 1, as Golly reads it");
        }
        self.count.take().unwrap_or(1).max(1)
    }

    fn put_stray_letter(&mut self, line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
        draft.warn(line, "marks other than “o” were read as live cells");
        self.put(line, 1, draft)
    }

    fn put(&mut self, line: &Line, state: u32, draft: &mut Draft) -> Result<(), ReadError> {
        if state >= self.rule.states().into() {
            return Err(unknown_state(line, state, &self.rule));
        }
        let (start, length) = (self.at, self.take_count(line, draft));
        self.at.x = advanced(start.x, length).map_err(|limit| line.error(limit))?;
        self.canvas
            .paint(start, length, state as u8)
            .map_err(|limit| line.error(limit))
    }
}

fn state_of(prefix: Option<char>, capital: char) -> u32 {
    prefix.map_or(0, |prefix| (prefix as u32 - 'o' as u32) * STATE_LETTERS) + capital as u32
        - 'A' as u32
        + 1
}

fn is_prose(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    let has_word = || {
        cells
            .as_bytes()
            .windows(2)
            .any(|pair| matches!(pair, [b'p'..=b'w', b'a'..=b'z'] | [b'o', b'p'..=b'w']))
    };
    !cells.contains(|letter: char| letter == '$' || letter.is_ascii_digit()) && has_word()
}
