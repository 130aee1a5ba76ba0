//! Makes backrank's network: self-play, training and a look at the results. Also tunes its search.

mod datagen;
mod dataset;
mod factors;
mod gradient;
mod inspect;
mod model;
mod odds;
mod optimiser;
mod progress;
mod record;
mod selfplay;
mod shard;
#[cfg(feature = "tune")]
mod spsa;
#[cfg(test)]
mod tests;
mod train;
#[cfg(feature = "tune")]
mod tune;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use backrank::internals::Network;
use clap::Parser;
use rand::SeedableRng;
use rand::rngs::StdRng;

#[derive(Parser)]
#[command(about, version)]
enum Command {
    /// Play games against itself and store their positions
    Datagen(datagen::Args),
    /// Fit a network to stored positions
    Train(train::Args),
    /// Summarise stored positions, and measure a network on them
    Inspect(inspect::Args),
    /// Tune the search's parameters by SPSA
    #[cfg(feature = "tune")]
    Tune(tune::Args),
}

impl Command {
    fn run(&self) -> Result<()> {
        match self {
            Command::Datagen(args) => datagen::run(args),
            Command::Train(args) => train::run(args),
            Command::Inspect(args) => inspect::run(args),
            #[cfg(feature = "tune")]
            Command::Tune(args) => tune::run(args),
        }
    }
}

fn main() -> Result<()> {
    Command::parse().run()
}

/// The network in this file, or else the embedded one.
fn load_network(path: Option<&Path>) -> Result<Arc<Network>> {
    let Some(path) = path else { return Ok(Network::embedded()) };
    Network::load(path).map(Arc::new).with_context(|| format!("cannot use {}", path.display()))
}

/// As many as were asked for, or else one for each core.
fn thread_count(asked: Option<NonZeroUsize>) -> Result<usize> {
    Ok(asked.map_or_else(thread::available_parallelism, Ok)?.get())
}

/// Runs `work` on several threads at once.
fn on_threads(threads: Option<NonZeroUsize>, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    let threads = thread_count(threads)?;
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(&work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("self-play panicked"))
    })
}

/// The randomness of one numbered piece of work, whichever thread takes it.
fn numbered_rng(seed: u64, number: u64) -> StdRng {
    StdRng::from_seed(bytemuck::cast([seed, number, 0, 0]))
}

/// Replaces a file in one step, so that a kill leaves the old one or the new.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn fraction(text: &str) -> Result<f32> {
    let number = text.parse()?;
    ensure!((0.0..=1.0).contains(&number), "it must be from 0 to 1");
    Ok(number)
}
