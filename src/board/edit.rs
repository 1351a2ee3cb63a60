//! Editing operations. Each gives a new pattern that shares what did not change.

use super::algebra::{self, SetOp};
use super::frame::Frame;
use super::node::Node;
use super::pattern::{MAX_PLANES, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;

impl Pattern {
    /// A rectangle of cells in state 1, however large.
    pub fn filled(rect: Rect) -> Self {
        let frame = Frame::around(rect);
        let plane = algebra::rectangle(rect.translated(-frame.corner), frame.level);
        Self::from_planes(vec![plane], frame)
    }

    pub fn translated(&self, offset: Point) -> Self {
        let mut frame = self.frame();
        frame.corner = frame.corner + offset;
        Self::from_planes(self.planes().to_vec(), frame)
    }

    /// Moved so that its bounds lie around the origin, as a bounded grid does.
    pub fn centered(&self) -> Self {
        match self.bounds() {
            Some(bounds) => self.translated(-bounds.center()),
            None => Self::default(),
        }
    }

    /// Turned about the cell at the origin.
    pub fn turned(&self, turn: Turn) -> Self {
        let mut frame = self.frame();
        frame.corner = frame.rect().turned(turn).corner();
        let planes = self
            .planes()
            .iter()
            .map(|plane| algebra::turned(plane, turn));
        Self::from_planes(planes.collect(), frame)
    }

    /// Only the cells inside `rect`.
    pub fn cropped(&self, rect: Rect) -> Self {
        if self.fits_in(rect) {
            self.clone()
        } else {
            self.masked_by_rect(rect, SetOp::And)
        }
    }

    /// Only the cells outside `rect`.
    pub fn cleared(&self, rect: Rect) -> Self {
        self.masked_by_rect(rect, SetOp::AndNot)
    }

    /// Inside `rect`, empty cells take state 1 and all others become empty.
    pub fn inverted(&self, rect: Rect) -> Self {
        let occupied = self.cropped(rect).painted(1);
        let empty = occupied.combined(&Self::filled(rect), SetOp::Xor);
        self.cleared(rect).combined(&empty, SetOp::Or)
    }

    /// Every non-zero cell takes `state`.
    pub fn painted(&self, state: u8) -> Self {
        let plane = |bit: usize| {
            if state >> bit & 1 == 1 {
                self.occupied().clone()
            } else {
                Node::Empty
            }
        };
        Self::from_planes((0..MAX_PLANES).map(plane).collect(), self.frame())
    }

    /// Only the cells in `state`, which is not zero, as a two-state pattern.
    pub fn in_state(&self, state: u8) -> Self {
        let mut cells = self.occupied().clone();
        for bit in 0..MAX_PLANES {
            let op = if state >> bit & 1 == 1 {
                SetOp::And
            } else {
                SetOp::AndNot
            };
            cells = algebra::combine(&cells, self.plane(bit), op);
        }
        Self::from_planes(vec![cells], self.frame())
    }

    /// The cells of one rule under another. Between families only the live cells carry over.
    pub fn carried_over(&self, from: &Rule, to: &Rule) -> Self {
        if from.states() == 2 || from.shares_states_with(to) {
            return self.clone();
        }
        let mut live = Self::default();
        for state in (1..=self.max_state()).filter(|&state| from.is_alive(state)) {
            live = live.overlaid(&self.in_state(state));
        }
        live
    }

    /// Without the cells that are non-zero in `mask`.
    pub fn without(&self, mask: &Self) -> Self {
        let mask = mask.painted(1).planes_in(self.frame());
        self.masked(&mask[0], SetOp::AndNot)
    }

    /// With the non-zero cells of `top` laid over it.
    pub fn overlaid(&self, top: &Self) -> Self {
        let are_two_state = self.planes().len() == 1 && top.planes().len() == 1;
        if are_two_state {
            self.combined(top, SetOp::Or)
        } else {
            self.without(top).combined(top, SetOp::Or)
        }
    }

    fn masked_by_rect(&self, rect: Rect, op: SetOp) -> Self {
        let Frame { corner, level } = self.frame();
        self.masked(&algebra::rectangle(rect.translated(-corner), level), op)
    }

    fn masked(&self, mask: &Node, op: SetOp) -> Self {
        let planes = self
            .planes()
            .iter()
            .map(|plane| algebra::combine(plane, mask, op));
        Self::from_planes(planes.collect(), self.frame())
    }
}
