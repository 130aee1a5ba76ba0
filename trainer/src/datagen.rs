//! The `datagen` command: self-play on all cores.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use backrank::internals::Network;
use indicatif::ProgressBar;

use crate::selfplay::Player;
use crate::{progress, shard};

/// Small enough that holding out whole shards wastes little.
const SHARD_POSITIONS: usize = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// Folder for the shards
    #[arg(long, default_value_os_t = shard::default_folder())]
    data: PathBuf,
    /// Stop after storing this many positions
    #[arg(long, default_value_t = 100_000_000)]
    positions: u64,
    /// Nodes after which a move starts no new iteration
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// The network that plays [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Games to play at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Decides the games [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    let network = crate::load_network(args.network.as_deref())?;
    let (bar, start) = (progress::bar(args.positions, "positions"), Instant::now());
    crate::on_threads(args.threads, || fill_shards(args, &network, seed, &bar))?;
    bar.finish_and_clear();
    println!("stored {} positions in {:.0?} with seed {seed}", bar.position(), start.elapsed());
    Ok(())
}

fn fill_shards(args: &Args, network: &Arc<Network>, seed: u64, bar: &ProgressBar) -> Result<()> {
    let mut player = Player::new(Arc::clone(network))?;
    let is_wanted = || bar.position() < args.positions;
    while is_wanted() {
        let mut writer = shard::Writer::create(&args.data, &network.name(), args.nodes, seed)?;
        let mut rng = crate::numbered_rng(seed, writer.manifest.number);
        let mut stored = 0;
        while stored < SHARD_POSITIONS && is_wanted() {
            let records = player.record_game(args.nodes, &mut rng);
            writer.append(&records)?;
            stored += records.len();
            bar.inc(records.len() as u64);
        }
    }
    Ok(())
}
