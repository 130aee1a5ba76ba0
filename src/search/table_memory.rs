//! The memory behind the hash table: zeroed, and on huge pages where the system offers them.
#![expect(unsafe_code, reason = "views a memory map as atomics, and prefetches from it")]

use std::io;
use std::sync::atomic::{AtomicU16, AtomicU64};

use memmap2::{MmapMut, MmapRaw};

pub(super) const SLOTS: usize = 3;
const HUGE_PAGE: usize = 2 << 20;

/// Entries that share half a cache line, each with 16 bits of its position's key.
#[repr(C, align(32))]
pub(super) struct Bucket {
    pub entries: [AtomicU64; SLOTS],
    pub tags: [AtomicU16; SLOTS],
}

pub(super) struct TableMemory {
    map: MmapRaw,
    /// Bytes before the first huge page boundary.
    padding: usize,
    buckets: usize,
}

impl TableMemory {
    pub fn new(bytes: usize) -> io::Result<TableMemory> {
        let map = MmapRaw::from(MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE))?);
        let padding = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Only advice: small pages are slower, but work.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, padding, bytes);
        Ok(TableMemory { map, padding, buckets: bytes / size_of::<Bucket>() })
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        // SAFETY: the map lives as long as `self` and holds `buckets` aligned buckets after its
        // padding. Any bytes are a valid bucket, and all access goes through its atomics.
        unsafe {
            std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.padding).cast(), self.buckets)
        }
    }
}

/// Starts loading a value into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on timing, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
