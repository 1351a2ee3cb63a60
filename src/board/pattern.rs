//! A pattern: the state of every cell, without a rule.
//!
//! Bit `p` of each cell's state is kept in plane `p`, a quadtree of its own, so a two-state pattern
//! is one tree of bits. The planes share a frame that may lie anywhere, which makes moving a
//! pattern free.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::algebra::{self, SetOp};
use super::frame::{self, Frame};
use super::node::{LEAF_LEVEL, LEAF_SIDE, Node};
use super::{bounds, shift};
use crate::geometry::{Point, Rect};

/// A state is a byte.
pub const MAX_PLANES: usize = 8;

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
        Self::from_planes(Vec::new(), Frame::leaf_at(Point::default()))
    }
}

impl Pattern {
    /// The pattern whose plane `p` is `planes[p]`. The frame shrinks to fit the cells.
    pub fn from_planes(mut planes: Vec<Node>, mut frame: Frame) -> Self {
        while planes.last().is_some_and(Node::is_empty) {
            planes.pop();
        }
        if planes.is_empty() {
            planes.push(Node::Empty);
            frame = Frame::leaf_at(Point::default());
        }
        let frame = frame::shrink_to_fit(&mut planes, frame);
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

    /// Plane `bit`, which is empty if no state has that bit.
    pub fn plane(&self, bit: usize) -> &Node {
        self.planes().get(bit).unwrap_or(&Node::Empty)
    }

    pub fn frame(&self) -> Frame {
        self.0.frame
    }

    /// The planes as they appear through another frame, which may cut cells off.
    pub fn planes_in(&self, frame: Frame) -> Vec<Node> {
        let offset = frame.corner - self.frame().corner;
        let window = |plane: &Node| shift::window(plane, self.frame().level, offset, frame.level);
        self.planes().iter().map(window).collect()
    }

    /// The plane of the cells whose state is not zero.
    pub fn occupied(&self) -> &Node {
        if let [only] = self.planes() {
            return only;
        }
        self.0.occupied.get_or_init(|| {
            let mut occupied = Node::Empty;
            for plane in self.planes() {
                occupied = algebra::combine(&occupied, plane, SetOp::Or);
            }
            occupied
        })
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

    /// How many 32×32 blocks hold a cell, saturating.
    pub fn block_count(&self) -> u64 {
        self.occupied().leaf_count()
    }

    /// Roughly the most memory that the pattern takes. Only a large one is searched for shared nodes.
    pub fn bytes(&self) -> usize {
        const SMALL_BYTES: u64 = 8 << 20;
        let bytes = |plane: &Node| {
            if plane.unshared_bytes() < SMALL_BYTES {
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

    /// Whether dropping this value would free nothing.
    pub fn has_clones(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// The smallest rectangle around the non-zero cells.
    pub fn bounds(&self) -> Option<Rect> {
        *self.0.bounds.get_or_init(|| {
            self.planes()
                .iter()
                .filter_map(|plane| bounds::of_tree(plane, self.frame()))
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
        let depth = self.frame().level - LEAF_LEVEL;
        let mut state = 0;
        for (bit, plane) in self.planes().iter().enumerate() {
            let leaf = plane.descendant(depth, x >> LEAF_LEVEL, y >> LEAF_LEVEL);
            let is_set = leaf.has_bit(x as usize % LEAF_SIDE, y as usize % LEAF_SIDE);
            state |= u8::from(is_set) << bit;
        }
        state
    }

    /// The highest state of any cell.
    pub fn max_state(&self) -> u8 {
        // From the highest bit down, keep the cells that have it, if any do.
        let mut candidates = self.occupied().clone();
        let mut state = 0;
        for (bit, plane) in self.planes().iter().enumerate().rev() {
            let with_bit = algebra::combine(&candidates, plane, SetOp::And);
            if !with_bit.is_empty() {
                candidates = with_bit;
                state |= 1 << bit;
            }
        }
        state
    }

    /// Combines the two plane by plane.
    pub(super) fn combined(&self, other: &Self, op: SetOp) -> Self {
        // Keeping the alignment of the larger means that only the smaller has to be shifted.
        let is_larger = self.plane(0).leaf_count() >= other.plane(0).leaf_count();
        let frame = if is_larger && !self.is_empty() {
            self.frame_covering(other)
        } else {
            other.frame_covering(self)
        };
        let mut ours = self.planes_in(frame);
        let mut theirs = other.planes_in(frame);
        let plane_count = ours.len().max(theirs.len());
        ours.resize(plane_count, Node::Empty);
        theirs.resize(plane_count, Node::Empty);
        let planes = ours
            .iter()
            .zip(&theirs)
            .map(|(a, b)| algebra::combine(a, b, op));
        Self::from_planes(planes.collect(), frame)
    }

    /// The frame, grown until it holds `other` as well.
    fn frame_covering(&self, other: &Self) -> Frame {
        match other.bounds() {
            Some(bounds) => self.frame().covering(bounds),
            None => self.frame(),
        }
    }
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
