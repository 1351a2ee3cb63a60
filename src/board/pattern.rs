//! A pattern: the state of every cell, without a rule.
//!
//! Bit `p` of each cell's state is kept in plane `p`, a quadtree of its own, so a two-state pattern
//! is one tree of bits. The planes share a frame that may lie anywhere, which makes moving a
//! pattern free.

use std::fmt;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::algebra::{self, SetOp, quarter_offset};
use super::node::{EMPTY_ROWS, LEAF_LEVEL, Node, Rows, Side, grandchild, subquad};
use crate::geometry::{Point, Rect};

/// A state is a byte.
pub const MAX_PLANES: usize = 8;

/// The square that a root node covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub corner: Point,
    pub level: u8,
}

impl Frame {
    pub fn rect(self) -> Rect {
        Rect::new(
            self.corner.x,
            self.corner.y,
            1 << self.level,
            1 << self.level,
        )
    }

    pub fn quarter(self, at: usize) -> Self {
        Self {
            corner: self.corner + quarter_offset(at, self.level),
            level: self.level - 1,
        }
    }

    /// Doubles the frame until it holds `rect`. The old frame remains one of its nodes.
    pub fn covering(mut self, rect: Rect) -> Self {
        while !self.rect().encloses(rect) {
            self.corner.x -= i128::from(rect.x < self.corner.x) << self.level;
            self.corner.y -= i128::from(rect.y < self.corner.y) << self.level;
            self.level += 1;
        }
        self
    }
}

/// An immutable arrangement of cells, cheap to clone.
#[derive(Clone)]
pub struct Pattern(Arc<Shared>);

struct Shared {
    /// At least one; the last is empty only if it is the only one.
    planes: Vec<Node>,
    frame: Frame,
    occupied: OnceLock<Node>,
    bounds: OnceLock<Option<Rect>>,
}

impl Default for Pattern {
    fn default() -> Self {
        Self::from_planes(
            Vec::new(),
            Frame {
                corner: Point::default(),
                level: LEAF_LEVEL,
            },
        )
    }
}

impl Pattern {
    /// The pattern whose plane `p` is `planes[p]`. The frame shrinks to fit the cells.
    pub fn from_planes(mut planes: Vec<Node>, mut frame: Frame) -> Self {
        let used = planes
            .iter()
            .rposition(|plane| !plane.is_empty())
            .map_or(0, |last| last + 1);
        planes.resize(used.max(1), Node::Empty);
        if used == 0 {
            frame = Frame {
                corner: Point::default(),
                level: LEAF_LEVEL,
            };
        }
        while let Some(smaller) = halve(&mut planes, frame) {
            frame = smaller;
        }
        Self(Arc::new(Shared {
            planes,
            frame,
            occupied: OnceLock::new(),
            bounds: OnceLock::new(),
        }))
    }

    pub fn planes(&self) -> &[Node] {
        &self.0.planes
    }

    pub fn frame(&self) -> Frame {
        self.0.frame
    }

    /// The planes as they appear through another frame, which may cut cells off.
    pub fn planes_in(&self, frame: Frame) -> Vec<Node> {
        let offset = frame.corner - self.frame().corner;
        let window = |plane: &Node| algebra::window(plane, self.frame().level, offset, frame.level);
        self.planes().iter().map(window).collect()
    }

    /// The plane of the cells whose state is not zero.
    pub fn occupied(&self) -> &Node {
        match self.planes() {
            [only] => only,
            planes => self.0.occupied.get_or_init(|| {
                planes.iter().fold(Node::Empty, |all, plane| {
                    algebra::combine(&all, plane, SetOp::Or)
                })
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.planes().iter().all(Node::is_empty)
    }

    /// The number of non-zero cells, saturating.
    pub fn count(&self) -> u64 {
        self.occupied().count()
    }

    pub fn population(&self) -> BigUint {
        self.occupied().exact_count()
    }

    /// How many blocks [`Self::for_each_block`] visits, saturating.
    pub fn block_count(&self) -> u64 {
        self.occupied().leaf_count()
    }

    /// Roughly the most memory that the pattern takes. Only a large one is searched for shared nodes.
    pub fn bytes(&self) -> usize {
        const SMALL: u64 = 8 << 20;
        let bytes = |plane: &Node| {
            if plane.unshared_bytes() < SMALL {
                plane.unshared_bytes() as usize
            } else {
                plane.bytes()
            }
        };
        self.planes().iter().map(bytes).sum()
    }

    /// Whether both are clones of one value. Unlike `==`, this takes no time.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The smallest rectangle around the non-zero cells.
    pub fn bounds(&self) -> Option<Rect> {
        *self.0.bounds.get_or_init(|| {
            let of_plane = |plane: &Node| {
                let margin = |side: Side| plane.margin(self.frame().level, side);
                let square = self.frame().rect();
                Rect::spanning(
                    square.corner() + Point::new(margin(Side::Left), margin(Side::Top)),
                    square.last() - Point::new(margin(Side::Right), margin(Side::Bottom)),
                )
            };
            self.planes()
                .iter()
                .filter(|plane| !plane.is_empty())
                .map(of_plane)
                .reduce(Rect::union)
        })
    }

    pub fn fits_in(&self, rect: Rect) -> bool {
        rect.encloses(self.frame().rect())
            || self.bounds().is_none_or(|bounds| rect.encloses(bounds))
    }

    pub fn state(&self, point: Point) -> u8 {
        if !self.frame().rect().contains(point) {
            return 0;
        }
        let Point { x, y } = point - self.frame().corner;
        let quarter = |bit: u8| ((y >> bit & 1) * 2 + (x >> bit & 1)) as usize;
        self.planes().iter().rev().fold(0, |state, plane| {
            let levels = (LEAF_LEVEL..self.frame().level).rev();
            let leaf = levels.fold(plane, |node, bit| &node.children()[quarter(bit)]);
            state << 1 | (leaf.rows()[y as usize % 32] >> (x as usize % 32) & 1) as u8
        })
    }

    /// The highest state of any cell.
    pub fn max_state(&self) -> u8 {
        let mut candidates = self.occupied().clone();
        self.planes().iter().rev().fold(0, |state, plane| {
            let with_bit = algebra::combine(&candidates, plane, SetOp::And);
            let found = !with_bit.is_empty();
            if found {
                candidates = with_bit;
            }
            state << 1 | u8::from(found)
        })
    }

    /// Visits each non-empty 32×32 block that touches `within`, with its corner and its rows in
    /// each plane. Shared nodes are expanded, so check [`Self::block_count`] first.
    pub fn for_each_block(&self, within: Rect, mut visit: impl FnMut(Point, &[&Rows])) {
        fn walk(
            nodes: &[&Node],
            frame: Frame,
            within: Rect,
            visit: &mut impl FnMut(Point, &[&Rows]),
        ) {
            if nodes.iter().all(|node| node.is_empty())
                || frame.rect().intersection(within).is_none()
            {
                return;
            }
            if frame.level == LEAF_LEVEL {
                let mut rows = [&EMPTY_ROWS; MAX_PLANES];
                rows.iter_mut()
                    .zip(nodes)
                    .for_each(|(rows, node)| *rows = node.rows());
                return visit(frame.corner, &rows[..nodes.len()]);
            }
            for at in 0..4 {
                let mut children = [&Node::Empty; MAX_PLANES];
                children
                    .iter_mut()
                    .zip(nodes)
                    .for_each(|(child, node)| *child = &node.children()[at]);
                walk(&children[..nodes.len()], frame.quarter(at), within, visit);
            }
        }
        walk(
            &self.planes().iter().collect::<Vec<_>>(),
            self.frame(),
            within,
            &mut visit,
        );
    }

    /// Every non-zero cell with its state, in reading order. Check [`Self::count`] first.
    pub fn cells(&self) -> Vec<(Point, u8)> {
        let mut cells = Vec::new();
        self.for_each_block(self.frame().rect(), |corner, planes| {
            for y in 0..32 {
                let mut occupied = planes.iter().fold(0, |all, rows| all | rows[y]);
                while occupied != 0 {
                    let x = occupied.trailing_zeros();
                    occupied &= occupied - 1;
                    let state = planes
                        .iter()
                        .rev()
                        .fold(0, |state, rows| state << 1 | (rows[y] >> x & 1) as u8);
                    cells.push((corner + Point::new(x.into(), y as i128), state));
                }
            }
        });
        cells.sort_unstable_by_key(|(point, _)| point.reading_order());
        cells
    }
}

/// Replaces the roots by nodes of half their side, if one such square holds every cell.
fn halve(planes: &mut [Node], frame: Frame) -> Option<Frame> {
    if frame.level == LEAF_LEVEL {
        return None;
    }
    let unused = |at: usize| planes.iter().all(|plane| plane.children()[at].is_empty());
    if let Some(only) = (0..4).find(|&only| (0..4).all(|at| at == only || unused(at))) {
        planes
            .iter_mut()
            .for_each(|plane| *plane = plane.children()[only].clone());
        return Some(frame.quarter(only));
    }
    if frame.level == LEAF_LEVEL + 1 {
        return None;
    }
    let unused = |x: usize, y: usize| {
        planes
            .iter()
            .all(|plane| grandchild(plane.children().each_ref(), x, y).is_empty())
    };
    let holds_all = |&(left, top): &(usize, usize)| {
        let inside =
            |x: usize, y: usize| (left..left + 2).contains(&x) && (top..top + 2).contains(&y);
        (0..16).all(|at| inside(at % 4, at / 4) || unused(at % 4, at / 4))
    };
    let (x, y) = [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)]
        .into_iter()
        .find(holds_all)?;
    for plane in planes {
        *plane = Node::branch(subquad(plane.children().each_ref(), x, y).map(Node::clone));
    }
    let offset = Point::new(
        (x as i128) << (frame.level - 2),
        (y as i128) << (frame.level - 2),
    );
    Some(Frame {
        corner: frame.corner + offset,
        level: frame.level - 1,
    })
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other)
            || (self.count() == other.count()
                && self.bounds() == other.bounds()
                && self.combined(other, SetOp::Xor).is_empty())
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())?;
        for (point, state) in if self.count() <= 64 {
            self.cells()
        } else {
            Vec::new()
        } {
            write!(f, " {},{}={state}", point.x, point.y)?;
        }
        Ok(())
    }
}
