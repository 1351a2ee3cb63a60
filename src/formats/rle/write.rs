//! Writing RLE as Golly does, with the position and generation on its first line.

use super::STATE_LETTERS;
use crate::board::Document;
use crate::formats::error::WriteError;
use crate::formats::format::Written;
use crate::formats::limits::Limits;
use crate::formats::runs::{for_each_run, memory_to_read};
use crate::formats::{golly, notes};
use crate::geometry::{Point, Rect};

const LINE_LENGTH: usize = 70;

pub fn write(document: &Document, limits: Limits) -> Result<Written, WriteError> {
    let board = &document.board;
    let bounds = board.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let generation = board.generation();
    let rule = board.rule();
    let mut head = format!("#CXRLE Pos={},{} Gen={generation}\n", bounds.x, bounds.y);
    head += &notes::keyed(document);
    head += &format!(
        "x = {}, y = {}, rule = {rule}\n",
        bounds.width, bounds.height
    );

    let tag_of_state: Vec<Tag> = match rule.states() {
        2 => vec![Tag::letter(b'b'), Tag::letter(b'o')],
        states => (0..states.into()).map(Tag::of_state).collect(),
    };
    let mut tokens = Tokens {
        line_start: head.len(),
        text: head.into_bytes(),
    };
    let mut cursor = bounds.corner();
    for_each_run(board.pattern(), |run| {
        if run.start.y > cursor.y {
            tokens.push(run.start.y - cursor.y, Tag::letter(b'$'));
            cursor = Point::new(bounds.x, run.start.y);
        }
        tokens.push(run.start.x - cursor.x, tag_of_state[0]);
        tokens.push(run.length, tag_of_state[usize::from(run.state)]);
        cursor.x = run.start.x + run.length;
        limits.check_text(tokens.text.len() as u64)
    })
    .map_err(WriteError::TooLargeToExpand)?;
    tokens.push(1, Tag::letter(b'!'));
    tokens.text.push(b'\n');
    Ok(Written {
        text: tokens.text,
        warnings: Vec::from_iter(golly::position_warning(board)),
        memory_to_read: memory_to_read(board.pattern()),
    })
}

/// The one or two letters that follow a count.
#[derive(Clone, Copy)]
struct Tag {
    letters: [u8; 2],
    length: u8,
}

impl Tag {
    fn letter(letter: u8) -> Self {
        Self {
            letters: [letter, 0],
            length: 1,
        }
    }

    /// For a rule with more than two states.
    fn of_state(state: u32) -> Self {
        if state == 0 {
            return Self::letter(b'.');
        }
        let capital = b'A' + ((state - 1) % STATE_LETTERS) as u8;
        match ((state - 1) / STATE_LETTERS) as u8 {
            0 => Self::letter(capital),
            rounds => Self {
                letters: [b'p' + rounds - 1, capital],
                length: 2,
            },
        }
    }
}

/// Text whose lines break only between tokens.
struct Tokens {
    text: Vec<u8>,
    line_start: usize,
}

impl Tokens {
    /// A count of 0 adds nothing.
    #[inline(always)]
    fn push(&mut self, count: i128, tag: Tag) {
        let start = self.text.len();
        if count < 10 {
            // A soup's counts defeat branch prediction, so this writes four bytes whatever the
            // count, and takes back the excess. The shift drops the digit of a count of 1.
            let [first, second] = tag.letters;
            let with_digit = u32::from_le_bytes([b'0' + count as u8, first, second, 0]);
            let token = with_digit >> (u8::BITS * u32::from(count == 1));
            let length = u8::from(count > 1) + u8::from(count > 0) * tag.length;
            self.text.extend_from_slice(&token.to_le_bytes());
            self.text.truncate(start + usize::from(length));
        } else {
            self.text.extend(count.to_string().as_bytes());
            self.text.extend(&tag.letters[..tag.length.into()]);
        }
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }
}
