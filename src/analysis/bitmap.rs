//! A small piece of a pattern as rows of bits.
//!
//! A bitmap is always trimmed to its cells, so two pieces have the same shape exactly if their
//! words are equal.

use super::INTERACTION_RANGE;
use super::bitwise::{BitwiseRule, Neighborhoods};
use crate::board::set_bits;
use crate::geometry::{Point, Rect};

/// The longest side that a piece may start with.
pub const MAX_SIDE: i128 = 2048;

const WORD_BITS: usize = u64::BITS as usize;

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
        let bounds = bounds_of(cells)?;
        if bounds.longer_side() > MAX_SIDE {
            return None;
        }
        let mut bitmap = Self::blank(bounds);
        let stride = bitmap.stride();
        for cell in cells {
            let x = (cell.x - bounds.x) as usize;
            let y = (cell.y - bounds.y) as usize;
            bitmap.words[y * stride + x / WORD_BITS] |= 1 << (x % WORD_BITS);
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
    pub fn word_count(&self) -> usize {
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
        self.words
            .iter()
            .enumerate()
            .flat_map(move |(index, &word)| {
                let left = index % self.stride() * WORD_BITS;
                let y = index / self.stride();
                set_bits(word).map(move |bit| self.point_at(left + bit as usize, y))
            })
    }

    /// Whether it has a neighbour in common with `other`, once that is moved by `offset`.
    pub fn touches(&self, other: &Self, offset: Point) -> bool {
        let reach = self.bounds().grown(INTERACTION_RANGE);
        if !reach.overlaps(other.bounds().translated(offset)) {
            return false;
        }
        let mut cells = other.cells().map(|cell| cell + offset);
        cells.any(|cell| reach.contains(cell) && self.has_cell_near(cell))
    }

    /// Whether a live cell has a neighbour in common with `cell`.
    fn has_cell_near(&self, cell: Point) -> bool {
        let near = Rect::of_cell(cell - self.corner).grown(INTERACTION_RANGE);
        let columns = (1 << near.width) - 1;
        (near.y..near.bottom()).any(|y| self.word_at(near.x as isize, y as isize) & columns != 0)
    }

    /// The next generation, with nothing else on the plane.
    pub fn stepped(&self, rule: &BitwiseRule) -> Self {
        let mut next = Self::blank(self.bounds().grown(1));
        let stride = next.stride();
        for column in 0..stride {
            let x = (column * WORD_BITS) as isize - 1;
            let mut around = Neighborhoods::default();
            // Row `y` of the result is row `y - 1` of this bitmap, so row `y` here lies below it.
            for y in 0..next.height {
                let word = |x: isize| self.word_at(x, y as isize);
                let [_, above, beside] = around;
                around = [above, beside, [word(x - 1), word(x), word(x + 1)]];
                next.words[y * stride + column] = rule.next(around);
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
        let width = rect.width as usize;
        let height = rect.height as usize;
        Self {
            corner: rect.corner(),
            width,
            height,
            words: vec![0; width.div_ceil(WORD_BITS) * height],
        }
    }

    /// The number of words in a row.
    fn stride(&self) -> usize {
        self.width.div_ceil(WORD_BITS)
    }

    fn point_at(&self, x: usize, y: usize) -> Point {
        self.corner + Point::new(x as i128, y as i128)
    }

    /// The 64 cells of row `y` from column `x` on, both counted from the corner. Outside, all are dead.
    #[inline]
    fn word_at(&self, x: isize, y: isize) -> u64 {
        // A negative index becomes a huge one, so one comparison covers both ends.
        if y as usize >= self.height {
            return 0;
        }
        let row = &self.words[y as usize * self.stride()..][..self.stride()];
        let word = |index: isize| u128::from(row.get(index as usize).copied().unwrap_or(0));
        let first = x >> WORD_BITS.ilog2();
        let two_words = word(first) | word(first + 1) << WORD_BITS;
        (two_words >> (x as usize % WORD_BITS)) as u64
    }

    /// The cells inside `rect`, not trimmed.
    fn window(&self, rect: Rect) -> Self {
        let mut window = Self::blank(rect);
        let left = (rect.x - self.corner.x) as isize;
        let top = (rect.y - self.corner.y) as isize;
        let stride = window.stride();
        for column in 0..stride {
            let x = column * WORD_BITS;
            let bits_outside = (x + WORD_BITS).saturating_sub(window.width);
            for y in 0..window.height {
                let word = self.word_at(left + x as isize, top + y as isize);
                window.words[y * stride + column] = word & (u64::MAX >> bits_outside);
            }
        }
        window
    }

    fn trimmed(self) -> Self {
        match self.bounds_of_cells() {
            Some(bounds) => self.window(bounds),
            None => Self::default(),
        }
    }

    fn bounds_of_cells(&self) -> Option<Rect> {
        let stride = self.stride();
        let top = self.words.iter().position(|&word| word != 0)? / stride;
        let bottom = self.words.iter().rposition(|&word| word != 0)? / stride;
        let mut left = usize::MAX;
        let mut right = 0;
        for column in 0..stride {
            let rows = self.words.chunks_exact(stride);
            let used = rows.fold(0, |used, row| used | row[column]);
            if used != 0 {
                left = left.min(column * WORD_BITS + used.trailing_zeros() as usize);
                right = column * WORD_BITS + used.ilog2() as usize;
            }
        }
        Some(Rect::spanning(
            self.point_at(left, top),
            self.point_at(right, bottom),
        ))
    }
}

/// The smallest rectangle around the cells, if there are any.
pub fn bounds_of(cells: &[Point]) -> Option<Rect> {
    let mut least = *cells.first()?;
    let mut most = least;
    for cell in cells {
        least = Point::new(least.x.min(cell.x), least.y.min(cell.y));
        most = Point::new(most.x.max(cell.x), most.y.max(cell.y));
    }
    Some(Rect::spanning(least, most))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cell_set::live_cells;
    use crate::board::Board;
    use crate::testing::{naive_advance, soup};

    fn bitmap_of(board: &Board) -> Bitmap {
        Bitmap::new(&live_cells(board.pattern())).unwrap()
    }

    #[test]
    fn a_bitmap_steps_as_the_naive_stepper_does() {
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
                let bitwise = BitwiseRule::new(board.rule()).unwrap();
                let mut bitmap = bitmap_of(&board);
                for _ in 0..3 {
                    bitmap = bitmap.stepped(&bitwise);
                }
                let expected = bitmap_of(&naive_advance(&board, 3));
                assert_eq!(bitmap, expected, "{rule}, {width} wide");
            }
        }
    }
}
