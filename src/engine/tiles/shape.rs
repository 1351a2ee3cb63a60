//! The shape of one tile, its bands, and which neighbours see a change in it.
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

/// The own cells that are in the halo of the tile to the west, and of that to the east.
const WEST_BITS: u64 = ((1 << HALO) - 1) << HALO;
const EAST_BITS: u64 = ((1 << HALO) - 1) << WIDTH;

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

/// Where a tile changed.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub bands: Bands,
    /// The bands that changed where the tile to the west sees it, and that to the east.
    west: Bands,
    east: Bands,
    /// The bits that changed in any row.
    pub columns: u64,
}

impl Changes {
    /// The change from an empty tile to these planes.
    pub fn of(planes: &[Cells]) -> Self {
        let mut changes = Self::default();
        for cells in planes {
            for (band, rows) in cells.bands.iter().enumerate() {
                changes.add(band, union(rows));
            }
        }
        changes
    }

    /// Notes that these `columns` of a band changed, which may be none.
    #[inline(always)]
    pub fn add(&mut self, band: usize, columns: u64) {
        self.bands |= Bands::from(columns != 0) << band;
        self.west |= Bands::from(columns & WEST_BITS != 0) << band;
        self.east |= Bands::from(columns & EAST_BITS != 0) << band;
        self.columns |= columns;
    }

    /// The bands that see a change, in the tile itself and in the others around it.
    #[inline(always)]
    pub fn seen(self) -> Seen {
        let [nw, w, sw] = beside(self.west);
        let [n, own, s] = beside(self.bands);
        let [ne, e, se] = beside(self.east);
        Seen {
            own,
            neighbors: [nw, n, ne, w, e, sw, s, se],
        }
    }
}

pub struct Seen {
    pub own: Bands,
    /// In reading order.
    pub neighbors: [Bands; 8],
}

/// These bands and those next to them: in the tile above, the same tile, and the tile below.
#[inline(always)]
fn beside(bands: Bands) -> [Bands; 3] {
    let last = BANDS - 1;
    [
        bands << last,
        bands | (bands << 1) | (bands >> 1),
        bands >> last,
    ]
}

/// The columns that have a set bit in any row.
#[inline(always)]
pub fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |all, row| all | row)
}
