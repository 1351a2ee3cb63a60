//! Writing RLE as Golly does, with the position and generation on its first line.

use super::body::STATE_LETTERS;
use crate::board::{Document, Point, Rect};
use crate::formats::error::WriteError;
use crate::formats::limits::check_size;
use crate::formats::notes;
use crate::formats::runs::for_each_run;

const LINE_LENGTH: usize = 70;

pub fn write(document: &Document) -> Result<String, WriteError> {
    let board = &document.board;
    let Rect { x, y, width, height } = board.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let (generation, notes, rule) = (board.generation(), notes::keyed(document), board.rule());
    let text = format!("#CXRLE Pos={x},{y} Gen={generation}\n{notes}x = {width}, y = {height}, rule = {rule}\n");
    let tags: Vec<String> = match rule.states() {
        2 => vec!["b".to_owned(), "o".to_owned()],
        states => (0..states.into()).map(multi_state_tag).collect(),
    };

    let mut tokens = Tokens { line_start: text.len(), text };
    let mut at = Point::new(x, y);
    for_each_run(board.pattern(), |run| {
        if run.start.y > at.y {
            tokens.push(run.start.y - at.y, "$");
            at = Point::new(x, run.start.y);
        }
        if run.start.x > at.x {
            tokens.push(run.start.x - at.x, &tags[0]);
        }
        tokens.push(run.length, &tags[usize::from(run.state)]);
        at.x = run.start.x + run.length;
        check_size(tokens.text.len())
    })
    .map_err(WriteError::TooLargeToExpand)?;
    tokens.push(1, "!");
    Ok(tokens.text + "\n")
}

fn multi_state_tag(state: u32) -> String {
    let Some(index) = state.checked_sub(1) else {
        return ".".to_owned();
    };
    let (prefix, capital) = ((index / STATE_LETTERS) as u8, (index % STATE_LETTERS) as u8);
    (prefix > 0).then_some(b'o' + prefix).into_iter().chain([b'A' + capital]).map(char::from).collect()
}

/// Text whose lines break only between tokens.
struct Tokens {
    text: String,
    line_start: usize,
}

impl Tokens {
    fn push(&mut self, count: i128, tag: &str) {
        let start = self.text.len();
        match count {
            1 => {}
            2..10 => self.text.push(char::from(b'0' + count as u8)),
            _ => self.text += &count.to_string(),
        }
        self.text += tag;
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
    }
}
