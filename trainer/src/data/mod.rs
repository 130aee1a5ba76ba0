//! Stored positions: their records, their files, and what can be learnt from them.

pub mod commentary;
pub mod dataset;
pub mod odds;
pub mod record;
pub mod shard;
