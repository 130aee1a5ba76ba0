//! Sharing a count among threads.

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

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().flat_map(|mv| position.play(mv))
}
