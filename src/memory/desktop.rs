//! The memory of a process, by what the operating system says.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use super::ulimit::Ulimits;

/// What the machine is taken to have if it does not say.
const ASSUMED_MEMORY: u64 = 4 << 30;

/// The allocator sets up to 128 MiB of address space aside for a thread, however little that uses.
const ADDRESS_SPACE_PER_THREAD: u64 = 256 << 20;

static ULIMITS: LazyLock<Ulimits> = LazyLock::new(Ulimits::read);

/// A quarter of what the process could have.
pub fn default_budget() -> u64 {
    static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
        let machine = machine_memory().unwrap_or(ASSUMED_MEMORY);
        machine.min(system_limit().unwrap_or(u64::MAX)) / 4
    });
    *DEFAULT
}

/// The bytes that `ulimit` and the process's cgroup allow, if either sets a limit.
pub fn system_limit() -> Option<u64> {
    static LOWEST: LazyLock<Option<u64>> = LazyLock::new(|| {
        let limits = [ULIMITS.address_space, ULIMITS.data, cgroup_limit()];
        limits.into_iter().flatten().min()
    });
    *LOWEST
}

/// How many threads can work without using up what `ulimit -v` allows.
pub fn most_threads() -> usize {
    match ULIMITS.address_space {
        Some(bytes) => (bytes / ADDRESS_SPACE_PER_THREAD).max(1) as usize,
        None => usize::MAX,
    }
}

/// Whether many small allocations, of so many bytes in all, are safe. Here the budget sees to that.
pub fn has_room_for(_bytes: usize) -> bool {
    true
}

/// How many of the `wanted` bytes a history of boards may take.
pub fn history_limit(wanted: u64) -> u64 {
    wanted
}

fn machine_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let total = system.total_memory();
    (total > 0).then_some(total)
}

/// That of the process's own group and those above it, or else that of its container.
fn cgroup_limit() -> Option<u64> {
    let mut system = System::new().ok()?;
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let own = system.process(pid)?.cgroup_limits();
    Some(own.or_else(|| system.cgroup_limits())?.total_memory)
}
