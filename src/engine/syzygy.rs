//! The engine's tablebase settings.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Engine, EngineError};
use crate::tablebase::{TableSummary, Tablebase};

impl Engine {
    /// Uses the Syzygy tables in these folders instead of any earlier ones. Missing folders and
    /// cut files are passed over and named in the summary.
    ///
    /// Only one engine in a process can have tables at a time. The library that reads them also
    /// names each cut file on standard output and standard error.
    pub fn set_tablebases(&mut self, folders: &[PathBuf]) -> Result<TableSummary, EngineError> {
        // The table may hold proofs, and the workers must let go of the old files.
        self.clear_hash();
        self.tablebase = None;
        if folders.is_empty() {
            return Ok(TableSummary::default());
        }
        let (tablebase, summary) = Tablebase::load(folders).map_err(EngineError::Tablebases)?;
        self.tablebase = Some(Arc::new(tablebase));
        Ok(summary)
    }

    /// Probes only positions with at most this many pieces, kings included.
    pub fn set_probe_limit(&mut self, pieces: u32) {
        self.probe_limit = pieces;
    }
}
