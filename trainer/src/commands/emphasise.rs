//! The `emphasise` command: weighing freedom and threats for play.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::prelude::*;

use crate::data::dataset::{self, Labelling};
use crate::data::shard;
use crate::fit::emphasis::Emphasis;
use crate::fit::model::Model;
use crate::util;

/// About a million positions, which is ample for a mean.
const SHARDS: usize = 10;
const OWN_SCORES: Labelling = Labelling { result_weight: 0.0, lookahead: 0.0 };

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network
    output: PathBuf,
    /// The network to start from
    #[arg(long, value_name = "FILE", default_value = util::EMBEDDED)]
    from: PathBuf,
    /// Folders of shards, searched in depth, which show what is usual
    #[arg(long, num_args = 1.., default_values_os_t = [shard::default_folder()])]
    data: Vec<PathBuf>,
    #[command(flatten)]
    emphasis: Emphasis,
}

pub fn run(args: &Args) -> Result<()> {
    let model = Model::from_network(&*util::load_network(&args.from)?);
    let (shards, mut rng) = (shard::require(&args.data)?, StdRng::seed_from_u64(0));
    let some: Vec<_> = shards.sample(&mut rng, SHARDS).cloned().collect();
    let samples = dataset::load(&some, OWN_SCORES)?;
    ensure!(!samples.is_empty(), "the shards hold no positions");
    let network = args.emphasis.apply(&model, &samples).quantise()?;
    util::deliver_network(&network, &args.output)
}
