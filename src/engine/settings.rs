//! The engine's settings.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, System};

use super::{Engine, EngineError, Strength, VectorLevel};
use crate::eval::Network;
use crate::search::Table;

impl Engine {
    pub(crate) const DEFAULT_HASH: usize = 16;
    pub(crate) const MAX_HASH: usize = 1 << 25;
    pub(crate) const MAX_THREADS: usize = 1024;
    pub(crate) const MAX_MULTI_PV: usize = 256;
    pub(crate) const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(10);

    /// Replaces the hash table by an empty one of this size, unless it has that size already.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), EngineError> {
        EngineError::check_range("Hash", megabytes as u64, 1, Engine::MAX_HASH as u64)?;
        if megabytes == self.hash_megabytes {
            return Ok(());
        }
        // Systems promise memory that they lack, and kill the process that then touches it.
        let room = free_megabytes().saturating_add(self.hash_megabytes);
        if megabytes > room {
            let cause = io::Error::other(format!("only {room} MB are free"));
            return Err(EngineError::Memory(megabytes, cause));
        }
        self.table = allocate(megabytes)?;
        self.hash_megabytes = megabytes;
        // Touching every page now keeps page faults off the clock.
        self.clear_hash();
        Ok(())
    }

    /// Empties the hash table and the threads' histories.
    pub fn clear_hash(&mut self) {
        self.halt();
        self.pool.wait();
        let (table, parts) = (Arc::clone(&self.table), self.pool.len());
        self.pool.broadcast(move |part, searcher| {
            table.clear(part, parts);
            searcher.clear();
        });
        self.pool.wait();
    }

    /// Sets how many threads search, from 1 to 1024. Only one thread repeats its results exactly.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        EngineError::check_range("Threads", threads as u64, 1, Engine::MAX_THREADS as u64)?;
        self.halt();
        self.pool.resize(threads)
    }

    /// Evaluates with the network in this file or, given none, with the embedded one.
    /// Returns a description of the network now in use.
    pub fn set_network(&mut self, path: Option<&Path>) -> Result<String, EngineError> {
        let network = match path {
            None => Network::embedded(),
            Some(path) => Arc::new(
                Network::load(path).map_err(|cause| EngineError::Network(path.into(), cause))?,
            ),
        };
        if network != self.network {
            self.network = network;
            // The table holds the old network's evaluations.
            self.clear_hash();
        }
        Ok(format!("network {} with {} neurons", self.network.name(), self.network.shape().hidden))
    }

    /// Sets how many best lines later searches find, from 1 to 256.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        EngineError::check_range("MultiPV", lines as u64, 1, Engine::MAX_MULTI_PV as u64)?;
        self.multi_pv = lines;
        Ok(())
    }

    /// Sets the time that each answer is expected to lose on its way to the clock.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.move_overhead = overhead;
    }

    /// Sets how well later searches play, by a [`Strength`] or a [`Level`](super::Level).
    pub fn set_strength(&mut self, strength: impl Into<Strength>) {
        self.strength = strength.into();
    }

    /// Fixes the errors of weakened play, so that it repeats. With none, each game has new ones.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
        self.game_seed = seed.unwrap_or_else(rand::random);
    }

    /// Searches with these instructions instead of the best available. Only the speed changes.
    pub fn set_vector_level(&mut self, level: VectorLevel) -> Result<(), EngineError> {
        self.vector_level = level.detect().ok_or(EngineError::Unsupported(level))?;
        Ok(())
    }
}

pub(super) fn allocate(megabytes: usize) -> Result<Arc<Table>, EngineError> {
    Table::new(megabytes).map(Arc::new).map_err(|cause| EngineError::Memory(megabytes, cause))
}

fn free_megabytes() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return usize::MAX;
    }
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    (system.available_memory().min(container.unwrap_or(u64::MAX)) >> 20) as usize
}
