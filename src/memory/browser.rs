//! The memory of a page: at most 4 GiB, which never shrinks, and of which a browser may give far less.

/// What is kept free for the window, so that it can go on once an engine has been refused.
const HEADROOM: usize = 32 << 20;

/// Boards, their history and the holes between them can take as much again, and more.
pub fn default_budget() -> u64 {
    512 << 20
}

/// A browser does not say what it would refuse.
pub fn system_limit() -> Option<u64> {
    None
}

/// Whether many small allocations, of so many bytes in all, are safe. One that failed would end the page.
///
/// It takes the memory and frees it. The heap keeps it, so the answer holds until that is used.
pub fn has_room_for(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes.saturating_add(HEADROOM));
    // The optimiser would otherwise leave the allocation out, and assume that it succeeds.
    std::hint::black_box(&mut trial);
    outcome.is_ok()
}

/// How many of the `wanted` bytes a history of boards may take.
pub fn history_limit(wanted: u64) -> u64 {
    (super::budget() / 4).min(wanted)
}

pub fn most_threads() -> usize {
    1
}
