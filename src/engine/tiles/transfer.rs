//! Moving cells between a pattern's 32×32 blocks and the 48×48 tiles.
//!
//! Both lattices start at the field's origin, so 3×3 blocks cover the same cells as 2×2 tiles.

use std::array::from_fn;

use super::field::{Cells, Field, HALO, NOWHERE, OWN_BITS, SIDE, as_cells_mut, set_bits};
use super::pass::Changes;
use crate::board::{Block, LEAF_SIDE, Node, Pattern, Rows};
use crate::engine::EngineError;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};

/// Puts `pattern` on an empty field.
pub fn fill(mut field: Field, pattern: &Pattern) -> Result<Field, EngineError> {
    // A tile touches at most four blocks.
    if pattern.block_count() / 4 > field.capacity as u64 {
        return Err(field.out_of_memory());
    }
    let mut result = Ok(());
    pattern.for_each_block(pattern.frame().rect(), |corner, planes| {
        if result.is_ok() {
            result = put_block(&mut field, corner, planes);
        }
    });
    result?;
    for id in 1..field.tiles.len() {
        let mut changes = Changes::default();
        field
            .cells(id as u32)
            .iter()
            .for_each(|cells| changes.add(Changes::of(cells)));
        let tile = &field.tiles[id];
        let missing = set_bits(changes.directions())
            .filter(|&direction| tile.neighbors[direction] == NOWHERE);
        field
            .wanted
            .extend(missing.map(|direction| tile.key + NEIGHBOR_OFFSETS[direction]));
        field
            .wanted
            .extend(tile.seam.iter().flat_map(|seam| seam.partners()));
    }
    field.loaded = field.tiles.len() + field.wanted.len();
    Ok(field)
}

fn put_block(field: &mut Field, corner: Point, planes: &[&Rows]) -> Result<(), EngineError> {
    let (Point { x, y }, side) = (corner - field.origin, SIDE as i128);
    let key = Point::new(x / side, y / side);
    let (left, top) = ((x - key.x * side) as usize, (y - key.y * side) as usize);
    let split = LEAF_SIDE.min(SIDE - top);
    for (down, range) in [0..split, split..LEAF_SIDE].into_iter().enumerate() {
        for across in 0..2 {
            let placed = |row: u32| {
                ((u128::from(row) << (left + HALO) >> (across * SIDE)) as u64) & OWN_BITS
            };
            let columns = planes
                .iter()
                .flat_map(|rows| &rows[range.clone()])
                .fold(0, |all, row| all | row);
            if placed(columns) == 0 {
                continue;
            }
            let tile =
                field.find_or_create(key + Point::new(across as i128, down as i128))? as usize;
            let cells = &mut as_cells_mut(&mut field.buffers[0])[tile * field.planes..];
            for (cells, rows) in cells.iter_mut().zip(planes) {
                range
                    .clone()
                    .for_each(|y| cells.0[top + y - down * SIDE] |= placed(rows[y]));
            }
        }
    }
    Ok(())
}

/// `base` with the present cells of the touched tiles.
pub fn updated(base: &Pattern, field: &Field) -> Pattern {
    let touched = field
        .touched
        .iter()
        .enumerate()
        .flat_map(|(word, &bits)| set_bits(bits).map(move |bit| word * 64 + bit));
    let mut groups: Vec<Point> = touched
        .map(|id| field.tiles[id].key)
        .map(|key| Point::new(key.x & !1, key.y & !1))
        .collect();
    groups.sort_unstable_by_key(|key| key.reading_order());
    groups.dedup();
    let mut planes: Vec<Vec<Block>> = (0..field.planes)
        .map(|_| Vec::with_capacity(9 * groups.len()))
        .collect();
    for key in groups {
        let corner = field.origin + Point::new(key.x * SIDE as i128, key.y * SIDE as i128);
        let tiles: [&[Cells]; 4] = from_fn(|at| {
            let key = key + Point::new(at as i128 % 2, at as i128 / 2);
            field.cells(field.index.get(&key).copied().unwrap_or(NOWHERE))
        });
        for (plane, blocks) in planes.iter_mut().enumerate() {
            let mut columns = [[0_u32; 2 * SIDE]; 3];
            for (half, pair) in tiles.chunks(2).enumerate() {
                for y in 0..SIDE {
                    let (west, east) = (pair[0][plane].0[y] >> HALO, pair[1][plane].0[y] >> HALO);
                    columns[0][half * SIDE + y] = west as u32;
                    columns[1][half * SIDE + y] = (west >> 32 | east << 16) as u32;
                    columns[2][half * SIDE + y] = (east >> 16) as u32;
                }
            }
            for (x, column) in columns.iter().enumerate() {
                for (y, &rows) in column.as_chunks().0.iter().enumerate() {
                    let offset = Point::new((x * LEAF_SIDE) as i128, (y * LEAF_SIDE) as i128);
                    blocks.push((corner + offset, Node::leaf(rows)));
                }
            }
        }
    }
    base.with_blocks(planes)
}
