//! The fast path for large, tidy, two-state RLE. It declines anything else, and never reports a
//! mistake: [`super::body`] then reads the text from its start.

use super::short_runs::BitRow;
use crate::board::{Block, EMPTY_ROWS, LEAF_SIDE, Node, Pattern, Rows};
use crate::formats::canvas::assemble;
use crate::formats::limits::{BLOCK_BYTES, Limit, Limits};
use crate::geometry::Point;

/// Shorter texts are read in no time either way.
const MIN_BYTES: usize = 4096;
const MAX_WIDTH: usize = 1 << 20;
/// The work here follows the area, so it is declined once the rows prove this sparse.
const MAX_CELLS_PER_BYTE: usize = 256;
const MAX_CELLS: usize = 1 << 31;

pub struct Cells<'a> {
    pub pattern: Pattern,
    /// What follows the `!`.
    pub tail: &'a str,
}

/// Gives `None` if the text is declined.
pub fn read(whole: &str, limits: Limits) -> Result<Option<Cells<'_>>, Limit> {
    let mut text = whole.as_bytes();
    if text.len() < MIN_BYTES {
        return Ok(None);
    }
    let mut cells_left = text.len().saturating_mul(MAX_CELLS_PER_BYTE).min(MAX_CELLS);
    let level = crate::simd::level();
    let mut row = BitRow::new(MAX_WIDTH);
    let mut band = Band {
        limits,
        ..Band::default()
    };
    loop {
        row.push_short_runs(level, &mut text, MAX_WIDTH);
        let Some(Token { count, tag }) = take_token(&mut text) else {
            return Ok(None);
        };
        if row.len() + count > MAX_WIDTH {
            return Ok(None);
        }
        match tag {
            b'b' | b'o' => row.push_run(tag == b'o', count),
            b'$' | b'!' if row.len() <= cells_left => {
                cells_left -= row.len();
                band.add_row(row.finish());
                if tag == b'!' {
                    band.finish_blocks()?;
                    let pattern = assemble(vec![band.finished], limits)?;
                    return Ok(Some(Cells {
                        pattern,
                        tail: &whole[whole.len() - text.len()..],
                    }));
                }
                band.move_down(count)?;
            }
            _ => return Ok(None),
        }
    }
}

struct Token {
    count: usize,
    tag: u8,
}

/// Takes a count, which line ends may split, and its tag.
fn take_token(text: &mut &[u8]) -> Option<Token> {
    let mut count = None;
    loop {
        let byte = *text.split_off_first()?;
        match byte {
            b'0'..=b'9' if count.unwrap_or(0) < MAX_WIDTH => {
                count = Some(count.unwrap_or(0) * 10 + usize::from(byte - b'0'));
            }
            b'\n' | b'\r' => {}
            b' ' if count.is_none() => {}
            // The plain reader has something to say about these.
            _ if count == Some(0) || (byte == b'!' && count.is_some()) => return None,
            tag => {
                let count = count.unwrap_or(1);
                return Some(Token { count, tag });
            }
        }
    }
}

/// The 32 rows that are being filled, and the blocks above them.
#[derive(Default)]
struct Band {
    limits: Limits,
    top: i128,
    /// The row that comes next, counted from `top`.
    row: usize,
    columns: Vec<Rows>,
    finished: Vec<Block>,
}

impl Band {
    fn add_row(&mut self, words: impl ExactSizeIterator<Item = u32>) {
        if self.columns.len() < words.len() {
            self.columns.resize(words.len(), EMPTY_ROWS);
        }
        for (rows, word) in self.columns.iter_mut().zip(words) {
            rows[self.row] = word;
        }
    }

    fn move_down(&mut self, rows: usize) -> Result<(), Limit> {
        self.row += rows;
        if self.row >= LEAF_SIDE {
            self.finish_blocks()?;
            self.top += (self.row - self.row % LEAF_SIDE) as i128;
            self.row %= LEAF_SIDE;
        }
        Ok(())
    }

    fn finish_blocks(&mut self) -> Result<(), Limit> {
        for (column, rows) in self.columns.drain(..).enumerate() {
            let leaf = Node::leaf(rows);
            if !leaf.is_empty() {
                let corner = Point::new((column * LEAF_SIDE) as i128, self.top);
                self.finished.push((corner, leaf));
            }
        }
        self.limits
            .check_memory(self.finished.len() as u64, BLOCK_BYTES)
    }
}
