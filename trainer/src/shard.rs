//! Training data on disk: files of `bulletformat` records, each beside a JSON manifest.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bulletformat::{BulletFormat, ChessBoard};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "backrank-shard";
const VERSION: u32 = 1;

/// Where a shard's games came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: String,
    version: u32,
    /// The checksum of the network that played them.
    pub network: String,
    /// The soft node limit of each move.
    pub nodes: u64,
    pub seed: u64,
    /// With the seed, this decides the games.
    pub number: u64,
}

/// The folder that holds shards unless another is named.
pub fn default_folder() -> PathBuf {
    let cache = directories::BaseDirs::new().map(|dirs| dirs.cache_dir().to_owned());
    cache.unwrap_or_else(std::env::temp_dir).join("backrank").join("shards")
}

/// Notes in a record's spare bytes its ply in the game, and whether it is the game's last record.
pub fn set_place(record: &mut ChessBoard, ply: u16, is_last: bool) {
    let [low, high] = ply.to_le_bytes();
    record.extra = [low, high, is_last.into()];
}

/// A shard that is being filled.
pub struct Writer {
    file: File,
    pub manifest: Manifest,
}

impl Writer {
    /// Starts the seed's first shard that the folder lacks, so that no game is played twice.
    pub fn create(folder: &Path, network: &str, nodes: u64, seed: u64) -> Result<Writer> {
        let cannot_write = || format!("cannot write to {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot_write)?;
        let mut number = 0;
        let (path, file) = loop {
            let path = folder.join(format!("{seed:016x}-{number:05}.bin"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                file => break (path, file.with_context(cannot_write)?),
            }
        };
        let (format, network) = (FORMAT.to_owned(), network.to_owned());
        let manifest = Manifest { format, version: VERSION, network, nodes, seed, number };
        fs::write(path.with_extension("json"), serde_json::to_string_pretty(&manifest)?)
            .with_context(cannot_write)?;
        Ok(Writer { file, manifest })
    }

    /// Appends a game in one unbuffered write, so that a kill loses no finished game.
    pub fn append(&mut self, game: &[ChessBoard]) -> Result<()> {
        self.file.write_all(ChessBoard::as_bytes_slice(game)).context("cannot append to a shard")
    }
}
