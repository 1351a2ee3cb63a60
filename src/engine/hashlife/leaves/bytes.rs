//! Leaves of 4×4 cells with a byte each, for rules that are asked about one cell at a time.
//!
//! Four leaves are advanced two generations by 52 questions, about the cost of one node higher up.

use super::{LeafKind, LeafStepper};
use crate::board::{EMPTY_ROWS, LEAF_LEVEL, Rows};
use crate::engine::EngineError;
use crate::engine::hashlife::store::{EMPTY, Id, Quad, Store};
use crate::geometry::Point;

const LEVEL: u8 = 2;
const SIDE: usize = 1 << LEVEL;
const WORDS: usize = size_of::<Leaf>() / size_of::<u64>();

/// Cells by row and column.
type Leaf = [[u8; SIDE]; SIDE];

/// Four leaves.
type Window = [[u8; 2 * SIDE]; 2 * SIDE];

pub struct ByteLeaves<F> {
    /// From a cell's state, the eight around it in reading order, its place in a window, and whether the generation is odd.
    pub next_state: F,
}

impl<F: Fn(u8, [u8; 8], Point, bool) -> u8 + Send + Sync> LeafKind for ByteLeaves<F> {
    fn level(&self) -> u8 {
        LEVEL
    }

    fn words(&self) -> usize {
        WORDS
    }

    fn import(&self, store: &mut Store, planes: &[Rows]) -> Result<Id, EngineError> {
        import(store, planes, Square::WHOLE)
    }

    fn export(&self, store: &Store, square: Id, plane: usize) -> Rows {
        let mut rows = EMPTY_ROWS;
        export(store, square, Square::WHOLE, plane, &mut rows);
        rows
    }

    fn stepper<'a>(&'a self, store: &'a Store) -> Box<dyn LeafStepper + 'a> {
        Box::new(Stepper {
            store,
            next_state: &self.next_state,
        })
    }
}

fn cells(store: &Store, leaf: Id) -> &Leaf {
    &bytemuck::cast_slice(store.leaf_words(leaf))[0]
}

/// Part of one of a board's leaves.
#[derive(Clone, Copy)]
struct Square {
    left: usize,
    top: usize,
    level: u8,
}

impl Square {
    const WHOLE: Self = Self {
        left: 0,
        top: 0,
        level: LEAF_LEVEL,
    };

    fn is_empty_in(self, planes: &[Rows]) -> bool {
        let side = 1 << self.level;
        let mut columns = 0;
        for rows in planes {
            for row in &rows[self.top..][..side] {
                columns |= row;
            }
        }
        (columns >> self.left).trailing_zeros() as usize >= side
    }

    fn quarter(self, place: usize) -> Self {
        let level = self.level - 1;
        Self {
            left: self.left + ((place % 2) << level),
            top: self.top + ((place / 2) << level),
            level,
        }
    }
}

fn import(store: &mut Store, planes: &[Rows], square: Square) -> Result<Id, EngineError> {
    if square.is_empty_in(planes) {
        return Ok(EMPTY);
    }
    if square.level > LEVEL {
        let mut quad = [EMPTY; 4];
        for (place, child) in quad.iter_mut().enumerate() {
            *child = import(store, planes, square.quarter(place))?;
        }
        return store.join(quad);
    }
    let mut leaf = Leaf::default();
    for (y, row) in leaf.iter_mut().enumerate() {
        let mut states = 0;
        for (plane, rows) in planes.iter().enumerate() {
            states |= bytes_from_bits(rows[square.top + y] >> square.left) << plane;
        }
        *row = states.to_le_bytes();
    }
    let words: [u64; WORDS] = bytemuck::cast(leaf);
    store.leaf(&words)
}

fn export(store: &Store, id: Id, square: Square, plane: usize, rows: &mut Rows) {
    if id == EMPTY {
        return;
    }
    if square.level > LEVEL {
        for (place, child) in store.children(id).into_iter().enumerate() {
            export(store, child, square.quarter(place), plane, rows);
        }
        return;
    }
    for (y, &row) in cells(store, id).iter().enumerate() {
        rows[square.top + y] |= bits_from_bytes(u32::from_le_bytes(row) >> plane) << square.left;
    }
}

const LOWEST_BITS: u32 = 0x0101_0101;

/// Moves each of the low four bits to the bottom of a byte, by adding copies that are 7 bits apart.
///
/// ```text
/// dcba  ->  0000000d 0000000c 0000000b 0000000a
/// ```
fn bytes_from_bits(bits: u32) -> u32 {
    ((bits & 0xf) * 0x0020_4081) & LOWEST_BITS
}

/// Undoes [`bytes_from_bits`], in the same way.
fn bits_from_bytes(bytes: u32) -> u32 {
    (bytes & LOWEST_BITS).wrapping_mul(0x0102_0408) >> 24
}

struct Stepper<'a, F> {
    store: &'a Store,
    next_state: &'a F,
}

impl<F: Fn(u8, [u8; 8], Point, bool) -> u8> LeafStepper for Stepper<'_, F> {
    fn advance(&mut self, quads: &[Quad], generations: u32, odd: bool, words: &mut [u64]) {
        let centers: &mut [Leaf] = bytemuck::cast_slice_mut(words);
        for (&quad, center) in quads.iter().zip(centers) {
            let mut window = self.window(quad);
            if generations > 0 {
                window = self.step::<1>(&window, odd);
            }
            if generations > 1 {
                window = self.step::<2>(&window, !odd);
            }
            for (row, wide) in center.iter_mut().zip(&window[SIDE / 2..]) {
                row.copy_from_slice(&wide[SIDE / 2..][..SIDE]);
            }
        }
    }
}

impl<F: Fn(u8, [u8; 8], Point, bool) -> u8> Stepper<'_, F> {
    fn window(&self, quad: Quad) -> Window {
        let mut window = Window::default();
        for (place, leaf) in quad.into_iter().enumerate() {
            let rows = &mut window[place / 2 * SIDE..];
            for (wide, row) in rows.iter_mut().zip(cells(self.store, leaf)) {
                wide[place % 2 * SIDE..][..SIDE].copy_from_slice(row);
            }
        }
        window
    }

    /// The next generation of all but the `RIM` outer rings of cells.
    #[inline(always)]
    fn step<const RIM: usize>(&self, window: &Window, odd: bool) -> Window {
        let mut next = Window::default();
        for y in RIM..2 * SIDE - RIM {
            let above = u64::from_le_bytes(window[y - 1]);
            let here = u64::from_le_bytes(window[y]);
            let below = u64::from_le_bytes(window[y + 1]);
            for x in RIM..2 * SIDE - RIM {
                let three = |row: u64| (row >> (8 * (x - 1))) & 0xff_ffff;
                let sides = (three(here) & 0xff) | (three(here) >> 16 << 8);
                let around = three(above) | (sides << 24) | (three(below) << 40);
                let place = Point::new(x as i128, y as i128);
                next[y][x] = (self.next_state)(window[y][x], around.to_le_bytes(), place, odd);
            }
        }
        next
    }
}
