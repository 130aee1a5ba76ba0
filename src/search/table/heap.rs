//! The memory behind the hash table where there is no system to map it from.

use std::io;

use bytemuck::Zeroable;

pub(crate) struct Memory<Bucket>(Vec<Bucket>);

impl<Bucket: Zeroable> Memory<Bucket> {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let (mut buckets, count) = (Vec::new(), bytes / size_of::<Bucket>());
        buckets.try_reserve_exact(count)?;
        buckets.resize_with(count, Bucket::zeroed);
        Ok(Memory(buckets))
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        &self.0
    }
}
