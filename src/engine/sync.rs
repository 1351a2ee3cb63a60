//! What the threads of HashLife's table share. The tests in `tests/loom` put loom's versions in this file's place.
#![expect(
    unsafe_code,
    reason = "a leaf is read as plain words, so that SIMD can load it"
)]

use std::cell::UnsafeCell;
use std::slice;
pub use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, fence};

pub type Word = UnsafeCell<u64>;

/// # Safety
///
/// No thread may write the words while the result is in use.
#[inline(always)]
pub unsafe fn read(words: &[Word]) -> &[u64] {
    // SAFETY: a cell is laid out as its value, and the caller rules out writes.
    unsafe { slice::from_raw_parts(words.as_ptr().cast(), words.len()) }
}

/// # Safety
///
/// Nothing else may read or write the words during the call.
#[inline(always)]
pub unsafe fn write(words: &[Word], values: &[u64]) {
    let start = UnsafeCell::raw_get(words.as_ptr());
    // SAFETY: a cell is laid out as its value, and the caller rules out every other access.
    unsafe { slice::from_raw_parts_mut(start, words.len()) }.copy_from_slice(values);
}
