//! Gathering runs of cells into a pattern, within the limits.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::limits::{BLOCK_BYTES, Limit, Limits, NODE_BYTES};
use crate::board::{Block, EMPTY_ROWS, LEAF_LEVEL, LEAF_SIDE, MAX_PLANES, Node, Pattern, Rows};
use crate::geometry::{COORDINATE_LIMIT, Point};

/// From one edge of the universe to the other: readers count from a pattern's own corner.
pub const MAX_DISTANCE: i128 = 2 * COORDINATE_LIMIT;

/// The bits of a coordinate that give its place within a block.
const WITHIN_BLOCK: i128 = LEAF_SIDE as i128 - 1;

/// Appends a decimal digit to a repeat count.
pub fn with_digit(count: Option<i128>, digit: char) -> Result<i128, Limit> {
    advanced(count.unwrap_or(0) * 10, i128::from(digit as u8 - b'0'))
}

pub fn advanced(coordinate: i128, count: i128) -> Result<i128, Limit> {
    let sum = coordinate + count;
    if sum > MAX_DISTANCE {
        return Err(Limit::Coordinate);
    }
    Ok(sum)
}

pub struct Canvas {
    limits: Limits,
    planes: [Plane; MAX_PLANES],
}

impl Canvas {
    pub fn new(limits: Limits) -> Self {
        let planes = Default::default();
        Self { limits, planes }
    }

    /// Gives `state` to `length` cells from `start` rightwards. They must be empty or in that state.
    pub fn paint(&mut self, start: Point, length: i128, state: u8) -> Result<(), Limit> {
        if state == 0 {
            return Ok(());
        }
        let length = u64::try_from(length).unwrap_or(u64::MAX);
        if length > LEAF_SIDE as u64 {
            self.limits
                .check_memory(length / LEAF_SIDE as u64, BLOCK_BYTES)?;
        }
        for bit in 0..=state.ilog2() as usize {
            if (state >> bit) & 1 == 0 {
                continue;
            }
            let plane = &mut self.planes[bit];
            let blocks_before = plane.blocks.len();
            plane.set_bits(start, length);
            if plane.blocks.len() > blocks_before {
                self.limits
                    .check_memory(self.block_count() as u64, BLOCK_BYTES)?;
            }
        }
        Ok(())
    }

    fn block_count(&self) -> usize {
        self.planes.iter().map(|plane| plane.blocks.len()).sum()
    }

    pub fn into_pattern(self) -> Result<Pattern, Limit> {
        let planes = self.planes.into_iter().map(Plane::into_leaves);
        assemble(planes.collect(), self.limits)
    }
}

/// One bit of every cell's state.
#[derive(Default)]
struct Plane {
    blocks: Vec<OpenBlock>,
    index_of_corner: HashMap<Point, usize>,
    last_used: usize,
}

/// A block that can still be painted on.
struct OpenBlock {
    corner: Point,
    rows: Rows,
}

impl Plane {
    fn set_bits(&mut self, start: Point, length: u64) {
        let row = (start.y & WITHIN_BLOCK) as usize;
        let mut x = start.x;
        let mut remaining = length;
        while remaining > 0 {
            let column = (x & WITHIN_BLOCK) as u64;
            let cells = remaining.min(LEAF_SIDE as u64 - column);
            let bits = u32::MAX >> (LEAF_SIDE as u64 - cells);
            let corner = Point::new(x & !WITHIN_BLOCK, start.y & !WITHIN_BLOCK);
            self.last_used = self.find_or_add(corner);
            self.blocks[self.last_used].rows[row] |= bits << column;
            x += i128::from(cells);
            remaining -= cells;
        }
    }

    fn find_or_add(&mut self, corner: Point) -> usize {
        // A row mostly passes through the blocks in the order that the row above made them.
        for guess in [self.last_used, self.last_used + 1] {
            if let Some(block) = self.blocks.get(guess)
                && block.corner == corner
            {
                return guess;
            }
        }
        let new_index = self.blocks.len();
        let index = *self.index_of_corner.entry(corner).or_insert(new_index);
        if index == new_index {
            let rows = EMPTY_ROWS;
            self.blocks.push(OpenBlock { corner, rows });
        }
        index
    }

    fn into_leaves(self) -> Vec<Block> {
        // The leaves can use its memory.
        drop(self.index_of_corner);
        let blocks = self.blocks.into_iter();
        blocks
            .map(|block| (block.corner, Node::leaf(block.rows)))
            .collect()
    }
}

/// Joins each plane's blocks into a tree, unless they lie so far apart that it would be too large.
pub fn assemble(mut planes: Vec<Vec<Block>>, limits: Limits) -> Result<Pattern, Limit> {
    let mut origin = Point::new(i128::MAX, i128::MAX);
    for (corner, _) in planes.iter().flatten() {
        origin.x = origin.x.min(corner.x);
        origin.y = origin.y.min(corner.y);
    }
    // Most patterns fit even if each block is given its whole path from the root.
    let mut most_nodes = 0;
    for &(corner, _) in planes.iter().flatten() {
        most_nodes += levels_apart(corner - origin, Point::default());
    }
    if limits.check_memory(most_nodes, NODE_BYTES).is_err() {
        limits.check_memory(count_nodes(&mut planes, origin), NODE_BYTES)?;
    }
    Ok(Pattern::default().with_blocks(planes))
}

/// In the tree's own order, each block adds just the nodes that the one before it lacks.
fn count_nodes(planes: &mut [Vec<Block>], origin: Point) -> u64 {
    let mut nodes = 0;
    for blocks in planes {
        blocks.sort_unstable_by(|&(a, _), &(b, _)| tree_order(a - origin, b - origin));
        for [(previous, _), (corner, _)] in blocks.array_windows() {
            nodes += levels_apart(*previous - origin, *corner - origin);
        }
    }
    nodes
}

/// How many levels above the leaves two places in a tree first share a node.
fn levels_apart(a: Point, b: Point) -> u64 {
    let differing_bits = ((a.x ^ b.x) | (a.y ^ b.y)) >> LEAF_LEVEL;
    u64::from(i128::BITS - differing_bits.leading_zeros())
}

/// The order in which a walk of the tree meets two places: their highest differing bit decides.
fn tree_order(a: Point, b: Point) -> Ordering {
    if (a.x ^ b.x).leading_zeros() < (a.y ^ b.y).leading_zeros() {
        a.x.cmp(&b.x)
    } else {
        a.y.cmp(&b.y)
    }
}
