//! Finding the cells nearest to a rectangle, such as the view.
//!
//! The search always opens the nearest node that it knows of. It stops at one that is small for its
//! distance, since a long row of cells far away would otherwise be opened leaf by leaf.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cells::set_bits;
use super::frame::Frame;
use super::node::{LEAF_LEVEL, Node};
use super::pattern::Pattern;
use crate::geometry::{Point, Rect};

/// A node is small if its distance is this many times its side.
const DISTANCES_PER_SIDE: i128 = 32;

/// So is one that would fit this many times along the rectangle: less than a pixel of a view.
const SIDES_PER_RECT: i128 = 4096;

/// A square that holds at least one cell.
struct Candidate<'a> {
    square: Rect,
    /// A single cell has none.
    node: Option<(&'a Node, Frame)>,
}

impl Pattern {
    /// A square with cells in it, about as near to `rect` as any. It overlaps `rect` if any cell does.
    pub fn nearest_to(&self, rect: Rect) -> Option<Rect> {
        let mut candidates = Vec::new();
        // Of equally near candidates the newest comes first, which leads straight down the tree.
        let mut nearest_first = BinaryHeap::new();
        let mut found = Vec::from_iter(Candidate::of_node(self.occupied(), self.frame()));
        loop {
            for candidate in found {
                nearest_first.push((Reverse(distance(candidate.square, rect)), candidates.len()));
                candidates.push(candidate);
            }
            let (Reverse(distance), index) = nearest_first.pop()?;
            let Candidate { square, node } = candidates[index];
            let small = (distance / DISTANCES_PER_SIDE).max(rect.longer_side() / SIDES_PER_RECT);
            match node {
                Some((node, frame)) if square.width > small && !rect.encloses(square) => {
                    found = parts(node, frame);
                }
                _ => return Some(square),
            }
        }
    }
}

impl<'a> Candidate<'a> {
    fn of_node(node: &'a Node, frame: Frame) -> Option<Self> {
        (!node.is_empty()).then(|| Self {
            square: frame.rect(),
            node: Some((node, frame)),
        })
    }
}

/// A node's quarters that are not empty, or a leaf's cells.
fn parts(node: &Node, frame: Frame) -> Vec<Candidate<'_>> {
    let mut parts = Vec::new();
    if frame.level > LEAF_LEVEL {
        for (quarter, child) in node.children().iter().enumerate() {
            parts.extend(Candidate::of_node(child, frame.quarter(quarter)));
        }
    } else {
        for (y, &row) in (0..).zip(node.rows()) {
            for x in set_bits(row.into()) {
                let square = Rect::of_cell(frame.corner + Point::new(x.into(), y));
                parts.push(Candidate { square, node: None });
            }
        }
    }
    parts
}

/// The steps along rows and columns from one to the other: 0 if they overlap.
fn distance(a: Rect, b: Rect) -> i128 {
    let across = (a.x - b.last().x).max(b.x - a.last().x).max(0);
    let down = (a.y - b.last().y).max(b.y - a.last().y).max(0);
    across + down
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_square_has_a_cell_and_is_nearly_as_near_as_any(
            cells in prop::collection::vec((-3000_i128..3000, -300_i128..300), 1..30),
        ) {
            let view = Rect::new(-200, -70, 333, 150);
            let points = cells.iter().map(|&(x, y)| Point::new(x, y));
            let pattern = Pattern::from_points(points.clone());
            let least = points.map(|point| distance(Rect::of_cell(point), view)).min().unwrap();
            let square = pattern.nearest_to(view).unwrap();
            prop_assert!(!pattern.cropped(square).is_empty());
            prop_assert_eq!(square.overlaps(view), least == 0);
            prop_assert!((least * 9 / 10..=least).contains(&distance(square, view)));
        }
    }

    #[test]
    fn an_endless_row_just_outside_a_vast_view_is_not_walked_along() {
        let row = Pattern::filled(Rect::new(0, -1, 1 << 100, 1));
        let square = row.nearest_to(Rect::new(0, 0, 1 << 100, 1 << 100)).unwrap();
        assert!(square.width <= 1 << 88);
        assert_eq!(Pattern::default().nearest_to(square), None);
    }
}
