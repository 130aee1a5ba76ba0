//! A run's folder. Every file in it is replaced in one step, and the journal last of all.
//!
//! A generation's network is emphasised, and its checkpoint is plain.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use backrank::internals::Network;

use super::journal::{self, Journal};
use crate::data::dataset::Sample;
use crate::fit::checkpoint;
use crate::fit::emphasis::Emphasis;
use crate::fit::model::Model;
use crate::util;

pub struct Folder {
    root: PathBuf,
    /// The system lets go of it when the process ends, however that happens.
    _lock: File,
}

impl Folder {
    /// Takes the folder for this process. A new one starts from the embedded network.
    pub fn open(root: &Path, usual: &[Sample]) -> Result<(Folder, Journal)> {
        let cannot_write = || format!("cannot write to {}", root.display());
        for name in ["shards", "networks"] {
            fs::create_dir_all(root.join(name)).with_context(cannot_write)?;
        }
        let lock = File::create(root.join("lock")).with_context(cannot_write)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another `learn` is running in {}", root.display())
            }
            locked => locked.with_context(cannot_write)?,
        }
        let folder = Folder { root: root.to_owned(), _lock: lock };
        let path = folder.journal();
        if !path.try_exists()? {
            let network = Network::embedded();
            let plain = Emphasis::SHIPPED.inverse().apply(&Model::from_network(&network), usual);
            folder.save_network(0, &network)?;
            folder.save_model(0, &plain)?;
            folder.save_journal(&Journal::default())?;
        }
        let journal =
            read_journal(&path).with_context(|| format!("cannot use {}", path.display()))?;
        folder.publish(&journal)?;
        Ok((folder, journal))
    }

    pub fn shards(&self) -> PathBuf {
        self.root.join("shards")
    }

    /// Where a generation's match stores its games.
    pub fn match_games(&self, generation: usize) -> PathBuf {
        self.root.join("matches").join(generation.to_string())
    }

    pub fn best(&self) -> PathBuf {
        self.root.join("best.nnue")
    }

    pub fn network(&self, generation: usize) -> Result<Arc<Network>> {
        util::load_network(&self.file(generation, "nnue"))
    }

    pub fn plain_network(&self, generation: usize) -> Result<Arc<Network>> {
        self.model(generation)?.quantise().map(Arc::new)
    }

    pub fn save_network(&self, generation: usize, network: &Network) -> Result<()> {
        util::write_whole(&self.file(generation, "nnue"), &network.to_bytes())
    }

    pub fn model(&self, generation: usize) -> Result<Model> {
        checkpoint::load(&self.file(generation, checkpoint::EXTENSION))
    }

    pub fn save_model(&self, generation: usize, model: &Model) -> Result<()> {
        checkpoint::save(model, &self.file(generation, checkpoint::EXTENSION))
    }

    pub fn save_journal(&self, journal: &Journal) -> Result<()> {
        util::write_whole(&self.journal(), &serde_json::to_vec_pretty(journal)?)
    }

    /// Writes what people read, all of which follows from the journal.
    pub fn publish(&self, journal: &Journal) -> Result<()> {
        util::write_whole(&self.best(), &self.network(journal.best())?.to_bytes())?;
        let plain = self.plain_network(journal.best())?;
        util::write_whole(&self.root.join("plain.nnue"), &plain.to_bytes())?;
        util::write_whole(&self.root.join("log.txt"), journal.log().collect::<String>().as_bytes())
    }

    fn journal(&self) -> PathBuf {
        self.root.join("journal.json")
    }

    fn file(&self, generation: usize, extension: &str) -> PathBuf {
        self.root.join("networks").join(format!("{generation}.{extension}"))
    }
}

fn read_journal(path: &Path) -> Result<Journal> {
    let journal: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    ensure!(journal["format"] == journal::FORMAT, "it is not a journal");
    ensure!(
        journal["version"] == journal::VERSION,
        "it has unknown version {}",
        journal["version"]
    );
    Ok(serde_json::from_value(journal)?)
}
