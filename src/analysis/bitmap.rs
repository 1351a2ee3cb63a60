//! A small piece of a pattern as rows of bits.
//!
//! A bitmap is always trimmed to its cells, so two pieces have the same shape exactly if their
//! words are equal.

use super::law::{Law, set_bits};
use crate::geometry::{Point, Rect};

/// The longest side that a piece may start with.
pub const MAX_SIDE: i128 = 2048;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitmap {
    corner: Point,
    width: usize,
    height: usize,
    /// Row by row; bit `x` of a row's words is column `x`.
    words: Vec<u64>,
}

impl Bitmap {
    /// The bitmap of these cells, unless there are none or they spread beyond [`MAX_SIDE`].
    pub fn new(cells: &[Point]) -> Option<Self> {
        let bounds =
            bounds_of(cells).filter(|bounds| bounds.width.max(bounds.height) <= MAX_SIDE)?;
        let mut bitmap = Self::blank(bounds);
        let stride = bitmap.stride();
        for cell in cells {
            let (x, y) = ((cell.x - bounds.x) as usize, (cell.y - bounds.y) as usize);
            bitmap.words[y * stride + x / 64] |= 1 << (x % 64);
        }
        Some(bitmap)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(
            self.corner.x,
            self.corner.y,
            self.width as i128,
            self.height as i128,
        )
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The number of words, which is what a generation costs.
    pub fn size(&self) -> usize {
        self.words.len()
    }

    pub fn population(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.height == other.height && self.words == other.words
    }

    pub fn moved_to(self, corner: Point) -> Self {
        Self { corner, ..self }
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.words.iter().enumerate().flat_map(|(at, &word)| {
            let first = self.corner
                + Point::new(
                    (at % self.stride() * 64) as i128,
                    (at / self.stride()) as i128,
                );
            set_bits(word).map(move |bit| first + Point::new(bit.into(), 0))
        })
    }

    /// Whether a live cell is at most two from `cell`, so that they have a neighbour in common.
    pub fn is_near(&self, cell: Point) -> bool {
        let Point { x, y } = cell - self.corner;
        self.bounds().grown(2).contains(cell)
            && (y - 2..=y + 2).any(|y| self.word_at(x as isize - 2, y as isize) & 0b11111 != 0)
    }

    /// The next generation, with nothing else on the plane.
    pub fn stepped(&self, law: &Law) -> Self {
        let mut next = Self::blank(self.bounds().grown(1));
        let stride = next.stride();
        for column in 0..stride {
            let x = column as isize * 64 - 1;
            let mut around = [[0; 3]; 3];
            // Row `y` of the result is row `y - 1` of this bitmap, so row `y` here lies below it.
            for y in 0..next.height {
                let word = |x: isize| self.word_at(x, y as isize);
                around = [around[1], around[2], [word(x - 1), word(x), word(x + 1)]];
                next.words[y * stride + column] = law.next(around);
            }
        }
        next.trimmed()
    }

    /// Only the cells inside `rect`.
    pub fn cropped(self, rect: Rect) -> Self {
        match self.bounds().intersection(rect) {
            Some(kept) if kept == self.bounds() => self,
            Some(kept) => self.window(kept).trimmed(),
            None => Self::default(),
        }
    }

    fn blank(rect: Rect) -> Self {
        let (width, height) = (rect.width as usize, rect.height as usize);
        Self {
            corner: rect.corner(),
            width,
            height,
            words: vec![0; width.div_ceil(64) * height],
        }
    }

    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The 64 cells of row `y` from column `x` on, both counted from the corner. Outside, all are dead.
    #[inline]
    fn word_at(&self, x: isize, y: isize) -> u64 {
        if y as usize >= self.height {
            return 0;
        }
        let row = &self.words[y as usize * self.stride()..][..self.stride()];
        let word = |at: isize| {
            u128::from(if (at as usize) < row.len() {
                row[at as usize]
            } else {
                0
            })
        };
        ((word(x >> 6) | word((x >> 6) + 1) << 64) >> (x & 63)) as u64
    }

    /// The cells inside `rect`, not trimmed.
    fn window(&self, rect: Rect) -> Self {
        let mut window = Self::blank(rect);
        let (left, top) = (
            (rect.x - self.corner.x) as isize,
            (rect.y - self.corner.y) as isize,
        );
        let stride = window.stride();
        for column in 0..stride {
            let inside = u64::MAX >> (64 * (column + 1)).saturating_sub(window.width);
            for y in 0..window.height {
                window.words[y * stride + column] =
                    self.word_at(left + 64 * column as isize, top + y as isize) & inside;
            }
        }
        window
    }

    fn trimmed(self) -> Self {
        let is_used = |word: &u64| *word != 0;
        let (Some(first), Some(last)) = (
            self.words.iter().position(is_used),
            self.words.iter().rposition(is_used),
        ) else {
            return Self::default();
        };
        let stride = self.stride();
        let (mut left, mut right) = (usize::MAX, 0);
        for column in 0..stride {
            let used = self
                .words
                .chunks_exact(stride)
                .fold(0, |used, row| used | row[column]);
            if used != 0 {
                left = left.min(64 * column + used.trailing_zeros() as usize);
                right = 64 * column + used.ilog2() as usize;
            }
        }
        let at = |x: usize, y: usize| self.corner + Point::new(x as i128, y as i128);
        self.window(Rect::spanning(
            at(left, first / stride),
            at(right, last / stride),
        ))
    }
}

/// The smallest rectangle around the cells, if there are any.
pub fn bounds_of(cells: &[Point]) -> Option<Rect> {
    let &first = cells.first()?;
    let (least, most) = cells.iter().fold((first, first), |(least, most), cell| {
        (
            Point::new(least.x.min(cell.x), least.y.min(cell.y)),
            Point::new(most.x.max(cell.x), most.y.max(cell.y)),
        )
    });
    Some(Rect::spanning(least, most))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::testing::{naive_advance, soup};

    #[test]
    fn a_bitmap_steps_as_the_naive_stepper_does() {
        let bitmap = |board: &Board| {
            Bitmap::new(
                &board
                    .pattern()
                    .cells()
                    .iter()
                    .map(|cell| cell.0)
                    .collect::<Vec<_>>(),
            )
        };
        for rule in [
            "B3/S23",
            "B3678/S34678",
            "B1/S0158",
            "B3/S2-i34q",
            "B2/S34H",
            "B2/S013V",
        ] {
            for width in [9, 62, 64, 130] {
                let board = soup(width, 9, 7, rule);
                let law = Law::new(board.rule()).unwrap();
                let stepped =
                    (0..3).fold(bitmap(&board).unwrap(), |bitmap, _| bitmap.stepped(&law));
                assert_eq!(
                    Some(stepped),
                    bitmap(&naive_advance(&board, 3)),
                    "{rule}, {width} wide"
                );
            }
        }
    }
}
