//! Sharing a count among threads.

use std::collections::HashSet;

use anyhow::{Context, Result};
use backrank::{PerftStats, PerftTable, Position};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A count is split into at least this many parts, to keep threads busy and progress smooth.
const PARTS: usize = 500;
/// Subtrees no deeper than this are too small to split.
const WHOLE_DEPTH: u32 = 4;

pub const TOO_LARGE: &str = "the count does not fit in 64 bits";

pub struct Counter {
    pool: ThreadPool,
    table: Option<PerftTable>,
}

impl Counter {
    pub fn new(threads: usize, megabytes: Option<usize>) -> Result<Counter> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.with_context(|| format!("cannot start {threads} threads"))?;
        Ok(Counter { pool, table: megabytes.map(PerftTable::new).transpose()? })
    }

    /// `progress` hears the share of each part that is done.
    pub fn leaves(
        &self,
        position: &Position,
        depth: u32,
        progress: impl Fn(f64) + Sync,
    ) -> Result<u64> {
        let count = |part: &Position, depth| match &self.table {
            Some(table) => table.perft(part, depth),
            None => Some(part.perft(depth)),
        };
        let parts = self.in_parts(position, depth, count, progress);
        parts.into_iter().try_fold(0u64, |sum, leaves| sum.checked_add(leaves?)).context(TOO_LARGE)
    }

    pub fn stats(
        &self,
        position: &Position,
        depth: u32,
        progress: impl Fn(f64) + Sync,
    ) -> PerftStats {
        self.in_parts(position, depth, Position::perft_stats, progress).into_iter().sum()
    }

    fn in_parts<T: Send>(
        &self,
        position: &Position,
        mut depth: u32,
        count: impl Fn(&Position, u32) -> T + Sync,
        progress: impl Fn(f64) + Sync,
    ) -> Vec<T> {
        let mut parts = vec![*position];
        while parts.len() < PARTS && depth > WHOLE_DEPTH {
            parts = parts.iter().flat_map(children).collect();
            depth -= 1;
        }
        let count_part = |part| {
            let counted = count(part, depth);
            progress(1.0 / parts.len() as f64);
            counted
        };
        match &parts[..] {
            [whole] => vec![count_part(whole)],
            _ => self.pool.install(|| parts.par_iter().map(count_part).collect()),
        }
    }
}

/// How much of a table a count can put to use. A larger one takes longer to clear, and answers
/// more slowly, than a count of a few seconds can repay.
pub fn useful_megabytes(position: &Position, depth: u32) -> usize {
    const AMPLE_UP_TO_DEPTH_6: usize = 128;
    const ENTRIES_PER_MEGABYTE: usize = 1 << 16;
    let distinct = |plies: u32| {
        let mut level = vec![*position];
        for _ in 1..plies {
            level = level.iter().flat_map(children).collect();
        }
        level.iter().flat_map(children).map(|child| child.key()).collect::<HashSet<_>>().len()
    };
    match depth {
        ..=6 => AMPLE_UP_TO_DEPTH_6,
        // Most entries lie two plies from the leaves. Take the growth up to there as steady.
        7..=8 => {
            let (near, far) = (distinct(depth - 6), distinct(depth - 4));
            let entries = far.saturating_mul(far / near.max(1));
            (entries / ENTRIES_PER_MEGABYTE).max(AMPLE_UP_TO_DEPTH_6)
        }
        _ => usize::MAX,
    }
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().flat_map(|mv| position.play(mv))
}
