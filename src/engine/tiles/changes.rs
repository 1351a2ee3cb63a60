//! Where a tile changed, and which bands around it see that.

use fearless_simd::prelude::*;

use super::shape::{BAND_ROWS, BANDS, Bands, Cells, HALO, WIDTH, tile_rect, union};
use crate::engine::kernel::lanes::Vector;
use crate::geometry::{Point, Rect};

/// The own cells that are in the halo of the tile to the west, and of that to the east.
const WEST_BITS: u64 = ((1 << HALO) - 1) << HALO;
const EAST_BITS: u64 = ((1 << HALO) - 1) << WIDTH;

#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub bands: Bands,
    /// The bands that changed where the tile to the west sees it, and that to the east.
    west: Bands,
    east: Bands,
    /// The bits that changed in any row.
    columns: u64,
}

impl Changes {
    /// The change from an empty tile to these planes.
    pub fn of(planes: &[Cells]) -> Self {
        let mut changes = Self::default();
        for cells in planes {
            for (band, rows) in cells.bands.iter().enumerate() {
                let columns = union(rows);
                changes.bands |= Bands::from(columns != 0) << band;
                changes.west |= Bands::from(columns & WEST_BITS != 0) << band;
                changes.east |= Bands::from(columns & EAST_BITS != 0) << band;
                changes.columns |= columns;
            }
        }
        changes
    }

    /// The bounds of the changes to the tile at `key`, in whole bands, from the field's origin.
    #[inline(always)]
    pub fn bounds(self, key: Point) -> Option<Rect> {
        let last_band = self.bands.checked_ilog2()?;
        let first_band = self.bands.trailing_zeros();
        let left = self.columns.trailing_zeros();
        let within_tile = Rect::new(
            (left - HALO as u32).into(),
            (first_band * BAND_ROWS as u32).into(),
            (self.columns.ilog2() + 1 - left).into(),
            ((last_band + 1 - first_band) * BAND_ROWS as u32).into(),
        );
        Some(within_tile.translated(tile_rect(key).corner()))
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

/// Gathers [`Changes`] without leaving the vector registers.
///
/// A row has four quarters of 16 bits, and each collects a bit for every band in which it changed.
/// The outer quarters are half halo, which never changes here, so they are what the neighbours see.
pub struct ChangeRecorder<S: Simd> {
    columns: Vector<S>,
    quarters: S::u16s,
}

impl<S: Simd> ChangeRecorder<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            columns: Vector::<S>::splat(simd, 0),
            quarters: S::u16s::splat(simd, 0),
        }
    }

    /// Notes the own cells that changed in some rows of a band.
    #[inline(always)]
    pub fn add(&mut self, band: usize, changed: Vector<S>) {
        let quarters: S::u16s = changed.bitcast();
        let bit = S::u16s::splat(changed.token(), 1 << band);
        self.quarters |= quarters.simd_eq(0).select(quarters, bit);
        self.columns |= changed;
    }

    #[inline(always)]
    pub fn finish(self) -> Changes {
        let rows: Vector<S> = self.quarters.bitcast();
        let quarters = union(rows.as_slice());
        let [west, second, third, east] = [0, 16, 32, 48].map(|shift| (quarters >> shift) as Bands);
        Changes {
            bands: west | second | third | east,
            west,
            east,
            columns: union(self.columns.as_slice()),
        }
    }
}
