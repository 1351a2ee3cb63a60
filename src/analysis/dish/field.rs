//! The cells of a dish, advanced four generations in each *pass*.
//!
//! A tile sleeps while nothing in its patch changed in the last pass, so whatever has a period of
//! 1, 2 or 4 costs nothing. A pass reads one sheet and writes the other. A sleeping tile is the
//! same in both.

use std::sync::MutexGuard;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::patch::{HALO, PATCHES_PER_WINDOW, Patch, advance_in_window};
use super::shape::Shape;
use super::sheet::{INNER_CELLS, Sheet, wide_row_left};
use super::tile::{TILE_SIDE, TILES_ACROSS, Tile, TileSet};
use crate::analysis::cell_rule::CellRule;
use crate::analysis::stepper::Stepper;
use crate::board::{Rows, set_bits};
use crate::geometry::{Point, Rect};

pub const GENERATIONS_PER_PASS: u64 = HALO as u64;
/// Where cells may be put. Those outside would wake a tile at the edge, which has no whole patch.
pub const ROOM: Rect = {
    let side = INNER_CELLS.width - 2 * HALO as i128;
    Rect::new(
        INNER_CELLS.x + HALO as i128,
        INNER_CELLS.y + HALO as i128,
        side,
        side,
    )
};
/// A tile with more cells than this is not looked at for a spaceship.
const MAX_SHIP_CELLS: u32 = 32;

/// A few cells that are changing, and have a patch to themselves.
pub struct Loner {
    pub bounds: Rect,
    /// Whether the last pass left their number and size as they were, but not their place.
    pub has_moved: bool,
}

pub struct Field {
    level: Level,
    now: Sheet,
    before: Sheet,
    /// The tiles that the next pass must work out.
    awake: TileSet,
    /// The tiles that were worked out since the last survey.
    unsurveyed: TileSet,
    /// The tiles that were worked out before that. All but these three sets are empty.
    surveyed: TileSet,
    /// The population of each tile at the last survey, column by column, and their sum.
    populations: Vec<u32>,
    population: u32,
    /// The tiles in hand.
    list: Vec<Tile>,
}

impl Field {
    pub fn new() -> Self {
        Self {
            level: crate::simd::level(),
            now: Sheet::new(),
            before: Sheet::new(),
            awake: TileSet::EMPTY,
            unsurveyed: TileSet::EMPTY,
            surveyed: TileSet::EMPTY,
            populations: vec![0; TILES_ACROSS * TILES_ACROSS],
            population: 0,
            list: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.awake.drain_into(&mut self.list, &mut self.surveyed);
        self.unsurveyed
            .drain_into(&mut self.list, &mut self.surveyed);
        for tile in self.surveyed.tiles().filter(|&tile| is_inner(tile)) {
            self.now.clear_tile(tile);
            self.before.clear_tile(tile);
            self.populations[tile.x * TILES_ACROSS + tile.y] = 0;
        }
        self.surveyed = TileSet::EMPTY;
        self.population = 0;
    }

    /// Whether the cells repeat after every pass.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Whether cells have come so near the edge that there can be no further pass.
    pub fn is_full(&self) -> bool {
        self.awake.touches_edge()
    }

    /// A rectangle that holds all the cells; for ever, if they are asleep.
    pub fn extent(&self) -> Option<Rect> {
        TileSet::bounds_of([&self.awake, &self.unsurveyed, &self.surveyed])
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
        let strip = Tile::of(rect.center()).x;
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
        for strip in Tile::of(extent.corner()).x..=Tile::of(extent.last()).x {
            for y in extent.y..extent.bottom() {
                for x in set_bits(self.now.own_row(strip, y as usize).into()) {
                    cells.push(Point::new((strip * TILE_SIDE) as i128 + i128::from(x), y));
                }
            }
        }
        cells
    }

    /// Makes so many passes, or fewer if it becomes full, and tells how many.
    pub fn advance(&mut self, passes: u64, rule: &CellRule) -> u64 {
        let mut stepper = stepper_unless_life(rule);
        let stepper = stepper.as_deref_mut();
        dispatch!(self.level, simd => self.make_passes(simd, passes, stepper))
    }

    #[inline(always)]
    fn make_passes<S: Simd>(
        &mut self,
        simd: S,
        passes: u64,
        mut stepper: Option<&mut Stepper>,
    ) -> u64 {
        for pass in 0..passes {
            if self.is_full() {
                return pass;
            }
            self.awake.drain_into(&mut self.list, &mut self.unsurveyed);
            std::mem::swap(&mut self.now, &mut self.before);
            advance_tiles(
                simd,
                &self.before,
                &self.list,
                HALO as u32,
                stepper.as_deref_mut(),
                #[inline(always)]
                |tile, old, new| {
                    self.now.set_tile(tile, new);
                    let reach = new.difference(old).reach();
                    for (x, ys) in (tile.x - 1..).zip(reach.columns) {
                        self.awake.add_in_column(x, ys << (tile.y - 1));
                    }
                },
            );
        }
        passes
    }

    /// Gives the population, and lists the loners. A pass must have come since the last flip.
    pub fn survey(&mut self, loners: &mut Vec<Loner>) -> u32 {
        loners.clear();
        dispatch!(self.level, simd => self.survey_tiles(simd, loners));
        self.population
    }

    #[inline(always)]
    fn survey_tiles<S: Simd>(&mut self, simd: S, loners: &mut Vec<Loner>) {
        self.unsurveyed
            .drain_into(&mut self.list, &mut self.surveyed);
        for &tile in &self.list {
            let population = self.now.population_of(tile);
            let known = &mut self.populations[tile.x * TILES_ACROSS + tile.y];
            self.population = self.population - *known + population;
            *known = population;
            if (1..=MAX_SHIP_CELLS).contains(&population) {
                loners.extend(self.loner_in(simd, tile));
            }
        }
    }

    #[inline(always)]
    fn loner_in<S: Simd>(&self, simd: S, tile: Tile) -> Option<Loner> {
        let patch = self.now.patch(simd, tile);
        let earlier = self.before.patch(simd, tile);
        if patch.has_cell_at_edge() || patch.difference(earlier).is_empty() {
            return None;
        }
        let bounds = patch.bounds()?;
        let moved_back = |old: Rect| bounds.translated(old.corner() - bounds.corner());
        let has_moved = earlier
            .bounds()
            .is_some_and(|old| old != bounds && old == moved_back(old))
            && patch.population() == earlier.population();
        let corner = tile.rect().grown(HALO as i128).corner();
        Some(Loner {
            bounds: bounds.translated(corner),
            has_moved,
        })
    }

    /// Readies a sleeping field to be taken apart. After this it cannot be advanced.
    pub fn overlay_phases(&mut self, rule: &CellRule) {
        let mut stepper = stepper_unless_life(rule);
        let stepper = stepper.as_deref_mut();
        dispatch!(self.level, simd => self.overlay_tiles(simd, stepper));
    }

    /// Sorts the cells into clusters that never have a neighbour in common, and shows each to
    /// `accept`. It fails if one is too large or is not accepted.
    pub fn take_apart(&mut self, mut accept: impl FnMut(&Shape) -> bool) -> bool {
        let mut shape = Shape::default();
        for &tile in &self.list {
            while let Some(seed) = self.before.first_cell_in(tile) {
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
    fn overlay_tiles<S: Simd>(&mut self, simd: S, mut stepper: Option<&mut Stepper>) {
        self.unsurveyed
            .drain_into(&mut self.list, &mut self.surveyed);
        self.list.clear();
        for tile in self.surveyed.tiles() {
            if !self.now.patch(simd, tile).is_empty() {
                self.list.push(tile);
            }
        }
        for generations in 1..HALO as u32 {
            advance_tiles(
                simd,
                &self.now,
                &self.list,
                generations,
                stepper.as_deref_mut(),
                #[inline(always)]
                |tile, _, phase| {
                    let so_far = self.before.patch(simd, tile);
                    self.before.set_tile(tile, so_far.union(phase));
                },
            );
        }
    }
}

/// Life has arithmetic of its own.
fn stepper_unless_life(rule: &CellRule) -> Option<MutexGuard<'_, Stepper>> {
    (!rule.is_life).then(|| rule.stepper())
}

fn is_inner(tile: Tile) -> bool {
    INNER_CELLS.contains(tile.rect().corner())
}

/// Shows `receive` each tile with its patch before and after.
#[inline(always)]
fn advance_tiles<S: Simd>(
    simd: S,
    sheet: &Sheet,
    tiles: &[Tile],
    generations: u32,
    stepper: Option<&mut Stepper>,
    mut receive: impl FnMut(Tile, Patch<S>, Patch<S>),
) {
    let Some(stepper) = stepper else {
        for &tile in tiles {
            let old = sheet.patch(simd, tile);
            let mut new = old;
            for _ in 0..generations {
                new = new.next_in_life();
            }
            receive(tile, old, new);
        }
        return;
    };
    for batch in tiles.chunks(PATCHES_PER_WINDOW) {
        let mut old = [Patch::empty(simd); PATCHES_PER_WINDOW];
        for (patch, &tile) in old.iter_mut().zip(batch) {
            *patch = sheet.patch(simd, tile);
        }
        let mut new = old;
        advance_in_window(simd, &mut new, generations, stepper);
        for (at, &tile) in batch.iter().enumerate() {
            receive(tile, old[at], new[at]);
        }
    }
}
