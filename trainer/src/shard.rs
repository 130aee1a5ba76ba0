//! Training data on disk: files of `bulletformat` records, each beside a JSON manifest.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bulletformat::{BulletFormat, ChessBoard};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::record;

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
    let cache = etcetera::choose_base_strategy().map(|folders| folders.cache_dir());
    cache.unwrap_or_default().join("backrank").join("shards")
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

/// A shard whose manifest and length are in order.
pub struct Shard {
    pub path: PathBuf,
    pub manifest: Manifest,
    pub positions: usize,
}

/// The usable shards in and below these folders, in the order of their paths.
/// Every other file is named on standard error and skipped.
pub fn find(folders: &[PathBuf]) -> Result<Vec<Shard>> {
    let mut shards = Vec::new();
    for entry in folders.iter().flat_map(|folder| WalkDir::new(folder).follow_links(true)) {
        let path = entry?.into_path();
        let is_manifest =
            path.extension() == Some("json".as_ref()) && path.with_extension("bin").exists();
        if path.is_file() && !is_manifest {
            match Shard::open(&path) {
                Ok(shard) => shards.push(shard),
                Err(cause) => eprintln!("skipping {}: {cause:#}", path.display()),
            }
        }
    }
    shards.retain(|shard| shard.positions > 0);
    shards.sort_by(|a, b| a.path.cmp(&b.path));
    shards.dedup_by(|a, b| a.path == b.path);
    ensure!(!shards.is_empty(), "found no shards; `datagen` makes them");
    Ok(shards)
}

impl Shard {
    fn open(path: &Path) -> Result<Shard> {
        ensure!(path.extension() == Some("bin".as_ref()), "it is not a shard");
        let text = fs::read(path.with_extension("json")).context("it has no manifest")?;
        let manifest: Manifest =
            serde_json::from_slice(&text).context("its manifest is foreign")?;
        ensure!(manifest.format == FORMAT, "its manifest is foreign");
        ensure!(manifest.version == VERSION, "it has unknown version {}", manifest.version);
        let bytes = fs::metadata(path)?.len() as usize;
        ensure!(bytes.is_multiple_of(record::BYTES), "it is cut off within a record");
        let path = fs::canonicalize(path)?;
        Ok(Shard { path, manifest, positions: bytes / record::BYTES })
    }

    /// The records that it held when it was found, in the order in which they were played.
    pub fn read(&self) -> Result<Vec<ChessBoard>> {
        let name = self.path.display();
        let bytes = fs::read(&self.path).with_context(|| format!("cannot read {name}"))?;
        let records =
            bytes.as_chunks().0.iter().take(self.positions).zip(1..).map(|(bytes, number)| {
                record::decode(bytes)
                    .with_context(|| format!("{name}: record {number} is no position"))
            });
        records.collect()
    }
}
