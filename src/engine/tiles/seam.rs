//! Tiles at the edge of a bounded grid.
//!
//! Tiles hold nothing off the grid. Where a window sticks out, a list of runs made once from
//! [`Grid::resolve`] fills in the cells that those places stand for, whatever the surface.
//! Such a tile sleeps or wakes as a whole. Its window is its bands on the grid, with their halo.

use std::ops::Range;

use super::shape::{BAND_ROWS, Cells, HALO, WIDTH, runs, tile_key, tile_rect};
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect};
use crate::rule::{Grid, Surface};

pub struct Seam {
    /// The tile's bands that have a cell on the grid.
    bands: Range<usize>,
    /// The window's rows and columns that are on the grid.
    rows: Range<usize>,
    columns: u64,
    /// Which of the eight adjacent tiles reach the grid.
    neighbors: [bool; 8],
    /// Whether cells beyond the edge stay dead, and do not stand for others.
    is_wall: bool,
    /// The tiles that this one sees across the edge. They are also the ones that see it.
    sources: Vec<Source>,
}

struct Source {
    key: Point,
    runs: Vec<BitRun>,
}

/// Adjacent bits of one row of a tile, and where they go in the window.
struct BitRun {
    from_row: u8,
    from_bit: u8,
    to_row: u8,
    to_bit: u8,
    length: u8,
}

impl Seam {
    /// The seam of the tile with these cells, if it has one. `depth` cells beyond the edge matter.
    pub fn new(grid: Grid, tile: Rect, origin: Point, depth: u32) -> Option<Self> {
        if grid.rect().encloses(tile.grown(HALO as i128)) {
            return None;
        }
        let own = tile.intersection(grid.rect())?.translated(-tile.corner());
        let bands = own.y as usize / BAND_ROWS..(own.bottom() as usize).div_ceil(BAND_ROWS);
        let computed = Rect {
            y: tile.y + (bands.start * BAND_ROWS) as i128,
            height: (bands.len() * BAND_ROWS) as i128,
            ..tile
        };
        let window = computed.grown(HALO as i128);
        let inside = window.intersection(grid.rect())?;
        let local = inside.translated(-window.corner());

        let neighbors = NEIGHBOR_OFFSETS.map(|offset| {
            let neighbor = tile_rect(offset).translated(tile.corner());
            neighbor.intersection(grid.rect()).is_some()
                || grid.contains(neighbor.corner())
                || grid.contains(neighbor.last())
        });
        let mut seam = Self {
            bands,
            rows: local.y as usize..local.bottom() as usize,
            columns: columns_of(local),
            neighbors,
            is_wall: grid.surface() == Surface::Plane,
            sources: Vec::new(),
        };
        if seam.is_wall {
            return Some(seam);
        }

        let near = inside.grown(depth.into()).intersection(window)?;
        let near = near.translated(-window.corner());
        let stands_for = |x: usize, y: usize| {
            let place = window.corner() + Point::new(x as i128, y as i128);
            Some(grid.resolve(place)? - origin)
        };
        for y in near.y as usize..near.bottom() as usize {
            for places in runs(columns_of(near) & !seam.columns) {
                seam.add(places, y, stands_for);
            }
            if !seam.rows.contains(&y) {
                for places in runs(seam.columns) {
                    seam.add(places, y, stands_for);
                }
            }
        }
        Some(seam)
    }

    /// Records the cells that some places of row `y` stand for, all beyond the same edges.
    fn add(
        &mut self,
        places: Range<usize>,
        y: usize,
        stands_for: impl Fn(usize, usize) -> Option<Point> + Copy,
    ) {
        let Some(first) = stands_for(places.start, y) else {
            return;
        };
        let key = tile_key(first);
        let is_in_step = |x: usize| {
            let cell = first + Point::new((x - places.start) as i128, 0);
            stands_for(x, y) == Some(cell) && tile_key(cell) == key
        };
        // A reversal shows at the second cell, and a wrap at the last.
        let is_one_run =
            places.len() == 1 || (is_in_step(places.start + 1) && is_in_step(places.end - 1));
        if !is_one_run {
            let middle = places.start.midpoint(places.end);
            self.add(places.start..middle, y, stands_for);
            self.add(middle..places.end, y, stands_for);
            return;
        }
        let within_tile = first - tile_rect(key).corner();
        self.source(key).runs.push(BitRun {
            from_row: within_tile.y as u8,
            from_bit: within_tile.x as u8 + HALO as u8,
            to_row: y as u8,
            to_bit: places.start as u8,
            length: places.len() as u8,
        });
    }

    fn source(&mut self, key: Point) -> &mut Source {
        match self.sources.iter().position(|source| source.key == key) {
            Some(known) => &mut self.sources[known],
            None => self.sources.push_mut(Source {
                key,
                runs: Vec::new(),
            }),
        }
    }

    pub fn bytes(&self) -> usize {
        let runs: usize = self.sources.iter().map(|each| each.runs.capacity()).sum();
        size_of::<Self>() + runs * size_of::<BitRun>()
    }

    pub fn bands(&self) -> Range<usize> {
        self.bands.clone()
    }

    pub fn is_wall(&self) -> bool {
        self.is_wall
    }

    pub fn has_neighbor(&self, direction: usize) -> bool {
        self.neighbors[direction]
    }

    pub fn partners(&self) -> impl Iterator<Item = Point> {
        self.sources.iter().map(|source| source.key)
    }

    /// Completes one plane of a gathered window. `tile` gives that plane of any tile.
    pub fn fill<'a>(&self, window: &mut [u64], tile: impl Fn(Point) -> &'a Cells) {
        for source in &self.sources {
            let rows = tile(source.key).rows();
            for run in &source.runs {
                let row = rows[usize::from(run.from_row)];
                let bits = (row >> run.from_bit) & ((1 << run.length) - 1);
                window[usize::from(run.to_row)] |= bits << run.to_bit;
            }
        }
    }

    pub fn clear_off_grid(&self, window: &mut [u64]) {
        window[..self.rows.start].fill(0);
        for row in &mut window[self.rows.clone()] {
            *row &= self.columns;
        }
        window[self.rows.end..].fill(0);
    }
}

/// The bits of a window's row that a rectangle within the window covers.
fn columns_of(rect: Rect) -> u64 {
    u64::MAX >> (WIDTH + 2 * HALO - rect.width as usize) << rect.x
}
