//! The `train` command: fitting a network to shards.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use backrank::NetworkError;
use backrank::internals::{Network, Shape};
use rand::prelude::*;

use crate::data::dataset::{self, Split};
use crate::data::shard;
use crate::fit::checkpoint::{self, EXTENSION, JSON_EXTENSION};
use crate::fit::course::{self, Course, Method};
use crate::fit::learner::{Learner, Loss};
use crate::fit::model::Model;
use crate::util;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network; its checkpoint goes beside it, ending in .checkpoint
    output: PathBuf,
    /// Folders of shards, searched in depth
    #[arg(long, num_args = 1.., default_values_os_t = [shard::default_folder()])]
    data: Vec<PathBuf>,
    /// Start from this checkpoint or network file, or from `embedded` [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Neurons for each side, a multiple of 32 [default: as the starting or embedded network]
    #[arg(long)]
    hidden: Option<usize>,
    /// Output layers, chosen by piece count [default: as the starting or embedded network]
    #[arg(long)]
    buckets: Option<usize>,
    /// Tables of piece weights, chosen by the king's square [default: as the starting or embedded network]
    #[arg(long)]
    zones: Option<usize>,
    /// Tables of activity weights, chosen by turn and queens [default: as the starting or embedded network]
    #[arg(long)]
    situations: Option<usize>,
    /// Passes over the data
    #[arg(long, default_value = "10")]
    epochs: NonZeroUsize,
    #[command(flatten)]
    method: Method,
    /// Whole shards to keep out of training, for validation
    #[arg(long, default_value = "2")]
    hold_out: NonZeroUsize,
    /// Threads to train on; no more than one for each 32 neurons helps
    #[arg(long, default_value_t = util::cores())]
    threads: NonZeroUsize,
    /// Decides the held-out shards, the first weights and the order of positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        !is_checkpoint(&args.output),
        "the network's name must not end in .{EXTENSION} or .{JSON_EXTENSION}"
    );
    course::on_pool(args.threads, || train(args))
}

fn train(args: &Args) -> Result<()> {
    let mut rng = StdRng::seed_from_u64(args.seed);
    let Split { training, validation } =
        dataset::split(shard::require(&args.data)?, args.hold_out.get(), args.seed)?;
    let mut learner = Learner::new(&first_model(args, &mut rng)?, args.method.decay);
    let (positions, validation) =
        (shard::positions(&training), dataset::load(&validation, args.method.labelling)?);
    println!("training on {positions} positions, validating on {}", validation.len());
    let Loss { on_targets, on_results } = learner.validate(&validation);
    println!("at first: validation {on_targets:.6}, against results {on_results:.6}");

    let course =
        Course { shards: &training, method: args.method, epochs: args.epochs, time: Duration::MAX };
    let (mut epoch, mut start) = (0, Instant::now());
    course.run(&mut learner, 0.0, &mut rng, |learner, progress| {
        let Some(loss) = progress.epoch_loss else { return Ok(()) };
        let speed = positions as f64 / start.elapsed().as_secs_f64();
        let Loss { on_targets, on_results } = learner.validate(&validation);
        checkpoint::save(&learner.model(), &args.output.with_extension(EXTENSION))?;
        (epoch, start) = (epoch + 1, Instant::now());
        println!(
            "epoch {epoch}: loss {loss:.6}, validation {on_targets:.6}, against results \
             {on_results:.6}, {speed:.0} positions/s"
        );
        Ok(())
    })?;
    let network = learner.model().quantise()?;
    util::deliver_network(&network, &args.output)
}

fn first_model(args: &Args, rng: &mut impl Rng) -> Result<Model> {
    let start = args.from.as_deref().map(load_model).transpose()?;
    let usual = start.as_ref().map_or(Network::embedded().shape(), Model::shape);
    let shape = Shape::new([
        args.hidden.unwrap_or(usual.hidden),
        args.buckets.unwrap_or(usual.buckets),
        args.zones.unwrap_or(usual.zones),
        args.situations.unwrap_or(usual.situations),
    ]);
    let shape = shape.ok_or(NetworkError::Shape)?;
    match start {
        Some(model) => model.grown(shape, rng),
        None => Ok(Model::random(shape, rng)),
    }
}

fn is_checkpoint(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION || extension == JSON_EXTENSION)
}

fn load_model(path: &Path) -> Result<Model> {
    if !is_checkpoint(path) {
        return Ok(Model::from_network(&*util::load_network(path)?));
    }
    // Scripts from the time of JSON checkpoints ask for the one that `train` has just written so.
    let binary = path.with_extension(EXTENSION);
    checkpoint::load(if !path.exists() && binary.exists() { &binary } else { path })
}
