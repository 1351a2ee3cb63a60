//! Reading the field during a pass: a run of bands, with the halo around it.

use std::ops::Range;

use fearless_simd::prelude::*;
use foldhash::HashMap;

use super::field::{NOWHERE, Tile};
use super::shape::{BAND_ROWS, BANDS, Band, Cells, Stride, WIDTH};
use crate::engine::kernel::Kernel;
use crate::engine::kernel::lanes::{lanes, read, write};
use crate::geometry::Point;

/// Adjacent bands of one tile, and the band of the strip at which they start.
pub struct BandRun {
    pub tile: u32,
    pub bands: Range<usize>,
    pub place: usize,
}

impl BandRun {
    /// The bands of the strip that hold the run and its halo.
    #[inline(always)]
    pub fn with_halo(&self) -> Range<usize> {
        self.place - 1..self.place + self.bands.len() + 1
    }
}

/// What every thread reads.
pub struct Pass<'a> {
    pub tiles: &'a [Tile],
    pub index: &'a HashMap<Point, u32>,
    pub cells: &'a [Cells],
    pub planes: usize,
    pub kernel: &'a Kernel,
    pub stride: Stride,
    /// How many tiles have a waking band.
    pub queued: usize,
    /// Whether to find the bounds of the changes.
    pub bounds_changes: bool,
}

impl Pass<'_> {
    #[inline(always)]
    pub fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize]
    }

    pub fn find(&self, key: Point) -> u32 {
        self.index.get(&key).copied().unwrap_or(NOWHERE)
    }

    #[inline(always)]
    pub fn cells_of(&self, tile: u32, plane: usize) -> &Cells {
        &self.cells[tile as usize * self.planes + plane]
    }

    /// Fills `window` with a run and its halo.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, run: &BandRun, plane: usize, window: &mut [Band]) {
        let [nw, n, ne, w, e, sw, s, se] = self.tile(run.tile).neighbors;
        let level = [w, run.tile, e];
        let Range { start, end } = run.bands;
        let [above, middle @ .., below] = window else {
            unreachable!("a run has two halos")
        };
        let tiles_above = if start == 0 { [nw, n, ne] } else { level };
        let tiles_below = if end == BANDS { [sw, s, se] } else { level };
        let band_above = (start + BANDS - 1) % BANDS;
        self.join(
            simd,
            tiles_above,
            plane,
            band_above,
            std::slice::from_mut(above),
        );
        self.join(simd, level, plane, start, middle);
        self.join(
            simd,
            tiles_below,
            plane,
            end % BANDS,
            std::slice::from_mut(below),
        );
    }

    /// Fills `bands` from three tiles side by side, starting at their band `from`.
    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        [west, middle, east]: [u32; 3],
        plane: usize,
        from: usize,
        bands: &mut [Band],
    ) {
        let west = &self.cells_of(west, plane).bands[from..][..bands.len()];
        let middle = &self.cells_of(middle, plane).bands[from..][..bands.len()];
        let east = &self.cells_of(east, plane).bands[from..][..bands.len()];
        for (band, rows) in bands.iter_mut().enumerate() {
            for at in 0..BAND_ROWS / lanes::<S>() {
                let west_halo = read(simd, &west[band], at) >> WIDTH as u32;
                let east_halo = read(simd, &east[band], at) << WIDTH as u32;
                write::<S>(
                    west_halo | read(simd, &middle[band], at) | east_halo,
                    rows,
                    at,
                );
            }
        }
    }
}
