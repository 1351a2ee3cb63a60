//! Going through a pattern block by block, or cell by cell.
//!
//! Shared nodes are visited once for each place that they have, so a whole walk takes time in
//! proportion to [`Pattern::block_count`], which may be astronomical.

use std::array::from_fn;
use std::fmt;

use super::frame::Frame;
use super::node::{LEAF_LEVEL, LEAF_SIDE, Node, Rows};
use super::pattern::{MAX_PLANES, Pattern};
use crate::geometry::{Point, Rect};

/// The most cells that a pattern's debug text lists.
const MAX_DEBUG_CELLS: u64 = 64;

impl Pattern {
    /// Visits each non-empty 32×32 block that touches `within`, with its corner and its rows in
    /// each plane. Check [`Self::block_count`] first.
    pub fn for_each_block(&self, within: Rect, mut visit: impl FnMut(Point, &[&Rows])) {
        Square::whole(self).for_each_block(Some(within), &mut visit);
    }

    /// Every non-zero cell with its state, block by block. Only the current block is expanded.
    pub fn cells_by_block(&self) -> impl Iterator<Item = (Point, u8)> {
        let stack = vec![Square::whole(self)];
        Blocks { stack }.flat_map(Square::leaf_cells)
    }

    /// Every non-zero cell with its state, in reading order. Check [`Self::count`] first.
    pub fn cells(&self) -> Vec<(Point, u8)> {
        let mut cells: Vec<(Point, u8)> = self.cells_by_block().collect();
        cells.sort_unstable_by_key(|(point, _)| point.reading_order());
        cells
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())?;
        if self.count() <= MAX_DEBUG_CELLS {
            for (point, state) in self.cells() {
                write!(f, " {},{}={state}", point.x, point.y)?;
            }
        }
        Ok(())
    }
}

/// One square of a pattern, with its node in each plane.
#[derive(Clone, Copy)]
struct Square<'a> {
    frame: Frame,
    planes: [&'a Node; MAX_PLANES],
    /// The planes from this one on are empty.
    plane_count: usize,
}

impl<'a> Square<'a> {
    fn whole(pattern: &'a Pattern) -> Self {
        Self {
            frame: pattern.frame(),
            planes: from_fn(|plane| pattern.plane(plane)),
            plane_count: pattern.planes().len(),
        }
    }

    /// `within` is `None` once the whole square is known to be wanted.
    fn for_each_block(&self, within: Option<Rect>, visit: &mut impl FnMut(Point, &[&Rows])) {
        if self.is_empty() || within.is_some_and(|within| !within.overlaps(self.frame.rect())) {
            return;
        }
        if self.frame.level == LEAF_LEVEL {
            let rows = self.planes.map(Node::rows);
            return visit(self.frame.corner, &rows[..self.plane_count]);
        }
        let within = within.filter(|within| !within.encloses(self.frame.rect()));
        for quarter in 0..4 {
            self.quarter(quarter).for_each_block(within, visit);
        }
    }

    fn is_empty(&self) -> bool {
        self.planes[..self.plane_count]
            .iter()
            .all(|node| node.is_empty())
    }

    fn quarter(mut self, quarter: usize) -> Self {
        self.frame = self.frame.quarter(quarter);
        for node in &mut self.planes[..self.plane_count] {
            *node = &node.children()[quarter];
        }
        self
    }

    /// The non-zero cells of a square at the leaf level, in reading order.
    fn leaf_cells(self) -> Vec<(Point, u8)> {
        let planes = &self.planes[..self.plane_count];
        let mut cells = Vec::with_capacity(planes[0].count() as usize);
        for y in 0..LEAF_SIDE {
            let occupied = planes.iter().fold(0, |all, leaf| all | leaf.rows()[y]);
            for x in set_bits(occupied.into()) {
                let mut state = 0;
                for (plane, leaf) in planes.iter().enumerate() {
                    state |= u8::from(leaf.has_bit(x as usize, y)) << plane;
                }
                cells.push((self.frame.corner + Point::new(x.into(), y as i128), state));
            }
        }
        cells
    }
}

/// The non-empty squares at the leaf level, depth first.
struct Blocks<'a> {
    /// The squares still to visit, the next one last.
    stack: Vec<Square<'a>>,
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Square<'a>;

    fn next(&mut self) -> Option<Square<'a>> {
        loop {
            let square = self.stack.pop()?;
            if square.is_empty() {
                continue;
            }
            if square.frame.level == LEAF_LEVEL {
                return Some(square);
            }
            for quarter in (0..4).rev() {
                self.stack.push(square.quarter(quarter));
            }
        }
    }
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros();
        word &= word - 1;
        Some(lowest)
    })
}
