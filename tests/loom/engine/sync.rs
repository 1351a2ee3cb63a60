//! Loom's atomics and cells. A cell panics at any access that is not ordered after the last write.
#![expect(unsafe_code, reason = "it mirrors unsafe functions")]

use loom::cell::UnsafeCell;
pub use loom::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, fence};

pub type Word = UnsafeCell<u64>;

/// Loom's cells do not lie end to end, so this gives a leaked copy.
pub unsafe fn read(words: &[Word]) -> &[u64] {
    let value = |word: &Word| word.with(|value| unsafe { *value });
    Vec::leak(words.iter().map(value).collect())
}

pub unsafe fn write(words: &[Word], values: &[u64]) {
    for (word, &value) in words.iter().zip(values) {
        word.with_mut(|place| unsafe { *place = value });
    }
}
