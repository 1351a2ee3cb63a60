//! How much memory the process may use.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod ulimit;

use std::sync::atomic::{AtomicU64, Ordering};

#[cfg(target_family = "wasm")]
use self::browser as system;
#[cfg(not(target_family = "wasm"))]
use self::desktop as system;
pub use self::system::{has_room_for, history_limit, most_threads, system_limit};

/// The budget that the user chose, or 0.
static CHOSEN: AtomicU64 = AtomicU64::new(0);

/// The budget in bytes: the one that was set, or else a share of what the process could have.
pub fn budget() -> u64 {
    match CHOSEN.load(Ordering::Relaxed) {
        0 => system::default_budget(),
        chosen => chosen,
    }
}

pub fn set_budget(bytes: u64) {
    CHOSEN.store(bytes, Ordering::Relaxed);
}
