//! Zeroed memory from the heap, for a browser, where nothing can be mapped.
//!
//! Moving a large region holds the page up, and leaves a hole that is too small for the next. So a
//! region that must move takes far more room than it needs, which costs little until it is touched.

use std::cell::UnsafeCell;
use std::ops::Range;

use super::Refused;
use crate::memory;

const LINE_BYTES: usize = 64;

/// Each size of room is this many times the one before, and the last is the budget.
const GROWTH: usize = 4;

#[repr(align(64))]
#[derive(Default)]
struct Line {
    _words: UnsafeCell<[u64; LINE_BYTES / 8]>,
}

pub struct Region {
    lines: Vec<Line>,
}

// SAFETY: a shared region gives out only a raw pointer, and its user answers for what is done with that.
unsafe impl Sync for Region {}

impl Region {
    pub fn new(bytes: usize) -> Result<Self, Refused> {
        let mut region = Self { lines: Vec::new() };
        let count = bytes.div_ceil(LINE_BYTES);
        region.move_to(count)?;
        region.set_line_count(count);
        Ok(region)
    }

    #[inline(always)]
    pub fn start(&self) -> *mut u8 {
        self.lines.as_ptr().cast_mut().cast()
    }

    pub fn len(&self) -> usize {
        self.lines.len() * LINE_BYTES
    }

    /// Says whether the region was resized. If not, the caller must copy it to a new one.
    pub fn resize(&mut self, bytes: usize) -> bool {
        let count = bytes.div_ceil(LINE_BYTES);
        if count < self.lines.len() / 2 {
            // Moving it leaves its memory to others.
            return false;
        }
        let has_room = count <= self.lines.capacity()
            || self.move_to(ample_room(count)).is_ok()
            || self.move_to(count + count / 4).is_ok();
        if !has_room {
            return false;
        }
        self.set_line_count(count);
        true
    }

    /// A browser never takes memory back.
    pub fn discard(&mut self, _bytes: Range<usize>) -> bool {
        false
    }

    /// Moves to room for this many lines, if that leaves memory for the rest of the program.
    fn move_to(&mut self, room: usize) -> Result<(), Refused> {
        let mut lines = Vec::new();
        lines.try_reserve_exact(room).map_err(|_| Refused)?;
        if !memory::has_room_for(0) {
            return Err(Refused);
        }
        lines.append(&mut self.lines);
        self.lines = lines;
        Ok(())
    }

    fn set_line_count(&mut self, count: usize) {
        self.lines.resize_with(count, Line::default);
    }
}

/// The least size of room that holds this many lines.
fn ample_room(count: usize) -> usize {
    let mut room = (memory::budget() / LINE_BYTES as u64) as usize;
    while room / GROWTH >= count.max(1) {
        room /= GROWTH;
    }
    room.max(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(region: &mut Region) -> &mut [u8] {
        // SAFETY: the region holds that many bytes, and is borrowed for as long as they are.
        unsafe { std::slice::from_raw_parts_mut(region.start(), region.len()) }
    }

    #[test]
    fn a_region_grows_by_zeroes_and_seldom_moves() {
        let mut region = Region::new(LINE_BYTES).unwrap();
        let mut moves = 0;
        for lines in 2..=1000 {
            bytes(&mut region).fill(7);
            let start = region.start();
            assert!(region.resize(lines * LINE_BYTES));
            moves += usize::from(region.start() != start);
            assert_eq!(region.start().addr() % LINE_BYTES, 0);
            let (old, new) = bytes(&mut region).split_at((lines - 1) * LINE_BYTES);
            assert!(old.iter().all(|&byte| byte == 7));
            assert_eq!(new, [0; LINE_BYTES]);
        }
        assert!(moves <= 6, "{moves}");
        assert!(!region.discard(0..LINE_BYTES));
    }

    #[test]
    fn a_region_that_cannot_be_had_is_refused() {
        assert!(Region::new(usize::MAX).is_err());
    }
}
