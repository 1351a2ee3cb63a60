//! The square that a tree covers, and growing or shrinking it to fit the cells.

use super::node::{LEAF_LEVEL, Node, grandchild, quarter_offset, subquad};
use crate::geometry::{Point, Rect};

/// The square that a node covers. Its side is `2^level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub corner: Point,
    pub level: u8,
}

impl Frame {
    /// The frame of one leaf.
    pub fn leaf_at(corner: Point) -> Self {
        Self {
            corner,
            level: LEAF_LEVEL,
        }
    }

    /// The smallest frame that starts at the corner of `rect` and holds it.
    pub fn around(rect: Rect) -> Self {
        Self::leaf_at(rect.corner()).covering(rect)
    }

    pub fn rect(self) -> Rect {
        let side = 1 << self.level;
        Rect::new(self.corner.x, self.corner.y, side, side)
    }

    /// The frame of one of a node's children.
    pub fn quarter(self, quarter: usize) -> Self {
        Self {
            corner: self.corner + quarter_offset(quarter, self.level),
            level: self.level - 1,
        }
    }

    /// Doubles the frame until it holds `rect`. The old frame remains one of its nodes.
    pub fn covering(mut self, rect: Rect) -> Self {
        while !self.rect().encloses(rect) {
            let side = 1 << self.level;
            if rect.x < self.corner.x {
                self.corner.x -= side;
            }
            if rect.y < self.corner.y {
                self.corner.y -= side;
            }
            self.level += 1;
        }
        self
    }
}

/// Replaces the roots, which cover `frame`, by the smallest that hold every cell, and gives their
/// frame.
pub fn shrink_to_fit(roots: &mut [Node], mut frame: Frame) -> Frame {
    while let Some(half) = shrink_to_child(roots, frame).or_else(|| shrink_inwards(roots, frame)) {
        frame = half;
    }
    frame
}

/// Halves the roots if only one of their quarters is in use.
fn shrink_to_child(roots: &mut [Node], frame: Frame) -> Option<Frame> {
    if frame.level == LEAF_LEVEL {
        return None;
    }
    let is_used = |&quarter: &usize| {
        roots
            .iter()
            .any(|root| !root.children()[quarter].is_empty())
    };
    let mut used = (0..4).filter(is_used);
    let only = used.next()?;
    if used.next().is_some() {
        return None;
    }
    for root in roots {
        *root = root.children()[only].clone();
    }
    Some(frame.quarter(only))
}

/// Halves the roots if the cells lie in a 2×2 of grandchildren that straddles their quarters.
fn shrink_inwards(roots: &mut [Node], frame: Frame) -> Option<Frame> {
    /// The column and row at which each such 2×2 starts, the middle one first.
    const STARTS: [(usize, usize); 5] = [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)];

    if frame.level < LEAF_LEVEL + 2 {
        return None;
    }
    let (left, top) = STARTS
        .into_iter()
        .find(|&(left, top)| roots.iter().all(|root| lies_in_subquad(root, left, top)))?;
    for root in roots {
        let children = subquad(root.children().each_ref(), left, top);
        *root = Node::branch(children.map(Node::clone));
    }
    let grandchild_side: i128 = 1 << (frame.level - 2);
    let offset = Point::new(
        left as i128 * grandchild_side,
        top as i128 * grandchild_side,
    );
    Some(Frame {
        corner: frame.corner + offset,
        level: frame.level - 1,
    })
}

/// Whether every grandchild is empty, but for the 2×2 that starts in column `left` and row `top`.
fn lies_in_subquad(root: &Node, left: usize, top: usize) -> bool {
    for row in 0..4 {
        for column in 0..4 {
            let is_inside = (left..left + 2).contains(&column) && (top..top + 2).contains(&row);
            if !is_inside && !grandchild(root.children().each_ref(), column, row).is_empty() {
                return false;
            }
        }
    }
    true
}
