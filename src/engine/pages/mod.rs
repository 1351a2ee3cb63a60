//! Large arrays that start as zeroes, and that the system may refuse without ending the program.
//!
//! Their memory is a `Region`: mapped from the operating system, or in a browser taken from the heap.
#![expect(unsafe_code, reason = "mapped bytes are used as an array")]

#[cfg(any(target_family = "wasm", test))]
mod heap;
#[cfg(not(target_family = "wasm"))]
mod mapped;

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::slice;
use std::sync::atomic::{AtomicU8, AtomicU32};

#[cfg(target_family = "wasm")]
use self::heap::Region;
#[cfg(not(target_family = "wasm"))]
use self::mapped::Region;

/// The most bytes to add to an array ahead of need. On the heap they are cleared at once, which takes time.
pub const GROWTH_STEP: usize = if cfg!(target_family = "wasm") {
    4 << 20
} else {
    1 << 30
};

const HUGE_PAGE: usize = 2 << 20;

/// A type that can live in [`Pages`].
///
/// # Safety
///
/// All zeroes must be a valid value, and the alignment must be at most a cache line's.
pub unsafe trait Zeroed {}

// SAFETY: an integer.
unsafe impl Zeroed for AtomicU8 {}
// SAFETY: an integer.
unsafe impl Zeroed for AtomicU32 {}
// SAFETY: an integer.
unsafe impl Zeroed for UnsafeCell<u64> {}

/// The system would not give the memory.
#[derive(Clone, Copy, Debug)]
pub struct Refused;

/// An array whose elements start as zeroes, and are never dropped.
pub struct Pages<T> {
    /// Room for at least `len` elements. Whatever follows them is zero.
    region: Region,
    len: usize,
    elements: PhantomData<T>,
}

impl<T: Zeroed> Pages<T> {
    pub fn new(len: usize) -> Result<Self, Refused> {
        Ok(Self {
            region: Region::new(Self::region_bytes(len))?,
            len,
            elements: PhantomData,
        })
    }

    fn region_bytes(len: usize) -> usize {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE / 2 {
            return bytes.max(1);
        }
        // Linux aligns a mapping for huge pages only if its length is a multiple of theirs.
        bytes.checked_next_multiple_of(HUGE_PAGE).unwrap_or(bytes)
    }

    /// Adds zeroes at the end, or cuts elements off it.
    pub fn resize(&mut self, len: usize) -> Result<(), Refused> {
        let bytes = Self::region_bytes(len);
        let kept = self.len.min(len) * size_of::<T>();
        if bytes != self.region.len() && !self.region.resize(bytes) {
            let mut new = Self::new(len)?;
            new.bytes_mut()[..kept].copy_from_slice(&self.bytes_mut()[..kept]);
            *self = new;
        } else {
            let used = bytes.min(self.len * size_of::<T>());
            self.bytes_mut()[kept..used].fill(0);
        }
        self.len = len;
        Ok(())
    }

    /// Sets some elements back to zero. Where it can, it returns their pages to the system.
    pub fn clear(&mut self, elements: Range<usize>) {
        assert!(elements.start <= elements.end && elements.end <= self.len);
        let bytes = elements.start * size_of::<T>()..elements.end * size_of::<T>();
        let whole_pages =
            bytes.start.next_multiple_of(HUGE_PAGE)..bytes.end / HUGE_PAGE * HUGE_PAGE;
        if !whole_pages.is_empty() && self.region.discard(whole_pages.clone()) {
            self.bytes_mut()[bytes.start..whole_pages.start].fill(0);
            self.bytes_mut()[whole_pages.end..bytes.end].fill(0);
        } else {
            self.bytes_mut()[bytes].fill(0);
        }
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: the region is writable, and `&mut self` excludes every other access.
        unsafe { slice::from_raw_parts_mut(self.region.start(), self.region.len()) }
    }
}

impl<T: Zeroed> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the region is aligned to a cache line, and holds `len` valid elements.
        unsafe { slice::from_raw_parts(self.region.start().cast(), self.len) }
    }
}

impl<T: Zeroed> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` excludes every other access.
        unsafe { slice::from_raw_parts_mut(self.region.start().cast(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(pages: &mut Pages<AtomicU8>) -> Vec<usize> {
        (0..pages.len())
            .filter(|&at| *pages[at].get_mut() != 0)
            .collect()
    }

    #[test]
    fn resizing_keeps_the_elements_and_adds_only_zeroes() {
        let mut pages = Pages::<AtomicU8>::new(10).unwrap();
        let mut expected = Vec::new();
        for len in [
            100,
            HUGE_PAGE,
            2 * HUGE_PAGE,
            HUGE_PAGE - 9,
            HUGE_PAGE,
            50,
            100,
        ] {
            let last = pages.len() - 1;
            *pages[last].get_mut() = 1;
            expected.push(last);
            expected.retain(|&at| at < len);
            pages.resize(len).unwrap();
            assert_eq!(marked(&mut pages), expected, "{len}");
        }
    }

    #[test]
    fn clearing_reaches_exactly_its_range() {
        let end = 3 * HUGE_PAGE;
        let mut pages = Pages::<AtomicU8>::new(end).unwrap();
        pages.bytes_mut().fill(1);
        pages.clear(1..end - 1);
        assert_eq!(marked(&mut pages), [0, end - 1]);
    }
}
