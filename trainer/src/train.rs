//! The `train` command: fitting a network to shards.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use backrank::internals::{Network, Shape};
use bulletformat::BulletFormat;
use rand::prelude::*;

use crate::dataset::{self, Labelling, Sample, sigmoid};
use crate::gradient::Workspace;
use crate::model::Model;
use crate::optimiser::Optimiser;
use crate::progress;
use crate::shard::{self, Shard};

/// The share of all steps over which the learning rate rises at first.
const WARM_UP: f32 = 0.02;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network; its checkpoint goes beside it, ending in .json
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
    /// Passes over the data
    #[arg(long, default_value = "10")]
    epochs: NonZeroUsize,
    /// Positions in each step
    #[arg(long, default_value = "4096")]
    batch: NonZeroUsize,
    /// The highest learning rate, from which it falls evenly to zero
    #[arg(long, default_value_t = 0.001, value_parser = crate::fraction)]
    rate: f32,
    /// How strongly the inputs' weights are drawn towards what they share
    #[arg(long, default_value_t = 0.3, value_parser = crate::fraction)]
    weight_decay: f32,
    #[command(flatten)]
    labelling: Labelling,
    /// Whole shards to keep out of training, for validation
    #[arg(long, default_value = "2")]
    hold_out: NonZeroUsize,
    /// Threads to train on [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Decides the held-out shards, the first weights and the order of positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let checkpoint = args.output.with_extension("json");
    ensure!(checkpoint != args.output, "the network's name must not end in .json");
    let mut rng = StdRng::seed_from_u64(args.seed);
    let (training, validation) = split(shard::find(&args.data)?, args.hold_out.get(), &mut rng)?;
    let mut model = first_model(args, &mut rng)?;
    let mut training = dataset::load(&training, args.labelling)?;
    let validation = dataset::load(&validation, args.labelling)?;
    println!("training on {} positions, validating on {}", training.len(), validation.len());

    let threads = crate::thread_count(args.threads)?;
    let mut workspaces: Vec<_> = (0..threads).map(|_| Workspace::new(&model)).collect();
    let mut optimiser = Optimiser::new(&model, args.weight_decay);
    let total = training.len() as u64 * args.epochs.get() as u64;
    let bar = progress::bar(total, "positions");
    for epoch in 1..=args.epochs.get() {
        let (start, mut loss) = (Instant::now(), 0.0);
        training.shuffle(&mut rng);
        for batch in training.chunks(args.batch.get()) {
            bar.inc(batch.len() as u64);
            let done = bar.position() as f32 / total as f32;
            let rate = args.rate * (done / WARM_UP).min(1.0 - done);
            let sum = differentiate(&mut workspaces, &model, batch);
            loss += sum.loss;
            optimiser.step(&mut model, &sum.gradient, batch.len(), rate);
        }
        let speed = training.len() as f64 / start.elapsed().as_secs_f64();
        let [on_targets, on_results] = validate(&model, &validation);
        model.save_checkpoint(&checkpoint)?;
        bar.suspend(|| {
            println!(
                "epoch {epoch}: loss {:.6}, validation {on_targets:.6}, against results \
                 {on_results:.6}, {speed:.0} positions/s",
                loss / training.len() as f64
            );
        });
    }
    bar.finish_and_clear();
    let network = model.quantise()?;
    crate::write_whole(&args.output, &network.to_bytes())?;
    println!("wrote network {} to {}", network.name(), args.output.display());
    Ok(())
}

/// Positions of one game resemble each other, so only whole shards make an honest test.
fn split(
    mut shards: Vec<Shard>,
    held_out: usize,
    rng: &mut impl Rng,
) -> Result<(Vec<Shard>, Vec<Shard>)> {
    ensure!(shards.len() > held_out, "{} shards are too few to hold out {held_out}", shards.len());
    shards.shuffle(rng);
    Ok((shards.split_off(held_out), shards))
}

fn first_model(args: &Args, rng: &mut impl Rng) -> Result<Model> {
    let start = args.from.as_deref().map(load_model).transpose()?;
    let usual = start.as_ref().map_or(Network::embedded().shape(), |model| model.shape);
    let shape =
        Shape::new(args.hidden.unwrap_or(usual.hidden), args.buckets.unwrap_or(usual.buckets))?;
    match start {
        Some(model) => model.grown(shape, rng),
        None => Ok(Model::random(shape, rng)),
    }
}

fn load_model(path: &Path) -> Result<Model> {
    if path.extension() == Some("json".as_ref()) {
        return Model::load_checkpoint(path);
    }
    let network = crate::load_network(Some(path).filter(|&path| path != "embedded"))?;
    Ok(Model::from_network(&network))
}

/// Shares a batch among the workspaces, and returns the one that holds the total.
fn differentiate<'a>(
    workspaces: &'a mut [Workspace],
    model: &Model,
    batch: &[Sample],
) -> &'a Workspace {
    let mut shares = batch.chunks(batch.len().div_ceil(workspaces.len()));
    let (total, helpers) = workspaces.split_first_mut().expect("there is at least one thread");
    let own_share = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        for helper in &mut *helpers {
            let share = shares.next().unwrap_or_default();
            scope.spawn(move || helper.differentiate(model, share));
        }
        total.differentiate(model, own_share);
    });
    for helper in helpers {
        total.loss += helper.loss;
        let parts = total.gradient.weights_mut().iter_mut().zip(helper.gradient.weights());
        parts.for_each(|(sum, part)| *sum += part);
    }
    total
}

/// The mean squared error against the samples' targets, and against their games' results.
pub fn validate(model: &Model, samples: &[Sample]) -> [f64; 2] {
    let logits = Workspace::new(model).predict(model, samples);
    let mean_error = |truth: fn(&Sample) -> f32| {
        let errors =
            logits.iter().zip(samples).map(|(&logit, sample)| sigmoid(logit) - truth(sample));
        errors.map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64
    };
    [mean_error(Sample::target), mean_error(|sample| sample.board().result())]
}
