//! The plane in blocks of 32×32 cells, each known by its column and row.

use std::ops::Range;

use crate::board::{LEAF_LEVEL, LEAF_SIDE};
use crate::geometry::{Point, Rect};

const BLOCK_SIDE: i128 = LEAF_SIDE as i128;

/// The part of a block that a rectangle covers.
pub struct Overlap {
    pub rows: Range<usize>,
    /// A bit for each column.
    pub columns: u32,
}

impl Overlap {
    pub fn new(rect: Rect, block: Point) -> Self {
        let rect = rect.translated(-corner_of(block));
        let clamped = |coordinate: i128| coordinate.clamp(0, BLOCK_SIDE) as usize;
        let columns_before = |x: i128| (1_u64 << clamped(x)) - 1;
        Self {
            rows: clamped(rect.y)..clamped(rect.bottom()),
            columns: (columns_before(rect.right()) - columns_before(rect.x)) as u32,
        }
    }
}

/// The 32×32 blocks that `rect` touches, each by its column and row.
pub fn blocks_under(rect: Rect) -> impl Iterator<Item = Point> {
    Rect::spanning(block_of(rect.corner()), block_of(rect.last())).points()
}

pub fn block_of(cell: Point) -> Point {
    Point::new(cell.x >> LEAF_LEVEL, cell.y >> LEAF_LEVEL)
}

pub fn corner_of(block: Point) -> Point {
    Point::new(block.x * BLOCK_SIDE, block.y * BLOCK_SIDE)
}
