//! What holds from one search to the next, and how a search is set up from it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::control::{Job, Options, Root};
use super::table::Table;
use super::{EngineError, Limits, Strength, VectorLevel};
use crate::chess::Position;
use crate::eval::{Network, endings};
use crate::game::Game;
use crate::tablebase::{TableSummary, Tablebase};

/// The table of a weakened search, which is its own.
const WEAKENED_HASH: usize = 1;

pub(crate) struct Settings {
    pub options: Options,
    pub strength: Strength,
    /// What decides the errors of weakened play.
    pub seed: u64,
    pub table: Arc<Table>,
}

impl Settings {
    pub const DEFAULT_HASH: usize = 16;
    pub const MAX_HASH: usize = 1 << 25;
    pub const MAX_MULTI_PV: usize = 256;
    pub const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(10);

    pub fn new(hash_megabytes: usize) -> Result<Settings, EngineError> {
        let options = Options::new(Settings::DEFAULT_MOVE_OVERHEAD);
        Ok(Settings {
            options,
            strength: Strength::FULL,
            seed: 0,
            table: allocate(hash_megabytes)?,
        })
    }

    /// Sets up a search for up to this many threads, and readies the table for it.
    pub fn begin(&self, game: &Game, limits: Limits, threads: usize) -> Job {
        let job = match self.strength.weaken(
            game.position(),
            &limits,
            self.options.multi_pv,
            self.seed,
        ) {
            None => {
                let root = Root::new(game, &limits, self.options.probing());
                Job::new(root, limits, self.options.clone(), Arc::clone(&self.table), None, threads)
            }
            Some((limits, handicap)) => {
                // Flawed scores stay out of the real table, and the size of that plays no part.
                let table = allocate(WEAKENED_HASH).unwrap_or_else(|_| Arc::clone(&self.table));
                let root = Root::new(game, &limits, None);
                Job::new(root, limits, self.options.clone(), table, Some(handicap), 1)
            }
        };
        job.table.begin_search();
        job
    }

    /// In centipawns.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let network = &self.options.network;
        network
            .scale()
            .outlook(position)
            .centipawns(endings::judge(position, network.evaluate(position)))
    }

    pub fn check_hash(megabytes: usize) -> Result<(), EngineError> {
        EngineError::check_range("Hash", megabytes as u64, 1, Settings::MAX_HASH as u64)
    }

    pub fn replace_table(&mut self, megabytes: usize) -> Result<(), EngineError> {
        self.table = allocate(megabytes)?;
        Ok(())
    }

    /// Returns whether it is another network, whose evaluations the table does not hold.
    pub fn load_network(&mut self, path: Option<&Path>) -> Result<bool, EngineError> {
        let load = |path: &Path| {
            Network::load(path).map_err(|cause| EngineError::Network(path.into(), cause))
        };
        let network = path.map(load).transpose()?.map_or_else(Network::embedded, Arc::new);
        Ok(std::mem::replace(&mut self.options.network, network) != self.options.network)
    }

    pub fn describe_network(&self) -> String {
        let network = &self.options.network;
        format!("network {} with {} neurons", network.name(), network.shape().hidden)
    }

    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        EngineError::check_range("MultiPV", lines as u64, 1, Settings::MAX_MULTI_PV as u64)?;
        self.options.multi_pv = lines;
        Ok(())
    }

    pub fn set_vector_level(&mut self, level: VectorLevel) -> Result<(), EngineError> {
        self.options.vector_level = level.detect().ok_or(EngineError::Unsupported(level))?;
        Ok(())
    }

    /// No job may still hold the old tables.
    pub fn load_tablebases(
        &mut self,
        folders: &[std::path::PathBuf],
    ) -> Result<TableSummary, EngineError> {
        self.options.tablebase = None;
        if folders.is_empty() {
            return Ok(TableSummary::default());
        }
        let (tablebase, summary) = Tablebase::load(folders).map_err(EngineError::Tablebases)?;
        self.options.tablebase = Some(Arc::new(tablebase));
        Ok(summary)
    }
}

fn allocate(megabytes: usize) -> Result<Arc<Table>, EngineError> {
    Settings::check_hash(megabytes)?;
    Table::new(megabytes).map(Arc::new).map_err(|cause| EngineError::Memory(megabytes, cause))
}
