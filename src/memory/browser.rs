//! The memory of a page: at most 4 GiB, which never shrinks, and of which a browser may give far less.

pub fn default_budget() -> u64 {
    512 << 20
}

/// A browser does not say what it would refuse.
pub fn system_limit() -> Option<u64> {
    None
}

pub fn most_threads() -> usize {
    1
}
