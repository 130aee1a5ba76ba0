//! How much memory the system can give.

use sysinfo::{MemoryRefreshKind, System};

pub(super) fn free_megabytes() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return usize::MAX;
    }
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    (system.available_memory().min(container.unwrap_or(u64::MAX)) >> 20) as usize
}
