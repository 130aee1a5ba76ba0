//! The engine's settings.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Engine, memory};
use crate::search::{EngineError, Settings, Strength, VectorLevel};

impl Engine {
    pub(crate) const MAX_THREADS: usize = 1024;

    /// Replaces the hash table by an empty one of this size, unless it has that size already.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), EngineError> {
        Settings::check_hash(megabytes)?;
        let held = self.settings.table.megabytes();
        if megabytes == held {
            return Ok(());
        }
        memory::check_table(megabytes, held)?;
        self.settings.replace_table(megabytes)?;
        // Touching every page now keeps page faults off the clock.
        self.clear_hash();
        Ok(())
    }

    /// Empties the hash table and the threads' histories.
    pub fn clear_hash(&mut self) {
        self.halt();
        self.pool.wait();
        let (table, parts) = (Arc::clone(&self.settings.table), self.pool.len());
        self.pool.broadcast(move |part, thinker| {
            table.clear(part, parts);
            thinker.clear();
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
        if self.settings.load_network(path)? {
            self.clear_hash();
        }
        Ok(self.settings.describe_network())
    }

    /// Sets how many best lines later searches find, from 1 to 256.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        self.settings.set_multi_pv(lines)
    }

    /// Sets the time that each answer is expected to lose on its way to the clock.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.settings.options.move_overhead = overhead;
    }

    /// Sets how well later searches play, by a [`Strength`] or a [`Level`](crate::Level).
    pub fn set_strength(&mut self, strength: impl Into<Strength>) {
        self.settings.strength = strength.into();
    }

    /// Fixes the errors of weakened play, so that it repeats. With none, each game has new ones.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
        self.settings.seed = seed.unwrap_or_else(rand::random);
    }

    /// Searches with these instructions instead of the best available. Only the speed changes.
    pub fn set_vector_level(&mut self, level: VectorLevel) -> Result<(), EngineError> {
        self.settings.set_vector_level(level)
    }

    /// Uses the Syzygy tables in these folders instead of any earlier ones. Missing folders and
    /// damaged files are passed over and named in the summary. A build without tablebases refuses.
    ///
    /// Only one engine in a process can have tables at a time. The library that reads them also
    /// names each cut file on standard output and standard error.
    pub fn set_tablebases(
        &mut self,
        folders: &[std::path::PathBuf],
    ) -> Result<crate::TableSummary, EngineError> {
        // The table may hold proofs, and the workers must let go of the old files.
        self.clear_hash();
        self.settings.load_tablebases(folders)
    }

    /// Probes only positions with at most this many pieces, kings included.
    pub fn set_probe_limit(&mut self, pieces: u32) {
        self.settings.options.probe_limit = pieces;
    }

    /// Probes the largest tables only with at least this many plies left to search, 1 at first.
    /// More spares a slow disk.
    pub fn set_probe_depth(&mut self, plies: u32) {
        self.settings.options.probe_depth = plies;
    }
}
