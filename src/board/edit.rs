//! Editing operations. Each gives a new pattern that shares what did not change.

use super::algebra::{self, SetOp};
use super::node::{LEAF_LEVEL, Node};
use super::pattern::{Frame, MAX_PLANES, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;

impl Pattern {
    /// A rectangle of cells in state 1, however large.
    pub fn filled(rect: Rect) -> Self {
        let frame = Frame {
            corner: rect.corner(),
            level: LEAF_LEVEL,
        }
        .covering(rect);
        Self::from_planes(
            vec![algebra::rectangle(
                rect.translated(-frame.corner),
                frame.level,
            )],
            frame,
        )
    }

    pub fn translated(&self, offset: Point) -> Self {
        let Frame { corner, level } = self.frame();
        Self::from_planes(
            self.planes().to_vec(),
            Frame {
                corner: corner + offset,
                level,
            },
        )
    }

    /// Moved so that its bounds lie around the origin, as a bounded grid does.
    pub fn centered(&self) -> Self {
        self.bounds()
            .map_or_else(Self::default, |bounds| self.translated(-bounds.center()))
    }

    /// Turned about the cell at the origin.
    pub fn turned(&self, turn: Turn) -> Self {
        let frame = Frame {
            corner: self.frame().rect().turned(turn).corner(),
            level: self.frame().level,
        };
        Self::from_planes(
            self.planes()
                .iter()
                .map(|plane| algebra::turn(plane, turn))
                .collect(),
            frame,
        )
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
        let inside = self.cropped(rect).painted(1);
        self.cleared(rect)
            .combined(&inside.combined(&Self::filled(rect), SetOp::Xor), SetOp::Or)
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
        let cells = (0..MAX_PLANES).fold(self.occupied().clone(), |cells, bit| {
            let op = if state >> bit & 1 == 1 {
                SetOp::And
            } else {
                SetOp::AndNot
            };
            algebra::combine(&cells, self.planes().get(bit).unwrap_or(&Node::Empty), op)
        });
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
        let two_state = self.planes().len() == 1 && top.planes().len() == 1;
        if two_state {
            self.combined(top, SetOp::Or)
        } else {
            self.without(top).combined(top, SetOp::Or)
        }
    }

    /// Combines the two plane by plane. The result keeps the alignment of the larger.
    pub(super) fn combined(&self, other: &Self, op: SetOp) -> Self {
        let (larger, smaller) = if self.planes()[0].leaf_count() >= other.planes()[0].leaf_count()
            && !self.is_empty()
        {
            (self, other)
        } else {
            (other, self)
        };
        let frame = smaller
            .bounds()
            .map_or(larger.frame(), |bounds| larger.frame().covering(bounds));
        let (mut ours, mut theirs) = (self.planes_in(frame), other.planes_in(frame));
        let count = ours.len().max(theirs.len());
        ours.resize(count, Node::Empty);
        theirs.resize(count, Node::Empty);
        Self::from_planes(
            ours.iter()
                .zip(&theirs)
                .map(|(a, b)| algebra::combine(a, b, op))
                .collect(),
            frame,
        )
    }

    fn masked_by_rect(&self, rect: Rect, op: SetOp) -> Self {
        let Frame { corner, level } = self.frame();
        self.masked(&algebra::rectangle(rect.translated(-corner), level), op)
    }

    fn masked(&self, mask: &Node, op: SetOp) -> Self {
        Self::from_planes(
            self.planes()
                .iter()
                .map(|plane| algebra::combine(plane, mask, op))
                .collect(),
            self.frame(),
        )
    }
}
