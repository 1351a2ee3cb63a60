//! The fast path for large, tidy, two-state RLE. It declines anything else, and never reports a
//! mistake: [`super::body`] then reads the text from its start.
//!
//! In a soup the runs are short and random, so any branch on them would be mispredicted. Instead a
//! row is built with one byte a cell, and every input byte takes the same steps: store eight
//! copies of itself at `x`, then advance `x` by a length from a table. Later stores overwrite the
//! excess. The low bit of `o` is 1 and that of `b` is 0, so those bytes are the cells.
//!
//! ```text
//! input    3         o         b
//! length   0         3         1
//! row      33333333  oooooooo  ooobbbbbbbb
//! ```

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

/// How many copies of each byte are stored, and so the longest run that takes no branch.
const STORE: usize = 8;
/// Marks a byte that the branch-free loop cannot take.
const OTHER: u8 = u8::MAX;

/// The value of each digit that can be a whole count in the branch-free loop, and otherwise 0.
static COUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut count = 1;
    while count <= STORE {
        counts[b'0' as usize + count] = count as u8;
        count += 1;
    }
    counts
};

/// How far a byte advances the row: `LENGTHS[COUNTS[the byte before]][byte]`.
static LENGTHS: [[u8; 256]; 16] = {
    let mut lengths = [[OTHER; 256]; 16];
    let mut count = 0;
    while count <= STORE {
        let length = if count == 0 { 1 } else { count as u8 };
        lengths[count][b'b' as usize] = length;
        lengths[count][b'o' as usize] = length;
        lengths[0][b'0' as usize + length as usize] = 0;
        count += 1;
    }
    lengths[0][b'\n' as usize] = 0;
    lengths[0][b'\r' as usize] = 0;
    lengths[0][b' ' as usize] = 0;
    lengths
};

pub struct Cells<'a> {
    pub pattern: Pattern,
    /// What follows the `!`.
    pub tail: &'a [u8],
}

/// Gives `None` if the text is declined.
pub fn read(mut text: &[u8], limits: Limits) -> Result<Option<Cells<'_>>, Limit> {
    if text.len() < MIN_BYTES {
        return Ok(None);
    }
    let mut cells_left = text.len().saturating_mul(MAX_CELLS_PER_BYTE).min(MAX_CELLS);
    let mut row = vec![0; MAX_WIDTH + LEAF_SIDE];
    let mut band = Band {
        limits,
        ..Band::default()
    };
    let mut x = 0;
    loop {
        x = take_short_runs(&mut text, &mut row, x);
        let Some(Token { count, tag }) = take_token(&mut text) else {
            return Ok(None);
        };
        if x + count > MAX_WIDTH {
            return Ok(None);
        }
        match tag {
            b'b' | b'o' => {
                row[x..x + count].fill(tag);
                x += count;
            }
            b'$' | b'!' if x <= cells_left => {
                cells_left -= x;
                row[x..x + LEAF_SIDE].fill(0);
                band.add_row(&row[..x.next_multiple_of(LEAF_SIDE)]);
                x = 0;
                if tag == b'!' {
                    band.finish_blocks()?;
                    let pattern = assemble(vec![band.finished], limits)?;
                    return Ok(Some(Cells {
                        pattern,
                        tail: text,
                    }));
                }
                band.move_down(count)?;
            }
            _ => return Ok(None),
        }
    }
}

/// Takes runs of up to eight cells from the text, as far as they go. Returns the new `x`.
#[inline(never)]
fn take_short_runs(text: &mut &[u8], row: &mut [u8], mut x: usize) -> usize {
    let bytes = *text;
    let mut count = 0;
    for (index, &byte) in bytes.iter().enumerate() {
        // The remainder changes nothing, but spares a bounds check.
        let length = LENGTHS[usize::from(count) % LENGTHS.len()][usize::from(byte)];
        match row.get_mut(x..x + STORE) {
            Some(cells) if length != OTHER => cells.copy_from_slice(&[byte; STORE]),
            _ => {
                let token_start = if count == 0 { index } else { index - 1 };
                *text = &bytes[token_start..];
                return x;
            }
        }
        x += usize::from(length);
        count = COUNTS[usize::from(byte)];
    }
    *text = &[];
    x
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
    fn add_row(&mut self, cells: &[u8]) {
        let (groups, _) = cells.as_chunks::<LEAF_SIDE>();
        if self.columns.len() < groups.len() {
            self.columns.resize(groups.len(), EMPTY_ROWS);
        }
        for (rows, group) in self.columns.iter_mut().zip(groups) {
            let (eights, _) = group.as_chunks();
            let bytes = std::array::from_fn(|index| low_bits(eights[index]));
            rows[self.row] = u32::from_le_bytes(bytes);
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

/// The multiplication moves bit 0 of byte `n` to bit `56 + n`, and no two of its terms collide.
fn low_bits(bytes: [u8; 8]) -> u8 {
    let bits = u64::from_le_bytes(bytes) & 0x0101_0101_0101_0101;
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
