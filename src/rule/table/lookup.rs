//! A table's or a tree's answers, remembered so that most cost one multiplication and one read.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::matching::Matcher;
use super::tree::Tree;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::rule::Neighborhood;

/// Where the answers come from.
pub enum Source {
    Table(Matcher),
    Tree(Tree),
    /// Code that is too slow to ask each time, for a rule with von Neumann's neighbourhood.
    Function {
        states: u16,
        next_state: fn(u8, [u8; 8]) -> u8,
    },
}

impl Source {
    pub fn states(&self) -> u16 {
        match self {
            Self::Table(matcher) => matcher.table.states as u16,
            Self::Tree(tree) => tree.states as u16,
            Self::Function { states, .. } => *states,
        }
    }

    pub fn neighborhood(&self) -> Neighborhood {
        match self {
            Self::Table(matcher) => matcher.table.layout.neighborhood,
            Self::Tree(tree) => tree.neighborhood,
            Self::Function { .. } => Neighborhood::VonNeumann,
        }
    }

    /// A tree does not state its symmetry.
    pub fn states_symmetry(&self, turn: impl Fn(Point) -> Point) -> bool {
        match self {
            Self::Table(Matcher { table, .. }) => table.layout.allows(&table.symmetry, turn),
            Self::Tree(_) | Self::Function { .. } => NEIGHBOR_OFFSETS.map(turn) == NEIGHBOR_OFFSETS,
        }
    }

    #[cold]
    fn next_state(&self, state: u8, around: [u8; 8]) -> u8 {
        match self {
            Self::Table(matcher) => matcher.next_state(state, around),
            Self::Tree(tree) => tree.next_state(state, around),
            Self::Function { next_state, .. } => next_state(state, around),
        }
    }
}

const SLOT_BITS: u32 = 17;
const IN_USE: u64 = 1 << 16;
/// It is odd, so multiplying by it loses nothing.
const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A cache that all threads share, in which a new answer replaces the one in its slot.
///
/// The neighbours are scrambled into 64 bits. The top 17 choose the slot, and the slot holds the
/// rest. So one word proves its own answer, and no thread needs a lock:
///
/// ```text
/// | 47: the rest of the neighbours | 1: in use | 8: state | 8: new state |
/// ```
pub struct Lookup {
    pub(super) source: Source,
    /// A byte of ones for each surrounding cell that is a neighbour.
    neighbor_bytes: u64,
    slots: Box<[AtomicU64]>,
}

impl Lookup {
    pub fn new(source: Source) -> Self {
        let bits = source.neighborhood().bits();
        let bytes = std::array::from_fn(|at| if bits & (0x80 >> at) == 0 { 0 } else { u8::MAX });
        Self {
            source,
            neighbor_bytes: u64::from_le_bytes(bytes),
            slots: (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn neighborhood(&self) -> Neighborhood {
        self.source.neighborhood()
    }

    /// The new state of a cell with these eight around it, in reading order.
    #[inline]
    pub fn next_state(&self, state: u8, around: [u8; 8]) -> u8 {
        let neighbors = u64::from_le_bytes(around) & self.neighbor_bytes;
        let scrambled = (neighbors ^ (u64::from(state) << 4)).wrapping_mul(SCRAMBLE);
        let slot = &self.slots[(scrambled >> (u64::BITS - SLOT_BITS)) as usize];
        let question = (scrambled << SLOT_BITS) | IN_USE | (u64::from(state) << 8);
        let stored = slot.load(Relaxed);
        if stored >> 8 == question >> 8 {
            return stored as u8;
        }
        let answer = self.source.next_state(state, around);
        slot.store(question | u64::from(answer), Relaxed);
        answer
    }
}
