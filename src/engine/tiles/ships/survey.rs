//! Dividing a field's cells into small clusters that might be ships, and a core that is the rest.
//!
//! Any division is safe, since a cluster is only taken for a ship if it keeps clear of the others.

use std::ops::Range;

use super::ship::MAX_SIDE;
use crate::engine::kernel::Window;
use crate::engine::tiles::changes::Changes;
use crate::engine::tiles::field::Field;
use crate::engine::tiles::shape::{BAND_ROWS, BANDS, HALO, runs, tile_rect, union};
use crate::geometry::{Point, Rect};

/// Cells that are no further apart than this are in one cluster, as are those of a flotilla.
const REACH: i128 = 8;

/// A tile with cells in more bands than this is part of the core.
const MAX_BANDS: u32 = BANDS as u32 / 2;

/// The bounds of the cells that are no ships.
#[derive(Clone, Copy, Default)]
pub struct Core {
    pub bounds: Option<Rect>,
}

impl Core {
    pub fn add(&mut self, rect: Rect) {
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.union(rect)));
    }

    pub fn encloses(&self, rect: Rect) -> bool {
        self.bounds.is_some_and(|bounds| bounds.encloses(rect))
    }
}

/// A rectangle of one tile.
struct Piece {
    tile: u32,
    rows: Range<usize>,
    columns: u64,
}

pub struct Cluster {
    pub bounds: Rect,
    pieces: Vec<Piece>,
}

impl Cluster {
    /// Copies the cells into the middle of a window, and says where its corner is.
    pub fn copy(&self, field: &Field, planes: &mut [Window]) -> Point {
        let middle = (Window::EMPTY.rows.len() / 2) as i128;
        let corner = self.bounds.center() - Point::new(middle, middle);
        planes.fill(Window::EMPTY);
        for piece in &self.pieces {
            let Point { x, y } = first_bit(field, piece.tile) - corner;
            for (window, cells) in planes.iter_mut().zip(field.cells(piece.tile)) {
                for row in piece.rows.clone() {
                    let bits = cells.rows()[row] & piece.columns;
                    let moved = if x < 0 { bits >> -x } else { bits << x };
                    window.rows[(y + row as i128) as usize] |= moved;
                }
            }
        }
        corner
    }

    pub fn erase(&self, field: &mut Field) {
        for piece in &self.pieces {
            for cells in field.cells_mut(piece.tile) {
                for row in &mut cells.rows_mut()[piece.rows.clone()] {
                    *row &= !piece.columns;
                }
            }
            field.note_edit(piece.tile);
        }
    }
}

pub struct Survey {
    pub core: Core,
    pub clusters: Vec<Cluster>,
}

impl Survey {
    /// Finds up to `most` clusters.
    pub fn of(field: &Field, most: usize) -> Self {
        let mut survey = Self {
            core: Core::default(),
            clusters: Vec::new(),
        };
        let mut sparse_tiles = Vec::new();
        // The newest tiles lie furthest out, and spare a look at most of the others.
        for id in (1..field.tiles.len() as u32).rev() {
            let tile = &field.tiles[id as usize];
            if survey
                .core
                .encloses(tile_rect(tile.key).translated(field.origin))
            {
                continue;
            }
            let occupied = Changes::of(field.cells(id));
            let Some(bounds) = occupied.bounds(tile.key) else {
                continue;
            };
            let bounds = bounds.translated(field.origin);
            let is_asleep = field.awake.get(id) == 0;
            if is_asleep || occupied.bands.count_ones() > MAX_BANDS {
                survey.core.add(bounds);
            } else {
                sparse_tiles.push((id, occupied.bands, bounds));
            }
        }
        for (tile, bands, bounds) in sparse_tiles {
            if !survey.core.encloses(bounds) {
                for bands in runs(bands.into()) {
                    let rows = bands.start * BAND_ROWS..bands.end * BAND_ROWS;
                    survey.add_rows(field, tile, rows, most);
                }
            }
        }
        survey
    }

    /// Cuts some rows of a tile into pieces, at their empty columns.
    fn add_rows(&mut self, field: &Field, tile: u32, rows: Range<usize>, most: usize) {
        let planes = field.cells(tile);
        let in_use = |rows: Range<usize>| {
            let columns = planes
                .iter()
                .map(|cells| union(&cells.rows()[rows.clone()]));
            columns.fold(0, |all, columns| all | columns)
        };
        for bits in runs(in_use(rows.clone())) {
            let columns = ((1 << bits.len()) - 1) << bits.start;
            let is_occupied = |&y: &usize| in_use(y..y + 1) & columns != 0;
            let top = rows.clone().find(is_occupied).unwrap_or(rows.start);
            let bottom = rows.clone().rfind(is_occupied).unwrap_or(rows.start);
            let bounds = Rect::spanning(
                Point::new(bits.start as i128, top as i128),
                Point::new(bits.end as i128 - 1, bottom as i128),
            );
            let piece = Piece {
                tile,
                rows: top..bottom + 1,
                columns,
            };
            self.add_piece(piece, bounds.translated(first_bit(field, tile)), most);
        }
    }

    fn add_piece(&mut self, piece: Piece, bounds: Rect, most: usize) {
        if self.core.encloses(bounds) {
            return;
        }
        let mut joined = Cluster {
            bounds,
            pieces: vec![piece],
        };
        let reach = bounds.grown(REACH);
        for near in self
            .clusters
            .extract_if(.., |each| each.bounds.overlaps(reach))
        {
            joined.bounds = joined.bounds.union(near.bounds);
            joined.pieces.extend(near.pieces);
        }
        if joined.bounds.longer_side() <= MAX_SIDE && self.clusters.len() < most {
            self.clusters.push(joined);
        } else {
            self.core.add(joined.bounds);
        }
    }
}

/// The place of the lowest bit of a tile's first row.
fn first_bit(field: &Field, tile: u32) -> Point {
    let corner = tile_rect(field.tiles[tile as usize].key).corner();
    field.origin + corner - Point::new(HALO as i128, 0)
}
