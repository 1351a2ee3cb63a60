//! The index of a table: 32-bit slots, in groups that each fill a cache line.
//!
//! A slot holds a record's number, and in the bits that numbers do not need yet, a tag from the
//! hash, so that a miss seldom touches a record. A line fills from the front, and a key goes in the
//! first of its lines that has room.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;

use super::hashing::{Hash, LINE_SLOTS};
use crate::engine::sync::AtomicU32;

pub const EMPTY_SLOT: u32 = 0;

pub type Line = [AtomicU32; LINE_SLOTS];

/// What a line held, as by a relaxed load of each slot.
pub type Snapshot = [u32; LINE_SLOTS];

#[inline(always)]
pub fn snapshot(line: &Line) -> Snapshot {
    let mut slots = [EMPTY_SLOT; _];
    for (value, slot) in slots.iter_mut().zip(line) {
        *value = slot.load(Relaxed);
    }
    slots
}

#[inline(always)]
pub fn used_slots(snapshot: &Snapshot) -> usize {
    let mut used = 0_u32;
    for &slot in snapshot {
        used += u32::from(slot != EMPTY_SLOT);
    }
    used as usize
}

#[inline(always)]
pub fn is_full(line: &Line) -> bool {
    line[LINE_SLOTS - 1].load(Relaxed) != EMPTY_SLOT
}

/// The first slot of a line that looks empty, or its last slot. It is found with no branch.
#[inline(always)]
pub fn first_empty(line: &Line) -> usize {
    let mut first = 0;
    for half in [8, 4, 2, 1] {
        first += half * usize::from(line[first + half - 1].load(Relaxed) != EMPTY_SLOT);
    }
    first
}

/// A view of the slots, small enough to stay in registers.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    lines: &'a [Line],
    /// The number of slots, less one. These are also the bits of a slot that hold the number.
    mask: u32,
}

impl<'a> Index<'a> {
    /// The number of `slots` is a power of two.
    #[inline(always)]
    pub fn new(slots: &'a [AtomicU32]) -> Self {
        let mask = (slots.len() - 1) as u32;
        let (lines, _) = slots.as_chunks();
        assert!(!lines.is_empty());
        Self { lines, mask }
    }

    /// The line that has the slot at this position, which wraps around.
    #[inline(always)]
    pub fn line(self, position: u32) -> &'a Line {
        &self.lines[(position as usize / LINE_SLOTS) & (self.lines.len() - 1)]
    }

    /// The lines that a key may be in, in order and without end.
    #[inline(always)]
    pub fn lines_for(self, hash: Hash) -> impl Iterator<Item = &'a Line> {
        let next = move |position: &u32| Some(position.wrapping_add(hash.leap()));
        std::iter::successors(Some(hash.position), next).map(move |position| self.line(position))
    }

    #[inline(always)]
    pub fn tag(self, hash: Hash) -> u32 {
        hash.random & !self.mask
    }

    /// The number in a slot, if that has the tag of this hash.
    #[inline(always)]
    pub fn number(self, entry: u32, hash: Hash) -> Option<u32> {
        let number = entry ^ self.tag(hash);
        (number <= self.mask).then_some(number)
    }

    /// The lowest number in a line that has the tag of this hash, or 0.
    #[inline(always)]
    pub fn guess(self, snapshot: &Snapshot, hash: Hash) -> u32 {
        // A slot with the tag is left with its number alone, which is less than any other slot.
        let mut least = u32::MAX;
        for &entry in snapshot {
            least = least.min(entry ^ self.tag(hash));
        }
        select_unpredictable(least <= self.mask, least, 0)
    }
}
