//! Moving cells between a pattern's 32×32 blocks and the tiles.
//!
//! Both lattices start at the field's origin, so three columns of blocks cover the same cells as two
//! of tiles, and a tile is four blocks tall.
//!
//! ```text
//! |    west: 48    |    east: 48    |
//! |    32    |  16 : 16  |    32    |
//! ```

use foldhash::HashSet;

use super::changes::Changes;
use super::field::{Field, NOWHERE};
use super::shape::{
    BAND_ROWS, Bands, Cells, HALO, HEIGHT, OWN_BITS, WIDTH, sort_by_column, tile_key, tile_rect,
};
use crate::board::{Block, LEAF_SIDE, Node, Pattern, Rows};
use crate::engine::EngineError;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};

const BANDS_PER_BLOCK: usize = LEAF_SIDE / BAND_ROWS;

/// Puts `pattern` on an empty field.
pub fn fill(field: &mut Field, pattern: &Pattern) -> Result<(), EngineError> {
    let origin = field.origin;
    let everywhere = pattern.frame().rect();
    let mut keys = HashSet::default();
    // The tiles are made first, so that they are numbered in the order that suits a pass.
    pattern.for_each_block(everywhere, |corner, planes| {
        keys.extend(parts(corner - origin, planes).map(|part| part.key));
    });
    let mut keys: Vec<Point> = keys.into_iter().collect();
    sort_by_column(&mut keys);
    field.storage.reserve(keys.len() + 1)?;
    for key in keys {
        field.find_or_create(key)?;
    }

    pattern.for_each_block(everywhere, |corner, planes| {
        for part in parts(corner - origin, planes) {
            let tile = field.find(part.key);
            for (cells, rows) in field.cells_mut(tile).iter_mut().zip(planes) {
                part.put(rows, cells);
            }
        }
    });
    for tile in 1..field.tiles.len() {
        want_neighbors(field, tile as u32);
    }
    field.loaded = field.tiles.len() + field.wanted.len();
    field.storage.shrink_to(field.loaded);
    Ok(())
}

/// The part of a block that lies on one tile.
#[derive(Clone, Copy)]
struct Part {
    key: Point,
    /// The tile's row that has the block's first.
    top: usize,
    /// The block's first column, counted from the tile's. It is negative in the eastern of two.
    left: i32,
}

impl Part {
    /// A block's row as the tile holds it.
    #[inline(always)]
    fn placed(self, row: u32) -> u64 {
        let row = u64::from(row) << HALO;
        ((row << self.left.max(0)) >> (-self.left).max(0)) & OWN_BITS
    }

    fn put(self, rows: &Rows, cells: &mut Cells) {
        for (to, &row) in cells.rows_mut()[self.top..][..LEAF_SIDE]
            .iter_mut()
            .zip(rows)
        {
            *to |= self.placed(row);
        }
    }
}

/// The one or two parts of a block that have a cell. `corner` is counted from the field's origin.
fn parts(corner: Point, planes: &[&Rows]) -> impl Iterator<Item = Part> {
    let mut columns = 0;
    for rows in planes {
        columns |= rows.iter().fold(0, |all, row| all | row);
    }
    let key = tile_key(corner);
    let within_tile = corner - tile_rect(key).corner();
    let west = Part {
        key,
        top: within_tile.y as usize,
        left: within_tile.x as i32,
    };
    let east = Part {
        key: key + Point::new(1, 0),
        left: west.left - WIDTH as i32,
        ..west
    };
    let both = [west, east].into_iter();
    both.filter(move |part| part.placed(columns) != 0)
}

/// Asks for the tiles whose windows hold cells of this one.
fn want_neighbors(field: &mut Field, id: u32) {
    let tile = &field.tiles[id as usize];
    if tile.neighbors.contains(&NOWHERE) {
        let seen = Changes::of(field.cells(id)).seen();
        for (direction, offset) in NEIGHBOR_OFFSETS.into_iter().enumerate() {
            if seen.neighbors[direction] != 0 && tile.neighbors[direction] == NOWHERE {
                field.wanted.push(tile.key + offset);
            }
        }
    }
    if let Some(seam) = &tile.seam {
        field.wanted.extend(seam.partners());
    }
}

/// `base` with the present cells of the touched bands.
pub fn updated(base: &Pattern, field: &Field) -> Pattern {
    let mut planes = vec![Vec::new(); field.planes];
    for touched in field.touched.iter() {
        let tile = &field.tiles[touched.tile as usize];
        let [_, _, _, to_west, to_east, ..] = tile.neighbors;
        let is_west = tile.key.x & 1 == 0;
        if !is_west && field.touched.get(to_west) != 0 {
            // The pair has been done.
            continue;
        }
        let west = if is_west { touched.tile } else { to_west };
        let east = if is_west { to_east } else { touched.tile };
        let bands = field.touched.get(west) | field.touched.get(east);
        let corner = field.origin + tile_rect(Point::new(tile.key.x & !1, tile.key.y)).corner();
        for (plane, blocks) in planes.iter_mut().enumerate() {
            let pair = [&field.cells(west)[plane], &field.cells(east)[plane]];
            cut_into_blocks(pair, bands, corner, blocks);
        }
    }
    base.with_blocks(planes)
}

/// Adds the blocks of a pair of tiles that have any of these bands.
fn cut_into_blocks(pair: [&Cells; 2], bands: Bands, corner: Point, blocks: &mut Vec<Block>) {
    const OVERHANG: usize = WIDTH - LEAF_SIDE;
    const FIRST_BLOCK: Bands = (1 << BANDS_PER_BLOCK) - 1;
    for top in (0..HEIGHT).step_by(LEAF_SIDE) {
        if bands & (FIRST_BLOCK << (top / BAND_ROWS)) == 0 {
            continue;
        }
        let [west, east] = pair.map(|cells| &cells.rows()[top..][..LEAF_SIDE]);
        let mut three = [[0; LEAF_SIDE]; 3];
        for y in 0..LEAF_SIDE {
            let west = west[y] >> HALO;
            let east = east[y] >> HALO;
            three[0][y] = west as u32;
            three[1][y] = ((west >> LEAF_SIDE) | (east << OVERHANG)) as u32;
            three[2][y] = (east >> OVERHANG) as u32;
        }
        for (column, rows) in three.into_iter().enumerate() {
            let offset = Point::new((column * LEAF_SIDE) as i128, top as i128);
            blocks.push((corner + offset, Node::leaf(rows)));
        }
    }
}
