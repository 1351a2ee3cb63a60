//! Zeroed memory from the heap, for a browser, where nothing can be mapped.
//!
//! Moving a large region holds the page up, and leaves a hole that is too small for the next. So a
//! region that must move takes far more room than it needs, which costs little until it is touched.

use std::cell::UnsafeCell;
use std::ops::Range;

use super::Refused;

const LINE_BYTES: usize = 64;

/// A region that must move takes room for this many times its size.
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
        region.reserve(count)?;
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
        if count < self.lines.capacity() / (2 * GROWTH) {
            return false;
        }
        if count > self.lines.capacity() {
            let budget = (crate::memory::budget() / LINE_BYTES as u64) as usize;
            let ample = (GROWTH * self.lines.len()).min(budget).max(count);
            if self.reserve(ample).is_err() {
                return false;
            }
        }
        self.set_line_count(count);
        true
    }

    /// A browser never takes memory back.
    pub fn discard(&mut self, _bytes: Range<usize>) -> bool {
        false
    }

    /// Makes room for this many lines in all.
    fn reserve(&mut self, count: usize) -> Result<(), Refused> {
        let added = count - self.lines.len();
        self.lines.try_reserve_exact(added).map_err(|_| Refused)
    }

    fn set_line_count(&mut self, count: usize) {
        self.lines.resize_with(count, Line::default);
    }
}
