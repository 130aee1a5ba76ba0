//! Training data on disk: files of `bulletformat` records, each beside a JSON manifest.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bulletformat::{BulletFormat, ChessBoard};
use etcetera::BaseStrategy;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::record;
use crate::util;

const FORMAT: &str = "backrank-shard";
const VERSION: u32 = 2;
/// Small enough that holding out whole shards wastes little.
const FULL_POSITIONS: usize = 100_000;

/// Where a shard's games came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: String,
    version: u32,
    /// The checksum of the network that played them.
    pub network: String,
    /// The node limit of each move; zero for games on a clock, and for imported ones.
    pub nodes: u64,
    pub seed: u64,
    /// With the seed, this decides the games.
    pub number: u64,
}

/// The folder that holds shards unless another is named.
pub fn default_folder() -> PathBuf {
    cache_folder().join("shards")
}

/// The trainer's part of the user's cache.
pub fn cache_folder() -> PathBuf {
    let cache = etcetera::choose_base_strategy().map(|folders| folders.cache_dir());
    cache.unwrap_or_default().join("backrank")
}

/// A shard that is being filled.
pub struct Writer {
    file: File,
    manifest: Manifest,
    positions: usize,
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
        util::write_whole(&path.with_extension("json"), &serde_json::to_vec_pretty(&manifest)?)?;
        Ok(Writer { file, manifest, positions: 0 })
    }

    /// What decides this shard's games.
    pub fn rng(&self) -> StdRng {
        util::numbered_rng(self.manifest.seed, self.manifest.number)
    }

    pub fn is_full(&self) -> bool {
        self.positions >= FULL_POSITIONS
    }

    /// Appends a game in one unbuffered write, so that a kill loses no finished game.
    pub fn append(&mut self, game: &[ChessBoard]) -> Result<()> {
        self.positions += game.len();
        self.file.write_all(ChessBoard::as_bytes_slice(game)).context("cannot append to a shard")
    }
}

/// A shard whose manifest and length are in order.
#[derive(Clone)]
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
        // A kill can leave a manifest half written, and its shard empty.
        let is_unused = path.extension() == Some(util::PARTIAL.as_ref())
            || fs::metadata(&path).is_ok_and(|file| file.len() == 0);
        if path.is_file() && !is_manifest && !is_unused {
            match Shard::open(&path) {
                Ok(shard) => shards.push(shard),
                Err(cause) => eprintln!("skipping {}: {cause:#}", path.display()),
            }
        }
    }
    shards.sort_by(|a, b| a.path.cmp(&b.path));
    shards.dedup_by(|a, b| a.path == b.path);
    Ok(shards)
}

/// Like [`find`], but finding none is an error.
pub fn require(folders: &[PathBuf]) -> Result<Vec<Shard>> {
    let shards = find(folders)?;
    ensure!(!shards.is_empty(), "found no shards; `datagen` makes them");
    Ok(shards)
}

pub fn positions(shards: &[Shard]) -> usize {
    shards.iter().map(|shard| shard.positions).sum()
}

impl Shard {
    fn open(path: &Path) -> Result<Shard> {
        ensure!(path.extension() == Some("bin".as_ref()), "it is not a shard");
        let text = fs::read(path.with_extension("json")).context("it has no manifest")?;
        let manifest: Manifest =
            serde_json::from_slice(&text).context("its manifest is foreign")?;
        ensure!(manifest.format == FORMAT, "its manifest is foreign");
        ensure!(
            (1..=VERSION).contains(&manifest.version),
            "it has unknown version {}",
            manifest.version
        );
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_shard_opens_whole() {
        let shards = find(&["../tests/released/5bf4577/shards".into()]).unwrap();
        let records = shards[0].read().unwrap();
        assert_eq!(
            (records.len(), records.iter().filter(|record| record::ends_game(record)).count()),
            (177, 2)
        );
        assert!(!records.iter().any(record::stands_alone));
        assert_eq!(ChessBoard::as_bytes_slice(&records), fs::read(&shards[0].path).unwrap());
    }

    #[test]
    fn cut_or_foreign_files_are_skipped_and_noise_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, records: &[u8], version: u32| {
            let manifest = format!(
                r#"{{"format":"backrank-shard","version":{version},"network":"0","nodes":1,"seed":2,"number":3}}"#
            );
            fs::write(folder.path().join(format!("{name}.json")), manifest).unwrap();
            fs::write(folder.path().join(format!("{name}.bin")), records).unwrap();
        };
        // Kings on a1 and c1, a score of 300, a win, and ply 9 as the game's last.
        let mut bytes = [0; record::BYTES];
        (bytes[0], bytes[8]) = (0b101, 0xd5);
        bytes[24..].copy_from_slice(&[44, 1, 2, 0, 2 ^ 56, 9, 0, 1]);
        write("a-good", &bytes, 1);
        write("b-noise", &[0xab; 64], 1);
        write("cut", &bytes[..31], 1);
        write("newer", &bytes, VERSION + 1);
        fs::write(folder.path().join("stray.bin"), bytes).unwrap();

        let shards = find(&[folder.path().into()]).unwrap();
        assert_eq!(shards.len(), 2);
        let same = record::new(&"8/8/8/8/8/8/8/K1k5 w".parse().unwrap(), 300, 1.0);
        let expected = ChessBoard { extra: [9, 0, 1], ..same };
        assert_eq!(shards[0].read().unwrap(), [expected]);
        assert_eq!([record::castling(&expected), record::castling(&same)], [None, Some(0)]);
        assert!(
            shards[1]
                .read()
                .unwrap_err()
                .to_string()
                .ends_with("b-noise.bin: record 1 is no position")
        );
    }
}
