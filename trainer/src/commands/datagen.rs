//! The `datagen` command: self-play on all cores.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use crate::data::shard;
use crate::games::selfplay::{Recipe, SelfPlay};
use crate::games::tables::Tables;
use crate::{progress, util};

#[derive(clap::Args)]
pub struct Args {
    /// Folder for the shards
    #[arg(long, default_value_os_t = shard::default_folder())]
    data: PathBuf,
    /// Stop after storing this many positions
    #[arg(long, default_value_t = 100_000_000)]
    positions: u64,
    /// The network that plays
    #[arg(long, value_name = "FILE", default_value = util::EMBEDDED)]
    network: PathBuf,
    #[command(flatten)]
    recipe: Recipe,
    /// Games to play at once
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the games [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let (seed, tables) =
        (args.seed.unwrap_or_else(rand::random), Tables::load(&args.recipe.syzygy)?);
    let network = &util::load_network(&args.network)?;
    let self_play = SelfPlay { recipe: &args.recipe, tables: tables.as_ref(), network };
    let (bar, start) = (progress::bar(args.positions, "positions"), Instant::now());
    self_play.fill_shards(&args.data, seed, args.threads, &bar, || {
        Ok(bar.position() < args.positions)
    })?;
    bar.finish_and_clear();
    println!("stored {} positions in {:.0?} with seed {seed}", bar.position(), start.elapsed());
    Ok(())
}
