//! Zeroed memory straight from the operating system.
//!
//! An engine reserves its whole budget at once and pays only for the pages it touches, so nothing
//! is ever copied to grow. Huge pages, where there are any, spare most misses in the TLB.

use memmap2::{MmapMut, MmapOptions};

pub const HUGE_PAGE: usize = 2 << 20;

/// Budgets above this are treated as this, so that a reservation always fits the address space.
pub const MAX_BUDGET: u64 = if usize::BITS < 64 { 1 << 29 } else { 1 << 40 };

/// At least `bytes` of zeroes, if the system grants them.
pub fn reserve(bytes: usize) -> Option<MmapMut> {
    // Linux aligns a mapping for huge pages only if its length is a multiple of theirs.
    let length = if bytes < HUGE_PAGE / 8 {
        bytes.max(1)
    } else {
        bytes.checked_next_multiple_of(HUGE_PAGE)?
    };
    let pages = MmapOptions::new()
        .len(length)
        .no_reserve_swap()
        .map_anon()
        .ok()?;
    // Only a hint: small pages work too.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Some(pages)
}
