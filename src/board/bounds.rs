//! The smallest rectangle around a tree's set bits, found from each side in turn.

use super::frame::Frame;
use super::node::{LEAF_LEVEL, Node};
use crate::geometry::{Point, Rect};

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The two quarters of a node that touch this side.
    fn quarters(self) -> [usize; 2] {
        match self {
            Self::Left => [0, 2],
            Self::Right => [1, 3],
            Self::Top => [0, 1],
            Self::Bottom => [2, 3],
        }
    }
}

/// The bounds of the tree that covers `frame`, unless it is empty.
pub fn of_tree(root: &Node, frame: Frame) -> Option<Rect> {
    if root.is_empty() {
        return None;
    }
    let margin = |side: Side| margin(root, frame.level, side);
    let first = frame.rect().corner() + Point::new(margin(Side::Left), margin(Side::Top));
    let last = frame.rect().last() - Point::new(margin(Side::Right), margin(Side::Bottom));
    Some(Rect::spanning(first, last))
}

/// The empty columns or rows between one side of a non-empty node and its nearest set bit.
fn margin(root: &Node, level: u8, side: Side) -> i128 {
    // The distinct nodes of the outermost strip that is not empty.
    let mut strip = vec![root];
    let mut margin = 0;
    for child_level in (LEAF_LEVEL..level).rev() {
        let mut half = children_along(&strip, side);
        if half.is_empty() {
            half = children_along(&strip, side.opposite());
            margin += 1 << child_level;
        }
        strip = half;
    }
    margin + i128::from(margin_of_leaves(&strip, side))
}

/// The distinct, non-empty children that touch one side of their parents.
fn children_along<'a>(parents: &[&'a Node], side: Side) -> Vec<&'a Node> {
    let mut children = Vec::new();
    for parent in parents {
        for quarter in side.quarters() {
            let child = &parent.children()[quarter];
            if !child.is_empty() {
                children.push(child);
            }
        }
    }
    children.sort_unstable_by_key(|child| child.address());
    children.dedup_by_key(|child| child.address());
    children
}

fn margin_of_leaves(leaves: &[&Node], side: Side) -> u32 {
    // A bit for each column, or each row, that holds a cell.
    let mut used = 0;
    for leaf in leaves {
        for (y, &row) in leaf.rows().iter().enumerate() {
            used |= match side {
                Side::Left | Side::Right => row,
                Side::Top | Side::Bottom => u32::from(row != 0) << y,
            };
        }
    }
    match side {
        Side::Left | Side::Top => used.trailing_zeros(),
        Side::Right | Side::Bottom => used.leading_zeros(),
    }
}
