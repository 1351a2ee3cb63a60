//! Writing RLE as Golly does, with the position and generation on its first line.

use super::body::STATE_LETTERS;
use crate::board::Document;
use crate::formats::error::WriteError;
use crate::formats::limits::check_size;
use crate::formats::notes;
use crate::formats::runs::for_each_run;
use crate::geometry::{Point, Rect};

const LINE_LENGTH: usize = 70;

pub fn write(document: &Document) -> Result<String, WriteError> {
    let board = &document.board;
    let Rect {
        x,
        y,
        width,
        height,
    } = board.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let (generation, notes, rule) = (board.generation(), notes::keyed(document), board.rule());
    let text = format!(
        "#CXRLE Pos={x},{y} Gen={generation}\n{notes}x = {width}, y = {height}, rule = {rule}\n"
    );
    let tags: Vec<Tag> = match rule.states() {
        2 => vec![[b'b', 0], [b'o', 0]],
        states => (0..states.into()).map(multi_state_tag).collect(),
    };

    let mut tokens = Tokens {
        line_start: text.len(),
        text: text.into_bytes(),
    };
    let mut at = Point::new(x, y);
    for_each_run(board.pattern(), |run| {
        if run.start.y > at.y {
            tokens.push(run.start.y - at.y, [b'$', 0]);
            at = Point::new(x, run.start.y);
        }
        tokens.push(run.start.x - at.x, tags[0]);
        tokens.push(run.length, tags[usize::from(run.state)]);
        at.x = run.start.x + run.length;
        check_size(tokens.text.len())
    })
    .map_err(WriteError::TooLargeToExpand)?;
    tokens.push(1, [b'!', 0]);
    tokens.text.push(b'\n');
    Ok(String::from_utf8(tokens.text).expect("tokens are ASCII"))
}

/// One or two letters; a missing second is 0.
type Tag = [u8; 2];

fn multi_state_tag(state: u32) -> Tag {
    let Some(index) = state.checked_sub(1) else {
        return [b'.', 0];
    };
    let (prefix, capital) = (
        (index / STATE_LETTERS) as u8,
        b'A' + (index % STATE_LETTERS) as u8,
    );
    if prefix > 0 {
        [b'o' + prefix, capital]
    } else {
        [capital, 0]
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
    fn push(&mut self, count: i128, [first, second]: Tag) {
        let start = self.text.len();
        let tag_length = usize::from(count > 0) * (1 + usize::from(second != 0));
        if count < 10 {
            // A soup's counts defeat branch prediction, so this writes too much and takes some back.
            let token = u32::from_le_bytes([b'0' + count as u8, first, second, 0])
                >> (8 * u32::from(count == 1));
            self.text.extend_from_slice(&token.to_le_bytes());
            self.text
                .truncate(start + usize::from(count > 1) + tag_length);
        } else {
            self.text.extend(
                count
                    .to_string()
                    .bytes()
                    .chain([first, second].into_iter().take(tag_length)),
            );
        }
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }
}
