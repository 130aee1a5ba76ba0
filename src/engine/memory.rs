//! How much memory the system can give.

use std::io;

use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, System};

use crate::search::EngineError;

/// Address space that threads and tables must leave over, for the small allocations of a search.
const HEADROOM: usize = 16 << 20;

/// Fails unless a table of this size could be had in place of `held` megabytes. Systems promise
/// memory that they lack, and kill the process that then touches it.
pub(super) fn check_table(megabytes: usize, held: usize) -> Result<(), EngineError> {
    let room = obtainable_megabytes(held);
    if megabytes > room {
        let cause = io::Error::other(format!("only {room} MB can be had"));
        return Err(EngineError::Memory(megabytes, cause));
    }
    check_room(megabytes.saturating_mul(1 << 20))
        .map_err(|cause| EngineError::Memory(megabytes, cause))
}

/// The most that could be had in place of `held` megabytes. Only Linux's count of what is free is
/// to be trusted; other systems make room on demand, and only their total is a limit.
fn obtainable_megabytes(held: usize) -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::everything());
    let megabytes = |bytes: u64| usize::try_from(bytes >> 20).unwrap_or(usize::MAX);
    if system.total_memory() == 0 {
        usize::MAX
    } else if cfg!(target_os = "linux") {
        let container =
            system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
        let free = system.available_memory().min(container.unwrap_or(u64::MAX));
        megabytes(free + system.free_swap()).saturating_add(held)
    } else {
        megabytes(system.total_memory())
    }
}

/// Fails unless these bytes could be mapped with room to spare. Under a cap on address space,
/// a small allocation that fails would abort the process.
pub(super) fn check_room(bytes: usize) -> io::Result<()> {
    MmapMut::map_anon(bytes.saturating_add(HEADROOM)).map(drop)
}
