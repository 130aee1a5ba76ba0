//! The memory behind a hash table: zeroed, and on huge pages where the system offers them.
#![expect(unsafe_code, reason = "views a memory map as atomics")]

use std::io;
use std::marker::PhantomData;

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

pub(crate) struct Memory<Bucket> {
    map: MmapRaw,
    /// Bytes before the first huge page boundary.
    padding: usize,
    buckets: usize,
    kind: PhantomData<Bucket>,
}

impl<Bucket: Zeroable> Memory<Bucket> {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let map = MmapRaw::from(MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE))?);
        let padding = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Only advice: small pages are slower, but work.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, padding, bytes);
        Ok(Memory { map, padding, buckets: bytes / size_of::<Bucket>(), kind: PhantomData })
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        // SAFETY: the map lives as long as `self` and holds `buckets` aligned buckets after its
        // padding. They start as zeros, which are valid, and change only through these references.
        unsafe {
            std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.padding).cast(), self.buckets)
        }
    }
}
