//! The `scale` command: teaching a network file what its own scores mean.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::data::{odds, shard};
use crate::util;

#[derive(clap::Args)]
pub struct Args {
    /// The network file to change
    network: PathBuf,
    /// Folders of shards, searched in depth; only this network's own games count
    #[arg(long, num_args = 1.., default_values_os_t = [shard::default_folder()])]
    data: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    anyhow::ensure!(
        args.network.as_path() != util::EMBEDDED,
        "the embedded network cannot be changed; name a file"
    );
    let network = util::load_network(&args.network)?;
    let scaled = odds::rescale(&network, &shard::require(&args.data)?)?.with_context(|| {
        format!(
            "network {} played fewer than {} of these positions",
            network.name(),
            odds::MIN_POSITIONS
        )
    })?;
    util::write_whole(&args.network, &scaled.to_bytes())?;
    println!("{}", odds::describe(scaled.scale()));
    Ok(())
}
