//! One generation of the field's cells, stored so that a [`Patch`] is loaded with no shuffling.
//!
//! A row of a strip is one word, whose bits for the halo are
//! kept clear. Every fourth row of a strip is stored together, as one vector of a patch wants them.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::patch::{HALO, LANES, OWN_COLUMNS, Patch, TileCells, VECTORS};
use super::tile::{SEGMENT_HEIGHT, SEGMENTS_PER_STRIP, SEGMENTS_PER_TILE, STRIPS, TILE_SIDE, Tile};
use crate::geometry::{Point, Rect};

/// From a row's word to that of the next in its segment. The spare words keep strips from falling on
/// the same lines of the cache.
const VECTOR_STRIDE: usize = SEGMENTS_PER_STRIP + 4;
const STRIP_STRIDE: usize = VECTORS * VECTOR_STRIDE;
/// From the first word of a patch in one strip to its last.
const PATCH_SPAN: usize = (VECTORS - 1) * VECTOR_STRIDE + LANES;

/// The cells that are a tile or more from the edge. There are never any others.
pub const INNER_CELLS: Rect = {
    let side = ((STRIPS - 2) * TILE_SIDE) as i128;
    Rect::new(TILE_SIDE as i128, TILE_SIDE as i128, side, side)
};

pub struct Sheet {
    words: Vec<u32>,
}

impl Sheet {
    pub fn new() -> Self {
        Self {
            words: vec![0; STRIPS * STRIP_STRIDE],
        }
    }

    /// A tile with its halo. It must not be at the edge.
    #[inline(always)]
    pub fn patch<S: Simd>(&self, simd: S, tile: Tile) -> Patch<S> {
        let first = start_of(tile) - 1 - STRIP_STRIDE;
        let words = &self.words[first..first + 2 * STRIP_STRIDE + PATCH_SPAN];
        let west = load(simd, words);
        let east = load(simd, &words[2 * STRIP_STRIDE..]);
        let mut patch = load(simd, &words[STRIP_STRIDE..]);
        for at in 0..VECTORS {
            patch.vectors[at] |= west.vectors[at] >> TILE_SIDE as u32;
            patch.vectors[at] |= east.vectors[at] << TILE_SIDE as u32;
        }
        patch
    }

    #[inline(always)]
    pub fn tile<S: Simd>(&self, simd: S, tile: Tile) -> TileCells<S> {
        let first = start_of(tile);
        let patch = load(simd, &self.words[first..first + PATCH_SPAN]);
        TileCells { patch }
    }

    #[inline(always)]
    pub fn set_tile<S: Simd>(&mut self, tile: Tile, cells: TileCells<S>) {
        let first = start_of(tile);
        let words = &mut self.words[first..first + PATCH_SPAN];
        for at in 0..VECTORS {
            let (low, high) = (cells.patch.vectors[at] & OWN_COLUMNS).split();
            let segments = &mut words[at * VECTOR_STRIDE..][..SEGMENTS_PER_TILE];
            let (first_four, last_two) = segments.split_at_mut(LANES / 2);
            low.store_slice(first_four);
            last_two.copy_from_slice(&high.to_array()[..last_two.len()]);
        }
    }

    pub fn clear_tile(&mut self, tile: Tile) {
        for at in 0..VECTORS {
            self.words[start_of(tile) + at * VECTOR_STRIDE..][..SEGMENTS_PER_TILE].fill(0);
        }
    }

    #[inline(always)]
    pub fn population_of(&self, tile: Tile) -> u32 {
        let first = start_of(tile);
        let words = &self.words[first..first + PATCH_SPAN];
        let mut population = 0;
        for at in 0..VECTORS {
            for &[a, b] in words[at * VECTOR_STRIDE..][..SEGMENTS_PER_TILE]
                .as_chunks()
                .0
            {
                population += (u64::from(a) | u64::from(b) << u32::BITS).count_ones();
            }
        }
        population
    }

    /// One of the cells in a tile's first segment that has any.
    pub fn some_cell_in(&self, tile: Tile) -> Option<Point> {
        let row = |y: usize| self.own_row(tile.strip, y);
        let rows_of = |segment: usize| segment * SEGMENT_HEIGHT..(segment + 1) * SEGMENT_HEIGHT;
        let mut segments = tile.segment..tile.segment + SEGMENTS_PER_TILE;
        let segment =
            segments.find(|&segment| rows_of(segment).fold(0, |all, y| all | row(y)) != 0)?;
        let y = rows_of(segment).find(|&y| row(y) != 0)?;
        let x = tile.strip * TILE_SIDE + row(y).trailing_zeros() as usize;
        Some(Point::new(x as i128, y as i128))
    }

    /// The cells of a strip's row, from bit 0.
    pub fn own_row(&self, strip: usize, y: usize) -> u32 {
        self.words[index(strip, y)] >> HALO
    }

    /// The 64 cells of a row from [`wide_row_left`] on, which have the strip in their middle.
    #[inline]
    pub fn wide_row(&self, strip: usize, y: usize) -> u64 {
        let west = u64::from(self.words[index(strip - 1, y)]);
        let here = u64::from(self.words[index(strip, y)]);
        let east = u64::from(self.words[index(strip + 1, y)]);
        west >> (TILE_SIDE - WIDE_SHIFT) | here << WIDE_SHIFT | east << (TILE_SIDE + WIDE_SHIFT)
    }

    /// Flips some of the cells that [`Self::wide_row`] gives.
    #[inline]
    pub fn flip_wide_row(&mut self, strip: usize, y: usize, cells: u64) {
        let own = |word: u64| word as u32 & OWN_COLUMNS;
        self.words[index(strip - 1, y)] ^= own(cells << (TILE_SIDE - WIDE_SHIFT));
        self.words[index(strip, y)] ^= own(cells >> WIDE_SHIFT);
        self.words[index(strip + 1, y)] ^= own(cells >> (TILE_SIDE + WIDE_SHIFT));
    }

    /// Whether the rectangle has no cell, nor have the other rows of its segments.
    pub fn is_clear(&self, rect: Rect) -> bool {
        let Some(rect) = rect.intersection(INNER_CELLS) else {
            return true;
        };
        let left = rect.x as usize;
        let right = rect.right() as usize;
        let segments =
            rect.y as usize / SEGMENT_HEIGHT..(rect.bottom() as usize).div_ceil(SEGMENT_HEIGHT);
        for strip in left / TILE_SIDE..right.div_ceil(TILE_SIDE) {
            let words = &self.words[strip * STRIP_STRIDE..][..STRIP_STRIDE];
            let mut cells = 0;
            for segment in segments.clone() {
                for at in 0..VECTORS {
                    cells |= words[at * VECTOR_STRIDE + segment];
                }
            }
            let bits_before = |x: usize| {
                let columns = x.saturating_sub(strip * TILE_SIDE).min(TILE_SIDE);
                (1_u32 << (HALO + columns)) - 1
            };
            if cells & bits_before(right) & !bits_before(left) != 0 {
                return false;
            }
        }
        true
    }
}

/// How far a strip's word is shifted to be in the middle of 64 bits.
const WIDE_SHIFT: usize = 16;

/// The column of bit 0 in [`Sheet::wide_row`].
pub fn wide_row_left(strip: usize) -> usize {
    strip * TILE_SIDE - HALO - WIDE_SHIFT
}

#[inline(always)]
fn index(strip: usize, y: usize) -> usize {
    strip * STRIP_STRIDE + y % SEGMENT_HEIGHT * VECTOR_STRIDE + y / SEGMENT_HEIGHT
}

/// The index of a tile's top row.
#[inline(always)]
fn start_of(tile: Tile) -> usize {
    tile.strip * STRIP_STRIDE + tile.segment
}

/// The rows of one strip, from the first of `words`.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32]) -> Patch<S> {
    let mut patch = Patch::empty(simd);
    for at in 0..VECTORS {
        patch.vectors[at] = u32x8::from_slice(simd, &words[at * VECTOR_STRIDE..][..LANES]);
    }
    patch
}
