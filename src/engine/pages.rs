//! Arrays in zeroed memory that comes straight from the operating system.
//!
//! A page costs nothing until it is touched, and Linux can resize an array without copying it. Huge
//! pages, where there are any, spare most misses in the TLB.
#![expect(unsafe_code, reason = "mapped bytes are used as an array")]

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::slice;
use std::sync::atomic::{AtomicU8, AtomicU32};

use memmap2::{MmapMut, MmapOptions, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

/// Budgets above this are treated as this, so that a reservation always fits the address space.
pub const MAX_BUDGET: u64 = if usize::BITS < 64 { 1 << 29 } else { 1 << 40 };

/// A type that can live in [`Pages`].
///
/// # Safety
///
/// All zeroes must be a valid value, and the alignment must be at most a page's.
pub unsafe trait Zeroed {}

// SAFETY: an integer.
unsafe impl Zeroed for AtomicU8 {}
// SAFETY: an integer.
unsafe impl Zeroed for AtomicU32 {}
// SAFETY: an integer.
unsafe impl Zeroed for UnsafeCell<u64> {}

/// The system would not give this much memory.
#[derive(Clone, Copy, Debug)]
pub struct Refused {
    pub bytes: u64,
}

/// An array whose elements start as zeroes, and are never dropped.
pub struct Pages<T> {
    /// Room for at least `len` elements. Whatever follows them is zero.
    map: MmapRaw,
    len: usize,
    elements: PhantomData<T>,
}

impl<T: Zeroed> Pages<T> {
    pub fn new(len: usize) -> Result<Self, Refused> {
        Ok(Self {
            map: map(Self::map_bytes(len))?.into(),
            len,
            elements: PhantomData,
        })
    }

    fn map_bytes(len: usize) -> usize {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE / 8 {
            return bytes.max(1);
        }
        // Linux aligns a mapping for huge pages only if its length is a multiple of theirs.
        bytes.checked_next_multiple_of(HUGE_PAGE).unwrap_or(bytes)
    }

    /// Sets some elements back to zero. Where it can, it returns their pages to the system.
    pub fn clear(&mut self, elements: Range<usize>) {
        assert!(elements.start <= elements.end && elements.end <= self.len);
        let bytes = elements.start * size_of::<T>()..elements.end * size_of::<T>();
        let whole_pages =
            bytes.start.next_multiple_of(HUGE_PAGE)..bytes.end / HUGE_PAGE * HUGE_PAGE;
        if !whole_pages.is_empty() && self.discard(whole_pages.clone()) {
            self.bytes_mut()[bytes.start..whole_pages.start].fill(0);
            self.bytes_mut()[whole_pages.end..bytes.end].fill(0);
        } else {
            self.bytes_mut()[bytes].fill(0);
        }
    }

    /// Says whether the system took these whole pages back, after which they read as zeroes.
    #[cfg(target_os = "linux")]
    fn discard(&mut self, bytes: Range<usize>) -> bool {
        let advice = memmap2::UncheckedAdvice::DontNeed;
        // SAFETY: `&mut self` excludes every reference to the elements, and zeroes are valid ones.
        unsafe {
            self.map
                .unchecked_advise_range(advice, bytes.start, bytes.len())
        }
        .is_ok()
    }

    #[cfg(not(target_os = "linux"))]
    fn discard(&mut self, _bytes: Range<usize>) -> bool {
        false
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: the mapping is writable, and `&mut self` excludes every other access.
        unsafe { slice::from_raw_parts_mut(self.map.as_mut_ptr(), self.map.len()) }
    }
}

impl<T: Zeroed> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is aligned to a page, and holds `len` valid elements.
        unsafe { slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroed> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` excludes every other access.
        unsafe { slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}

fn map(bytes: usize) -> Result<MmapMut, Refused> {
    let Ok(map) = MmapOptions::new().len(bytes).no_reserve_swap().map_anon() else {
        return Err(Refused {
            bytes: bytes as u64,
        });
    };
    // Only a hint: small pages work too.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
