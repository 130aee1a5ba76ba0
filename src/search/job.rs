//! One search, as all of its threads see it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fearless_simd::Level;

use super::{Handicap, Limits, Params, Signals, Table};
use crate::chess::{Move, Position};
use crate::eval::Network;
use crate::game::Game;
use crate::tablebase::{RootVerdict, Tablebase};

/// One thread's counts, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counters {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

/// Everything that a search is given.
pub struct Job {
    pub(crate) position: Position,
    /// The keys of the positions that could be repeated, ending with the root's.
    pub(super) recent_keys: Vec<u64>,
    pub(crate) root_moves: Vec<Move>,
    /// What tablebases say of the legal moves, if they have the root.
    pub(super) root_verdicts: Vec<RootVerdict>,
    /// The tables to probe below the root, and up to how many pieces.
    pub(super) tablebase: Option<Arc<Tablebase>>,
    pub(super) tablebase_pieces: u32,
    pub(crate) limits: Limits,
    /// Once this many nodes are spent, no new iteration starts.
    pub soft_nodes: Option<u64>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) multi_pv: usize,
    pub(crate) move_overhead: Duration,
    /// The search's parameters.
    pub params: Params,
    /// What evaluates positions.
    pub network: Arc<Network>,
    pub(crate) vector_level: Level,
    pub(crate) table: Arc<Table>,
    pub(crate) signals: Arc<Signals>,
    pub(super) counters: Vec<Counters>,
}

impl Job {
    /// A search of the game's current position for one best line, on one thread.
    pub fn new(game: &Game, limits: Limits, table: Arc<Table>, signals: Arc<Signals>) -> Job {
        let mut root_moves = game.position().legal_moves();
        if root_moves.iter().any(|mv| limits.search_moves.contains(mv)) {
            root_moves.retain(|mv| limits.search_moves.contains(mv));
        }
        table.begin_search();
        Job {
            position: *game.position(),
            recent_keys: game.recent_keys().collect(),
            root_moves,
            root_verdicts: Vec::new(),
            tablebase: None,
            tablebase_pieces: 0,
            limits,
            soft_nodes: None,
            handicap: None,
            multi_pv: 1,
            move_overhead: Duration::ZERO,
            params: Params::DEFAULT,
            network: Network::embedded(),
            vector_level: Level::new(),
            table,
            signals,
            counters: vec![Counters::default()],
        }
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.counters.resize_with(threads, Counters::default);
    }

    pub(crate) fn threads(&self) -> usize {
        self.counters.len()
    }

    /// The positions that all threads have visited.
    pub fn nodes(&self) -> u64 {
        self.counters.iter().map(|counters| counters.nodes.load(Relaxed)).sum()
    }

    pub(crate) fn tablebase_hits(&self) -> u64 {
        self.counters.iter().map(|counters| counters.tablebase_hits.load(Relaxed)).sum()
    }
}
