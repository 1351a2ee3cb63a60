//! One thread's part of a pass: stack runs of waking bands in a strip, advance that, and wake
//! whoever saw a change.
//!
//! Each run brings a band of halo above and below, which takes up the spoiling from the next. A run
//! that goes on into the tile below needs none between the two.
//!
//! ```text
//! halo | run | halo | halo | run | run in the tile below | halo | ...
//! ```

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::band_set::{BandSet, TileBands};
use super::changes::{ChangeRecorder, Changes};
use super::field::NOWHERE;
use super::gather::{BandRun, Pass};
use super::seam::Seam;
use super::shape::{ALL_BANDS, BAND_ROWS, BANDS, Bands, Cells, OWN_BITS, Stride, runs};
use crate::board::set_bits;
use crate::engine::kernel::lanes::{Vector, lanes, read, write};
use crate::engine::kernel::{Kernel, STRIP_ROWS, Strip};
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect};
use crate::prefetch::prefetch;

const STRIP_BANDS: usize = STRIP_ROWS / BAND_ROWS;

/// The bands of halo that a run takes.
const HALO_BANDS: usize = 2;

/// A pass with no more tiles than this finds them in the cache, and need not prefetch.
const TILES_IN_CACHE: usize = 128;

/// The tiles that one thread computes.
pub struct Share<'a> {
    pub queue: &'a [TileBands],
    pub first_tile: usize,
    /// The new cells of the tiles from the first on.
    pub next: &'a mut [Cells],
}

/// One share's scratch space and findings. The alignment keeps threads off each other's cache lines.
#[repr(align(128))]
pub struct Worker {
    strip: Strip,
    /// What the strip holds.
    runs: Vec<BandRun>,
    pub awake: BandSet,
    pub wanted: Vec<Point>,
    /// Counted from the field's origin.
    pub changed: Option<Rect>,
}

impl Worker {
    pub fn new(kernel: &Kernel) -> Self {
        Self {
            strip: kernel.strip(),
            runs: Vec::new(),
            awake: BandSet::default(),
            wanted: Vec::new(),
            changed: None,
        }
    }

    pub fn compute(&mut self, pass: &Pass<'_>, mut share: Share<'_>) {
        self.awake.resize(pass.tiles.len());
        let mut has_seams = false;
        for &TileBands { tile, bands } in share.queue {
            if pass.tile(tile).seam.is_some() {
                has_seams = true;
                continue;
            }
            for bands in runs(without_short_gaps(bands).into()) {
                self.stack(pass, &mut share, tile, bands);
            }
        }
        self.finish_strip(pass, &mut share);

        // These go in strips of their own, since a wall slows the whole of its strip.
        if has_seams {
            for &TileBands { tile, .. } in share.queue {
                if let Some(seam) = &pass.tile(tile).seam {
                    self.stack_whole(pass, &mut share, tile, seam.bands());
                }
            }
            self.finish_strip(pass, &mut share);
        }
    }

    /// Drops what a stopped pass found, which is about tiles that are no more.
    pub fn forget_findings(&mut self) {
        self.awake.clear();
        self.wanted.clear();
        self.changed = None;
    }

    fn bands_used(&self) -> usize {
        self.runs.last().map_or(0, |run| run.with_halo().end)
    }

    /// Adds a run to the strip, as a continuation of the last if it is one.
    #[inline(always)]
    fn stack(&mut self, pass: &Pass<'_>, share: &mut Share<'_>, tile: u32, bands: Range<usize>) {
        let [_, north, ..] = pass.tile(tile).neighbors;
        if let Some(last) = self.runs.last()
            && last.tile == north
            && last.bands.end == BANDS
            && bands.start == 0
            && self.bands_used() + bands.len() <= STRIP_BANDS
        {
            let place = self.bands_used() - 1;
            self.runs.push(BandRun { tile, bands, place });
        } else {
            self.stack_whole(pass, share, tile, bands);
        }
    }

    /// Adds a run with both of its halos, after finishing the strip if that is full.
    #[inline(always)]
    fn stack_whole(
        &mut self,
        pass: &Pass<'_>,
        share: &mut Share<'_>,
        tile: u32,
        bands: Range<usize>,
    ) {
        if self.bands_used() + bands.len() + HALO_BANDS > STRIP_BANDS {
            self.finish_strip(pass, share);
        }
        let place = self.bands_used() + 1;
        self.runs.push(BandRun { tile, bands, place });
    }

    /// Computes the runs that are stacked, and empties the strip.
    #[inline(never)]
    fn finish_strip(&mut self, pass: &Pass<'_>, share: &mut Share<'_>) {
        if self.runs.is_empty() {
            return;
        }
        let level = pass.kernel.level;
        for plane in 0..pass.planes {
            let (strip, _) = self.strip.plane(plane).as_chunks_mut();
            dispatch!(level, simd => for run in &self.runs {
                pass.gather(simd, run, plane, &mut strip[run.with_halo()]);
            });
        }
        match &pass.tile(self.runs[0].tile).seam {
            None => self.advance_inland(pass, share),
            Some(seam) => self.advance_at_edge(pass, seam.is_wall()),
        }
        let runs = std::mem::take(&mut self.runs);
        dispatch!(level, simd => for run in &runs {
            let changes = self.keep(simd, pass, share, run);
            self.wake_around(pass, run.tile, changes);
            if pass.bounds_changes && let Some(bounds) = changes.bounds(pass.tile(run.tile).key) {
                self.changed = Some(self.changed.map_or(bounds, |all| all.union(bounds)));
            }
        });
        self.runs = runs;
        self.runs.clear();
    }

    /// Advances a strip of tiles with no seams. A strip has about a run for each generation, so
    /// each generation fetches the memory for one run of this strip, and for one of the next.
    fn advance_inland(&mut self, pass: &Pass<'_>, share: &Share<'_>) {
        let Stride { generations, odd } = pass.stride;
        let rows = self.bands_used() * BAND_ROWS;
        let runs = &self.runs;
        let last_tile = runs[runs.len() - 1].tile;
        let stacked = share.queue.partition_point(|each| each.tile <= last_tile);
        let coming = &share.queue[stacked..];
        let fetch = |step: usize| {
            if pass.queued <= TILES_IN_CACHE {
                return;
            }
            if let Some(run) = runs.get(step) {
                let first_plane = (run.tile as usize - share.first_tile) * pass.planes;
                prefetch_tile(&share.next[first_plane]);
            }
            if let Some(coming) = coming.get(step) {
                let [_, _, _, _, east, ..] = pass.tile(coming.tile).neighbors;
                prefetch_tile(pass.cells_of(east, 0));
            }
        };
        pass.kernel
            .advance_strip(&mut self.strip, rows, generations, odd, &fetch);
    }

    fn advance(&mut self, kernel: &Kernel, stride: Stride) {
        let rows = self.bands_used() * BAND_ROWS;
        kernel.advance_strip(
            &mut self.strip,
            rows,
            stride.generations,
            stride.odd,
            &|_| {},
        );
    }

    /// Completes a strip of tiles with seams, advances it, and clears what lies off the grid.
    fn advance_at_edge(&mut self, pass: &Pass<'_>, is_wall: bool) {
        if !is_wall {
            self.for_each_seam(pass, |seam, plane, rows| {
                seam.fill(rows, |key| pass.cells_of(pass.find(key), plane));
            });
            self.advance(pass.kernel, pass.stride);
            self.for_each_seam(pass, |seam, _, rows| seam.clear_off_grid(rows));
            return;
        }
        // What is born beyond a wall must be cleared after every generation.
        for step in 0..pass.stride.generations {
            let stride = Stride {
                generations: 1,
                odd: pass.stride.odd != (step % 2 == 1),
            };
            self.advance(pass.kernel, stride);
            self.for_each_seam(pass, |seam, _, rows| seam.clear_off_grid(rows));
        }
    }

    /// Visits each plane of each run's rows, with its halo.
    fn for_each_seam(&mut self, pass: &Pass<'_>, visit: impl Fn(&Seam, usize, &mut [u64])) {
        for plane in 0..pass.planes {
            let (strip, _) = self.strip.plane(plane).as_chunks_mut::<BAND_ROWS>();
            for run in &self.runs {
                if let Some(seam) = &pass.tile(run.tile).seam {
                    visit(seam, plane, strip[run.with_halo()].as_flattened_mut());
                }
            }
        }
    }

    /// Copies a run's own cells out of the strip, and says where they differ from the old ones.
    #[inline(always)]
    fn keep<S: Simd>(
        &mut self,
        simd: S,
        pass: &Pass<'_>,
        share: &mut Share<'_>,
        run: &BandRun,
    ) -> Changes {
        let mut changes = ChangeRecorder::new(simd);
        let first_plane = (run.tile as usize - share.first_tile) * pass.planes;
        for plane in 0..pass.planes {
            let (strip, _) = self.strip.plane(plane).as_chunks::<BAND_ROWS>();
            let old = &pass.cells_of(run.tile, plane).bands;
            let new = &mut share.next[first_plane + plane].bands;
            for (band, computed) in run.bands.clone().zip(&strip[run.place..]) {
                let mut changed = Vector::<S>::splat(simd, 0);
                for at in 0..BAND_ROWS / lanes::<S>() {
                    let rows = read(simd, computed, at) & OWN_BITS;
                    changed |= rows ^ read(simd, &old[band], at);
                    write::<S>(rows, &mut new[band], at);
                }
                changes.add(band, changed);
            }
        }
        changes.finish()
    }

    /// With few branches, since which sides change is all but random.
    #[inline(always)]
    fn wake_around(&mut self, pass: &Pass<'_>, id: u32, changes: Changes) {
        let tile = pass.tile(id);
        let seen = changes.seen();
        let mut missing = 0;
        self.awake.insert(id, seen.own);
        for (direction, &neighbor) in tile.neighbors.iter().enumerate() {
            let bands = seen.neighbors[direction];
            self.awake.insert(neighbor, bands);
            missing |= u64::from((neighbor == NOWHERE) & (bands != 0)) << direction;
        }
        for direction in set_bits(missing) {
            let direction = direction as usize;
            let seam = tile.seam.as_ref();
            if seam.is_none_or(|seam| seam.has_neighbor(direction)) {
                self.wanted.push(tile.key + NEIGHBOR_OFFSETS[direction]);
            }
        }
        if let Some(seam) = &tile.seam
            && changes.bands != 0
        {
            for key in seam.partners() {
                match pass.find(key) {
                    NOWHERE => self.wanted.push(key),
                    partner => self.awake.insert(partner, ALL_BANDS),
                }
            }
        }
    }
}

fn prefetch_tile(cells: &Cells) {
    for band in &cells.bands {
        prefetch(band);
    }
}

/// Fills the gaps of one or two bands, which take no longer to compute than the halos beside them.
#[inline(always)]
fn without_short_gaps(bands: Bands) -> Bands {
    let just_after = bands << 1;
    let just_before = bands >> 1;
    bands | (just_after & (just_before | (bands >> 2))) | ((bands << 2) & just_before)
}
