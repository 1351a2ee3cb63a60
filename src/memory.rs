//! How much memory the process may use.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// The budget that the user chose, or 0.
static CHOSEN: AtomicU64 = AtomicU64::new(0);

/// The budget in bytes: the one that was set, or else a quarter of what the machine has.
pub fn budget() -> u64 {
    static DEFAULT: LazyLock<u64> = LazyLock::new(|| machine_memory().unwrap_or(4 << 30) / 4);
    match CHOSEN.load(Ordering::Relaxed) {
        0 => *DEFAULT,
        chosen => chosen,
    }
}

pub fn set_budget(bytes: u64) {
    CHOSEN.store(bytes, Ordering::Relaxed);
}

fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let total = Some(system.total_memory()).filter(|&total| total > 0)?;
    Some(
        system
            .cgroup_limits()
            .map_or(total, |limits| limits.total_memory.min(total)),
    )
}
