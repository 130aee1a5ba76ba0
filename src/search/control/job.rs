//! One search, as all of its threads see it. Nothing in it is changed once it is made.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fearless_simd::Level;

use super::handicap::Handicap;
use super::root::{Probing, Root};
use crate::eval::Network;
use crate::search::Limits;
use crate::search::params::Params;
use crate::search::table::Table;
use crate::tablebase::{self, Tablebase};

/// The choices that a user makes for all searches alike.
#[derive(Clone)]
pub(crate) struct Options {
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub network: Arc<Network>,
    pub vector_level: Level,
    pub params: Params,
    pub tablebase: Option<Arc<Tablebase>>,
    /// The most pieces for which the tables are used.
    pub probe_limit: u32,
    pub probe_depth: u32,
}

impl Options {
    pub fn new(move_overhead: Duration) -> Options {
        Options {
            multi_pv: 1,
            move_overhead,
            network: Network::embedded(),
            vector_level: Level::new(),
            params: Params::DEFAULT,
            tablebase: None,
            probe_limit: tablebase::MAX_PIECES,
            probe_depth: 1,
        }
    }

    pub fn probing(&self) -> Option<Probing> {
        let tablebase = self.tablebase.clone()?;
        Some(Probing {
            pieces: self.probe_limit.min(tablebase.pieces()),
            least_depth: self.probe_depth.try_into().unwrap_or(i32::MAX),
            tablebase,
        })
    }
}

/// One thread's counts, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Counters {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

pub(crate) struct Job {
    pub root: Root,
    pub limits: Limits,
    pub options: Options,
    pub table: Arc<Table>,
    pub handicap: Option<Handicap>,
    /// One for each thread that takes part.
    pub counters: Vec<Counters>,
}

impl Job {
    pub fn new(
        root: Root,
        limits: Limits,
        options: Options,
        table: Arc<Table>,
        handicap: Option<Handicap>,
        threads: usize,
    ) -> Job {
        let counters = (0..threads).map(|_| Counters::default()).collect();
        Job { root, limits, options, table, handicap, counters }
    }

    /// The positions that all threads have visited.
    pub fn nodes(&self) -> u64 {
        self.counters.iter().map(|counters| counters.nodes.load(Relaxed)).sum()
    }

    pub fn tablebase_hits(&self) -> u64 {
        let below_root = self.counters.iter().map(|counters| counters.tablebase_hits.load(Relaxed));
        self.root.tablebase_hits() + below_root.sum::<u64>()
    }
}
