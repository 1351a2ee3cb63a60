//! Moving cells between a pattern's 32×32 blocks and the 48×48 tiles.
//!
//! Both lattices start at the field's origin, so 3×3 blocks cover the same cells as 2×2 tiles.

use super::field::{Field, NOWHERE};
use super::shape::{Cells, Changes, HALO, OWN_BITS, SIDE, tile_key, tile_rect};
use super::tile_set::set_bits;
use crate::board::{Block, LEAF_SIDE, Node, Pattern, Rows};
use crate::engine::EngineError;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};

/// The side of a group of 2×2 tiles, in blocks.
const GROUP_BLOCKS: usize = 2 * SIDE / LEAF_SIDE;

/// Puts `pattern` on an empty field.
pub fn fill(field: &mut Field, pattern: &Pattern) -> Result<(), EngineError> {
    let mut result = Ok(());
    pattern.for_each_block(pattern.frame().rect(), |corner, planes| {
        if result.is_ok() {
            result = put_block(field, corner, planes);
        }
    });
    result?;
    for tile in 1..field.tiles.len() {
        want_neighbors(field, tile as u32);
    }
    field.loaded = field.tiles.len() + field.wanted.len();
    field.storage.shrink_to(field.loaded);
    Ok(())
}

/// A block lies on up to 2×2 tiles.
fn put_block(field: &mut Field, corner: Point, planes: &[&Rows]) -> Result<(), EngineError> {
    let key = tile_key(corner - field.origin);
    let within_tile = corner - field.origin - tile_rect(key).corner();
    let left = within_tile.x as usize;
    let top = within_tile.y as usize;
    let split = LEAF_SIDE.min(SIDE - top);
    for (down, range) in [0..split, split..LEAF_SIDE].into_iter().enumerate() {
        let mut columns = 0;
        for rows in planes {
            for row in &rows[range.clone()] {
                columns |= row;
            }
        }
        for across in 0..2 {
            let placed = |row: u32| {
                let two_tiles = u128::from(row) << (left + HALO);
                (two_tiles >> (across * SIDE)) as u64 & OWN_BITS
            };
            if placed(columns) == 0 {
                continue;
            }
            let tile = field.find_or_create(key + Point::new(across as i128, down as i128))?;
            for (cells, rows) in field.cells_mut(tile).iter_mut().zip(planes) {
                for y in range.clone() {
                    cells.rows[top + y - down * SIDE] |= placed(rows[y]);
                }
            }
        }
    }
    Ok(())
}

/// Asks for the tiles whose windows hold cells of this one.
fn want_neighbors(field: &mut Field, id: u32) {
    let mut changes = Changes::default();
    for cells in field.cells(id) {
        changes.add(Changes::of(cells));
    }
    let tile = &field.tiles[id as usize];
    for direction in set_bits(changes.directions()) {
        if tile.neighbors[direction] == NOWHERE {
            field.wanted.push(tile.key + NEIGHBOR_OFFSETS[direction]);
        }
    }
    if let Some(seam) = &tile.seam {
        field.wanted.extend(seam.partners());
    }
}

/// `base` with the present cells of the touched tiles.
pub fn updated(base: &Pattern, field: &Field) -> Pattern {
    // Each group of 2×2 tiles goes by the key of its first.
    let mut groups = Vec::new();
    for tile in field.touched.iter() {
        let key = field.tiles[tile as usize].key;
        groups.push(Point::new(key.x & !1, key.y & !1));
    }
    groups.sort_unstable_by_key(|key| key.reading_order());
    groups.dedup();

    let mut planes: Vec<Vec<Block>> = (0..field.planes)
        .map(|_| Vec::with_capacity(GROUP_BLOCKS * GROUP_BLOCKS * groups.len()))
        .collect();
    for key in groups {
        let corner = field.origin + tile_rect(key).corner();
        let tile_at = |x, y| field.cells(field.find(key + Point::new(x, y)));
        let [nw, ne, sw, se] = [tile_at(0, 0), tile_at(1, 0), tile_at(0, 1), tile_at(1, 1)];
        for (plane, blocks) in planes.iter_mut().enumerate() {
            let group = [[&nw[plane], &ne[plane]], [&sw[plane], &se[plane]]];
            cut_into_blocks(group, corner, blocks);
        }
    }
    base.with_blocks(planes)
}

/// ```text
/// |    west: 48    |    east: 48    |
/// |    32    |  16 : 16  |    32    |
/// ```
fn cut_into_blocks(group: [[&Cells; 2]; 2], corner: Point, blocks: &mut Vec<Block>) {
    const OVERHANG: usize = SIDE - LEAF_SIDE;
    let mut columns = [[0_u32; 2 * SIDE]; GROUP_BLOCKS];
    for (half, [west, east]) in group.into_iter().enumerate() {
        for y in 0..SIDE {
            let west = west.rows[y] >> HALO;
            let east = east.rows[y] >> HALO;
            columns[0][half * SIDE + y] = west as u32;
            columns[1][half * SIDE + y] = ((west >> LEAF_SIDE) | (east << OVERHANG)) as u32;
            columns[2][half * SIDE + y] = (east >> OVERHANG) as u32;
        }
    }
    for (x, column) in columns.iter().enumerate() {
        let (column, _) = column.as_chunks();
        for (y, &rows) in column.iter().enumerate() {
            let offset = Point::new((x * LEAF_SIDE) as i128, (y * LEAF_SIDE) as i128);
            blocks.push((corner + offset, Node::leaf(rows)));
        }
    }
}
