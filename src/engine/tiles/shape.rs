//! The shape of one tile and of its bands.
//!
//! ```text
//!        8 |      48      | 8
//!      +---+--------------+---+
//!      |   |              |   |   8 rows of the tile above
//!      +---+--------------+---+
//!      |   |    band 0    |   |   8 rows each
//!      |   |     ...      |   |
//!      |   |    band 15   |   |
//!      +---+--------------+---+
//!      |   |              |   |   8 rows of the tile below
//!      +---+--------------+---+
//! ```

use std::ops::Range;

use crate::engine::pages::Zeroed;
use crate::geometry::{Point, Rect};

pub const WIDTH: usize = 48;
pub const HEIGHT: usize = BANDS * BAND_ROWS;

/// How far a tile's window reaches into its neighbours, and so the most generations in a pass.
pub const HALO: usize = 8;

/// A band is the part of a tile that sleeps or wakes as one. It sees just the bands that touch it.
pub const BAND_ROWS: usize = HALO;
pub const BANDS: usize = Bands::BITS as usize;

/// A bit for each band of a tile, from the top down.
pub type Bands = u16;
pub const ALL_BANDS: Bands = Bands::MAX;

/// The bits of a row that hold the tile's own cells. They already sit where the window wants them.
pub const OWN_BITS: u64 = ((1 << WIDTH) - 1) << HALO;

pub type Band = [u64; BAND_ROWS];

/// One bit plane of a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Cells {
    pub bands: [Band; BANDS],
}

impl Cells {
    pub const EMPTY: Self = Self { bands: [[0; _]; _] };

    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        self.bands.as_flattened()
    }

    pub fn rows_mut(&mut self) -> &mut [u64] {
        self.bands.as_flattened_mut()
    }
}

#[expect(unsafe_code, reason = "tiles live in memory from the system")]
// SAFETY: integers, aligned to a cache line.
unsafe impl Zeroed for Cells {}

/// What one pass computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stride {
    pub generations: u32,
    /// Whether it starts at an odd generation, under a rule that cares.
    pub odd: bool,
}

/// The cells of the tile in this column and row, counted from the field's origin.
pub fn tile_rect(key: Point) -> Rect {
    let width = WIDTH as i128;
    let height = HEIGHT as i128;
    Rect::new(key.x * width, key.y * height, width, height)
}

/// The column and row of the tile that holds a cell, counted from the field's origin.
pub fn tile_key(cell: Point) -> Point {
    Point::new(
        cell.x.div_euclid(WIDTH as i128),
        cell.y.div_euclid(HEIGHT as i128),
    )
}

/// Sorts tiles down each column in turn. In that order, a pass can run on from one to the next.
pub fn sort_by_column(keys: &mut [Point]) {
    keys.sort_unstable_by_key(|key| (key.x, key.y));
}

/// The runs of adjacent set bits, lowest first.
#[inline(always)]
pub fn runs(mut bits: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        // Adding the lowest bit carries through its run, and sets the bit after it.
        let carried = bits.wrapping_add(bits & bits.wrapping_neg());
        let run = bits.trailing_zeros() as usize..carried.trailing_zeros() as usize;
        bits &= carried;
        Some(run)
    })
}

/// The columns that have a set bit in any row.
#[inline(always)]
pub fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |all, row| all | row)
}
