//! Making patterns from loose cells and from 32×32 blocks.

use std::array::from_fn;

use foldhash::HashMap;

use super::frame::Frame;
use super::node::{EMPTY_ROWS, LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use super::pattern::Pattern;
use crate::geometry::{Point, Rect};

/// A leaf of one plane, or [`Node::Empty`], with the place of its top-left cell.
pub type Block = (Point, Node);

impl Pattern {
    /// The pattern of these cells. Of two states for one place, the later wins.
    pub fn from_cells(cells: impl IntoIterator<Item = (Point, u8)>) -> Self {
        let mut planes: Vec<LooseBlocks> = Vec::new();
        for (cell, state) in cells {
            let planes_needed = (u8::BITS - state.leading_zeros()) as usize;
            if planes.len() < planes_needed {
                planes.resize_with(planes_needed, LooseBlocks::default);
            }
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.set(cell, state >> bit & 1 == 1);
            }
        }
        let planes = planes.into_iter().map(LooseBlocks::into_leaves).collect();
        Self::default().with_blocks(planes)
    }

    /// The two-state pattern in which these cells are alive.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        Self::from_cells(points.into_iter().map(|point| (point, 1)))
    }

    /// Replaces whole blocks: `planes[p]` lists those of plane `p`, each at most once.
    ///
    /// The blocks' corners must differ from each other, and from the frame of a pattern that is not
    /// empty, by multiples of 32.
    pub fn with_blocks(&self, mut planes: Vec<Vec<Block>>) -> Self {
        let blocks = planes.iter().flatten();
        let squares = blocks.map(|&(corner, _)| Frame::leaf_at(corner).rect());
        let Some(bounds) = squares.reduce(Rect::union) else {
            return self.clone();
        };
        let frame = if self.is_empty() {
            Frame::around(bounds)
        } else {
            self.frame().covering(bounds)
        };
        let mut roots = self.planes_in(frame);
        roots.resize(roots.len().max(planes.len()), Node::Empty);
        for (root, blocks) in roots.iter_mut().zip(&mut planes) {
            *root = with_leaves(root, frame, blocks);
        }
        Self::from_planes(roots, frame)
    }
}

/// The bits of one plane, before they are joined into a tree.
#[derive(Default)]
struct LooseBlocks {
    by_corner: HashMap<Point, Rows>,
}

impl LooseBlocks {
    fn set(&mut self, cell: Point, bit: bool) {
        let x = cell.x.rem_euclid(LEAF_SIDE as i128);
        let y = cell.y.rem_euclid(LEAF_SIDE as i128);
        let corner = cell - Point::new(x, y);
        let row = &mut self.by_corner.entry(corner).or_insert(EMPTY_ROWS)[y as usize];
        if bit {
            *row |= 1 << x;
        } else {
            *row &= !(1 << x);
        }
    }

    fn into_leaves(self) -> Vec<Block> {
        let blocks = self.by_corner.into_iter();
        blocks
            .map(|(corner, rows)| (corner, Node::leaf(rows)))
            .collect()
    }
}

/// The node that covers `frame`, with the leaves moved out of `blocks` in place of its own.
fn with_leaves(node: &Node, frame: Frame, blocks: &mut [Block]) -> Node {
    let Some((_, leaf)) = blocks.last_mut() else {
        return node.clone();
    };
    if frame.level == LEAF_LEVEL {
        return std::mem::take(leaf);
    }
    let middle = frame.rect().center();
    let (north, south) = partition(blocks, |corner| corner.y < middle.y);
    let (north_west, north_east) = partition(north, |corner| corner.x < middle.x);
    let (south_west, south_east) = partition(south, |corner| corner.x < middle.x);
    let by_quarter = [north_west, north_east, south_west, south_east];
    Node::branch(from_fn(|quarter| {
        with_leaves(
            &node.children()[quarter],
            frame.quarter(quarter),
            by_quarter[quarter],
        )
    }))
}

/// Sorts the blocks into those whose corner passes the test, and the rest.
fn partition(
    blocks: &mut [Block],
    is_first: impl Fn(Point) -> bool,
) -> (&mut [Block], &mut [Block]) {
    let mut first_count = 0;
    for index in 0..blocks.len() {
        let (corner, _) = blocks[index];
        if is_first(corner) {
            blocks.swap(first_count, index);
            first_count += 1;
        }
    }
    blocks.split_at_mut(first_count)
}
