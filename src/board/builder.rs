//! Making patterns from loose cells and from 32×32 blocks.

use std::array::from_fn;

use foldhash::HashMap;

use super::node::{EMPTY_ROWS, LEAF_LEVEL, Node, Rows};
use super::pattern::{Frame, Pattern};
use crate::geometry::{Point, Rect};

/// A leaf of one plane, or [`Node::Empty`], with the place of its top-left cell.
pub type Block = (Point, Node);

impl Pattern {
    /// The pattern of these cells. Of two states for one place, the later wins.
    pub fn from_cells(cells: impl IntoIterator<Item = (Point, u8)>) -> Self {
        let mut planes: Vec<HashMap<Point, Rows>> = Vec::new();
        for (Point { x, y }, state) in cells {
            let needed = (u8::BITS - state.leading_zeros()) as usize;
            planes.resize_with(planes.len().max(needed), HashMap::default);
            for (bit, plane) in planes.iter_mut().enumerate() {
                let row = &mut plane
                    .entry(Point::new(x & !31, y & !31))
                    .or_insert(EMPTY_ROWS)[(y & 31) as usize];
                *row = *row & !(1 << (x & 31)) | u32::from(state >> bit & 1) << (x & 31);
            }
        }
        let blocks = |plane: HashMap<Point, Rows>| {
            plane
                .into_iter()
                .map(|(at, rows)| (at, Node::leaf(rows)))
                .collect()
        };
        Self::default().with_blocks(planes.into_iter().map(blocks).collect())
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
        let squares = planes.iter().flatten().map(|&(corner, _)| {
            Frame {
                corner,
                level: LEAF_LEVEL,
            }
            .rect()
        });
        let Some(span) = squares.reduce(Rect::union) else {
            return self.clone();
        };
        let start = if self.is_empty() {
            Frame {
                corner: span.corner(),
                level: LEAF_LEVEL,
            }
        } else {
            self.frame()
        };
        let frame = start.covering(span);
        let mut roots = self.planes_in(frame);
        roots.resize(roots.len().max(planes.len()), Node::Empty);
        for (root, blocks) in roots.iter_mut().zip(&mut planes) {
            *root = replace(root, frame, blocks);
        }
        Self::from_planes(roots, frame)
    }
}

fn replace(node: &Node, frame: Frame, blocks: &mut [Block]) -> Node {
    match blocks {
        [] => node.clone(),
        [.., (_, leaf)] if frame.level == LEAF_LEVEL => std::mem::take(leaf),
        _ => {
            let middle = frame.quarter(3).corner;
            let (north, south) = partition(blocks, |corner| corner.y < middle.y);
            let (nw, ne) = partition(north, |corner| corner.x < middle.x);
            let (sw, se) = partition(south, |corner| corner.x < middle.x);
            let quarters = [nw, ne, sw, se];
            Node::branch(from_fn(|at| {
                replace(&node.children()[at], frame.quarter(at), quarters[at])
            }))
        }
    }
}

fn partition(
    blocks: &mut [Block],
    is_first: impl Fn(Point) -> bool,
) -> (&mut [Block], &mut [Block]) {
    let mut first = 0;
    for at in 0..blocks.len() {
        if is_first(blocks[at].0) {
            blocks.swap(first, at);
            first += 1;
        }
    }
    blocks.split_at_mut(first)
}
