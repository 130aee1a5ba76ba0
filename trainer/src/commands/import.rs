//! The `import` command: games that a cluster played, as shards.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use backrank::internals::Network;
use backrank::pgn::Reader;

use crate::data::{commentary, shard};
use crate::util;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files from OpenBench, fastchess or Cute Chess
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Folder for the shards
    #[arg(long, default_value_os_t = shard::default_folder())]
    data: PathBuf,
    /// The network that played, whose scale turns the scores back into its own units
    #[arg(long, value_name = "FILE", default_value = util::EMBEDDED)]
    network: PathBuf,
    /// What both players' names must contain
    #[arg(long, value_name = "NAME", default_value = "backrank")]
    player: String,
}

pub fn run(args: &Args) -> Result<()> {
    let network = util::load_network(&args.network)?;
    args.files.iter().try_for_each(|path| {
        import(args, &network, path).with_context(|| format!("cannot import {}", path.display()))
    })
}

/// A file's shards get a folder that is named by its contents, so no file is stored twice.
fn import(args: &Args, network: &Network, path: &Path) -> Result<()> {
    let (name, seed) = (path.display(), fingerprint(path)?);
    let folder = args.data.join(format!("{seed:016x}"));
    if folder.exists() {
        println!("{name}: already imported");
        return Ok(());
    }
    let partial = folder.with_extension(util::PARTIAL);
    if partial.exists() {
        fs::remove_dir_all(&partial)?;
    }
    let (mut writer, mut games, mut positions) = (None, 0, 0);
    for (record, number) in Reader::new(File::open(path)?).zip(1_u64..) {
        let records = record.map_err(anyhow::Error::from).and_then(|record| {
            commentary::records(&record, &args.player, network.scale())
                .context(format!("game {number}"))
        });
        let Ok(records) = records.inspect_err(|cause| eprintln!("{name}: skipping {cause:#}"))
        else {
            continue;
        };
        let mut open =
            writer.map_or_else(|| shard::Writer::create(&partial, &network.name(), 0, seed), Ok)?;
        open.append(&records)?;
        (games, positions) = (games + 1, positions + records.len());
        writer = (!open.is_full()).then_some(open);
    }
    ensure!(games > 0, "it holds no game to learn from");
    drop(writer);
    fs::rename(&partial, &folder)?;
    println!("{name}: stored {positions} positions of {games} games");
    Ok(())
}

/// The file's length beside its CRC-32.
fn fingerprint(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(file.get_ref().metadata()?.len() << 32 | u64::from(hasher.finalize()))
}
