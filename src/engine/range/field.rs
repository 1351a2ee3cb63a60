//! The cells, a byte each, in square tiles that exist only where some cell is not empty.

use std::ops::Range;

use foldhash::HashMap;

use crate::board::{Block, EMPTY_ROWS, LEAF_SIDE, Node, Pattern, Rows, set_bits};
use crate::geometry::{Point, Rect};
use crate::rule::{Grid, Surface};

/// A tile's side is at least this, and at least four times the reach. The cells around a tile then
/// add a bounded share to its cost.
const MIN_SIDE: usize = 256;

/// Some columns and rows of one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn size(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// Grows to hold `other` too.
    pub fn include(&mut self, other: &Self) {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        self.columns = both(&self.columns, &other.columns);
        self.rows = both(&self.rows, &other.rows);
    }
}

/// The part of a rectangle that lies on one tile.
pub struct Piece {
    pub key: Point,
    pub area: Area,
    /// Where the piece starts, from the rectangle's corner.
    pub left: usize,
    pub top: usize,
}

/// The part of a line of cells that lies on one column, or one row, of tiles.
struct Stretch {
    tile: i128,
    cells: Range<usize>,
    /// Where it starts on the line.
    start: usize,
}

/// Where the tiles lie. Every place here is counted from the grid's corner, or on the infinite plane
/// from the corner of a tile that has the origin in its middle, where most small patterns lie.
#[derive(Clone, Copy)]
pub struct Layout {
    grid: Grid,
    /// A power of two.
    pub side: usize,
}

impl Layout {
    pub fn new(grid: Grid, reach: usize) -> Self {
        let side = (4 * reach).next_power_of_two().max(MIN_SIDE);
        Self { grid, side }
    }

    fn origin(self) -> Point {
        if self.grid.is_bounded() {
            self.grid.rect().corner()
        } else {
            let half = self.side as i128 / 2;
            Point::new(-half, -half)
        }
    }

    /// An area of a tile, with a border of this width around it.
    pub fn around(self, key: Point, area: &Area, border: usize) -> Rect {
        let side = self.side as i128;
        Rect::new(
            key.x * side + area.columns.start as i128 - border as i128,
            key.y * side + area.rows.start as i128 - border as i128,
            (area.columns.len() + 2 * border) as i128,
            (area.rows.len() + 2 * border) as i128,
        )
    }

    /// Cuts a rectangle along the tiles' edges. What lies beyond the grid wraps round, or is left out.
    pub fn pieces(self, rect: Rect) -> impl Iterator<Item = Piece> {
        let rows = self.stretches(rect.y, rect.height, self.grid.height());
        rows.flat_map(move |row| {
            let columns = self.stretches(rect.x, rect.width, self.grid.width());
            columns.map(move |column| Piece {
                key: Point::new(column.tile, row.tile),
                area: Area {
                    columns: column.cells,
                    rows: row.cells.clone(),
                },
                left: column.start,
                top: row.start,
            })
        })
    }

    /// Cuts a line of cells, along a side of the grid that is 0 if it is infinite.
    fn stretches(self, first: i128, length: i128, grid_side: u32) -> impl Iterator<Item = Stretch> {
        let grid_side = i128::from(grid_side);
        let wraps = self.grid.surface() != Surface::Plane;
        let mut next = first;
        let mut end = first + length;
        if grid_side != 0 && !wraps {
            next = next.max(0);
            end = end.min(grid_side);
        }
        std::iter::from_fn(move || {
            if next >= end {
                return None;
            }
            let mut place = next;
            let mut length = end - next;
            if wraps {
                // A bounded grid's places fit in 64 bits, where division is quick.
                place = (next as i64).rem_euclid(grid_side as i64).into();
                length = length.min(grid_side - place);
            }
            let within = place as usize % self.side;
            let length = (length as usize).min(self.side - within);
            let start = (next - first) as usize;
            next += length as i128;
            Some(Stretch {
                tile: place >> self.side.ilog2(),
                cells: within..within + length,
                start,
            })
        })
    }
}

pub struct Field {
    pub layout: Layout,
    /// Each tile's states, row by row.
    tiles: HashMap<Point, Vec<u8>>,
}

impl Field {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            tiles: HashMap::default(),
        }
    }

    pub fn tile_bytes(&self) -> usize {
        self.layout.side.pow(2)
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * self.tile_bytes()
    }

    pub fn has_tile(&self, key: Point) -> bool {
        self.tiles.contains_key(&key)
    }

    fn tile_mut(&mut self, key: Point) -> &mut Vec<u8> {
        let bytes = self.tile_bytes();
        self.tiles.entry(key).or_insert_with(|| vec![0; bytes])
    }

    /// Copies the states of a rectangle, row by row.
    pub fn read(&self, rect: Rect, cells: &mut [u8]) {
        let mut pieces = Vec::new();
        let mut covered = 0;
        for piece in self.layout.pieces(rect) {
            if let Some(tile) = self.tiles.get(&piece.key) {
                covered += piece.area.size();
                pieces.push((piece, tile));
            }
        }
        if covered < (rect.width * rect.height) as usize {
            cells.fill(0);
        }
        for (piece, tile) in pieces {
            for (y, row) in (piece.top..).zip(piece.area.rows) {
                let from = &tile[row * self.layout.side..][piece.area.columns.clone()];
                cells[y * rect.width as usize + piece.left..][..from.len()].copy_from_slice(from);
            }
        }
    }

    /// Replaces the states of an area, and drops the tile if that leaves it empty.
    pub fn write(&mut self, key: Point, area: &Area, cells: Vec<u8>) {
        let side = self.layout.side;
        let may_be_empty = is_empty(&cells);
        if cells.len() == self.tile_bytes() {
            self.tiles.insert(key, cells);
        } else {
            let tile = self.tile_mut(key);
            for (row, from) in area.rows.clone().zip(cells.chunks(area.columns.len())) {
                tile[row * side..][area.columns.clone()].copy_from_slice(from);
            }
        }
        if may_be_empty && is_empty(&self.tiles[&key]) {
            self.tiles.remove(&key);
        }
    }

    /// The pieces of the pattern's block with this corner, without any that are off the grid.
    pub fn pieces_of_block(&self, corner: Point) -> impl Iterator<Item = Piece> + use<> {
        let layout = self.layout;
        let corner = corner - layout.origin();
        let block = Rect::new(corner.x, corner.y, LEAF_SIDE as i128, LEAF_SIDE as i128);
        let without_wrapping = Grid::new(Surface::Plane, layout.grid.width(), layout.grid.height());
        let grid = without_wrapping.unwrap_or_default();
        Layout { grid, ..layout }.pieces(block)
    }

    /// Copies one piece of a block, given its rows in each plane, into cells that are empty.
    pub fn put_piece(&mut self, piece: &Piece, planes: &[&Rows]) {
        let side = self.layout.side;
        let wanted = (1_u64 << piece.area.columns.len()) - 1;
        let tile = self.tile_mut(piece.key);
        for (y, row) in (piece.top..).zip(piece.area.rows.clone()) {
            let cells = &mut tile[row * side + piece.area.columns.start..];
            for (plane, rows) in planes.iter().enumerate() {
                for x in set_bits((u64::from(rows[y]) >> piece.left) & wanted) {
                    cells[x as usize] |= 1 << plane;
                }
            }
        }
    }

    pub fn pattern(&self, plane_count: usize) -> Pattern {
        let side = self.layout.side;
        let mut planes: Vec<Vec<Block>> = vec![Vec::new(); plane_count];
        for (key, tile) in &self.tiles {
            let corner = Point::new(key.x * side as i128, key.y * side as i128);
            for top in (0..side).step_by(LEAF_SIDE) {
                let band = &tile[top * side..][..LEAF_SIDE * side];
                if is_empty(band) {
                    continue;
                }
                for left in (0..side).step_by(LEAF_SIDE) {
                    let offset = Point::new(left as i128, top as i128);
                    for (plane, blocks) in planes.iter_mut().enumerate() {
                        let rows: Rows =
                            std::array::from_fn(|y| packed(&band[y * side + left..], plane));
                        if rows != EMPTY_ROWS {
                            blocks.push((self.layout.origin() + corner + offset, Node::leaf(rows)));
                        }
                    }
                }
            }
        }
        Pattern::default().with_blocks(planes)
    }
}

fn is_empty(cells: &[u8]) -> bool {
    // Stopping only between chunks lets each be read as vectors.
    let any_of = |chunk: &[u8]| chunk.iter().fold(0, |any, state| any | state);
    cells.chunks(256).all(|chunk| any_of(chunk) == 0)
}

/// One bit of each of the first 32 states.
fn packed(cells: &[u8], plane: usize) -> u32 {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    // Multiplying by this moves the lowest bit of byte `n` to bit `56 + n`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (words, _) = cells[..LEAF_SIDE].as_chunks();
    let mut row = 0;
    for (at, &word) in words.iter().enumerate() {
        let bits = (u64::from_le_bytes(word) >> plane) & LOWEST_BITS;
        row |= ((bits.wrapping_mul(GATHER) >> 56) as u32) << (8 * at);
    }
    row
}
