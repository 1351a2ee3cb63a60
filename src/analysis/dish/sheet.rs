//! One generation of a dish's cells, stored so that a [`Patch`] is loaded with no shuffling.
//!
//! Each column of tiles is a *strip*. A row of a strip is one word, whose bits for the halo are
//! kept clear. Every fourth row of a strip is stored together, as one vector of a patch wants them.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::patch::{HALO, LANES, OWN_COLUMNS, Patch, VECTORS};
use super::tile::{TILE_SIDE, TILES_ACROSS, Tile};
use crate::geometry::{Point, Rect};

/// The lanes of a patch that are its tile's own.
const OWN_LANES: usize = TILE_SIDE / VECTORS;
/// From a row's word to that of the next in its lane. The spare words keep strips from falling on
/// the same lines of the cache.
const VECTOR_STRIDE: usize = TILES_ACROSS * OWN_LANES + 4;
const STRIP_STRIDE: usize = VECTORS * VECTOR_STRIDE;
/// From the first word of a patch in one strip to its last.
const PATCH_SPAN: usize = (VECTORS - 1) * VECTOR_STRIDE + LANES;

/// The cells of the tiles that have neighbours all round.
pub const INNER_CELLS: Rect = {
    let side = ((TILES_ACROSS - 2) * TILE_SIDE) as i128;
    Rect::new(TILE_SIDE as i128, TILE_SIDE as i128, side, side)
};

pub struct Sheet {
    words: Vec<u32>,
}

impl Sheet {
    pub fn new() -> Self {
        Self {
            words: vec![0; TILES_ACROSS * STRIP_STRIDE],
        }
    }

    /// A tile with its halo. It must not be at the edge.
    #[inline(always)]
    pub fn patch<S: Simd>(&self, simd: S, tile: Tile) -> Patch<S> {
        let first = patch_start(tile) - STRIP_STRIDE;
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

    /// Stores a patch but for its halo.
    #[inline(always)]
    pub fn set_tile<S: Simd>(&mut self, tile: Tile, patch: Patch<S>) {
        let first = patch_start(tile) + 1;
        let words = &mut self.words[first..first + PATCH_SPAN];
        for at in 0..VECTORS {
            let lanes = (patch.vectors[at] & OWN_COLUMNS).to_array();
            words[at * VECTOR_STRIDE..][..OWN_LANES].copy_from_slice(&lanes[1..=OWN_LANES]);
        }
    }

    pub fn clear_tile(&mut self, tile: Tile) {
        for at in 0..VECTORS {
            self.words[patch_start(tile) + 1 + at * VECTOR_STRIDE..][..OWN_LANES].fill(0);
        }
    }

    #[inline(always)]
    pub fn population_of(&self, tile: Tile) -> u32 {
        let first = patch_start(tile) + 1;
        let words = &self.words[first..first + PATCH_SPAN];
        let mut population = 0;
        for at in 0..VECTORS {
            for &[a, b] in words[at * VECTOR_STRIDE..][..OWN_LANES].as_chunks().0 {
                population += (u64::from(a) | u64::from(b) << u32::BITS).count_ones();
            }
        }
        population
    }

    /// The leftmost cell in a tile's top row that has any.
    pub fn first_cell_in(&self, tile: Tile) -> Option<Point> {
        let top = tile.y * TILE_SIDE;
        let y = (top..top + TILE_SIDE).find(|&y| self.words[index(tile.x, y)] != 0)?;
        let bit = self.words[index(tile.x, y)].trailing_zeros() as usize;
        Some(Point::new(
            (tile.x * TILE_SIDE + bit - HALO) as i128,
            y as i128,
        ))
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

    /// Whether the rectangle has no cell, nor have the few rows that share a lane with its own.
    pub fn is_clear(&self, rect: Rect) -> bool {
        let Some(rect) = rect.intersection(INNER_CELLS) else {
            return true;
        };
        let left = rect.x as usize;
        let right = rect.right() as usize;
        let lanes = rect.y as usize / VECTORS..(rect.bottom() as usize).div_ceil(VECTORS);
        for strip in left / TILE_SIDE..right.div_ceil(TILE_SIDE) {
            let words = &self.words[strip * STRIP_STRIDE..][..STRIP_STRIDE];
            let mut cells = 0;
            for lane in lanes.clone() {
                for at in 0..VECTORS {
                    cells |= words[at * VECTOR_STRIDE + lane];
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
    strip * STRIP_STRIDE + y % VECTORS * VECTOR_STRIDE + y / VECTORS
}

/// The index of the top row of a tile's halo.
#[inline(always)]
fn patch_start(tile: Tile) -> usize {
    tile.x * STRIP_STRIDE + tile.y * OWN_LANES - 1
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
