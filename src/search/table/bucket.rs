//! How entries lie in memory.

use std::sync::atomic::{AtomicU16, AtomicU64};

pub(super) const SLOTS: usize = 3;

/// Entries that share half a cache line, each with 16 bits of its position's key.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Bucket {
    pub entries: [AtomicU64; SLOTS],
    pub tags: [AtomicU16; SLOTS],
}
