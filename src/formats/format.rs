//! What a file format must say about itself: how to recognise it, read it and write it.

use std::fmt;

use super::draft::Draft;
use super::error::{ReadError, WriteError};
use super::limits::Limits;
use super::lines::Lines;
use crate::board::{Board, Document, Pattern};

/// One file format. Each is a constant in its own module, and a line in [`super::FORMATS`].
#[derive(Clone, Copy)]
pub struct Format {
    /// As it stands in a sentence, after "expected".
    pub(super) name: &'static str,
    /// In lower case, without the dot.
    pub(super) extensions: &'static [&'static str],
    pub(super) clues: &'static [Clue],
    /// Returns the cells, and tells the draft whatever else the text says.
    pub(super) read: fn(Passage, &mut Draft) -> Result<Pattern, ReadError>,
    /// `None` for a format that is only read.
    pub(super) writer: Option<Writer>,
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[derive(Clone, Copy)]
pub struct Writer {
    /// Refuses at once a board that the format clearly cannot hold. It is asked before `write`.
    pub check: fn(&Board, Limits) -> Result<(), WriteError>,
    pub write: fn(&Document, Limits) -> Result<Written, WriteError>,
    /// `None` for a format that cannot carry a rule's table.
    pub rule_place: Option<RulePlace>,
}

/// Where a format carries the `.rule` file of its pattern.
#[derive(Clone, Copy)]
pub enum RulePlace {
    /// As it is, after the closing mark.
    AfterTheEnd,
    InComments,
}

/// A document as the text of a file.
pub struct Written {
    pub text: Vec<u8>,
    /// One for each thing that the format cannot hold, or that Golly would not read from it.
    pub warnings: Vec<String>,
    /// No less than what the reader will count against [`Limits::check_memory`].
    pub memory_to_read: u64,
}

/// A way to recognise a format, from the surest to the weakest.
#[derive(Clone, Copy)]
pub enum Clue {
    /// A line that opens the format and no other, such as `[M2]`.
    Signature(fn(&str) -> bool),
    /// A header, which may follow other words on its line.
    Header {
        /// The header's column in a line that is not a `#` comment.
        find: fn(&str) -> Option<usize>,
        /// Whether a line is meant as a header, although it is not one.
        is_attempt: fn(&str) -> bool,
        example: &'static str,
    },
    /// A `#` comment that other formats may have too. It counts unless one of the clues above
    /// comes before the first line of data.
    Comment {
        is_signature: fn(&str) -> bool,
        is_data: fn(&str) -> bool,
    },
    /// A search for the start of a pattern that has none of these marks.
    Search(Evidence, fn(&Lines) -> Option<Start>),
}

/// What a [`Clue::Search`] goes by, from the strongest to the weakest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The look of the lines, in each block of code and then in the whole text.
    Shape,
    /// Cells among other words, in a block of code or a text that has no format's shape.
    Fragment,
    /// Tried on the whole text, when all else has failed.
    LastResort,
}

/// Where a pattern begins in a text.
#[derive(Clone, Copy)]
pub struct Start {
    pub line: usize,
    /// In bytes, within [`super::lines::Line::text`].
    pub column: usize,
}

impl Start {
    pub fn of_line(line: usize) -> Self {
        Self { line, column: 0 }
    }
}

/// The part of a text in which a pattern was found.
pub struct Passage<'a> {
    /// These include whatever stands above the start.
    pub lines: Lines<'a>,
    pub start: Start,
}

impl<'a> Passage<'a> {
    /// The lines from the start to the end of its block of code, or else of the text.
    pub fn block(&self) -> Lines<'a> {
        self.lines.starting_at(self.start.line).block()
    }
}
