//! The memory behind the hash table where there is no system to map it from.

use std::io;

use super::bucket::Bucket;

pub(super) struct Memory(Vec<Bucket>);

impl Memory {
    pub fn new(bytes: usize) -> io::Result<Memory> {
        let (mut buckets, count) = (Vec::new(), bytes / size_of::<Bucket>());
        buckets.try_reserve_exact(count)?;
        buckets.resize_with(count, Bucket::default);
        Ok(Memory(buckets))
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        &self.0
    }
}
