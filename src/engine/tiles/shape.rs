//! The shape of one tile and of its window, and which neighbours see a change in it.

use crate::engine::pages::Zeroed;
use crate::geometry::{Point, Rect};

pub const SIDE: usize = 48;

/// How far a tile's window reaches into its neighbours, and so the most generations in a pass.
pub const HALO: usize = 8;

/// The bits of a row that hold the tile's own cells. They already sit where the window wants them.
pub const OWN_BITS: u64 = ((1 << SIDE) - 1) << HALO;

/// One bit plane of a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Cells {
    pub rows: [u64; SIDE],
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
    let side = SIDE as i128;
    Rect::new(key.x * side, key.y * side, side, side)
}

/// The column and row of the tile that holds a cell, counted from the field's origin.
pub fn tile_key(cell: Point) -> Point {
    let side = SIDE as i128;
    Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side))
}

/// The columns in which a tile changed: anywhere, and in the halos of the tiles above and below.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub top: u64,
    pub all: u64,
    pub bottom: u64,
}

impl Changes {
    /// The change from an empty tile to these cells.
    pub fn of(Cells { rows }: &Cells) -> Self {
        Self {
            top: union(&rows[..HALO]),
            all: union(rows),
            bottom: union(&rows[SIDE - HALO..]),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.top |= other.top;
        self.all |= other.all;
        self.bottom |= other.bottom;
    }

    /// A bit for each neighbour whose window holds a change, in reading order from the lowest bit.
    #[inline(always)]
    pub fn directions(self) -> u64 {
        const WEST: u64 = ((1 << HALO) - 1) << HALO;
        const EAST: u64 = ((1 << HALO) - 1) << SIDE;
        let Self { top, all, bottom } = self;
        #[rustfmt::skip]
        let zones = [
            top & WEST,    top,    top & EAST,
            all & WEST,            all & EAST,
            bottom & WEST, bottom, bottom & EAST,
        ];
        let mut directions = 0;
        for &zone in zones.iter().rev() {
            directions = (directions << 1) | u64::from(zone != 0);
        }
        directions
    }
}

/// The columns that have a set bit in any row.
#[inline(always)]
pub fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |all, row| all | row)
}
