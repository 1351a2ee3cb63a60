//! The engine of the soup search: a small two-state pattern on a field of fixed size, advanced four
//! generations in each *pass*. Life has a circuit of its own here, and any other rule needs a
//! [`WindowStepper`].
//!
//! A segment sleeps while nothing within four cells changed in the last pass, so whatever has a period
//! of 1, 2 or 4 costs nothing. A pass reads one sheet and writes the other. A sleeping segment is the
//! same in both.

mod patch;
mod shape;
mod sheet;
mod tile;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::patch::{HALO, PATCHES_PER_WINDOW, Patch, TileCells, advance_in_window};
pub use self::shape::Shape;
use self::sheet::{INNER_CELLS, Sheet, wide_row_left};
pub use self::tile::TILE_SIDE;
use self::tile::{Layout, SEGMENTS_PER_TILE, STRIPS, SegmentSet, Tile};
use crate::board::{Rows, set_bits};
use crate::engine::kernel::WindowStepper;
use crate::geometry::{Point, Rect};

pub const GENERATIONS_PER_PASS: u64 = HALO as u64;
/// Where cells may be put. Those outside might wake a segment that is too near the edge.
pub const ROOM: Rect = {
    let margin = (2 * TILE_SIDE + HALO) as i128;
    let side = (STRIPS * TILE_SIDE) as i128 - 2 * margin;
    Rect::new(margin, margin, side, side)
};
/// A tile with more cells than this is not looked at for a spaceship.
const MAX_SHIP_CELLS: u32 = 32;

/// A few cells that are changing, and have a patch to themselves.
pub struct ShipCandidate {
    pub bounds: Rect,
    /// Whether the last pass left their number and size as they were, but not their place.
    pub has_moved: bool,
}

pub struct SoupStepper {
    level: Level,
    now: Sheet,
    before: Sheet,
    /// What the next pass must work out.
    awake: SegmentSet,
    /// What was awake since the last survey.
    unsurveyed: SegmentSet,
    /// What was awake before that. All but these three sets are empty.
    surveyed: SegmentSet,
    /// The population of each tile of the grid at the last survey, and their sum.
    populations: Vec<u32>,
    population: u32,
    /// The tiles in hand.
    list: Vec<Tile>,
}

impl SoupStepper {
    pub fn new() -> Self {
        Self {
            level: crate::simd::level(),
            now: Sheet::new(),
            before: Sheet::new(),
            awake: SegmentSet::new(),
            unsurveyed: SegmentSet::new(),
            surveyed: SegmentSet::new(),
            populations: vec![0; STRIPS * STRIPS],
            population: 0,
            list: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.unsurveyed.move_to(&mut self.surveyed);
        self.awake.move_to(&mut self.surveyed);
        self.surveyed.cover(Layout::Grid, &mut self.list);
        for &tile in &self.list {
            self.now.clear_tile(tile);
            self.before.clear_tile(tile);
            self.populations[place_in_grid(tile)] = 0;
        }
        self.surveyed = SegmentSet::new();
        self.population = 0;
    }

    /// Whether the cells repeat after every pass.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Whether cells have come so near the edge that there can be no further pass.
    pub fn is_full(&self) -> bool {
        self.awake.is_near_edge()
    }

    /// A rectangle that holds all the cells; for ever, if they are asleep.
    pub fn extent(&self) -> Option<Rect> {
        SegmentSet::bounds_of([&self.awake, &self.unsurveyed, &self.surveyed])
    }

    /// Whether there is surely no cell in the rectangle.
    pub fn is_clear(&self, rect: Rect) -> bool {
        self.now.is_clear(rect)
    }

    /// Flips the cells of a block, which must be within [`ROOM`].
    pub fn flip(&mut self, corner: Point, rows: &Rows) {
        for (y, &row) in (corner.y..).zip(rows) {
            if row != 0 {
                let left = corner.x + i128::from(row.trailing_zeros());
                self.flip_row(Point::new(left, y), row >> row.trailing_zeros());
            }
        }
    }

    /// Flips the cells that lie so many places to the right of `first` as `cells` has bits set.
    pub fn flip_row(&mut self, first: Point, cells: u32) {
        // The wide row of the strip under the middle of the 32 cells holds them all.
        let width = u32::BITS - cells.leading_zeros();
        let strip = (first.x as usize + width as usize / 2) / TILE_SIDE;
        let wide = u64::from(cells) << (first.x as usize - wide_row_left(strip));
        self.now.flip_wide_row(strip, first.y as usize, wide);
        let row = Rect::new(first.x, first.y, width.into(), 1);
        self.awake.add_under(row.grown(HALO as i128));
    }

    /// Makes `shape` the cells in a rectangle that fits in a patch.
    pub fn read(&self, rect: Rect, shape: &mut Shape) {
        let strip = Tile::from_cell(rect.center()).strip;
        let left = rect.x as usize - wide_row_left(strip);
        let columns = (1 << rect.width) - 1;
        let rows = rect.y as usize..rect.bottom() as usize;
        shape.set(
            rect.corner(),
            rows.map(|y| self.now.wide_row(strip, y) >> left & columns),
        );
    }

    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        let Some(extent) = self.extent().and_then(|all| all.intersection(INNER_CELLS)) else {
            return cells;
        };
        for strip in Tile::from_cell(extent.corner()).strip..=Tile::from_cell(extent.last()).strip {
            for y in extent.y..extent.bottom() {
                for x in set_bits(self.now.own_row(strip, y as usize).into()) {
                    cells.push(Point::new((strip * TILE_SIDE) as i128 + i128::from(x), y));
                }
            }
        }
        cells
    }

    /// Makes so many passes, or fewer if it becomes full, and tells how many.
    pub fn advance(&mut self, passes: u64, stepper: Option<&mut WindowStepper>) -> u64 {
        dispatch!(self.level, simd => self.make_passes(simd, passes, stepper))
    }

    #[inline(always)]
    fn make_passes<S: Simd>(
        &mut self,
        simd: S,
        passes: u64,
        mut stepper: Option<&mut WindowStepper>,
    ) -> u64 {
        for pass in 0..passes {
            if self.is_full() {
                return pass;
            }
            self.awake.cover(Layout::Fewest, &mut self.list);
            self.awake.move_to(&mut self.unsurveyed);
            std::mem::swap(&mut self.now, &mut self.before);
            advance_tiles(
                simd,
                &self.before,
                &self.list,
                HALO,
                stepper.as_deref_mut(),
                #[inline(always)]
                |tile, new| {
                    self.now.set_tile(tile, new);
                    let changes = new.difference(self.before.tile(simd, tile));
                    self.awake.add_around(tile, changes.segments_in_reach());
                },
            );
        }
        passes
    }

    /// Gives the population, and lists the candidates. A pass must have come since the last flip.
    pub fn survey(&mut self, candidates: &mut Vec<ShipCandidate>) -> u32 {
        candidates.clear();
        dispatch!(self.level, simd => self.survey_tiles(simd, candidates));
        self.population
    }

    #[inline(always)]
    fn survey_tiles<S: Simd>(&mut self, simd: S, candidates: &mut Vec<ShipCandidate>) {
        self.unsurveyed.cover(Layout::Grid, &mut self.list);
        self.unsurveyed.move_to(&mut self.surveyed);
        for &tile in &self.list {
            let population = self.now.population_of(tile);
            let known = &mut self.populations[place_in_grid(tile)];
            self.population = self.population - *known + population;
            *known = population;
            if (1..=MAX_SHIP_CELLS).contains(&population) {
                candidates.extend(self.candidate_in(simd, tile));
            }
        }
    }

    #[inline(always)]
    fn candidate_in<S: Simd>(&self, simd: S, tile: Tile) -> Option<ShipCandidate> {
        let patch = self.now.patch(simd, tile);
        let earlier = self.before.patch(simd, tile);
        if patch.has_cell_at_edge() || patch.difference(earlier).is_empty() {
            return None;
        }
        let bounds = patch.bounds()?;
        let earlier_bounds = earlier.bounds().unwrap_or(bounds);
        let has_moved = bounds != earlier_bounds
            && bounds.width == earlier_bounds.width
            && bounds.height == earlier_bounds.height
            && patch.population() == earlier.population();
        let corner = tile.rect().grown(HALO as i128).corner();
        Some(ShipCandidate {
            bounds: bounds.translated(corner),
            has_moved,
        })
    }

    /// Readies a sleeping field to be taken apart. After this it cannot be advanced.
    pub fn overlay_phases(&mut self, stepper: Option<&mut WindowStepper>) {
        dispatch!(self.level, simd => self.overlay_tiles(simd, stepper));
    }

    /// Sorts the cells into clusters that never have a neighbour in common, and shows each to
    /// `accept`. It fails if one is too large or is not accepted.
    pub fn take_apart(&mut self, mut accept: impl FnMut(&Shape) -> bool) -> bool {
        let mut shape = Shape::default();
        for &tile in &self.list {
            while let Some(seed) = self.before.some_cell_in(tile) {
                let is_taken = shape.take_cluster(seed, &mut self.before, &self.now);
                if !(is_taken && accept(&shape)) {
                    return false;
                }
            }
        }
        true
    }

    /// Makes the spare sheet the cells that are alive in any phase, and lists the tiles near any.
    #[inline(always)]
    fn overlay_tiles<S: Simd>(&mut self, simd: S, mut stepper: Option<&mut WindowStepper>) {
        self.unsurveyed.move_to(&mut self.surveyed);
        self.surveyed.cover(Layout::Fewest, &mut self.list);
        let mut kept = 0;
        for at in 0..self.list.len() {
            // A closure for `retain` would be compiled without the processor's vector instructions.
            let tile = self.list[at];
            self.list[kept] = tile;
            kept += usize::from(!self.now.patch(simd, tile).is_empty());
        }
        self.list.truncate(kept);
        for generations in 1..HALO {
            advance_tiles(
                simd,
                &self.now,
                &self.list,
                generations,
                stepper.as_deref_mut(),
                #[inline(always)]
                |tile, phase| {
                    let so_far = self.before.tile(simd, tile);
                    self.before.set_tile(tile, so_far.union(phase));
                },
            );
        }
    }
}

fn place_in_grid(tile: Tile) -> usize {
    tile.strip * STRIPS + tile.segment / SEGMENTS_PER_TILE
}

/// Shows `receive` each tile with its cells after some generations.
#[inline(always)]
fn advance_tiles<S: Simd>(
    simd: S,
    sheet: &Sheet,
    tiles: &[Tile],
    generations: usize,
    stepper: Option<&mut WindowStepper>,
    mut receive: impl FnMut(Tile, TileCells<S>),
) {
    let Some(stepper) = stepper else {
        for &tile in tiles {
            receive(tile, sheet.patch(simd, tile).advanced_in_life(generations));
        }
        return;
    };
    for batch in tiles.chunks(PATCHES_PER_WINDOW) {
        let mut patches = [Patch::empty(simd); PATCHES_PER_WINDOW];
        for (patch, &tile) in patches.iter_mut().zip(batch) {
            *patch = sheet.patch(simd, tile);
        }
        advance_in_window(simd, &mut patches, generations, stepper);
        for (patch, &tile) in patches.iter().zip(batch) {
            receive(tile, patch.without_halo());
        }
    }
}
