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

use super::tile::{SEGMENT_HEIGHT, TILE_SIDE, WHOLE_TILE};
use crate::engine::kernel::WindowStepper;
use crate::geometry::Rect;

/// The width of the halo, and so the most generations that a patch can be advanced.
pub const HALO: usize = 4;
pub const PATCH_SIDE: usize = TILE_SIDE + 2 * HALO;
/// One for each row of a segment, so that a segment is a lane.
pub const VECTORS: usize = SEGMENT_HEIGHT;
pub const LANES: usize = PATCH_SIDE / VECTORS;
/// The bits of a row that are the tile's own.
pub const OWN_COLUMNS: u32 = ((1 << TILE_SIDE) - 1) << HALO;
/// How many patches fit in the kernel's window.
pub const PATCHES_PER_WINDOW: usize = 4;

#[derive(Clone, Copy)]
pub struct Patch<S: Simd> {
    pub vectors: [u32x8<S>; VECTORS],
}

/// A tile's own cells: its patch moved up by the halo, so that the tile is the first six lanes.
/// The other lanes, and the columns of the halo, mean nothing.
#[derive(Clone, Copy)]
pub struct TileCells<S: Simd> {
    pub patch: Patch<S>,
}

impl<S: Simd> TileCells<S> {
    #[inline(always)]
    pub fn difference(self, other: Self) -> Self {
        let patch = self.patch.difference(other.patch);
        Self { patch }
    }

    #[inline(always)]
    pub fn union(mut self, other: Self) -> Self {
        for at in 0..VECTORS {
            self.patch.vectors[at] |= other.patch.vectors[at];
        }
        self
    }

    /// The segments that have one of its cells within the width of a halo, in the strips from west to
    /// east. Bit 0 is the segment before the tile.
    #[inline(always)]
    pub fn segments_in_reach(self) -> [u64; 3] {
        const WEST_RIM: u32 = ((1 << HALO) - 1) << HALO;
        const EAST_RIM: u32 = ((1 << HALO) - 1) << TILE_SIDE;
        let rows = self.patch.overlaid_rows();
        [
            segments_around(occupied_lanes(rows & WEST_RIM)),
            segments_around(occupied_lanes(rows & OWN_COLUMNS)),
            segments_around(occupied_lanes(rows & EAST_RIM)),
        ]
    }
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

    /// Each lane's four rows, laid over each other.
    #[inline(always)]
    fn overlaid_rows(self) -> u32x8<S> {
        let [a, b, c, d] = self.vectors;
        a | b | c | d
    }

    #[inline(always)]
    pub fn without_halo(mut self) -> TileCells<S> {
        for at in 0..VECTORS {
            self.vectors[at] = lane_below(self.vectors[at]);
        }
        TileCells { patch: self }
    }

    /// The tile under Conway's rule after some generations, no more than the halo is wide.
    #[inline(always)]
    pub fn advanced_in_life(mut self, generations: usize) -> TileCells<S> {
        for _ in 0..generations {
            self = self.next_in_life_moved_up();
        }
        for _ in generations..HALO {
            let [a, b, c, d] = self.vectors;
            self.vectors = [b, c, d, lane_below(a)];
        }
        TileCells { patch: self }
    }

    /// Moving the result up a row costs nothing. Then only the last two vectors need a shuffle,
    /// which is slow, and the next generation can start without them.
    #[inline(always)]
    fn next_in_life_moved_up(mut self) -> Self {
        let [a, b, c, d] = self.vectors;
        let first = Row::new(a);
        let second = Row::new(b);
        let sixth = Sum {
            ones: lane_below(second.sum.ones),
            twos: lane_below(second.sum.twos),
        };
        let third = Row::new(c);
        self.vectors[0] = second.next_between(first.sum, third.sum);
        let fourth = Row::new(d);
        self.vectors[1] = third.next_between(second.sum, fourth.sum);
        let fifth = Row::new(lane_below(a));
        self.vectors[2] = fourth.next_between(third.sum, fifth.sum);
        self.vectors[3] = fifth.next_between(fourth.sum, sixth);
        self
    }
}

/// Each lane takes the row that is four further down.
#[inline(always)]
fn lane_below<S: Simd>(vector: u32x8<S>) -> u32x8<S> {
    vector.rotate_elements_left::<1>()
}

/// Advances four patches under any rule, as the quarters of the kernel's window. They spoil only
/// each other's halos.
#[inline(always)]
pub fn advance_in_window<S: Simd>(
    simd: S,
    patches: &mut [Patch<S>; PATCHES_PER_WINDOW],
    generations: usize,
    stepper: &mut WindowStepper,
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
    stepper.advance(generations as u32, false);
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

/// The segments of a tile that are in these lanes, with their neighbours. Bit 0 is the segment before.
#[inline(always)]
fn segments_around(lanes: u8) -> u64 {
    static BY_LANES: [u8; 256] = {
        let mut table = [0; 256];
        let mut lanes = 0;
        while lanes < table.len() {
            let own = lanes as u8 & WHOLE_TILE as u8;
            table[lanes] = own | own << 1 | own << 2;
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
