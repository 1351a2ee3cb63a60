//! Turning runs of up to nine cells into bits, 32 bytes of text at a time.
//!
//! In a soup the runs are short and random, so any branch on them would be mispredicted. Instead each
//! byte stands for a few bits by itself: a letter for one, a digit for the rest of its run, and a line
//! end for none. Those are joined in pairs, and pairs of pairs, until eight bytes make one word.
//!
//! ```text
//! text     3    o    b    2    o    ⏎    b    o
//! bits     11   1    0    1    1         0    1
//! joined   111       01        1         01
//!          11101               101
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u16x16, u32x8, u64x4};

const STEP: usize = 32;

/// The most cells that one step can add, with room to spare.
const MAX_CELLS_PER_STEP: usize = 8 * STEP;

/// As many set bits as the index.
const FILLED: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0];

/// A row of cells as bits, which grows at its end.
pub struct BitRow {
    bytes: Vec<u8>,
    end: End,
}

#[derive(Clone, Copy, Default)]
struct End {
    /// The number of cells.
    length: usize,
    /// The cells of the byte that is not yet full.
    open_byte: u64,
}

impl End {
    /// Adds up to 56 cells. The whole word is stored, and the next store covers its unused part.
    #[inline(always)]
    fn push(&mut self, bytes: &mut [u8], cells: u64, count: usize) {
        let in_open_byte = self.length % 8;
        let word = self.open_byte | (cells << in_open_byte);
        bytes[self.length / 8..][..8].copy_from_slice(&word.to_le_bytes());
        self.open_byte = word >> ((in_open_byte + count) / 8 * 8);
        self.length += count;
    }
}

impl BitRow {
    /// The caller keeps the length within `most_cells`.
    pub fn new(most_cells: usize) -> Self {
        Self {
            bytes: vec![0; (most_cells + 2 * MAX_CELLS_PER_STEP) / 8],
            end: End::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.end.length
    }

    pub fn push_run(&mut self, is_alive: bool, mut count: usize) {
        while count > 0 {
            let piece = count.min(32);
            let cells = if is_alive { (1 << piece) - 1 } else { 0 };
            self.end.push(&mut self.bytes, cells, piece);
            count -= piece;
        }
    }

    /// Gives the row as words of 32 cells, and starts a new one.
    pub fn finish(&mut self) -> impl ExactSizeIterator<Item = u32> {
        let words = self.len().div_ceil(32);
        self.end.push(&mut self.bytes, 0, 0);
        self.end = End::default();
        let (bytes, _) = self.bytes.as_chunks();
        bytes[..words].iter().copied().map(u32::from_le_bytes)
    }

    /// Takes short runs from the text as far as they go, or until the row is over `most_cells` long.
    ///
    /// It may stop between a digit and its letter. The letter alone is then the rest of that run.
    pub fn push_short_runs(&mut self, level: Level, text: &mut &[u8], most_cells: usize) {
        dispatch!(level, simd => {
            let bytes = &mut self.bytes[..];
            let mut end = self.end;
            let mut rest = *text;
            while end.length <= most_cells
                && let Some(window) = rest.first_chunk()
            {
                let step = Step::read(simd, window);
                for (&cells, &count) in step.cells.iter().zip(&step.counts) {
                    end.push(bytes, cells, count as usize);
                }
                // With a branch, the next step need not wait for this one's result.
                if step.taken < STEP {
                    rest = &rest[step.taken..];
                    break;
                }
                rest = &rest[STEP..];
            }
            self.end = end;
            *text = rest;
        });
    }
}

/// What each eight bytes of a step stand for.
struct Step {
    cells: [u64; 4],
    counts: [u64; 4],
    /// The number of bytes before the first that is no part of a short run.
    taken: usize,
}

impl Step {
    #[inline(always)]
    fn read<S: Simd>(simd: S, text: &[u8; STEP + 1]) -> Self {
        let byte = u8x32::from_slice(simd, &text[..STEP]);
        let next = u8x32::from_slice(simd, &text[1..]);
        let is_letter = byte.simd_eq(b'b') | byte.simd_eq(b'o');
        let is_before_letter = next.simd_eq(b'b') | next.simd_eq(b'o');
        let rest_of_run = byte - b'1';
        let is_count = rest_of_run.simd_lt(9) & is_before_letter;
        let is_blank = byte.simd_eq(b'\n') | byte.simd_eq(b'\r') | byte.simd_eq(b' ');
        let taken = (is_letter | is_count | is_blank)
            .to_bitmask()
            .trailing_ones();

        let zero = u8x32::splat(simd, 0);
        let mut counts = is_count.select(rest_of_run, is_letter.select(zero + 1, zero));
        if taken < STEP as u32 {
            let places = u8x32::from_fn(simd, |place| place as u8);
            counts = places.simd_lt(taken as u8).select(counts, zero);
        }
        let filled = u8x32::block_splat(u8x16::from_slice(simd, &FILLED));
        let filled = filled.swizzle_dyn_within_blocks(counts);
        let cells = is_count
            .select(next, byte)
            .simd_eq(b'o')
            .select(filled, zero);

        // Few processors shift 16-bit lanes by different amounts, so the first round multiplies.
        let cells: u16x16<S> = cells.bitcast();
        let counts: u16x16<S> = counts.bitcast();
        let factors = (filled.bitcast::<u16x16<S>>() & 0xff) + 1;
        let cells: u32x8<S> = ((cells & 0xff) | ((cells >> 8_u32) * factors)).bitcast();
        let counts: u32x8<S> = ((counts & 0xff) + (counts >> 8_u32)).bitcast();

        let first_counts = counts & 0xffff;
        let cells: u64x4<S> = ((cells & 0xffff) | ((cells >> 16_u32) << first_counts)).bitcast();
        let counts: u64x4<S> = (first_counts + (counts >> 16_u32)).bitcast();

        let first_counts = counts & 0xffff_ffff;
        Self {
            cells: ((cells & 0xffff_ffff) | ((cells >> 32_u32) << first_counts)).to_array(),
            counts: (first_counts + (counts >> 32_u32)).to_array(),
            taken: taken as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn short_runs_give_their_cells_on_any_instruction_set(
            runs in "([1-9]?[bo]|\n){0,80}",
            obstacle in "[$!]|12o|0b|3\nb|A",
        ) {
            let mut expected = Vec::new();
            let mut count = 1;
            for letter in runs.chars().filter(|&letter| letter != '\n') {
                match letter.to_digit(10) {
                    Some(digit) => count = digit as usize,
                    None => expected.extend(vec![letter == 'o'; std::mem::replace(&mut count, 1)]),
                }
            }
            let text = format!("{runs}{obstacle}{}", "o".repeat(STEP));
            for level in [Level::fallback(), Level::baseline(), Level::new()] {
                let mut row = BitRow::new(1000);
                let mut rest = text.as_bytes();
                row.push_short_runs(level, &mut rest, 1000);
                prop_assert_eq!(rest, &text.as_bytes()[runs.len()..]);
                prop_assert_eq!(row.len(), expected.len());
                let words = row.finish();
                let cells: Vec<bool> =
                    words.flat_map(|word| (0..32).map(move |x| (word >> x) & 1 == 1)).collect();
                let mut padded = expected.clone();
                padded.resize(expected.len().next_multiple_of(32), false);
                prop_assert_eq!(cells, padded);
            }
        }
    }
}
