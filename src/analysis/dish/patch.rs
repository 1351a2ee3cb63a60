//! A tile with a halo of four cells, in SIMD registers: 32×32 cells in four vectors.
//!
//! As in the kernel, the rows are dealt out so that the row above and the row below sit in the same
//! lane of the vector before and the vector after. The outer lanes are the halo.
//!
//! ```text
//! vector 0 | row 0 | 4  8 12 16 20 24 | 28
//! vector 1 | row 1 | 5  9 13 17 21 25 | 29
//! vector 2 | row 2 | 6 10 14 18 22 26 | 30
//! vector 3 | row 3 | 7 11 15 19 23 27 | 31
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::tile::TILE_SIDE;
use crate::analysis::stepper::Stepper;
use crate::geometry::Rect;

/// The width of the halo, and so the most generations that a patch can be advanced.
pub const HALO: usize = 4;
pub const PATCH_SIDE: usize = TILE_SIDE + 2 * HALO;
pub const VECTORS: usize = 4;
pub const LANES: usize = PATCH_SIDE / VECTORS;
/// The bits of a row that are the tile's own.
pub const OWN_COLUMNS: u32 = ((1 << TILE_SIDE) - 1) << HALO;
/// How many patches fit in the kernel's window.
pub const PATCHES_PER_WINDOW: usize = 4;

#[derive(Clone, Copy)]
pub struct Patch<S: Simd> {
    pub vectors: [u32x8<S>; VECTORS],
}

/// Which of the 3×3 tiles round a patch have some of its own cells in their patches.
pub struct Reach {
    /// For the columns of tiles from west to east, bits 0 to 2 are north to south.
    pub columns: [u64; 3],
}

impl<S: Simd> Patch<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self {
            vectors: [u32x8::splat(simd, 0); _],
        }
    }

    /// The cells that are in just one of the two.
    #[inline(always)]
    pub fn difference(mut self, other: Self) -> Self {
        for at in 0..VECTORS {
            self.vectors[at] ^= other.vectors[at];
        }
        self
    }

    #[inline(always)]
    pub fn union(mut self, other: Self) -> Self {
        for at in 0..VECTORS {
            self.vectors[at] |= other.vectors[at];
        }
        self
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        occupied_lanes(self.overlaid_rows()) == 0
    }

    /// Whether it has a cell so near its edge that one outside could affect it.
    #[inline(always)]
    pub fn has_cell_at_edge(self) -> bool {
        const EDGE_COLUMNS: u32 = 0b11 | 0b11 << (PATCH_SIDE - 2);
        let [a, b, c, d] = self.vectors;
        let at_sides = occupied_lanes(self.overlaid_rows() & EDGE_COLUMNS);
        let at_top = occupied_lanes(a | b) & 0b0000_0001;
        let at_bottom = occupied_lanes(c | d) & 0b1000_0000;
        at_sides | at_top | at_bottom != 0
    }

    /// With the halo.
    #[inline(always)]
    pub fn population(self) -> u32 {
        let [a, b, c, d] = self.vectors;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()).reduce_sum()
    }

    /// The bounds of the cells, from the corner of the halo, if there are any.
    #[inline(always)]
    pub fn bounds(self) -> Option<Rect> {
        let mut xs = 0;
        for row in self.overlaid_rows().to_array() {
            xs |= row;
        }
        let right = xs.checked_ilog2()?;
        let left = xs.trailing_zeros();
        let mut top = u32::MAX;
        let mut bottom = 0;
        for (at, vector) in (0..).zip(self.vectors) {
            let lanes = occupied_lanes(vector);
            if lanes != 0 {
                top = top.min(lanes.trailing_zeros() * VECTORS as u32 + at);
                bottom = bottom.max(lanes.ilog2() * VECTORS as u32 + at);
            }
        }
        let width = right - left + 1;
        let height = bottom - top + 1;
        Some(Rect::new(
            left.into(),
            top.into(),
            width.into(),
            height.into(),
        ))
    }

    /// Who sees its cells, but for those in its halo.
    #[inline(always)]
    pub fn reach(self) -> Reach {
        const WEST_RIM: u32 = ((1 << HALO) - 1) << HALO;
        const EAST_RIM: u32 = ((1 << HALO) - 1) << TILE_SIDE;
        let rows = self.overlaid_rows();
        Reach {
            columns: [
                tiles_seeing(occupied_lanes(rows & WEST_RIM)),
                tiles_seeing(occupied_lanes(rows & OWN_COLUMNS)),
                tiles_seeing(occupied_lanes(rows & EAST_RIM)),
            ],
        }
    }

    /// Each lane's four rows, laid over each other.
    #[inline(always)]
    fn overlaid_rows(self) -> u32x8<S> {
        let [a, b, c, d] = self.vectors;
        a | b | c | d
    }

    /// The next generation under Conway's rule. The outermost ring of cells is spoiled.
    #[inline(always)]
    pub fn next_in_life(self) -> Self {
        let [a, b, c, d] = self.vectors;
        let rows = [Row::new(a), Row::new(b), Row::new(c), Row::new(d)];
        let before_first = Sum {
            ones: rows[3].sum.ones.rotate_elements_right::<1>(),
            twos: rows[3].sum.twos.rotate_elements_right::<1>(),
        };
        let after_last = Sum {
            ones: rows[0].sum.ones.rotate_elements_left::<1>(),
            twos: rows[0].sum.twos.rotate_elements_left::<1>(),
        };
        Self {
            vectors: [
                rows[0].next_between(before_first, rows[1].sum),
                rows[1].next_between(rows[0].sum, rows[2].sum),
                rows[2].next_between(rows[1].sum, rows[3].sum),
                rows[3].next_between(rows[2].sum, after_last),
            ],
        }
    }
}

/// Advances four patches under any rule, as the quarters of the kernel's window. They spoil only
/// each other's halos.
#[inline(always)]
pub fn advance_in_window<S: Simd>(
    simd: S,
    patches: &mut [Patch<S>; PATCHES_PER_WINDOW],
    generations: u32,
    stepper: &mut Stepper,
) {
    // A word of the window is a row of one patch and a row of the next.
    let halves: &mut [[u32; 2 * PATCH_SIDE]] = bytemuck::cast_slice_mut(&mut stepper.window().rows);
    for (half, pair) in halves.iter_mut().zip(patches.as_chunks::<2>().0) {
        let mut vectors = [u32x8::splat(simd, 0); 2 * VECTORS];
        for at in 0..VECTORS {
            vectors[2 * at] = pair[0].vectors[at];
            vectors[2 * at + 1] = pair[1].vectors[at];
        }
        for (vector, words) in transposed(vectors).iter().zip(half.chunks_exact_mut(LANES)) {
            vector.store_slice(words);
        }
    }
    stepper.advance(generations, false);
    let halves: &[[u32; 2 * PATCH_SIDE]] = bytemuck::cast_slice(&stepper.window().rows);
    for (half, pair) in halves.iter().zip(patches.as_chunks_mut::<2>().0) {
        let mut vectors = [u32x8::splat(simd, 0); 2 * VECTORS];
        for (vector, words) in vectors.iter_mut().zip(half.chunks_exact(LANES)) {
            *vector = u32x8::from_slice(simd, words);
        }
        let vectors = transposed(vectors);
        for at in 0..VECTORS {
            pair[0].vectors[at] = vectors[2 * at];
            pair[1].vectors[at] = vectors[2 * at + 1];
        }
    }
}

/// Lane `i` of vector `j` becomes lane `j` of vector `i`, by three perfect shuffles.
#[inline(always)]
fn transposed<S: Simd>(mut vectors: [u32x8<S>; LANES]) -> [u32x8<S>; LANES] {
    for _ in 0..LANES.ilog2() {
        let from = vectors;
        for at in 0..LANES / 2 {
            let (low, high) = from[at].interleave(from[at + LANES / 2]);
            vectors[2 * at] = low;
            vectors[2 * at + 1] = high;
        }
    }
    vectors
}

/// A bit for each lane that is not zero.
#[inline(always)]
fn occupied_lanes<S: Simd>(vector: u32x8<S>) -> u8 {
    !(vector.simd_eq(0).to_bitmask() as u8)
}

/// The tiles to the north, here and to the south, as bits 0 to 2, that see cells in these lanes.
#[inline(always)]
fn tiles_seeing(lanes: u8) -> u64 {
    static BY_LANES: [u8; 256] = {
        let mut table = [0; 256];
        let mut lanes = 0;
        while lanes < table.len() {
            let north = (lanes & 0b0000_0010 != 0) as u8;
            let here = (lanes & 0b0111_1110 != 0) as u8;
            let south = (lanes & 0b0100_0000 != 0) as u8;
            table[lanes] = north | here << 1 | south << 2;
            lanes += 1;
        }
        table
    };
    BY_LANES[usize::from(lanes)].into()
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum<S: Simd> {
    ones: u32x8<S>,
    twos: u32x8<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn of_two(a: u32x8<S>, b: u32x8<S>) -> Self {
        Self {
            ones: a ^ b,
            twos: a & b,
        }
    }

    /// It must be a sum of two.
    #[inline(always)]
    fn plus(self, third: u32x8<S>) -> Self {
        Self {
            ones: self.ones ^ third,
            twos: self.twos | (self.ones & third),
        }
    }
}

struct Row<S: Simd> {
    cells: u32x8<S>,
    /// Each cell's left and right neighbours.
    sides: Sum<S>,
    /// Those and the cell.
    sum: Sum<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn new(cells: u32x8<S>) -> Self {
        let sides = Sum::of_two(cells << 1_u32, cells >> 1_u32);
        let sum = sides.plus(cells);
        Self { cells, sides, sum }
    }

    /// A cell lives if its neighbours make exactly one pair, and there is one more or it is alive.
    #[inline(always)]
    fn next_between(&self, above: Sum<S>, below: Sum<S>) -> u32x8<S> {
        let singles = Sum::of_two(self.sides.ones, above.ones).plus(below.ones);
        let has_odd_pairs = above.twos ^ below.twos ^ self.sides.twos ^ singles.twos;
        let has_few_pairs = (above.twos | below.twos) ^ (self.sides.twos | singles.twos);
        has_odd_pairs & has_few_pairs & (singles.ones | self.cells)
    }
}
