//! Gathering runs of cells into a pattern, within the limits.

use foldhash::HashMap;

use super::limits::{Limit, MAX_BLOCKS, MAX_TREE_NODES};
use crate::board::{Block, EMPTY_ROWS, LEAF_LEVEL, MAX_PLANES, Node, Pattern, Rows};
use crate::geometry::{COORDINATE_LIMIT, Point};

/// From one edge of the universe to the other: readers count from a pattern's own corner.
pub const MAX_DISTANCE: i128 = 2 * COORDINATE_LIMIT;

/// Appends a decimal digit to a repeat count.
pub fn with_digit(count: Option<i128>, digit: char) -> Result<i128, Limit> {
    advanced(count.unwrap_or(0) * 10, i128::from(digit as u8 - b'0'))
}

pub fn advanced(coordinate: i128, count: i128) -> Result<i128, Limit> {
    Some(coordinate + count)
        .filter(|&sum| sum <= MAX_DISTANCE)
        .ok_or(Limit::Coordinate)
}

#[derive(Default)]
pub struct Canvas {
    planes: [Plane; MAX_PLANES],
    block_count: usize,
}

#[derive(Default)]
struct Plane {
    blocks: Vec<(Point, Rows)>,
    index: HashMap<Point, usize>,
    last_used: usize,
}

impl Canvas {
    /// Gives `state` to `length` cells from `start` rightwards. They must be empty or in that state.
    pub fn paint(&mut self, start: Point, length: i128, state: u8) -> Result<(), Limit> {
        if state != 0 && length > 32 * MAX_BLOCKS as i128 {
            return Err(Limit::Blocks);
        }
        let planes = self
            .planes
            .iter_mut()
            .take((u8::BITS - state.leading_zeros()) as usize);
        for (_, plane) in planes.enumerate().filter(|(bit, _)| state >> bit & 1 == 1) {
            let (mut x, mut left) = (start.x, length as u32);
            while left > 0 {
                let column = (x & 31) as u32;
                let cells = left.min(32 - column);
                let rows =
                    plane.block(Point::new(x & !31, start.y & !31), &mut self.block_count)?;
                rows[(start.y & 31) as usize] |= u32::MAX >> (32 - cells) << column;
                (x, left) = (x + i128::from(cells), left - cells);
            }
        }
        Ok(())
    }

    pub fn into_pattern(self) -> Result<Pattern, Limit> {
        let leaves = |Plane { blocks, index, .. }| {
            drop(index);
            blocks
                .into_iter()
                .map(|(corner, rows)| (corner, Node::leaf(rows)))
                .collect()
        };
        assemble(self.planes.into_iter().map(leaves).collect())
    }
}

impl Plane {
    fn block(&mut self, corner: Point, block_count: &mut usize) -> Result<&mut Rows, Limit> {
        // A row mostly passes through the blocks in the order that the row above made them.
        let is_wanted = |&at: &usize| self.blocks.get(at).is_some_and(|block| block.0 == corner);
        let guessed = [self.last_used, self.last_used + 1]
            .into_iter()
            .find(is_wanted);
        self.last_used =
            guessed.unwrap_or_else(|| *self.index.entry(corner).or_insert(self.blocks.len()));
        if self.last_used == self.blocks.len() {
            *block_count += 1;
            if *block_count > MAX_BLOCKS {
                return Err(Limit::Blocks);
            }
            self.blocks.push((corner, EMPTY_ROWS));
        }
        Ok(&mut self.blocks[self.last_used].1)
    }
}

/// Joins each plane's blocks into a tree, unless they lie so far apart that it would be too large.
pub fn assemble(mut planes: Vec<Vec<Block>>) -> Result<Pattern, Limit> {
    let corners = || planes.iter().flatten().map(|&(corner, _)| corner);
    let origin = corners()
        .reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y)))
        .unwrap_or_default();
    // How many levels above the leaves two blocks first share a node.
    let apart = |a: Point, b: Point| {
        let (a, b) = (a - origin, b - origin);
        (i128::BITS - (((a.x ^ b.x) | (a.y ^ b.y)) >> LEAF_LEVEL).leading_zeros()) as usize
    };
    if corners().map(|corner| apart(corner, origin)).sum::<usize>() > MAX_TREE_NODES {
        // In the tree's own order, each block adds just the nodes that the one before it lacks.
        let mut nodes = 0;
        for blocks in &mut planes {
            blocks.sort_unstable_by(|a, b| {
                let (a, b) = (a.0 - origin, b.0 - origin);
                if (a.x ^ b.x).leading_zeros() < (a.y ^ b.y).leading_zeros() {
                    a.x.cmp(&b.x)
                } else {
                    a.y.cmp(&b.y)
                }
            });
            nodes += blocks
                .windows(2)
                .map(|pair| apart(pair[0].0, pair[1].0))
                .sum::<usize>();
        }
        if nodes > MAX_TREE_NODES {
            return Err(Limit::TreeNodes);
        }
    }
    Ok(Pattern::default().with_blocks(planes))
}
