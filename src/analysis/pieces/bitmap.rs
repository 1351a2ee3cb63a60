//! A small piece of a pattern as rows of bits.
//!
//! A bitmap is always trimmed to its cells, so two pieces have the same shape exactly if their
//! words and states are equal.

use super::cell::{Cell, bounds_of};
use super::cell_rule::CellRule;
use super::limits::MAX_AREA;
use crate::board::set_bits;
use crate::engine::kernel::WINDOW_SIDE;
use crate::geometry::{Point, Rect};

/// How many words take as long to step as a cell does whose state is kept.
const WORDS_PER_STATE: usize = 8;

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitmap {
    corner: Point,
    width: usize,
    height: usize,
    /// Row by row; bit `x` of a row's words is column `x`.
    words: Vec<u64>,
    /// The state of each cell, in reading order. It is empty if all are in state 1.
    states: Vec<u8>,
    /// Whether its generation is odd, under a rule that treats those differently.
    pub is_odd: bool,
}

impl Bitmap {
    /// Whether cells with these bounds may start as a bitmap.
    pub fn fits(bounds: Rect) -> bool {
        bounds.width.saturating_mul(bounds.height) <= MAX_AREA
    }

    /// The bitmap of these cells, unless there are none or they do not [fit](Self::fits).
    pub fn new(cells: &[Cell], is_odd: bool) -> Option<Self> {
        let bounds = bounds_of(cells)?;
        Self::fits(bounds).then(|| Self::of_any_size(cells, is_odd))
    }

    fn of_any_size(cells: &[Cell], is_odd: bool) -> Self {
        let Some(bounds) = bounds_of(cells) else {
            return Self::default();
        };
        let mut bitmap = Self::blank(bounds, is_odd);
        let stride = bitmap.stride();
        for cell in cells {
            let x = (cell.point.x - bounds.x) as usize;
            let y = (cell.point.y - bounds.y) as usize;
            bitmap.words[y * stride + x / WORD_BITS] |= 1 << (x % WORD_BITS);
        }
        if cells.iter().any(|cell| cell.state != 1) {
            let mut in_order = cells.to_vec();
            in_order.sort_unstable_by_key(|cell| cell.point.reading_order());
            bitmap.states = in_order.iter().map(|cell| cell.state).collect();
        }
        bitmap
    }

    /// From every state of a rectangle, row by row.
    fn from_states(rect: Rect, states: &[u8], is_odd: bool) -> Self {
        let mut bitmap = Self::blank(rect, is_odd);
        let runs = states
            .chunks(bitmap.width)
            .flat_map(|row| row.chunks(WORD_BITS));
        for (word, run) in bitmap.words.iter_mut().zip(runs) {
            for (x, &state) in run.iter().enumerate() {
                *word |= u64::from(state != 0) << x;
            }
        }
        let mut bitmap = bitmap.trimmed();
        if states.iter().max() > Some(&1) {
            bitmap.states = states.iter().copied().filter(|&state| state != 0).collect();
        }
        bitmap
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

    /// What a generation costs: the number of words, and more for cells with states.
    pub fn word_count(&self) -> usize {
        self.words.len() + WORDS_PER_STATE * self.states.len()
    }

    pub fn population(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.height == other.height
            && self.words == other.words
            && self.states == other.states
            && self.is_odd == other.is_odd
    }

    pub fn moved_to(self, corner: Point) -> Self {
        Self { corner, ..self }
    }

    /// Whether every cell is in state 1.
    pub fn is_plain(&self) -> bool {
        self.states.is_empty()
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.points().enumerate().map(|(index, point)| Cell {
            point,
            state: self.states.get(index).copied().unwrap_or(1),
        })
    }

    fn points(&self) -> impl Iterator<Item = Point> {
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
    pub fn touches(&self, other: &Self, offset: Point, rule: &CellRule) -> bool {
        let distance = rule.interaction_range();
        let reach = self.bounds().grown(distance);
        if !reach.overlaps(other.bounds().translated(offset)) {
            return false;
        }
        let mut cells = other.points().map(|cell| cell + offset);
        cells.any(|cell| reach.contains(cell) && self.has_cell_near(cell, distance))
    }

    /// Whether a live cell is within a distance of `cell`. That is less than half a word.
    fn has_cell_near(&self, cell: Point, distance: i128) -> bool {
        let near = Rect::of_cell(cell - self.corner).grown(distance);
        let columns = (1 << near.width) - 1;
        (near.y..near.bottom()).any(|y| self.word_at(near.x as isize, y as isize) & columns != 0)
    }

    /// The next generation, with nothing else on the plane.
    pub fn stepped(&self, rule: &CellRule) -> Self {
        let is_odd = rule.is_next_odd(self.is_odd);
        if rule.keeps_plain() && self.is_plain() {
            let next = self.next_by_kernel(rule);
            Self { is_odd, ..next }.trimmed()
        } else if let Some(mut stepper) = rule.range_stepper() {
            let rect = self.bounds().grown(rule.range);
            let cells = self.cells().map(|cell| (cell.point, cell.state));
            Self::from_states(rect, &stepper.next_states(rect, cells, self.is_odd), is_odd)
        } else {
            Self::of_any_size(&self.next_cells(rule), is_odd)
        }
    }

    /// The next generation, not trimmed, from as many of the kernel's windows as it takes.
    fn next_by_kernel(&self, rule: &CellRule) -> Self {
        const UNSPOILED: usize = WINDOW_SIDE - 2;
        let mut next = Self::blank(self.bounds().grown(1), self.is_odd);
        let mut stepper = rule.stepper();
        for top in (0..next.height).step_by(UNSPOILED) {
            let height = UNSPOILED.min(next.height - top);
            for left in (0..next.width).step_by(UNSPOILED) {
                // The result starts one cell before this bitmap, and the window one before that.
                let rows = &mut stepper.window().rows[..height + 2];
                let mut any_cells = 0;
                for (y, row) in (top as isize - 2..).zip(rows) {
                    *row = self.word_at(left as isize - 2, y);
                    any_cells |= *row;
                }
                if any_cells == 0 {
                    continue;
                }
                stepper.advance(1, self.is_odd);
                for (y, row) in (top..).zip(&stepper.window().rows[1..=height]) {
                    next.add_word_at(left, y, row << 1 >> 2);
                }
            }
        }
        next
    }

    /// The cells with their neighbours.
    fn widened(&self) -> Self {
        let mut wider = Self::blank(self.bounds().grown(1), self.is_odd);
        for left in (0..wider.width).step_by(WORD_BITS) {
            let x = left as isize;
            for y in 0..self.height {
                let word = |x: isize| self.word_at(x, y as isize);
                let row = word(x - 2) | word(x - 1) | word(x);
                for near in y..y + 3 {
                    wider.add_word_at(left, near, row);
                }
            }
        }
        wider
    }

    fn next_cells(&self, rule: &CellRule) -> Vec<Cell> {
        let mut next = Vec::new();
        self.for_each_square(|point, square| {
            let state = rule.next_state(square, self.is_odd);
            if state != 0 {
                next.push(Cell { point, state });
            }
        });
        next
    }

    /// Visits each 3×3 square that holds a cell, with its middle and its states in reading order.
    pub fn for_each_square(&self, mut visit: impl FnMut(Point, [u8; 9])) {
        let area = self.bounds().grown(2);
        let width = area.width as usize;
        let index_of = |point: Point| {
            let Point { x, y } = point - area.corner();
            y as usize * width + x as usize
        };
        let mut states = vec![0; width * area.height as usize];
        for cell in self.cells() {
            states[index_of(cell.point)] = cell.state;
        }

        for point in self.widened().points() {
            let first = index_of(point - Point::new(1, 1));
            visit(
                point,
                std::array::from_fn(|at| states[first + at / 3 * width + at % 3]),
            );
        }
    }

    /// Only the cells inside `rect`.
    pub fn cropped(self, rect: Rect) -> Self {
        match self.bounds().intersection(rect) {
            Some(kept) if kept == self.bounds() => self,
            Some(kept) if self.is_plain() => self.window(kept).trimmed(),
            Some(kept) => {
                let mut cells: Vec<Cell> = self.cells().collect();
                cells.retain(|cell| kept.contains(cell.point));
                Self::of_any_size(&cells, self.is_odd)
            }
            None => Self::default(),
        }
    }

    fn blank(rect: Rect, is_odd: bool) -> Self {
        let width = rect.width as usize;
        let height = rect.height as usize;
        Self {
            corner: rect.corner(),
            width,
            height,
            words: vec![0; width.div_ceil(WORD_BITS) * height],
            states: Vec::new(),
            is_odd,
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

    /// Adds cells where [`Self::word_at`] would read them. They must be within the bounds.
    fn add_word_at(&mut self, x: usize, y: usize, cells: u64) {
        let first = y * self.stride() + x / WORD_BITS;
        let two_words = u128::from(cells) << (x % WORD_BITS);
        self.words[first] |= two_words as u64;
        if two_words >> WORD_BITS != 0 {
            self.words[first + 1] |= (two_words >> WORD_BITS) as u64;
        }
    }

    /// The cells inside `rect`, not trimmed and without their states.
    fn window(&self, rect: Rect) -> Self {
        let mut window = Self::blank(rect, self.is_odd);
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
            Some(bounds) if self.stride() == 1 => self.trimmed_in_place(bounds),
            Some(bounds) => self.window(bounds),
            None => Self::default(),
        }
    }

    /// For a bitmap of one word a row, as most are.
    fn trimmed_in_place(mut self, bounds: Rect) -> Self {
        let Point { x, y } = bounds.corner() - self.corner;
        self.corner = bounds.corner();
        self.width = bounds.width as usize;
        self.height = bounds.height as usize;
        self.words.drain(..y as usize);
        self.words.truncate(self.height);
        for word in &mut self.words {
            *word >>= x;
        }
        self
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::pieces::cell::cells_of;
    use crate::board::Board;
    use crate::testing::{RULES, soup};

    fn bitmap_of(board: &Board, rule: &CellRule) -> Bitmap {
        let cells = cells_of(&rule.acting_cells(board.pattern()));
        Bitmap::new(&cells, rule.is_odd(board)).unwrap_or_default()
    }

    #[test]
    fn a_bitmap_steps_as_the_engines_do() {
        for text in RULES {
            for width in [9, 62, 64, 130] {
                let board = soup(width, 9, 7, text);
                let rule = CellRule::new(board.rule());
                if !board.rule().is_same_everywhere() {
                    continue;
                }
                let mut bitmap = bitmap_of(&board, &rule);
                for _ in 0..3 {
                    bitmap = bitmap.stepped(&rule);
                }
                let expected = bitmap_of(&board.advanced(3).unwrap(), &rule);
                assert_eq!(bitmap, expected, "{text}, {width} wide");
            }
        }
    }
}
