//! Threads, files and arguments, as every command needs them.

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use anyhow::{Context, Result, ensure};
use backrank::internals::Network;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// The ending of a file that is still being written.
pub const PARTIAL: &str = "partial";
/// The name that stands for the network inside the program.
pub const EMBEDDED: &str = "embedded";

/// The network in this file, or the embedded one.
pub fn load_network(path: &Path) -> Result<Arc<Network>> {
    if path == EMBEDDED {
        return Ok(Network::embedded());
    }
    Network::load(path).map(Arc::new).with_context(|| format!("cannot use {}", path.display()))
}

/// Writes a command's result, and says so.
pub fn deliver_network(network: &Network, path: &Path) -> Result<()> {
    write_whole(path, &network.to_bytes())?;
    println!("wrote network {} to {}", network.name(), path.display());
    Ok(())
}

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` on several threads at once.
pub fn on_threads(threads: NonZeroUsize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.get()).map(|_| scope.spawn(&work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a game panicked"))
    })
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no other thread has panicked")
}

/// The randomness of one numbered piece of work, whichever thread takes it.
pub fn numbered_rng(seed: u64, number: u64) -> StdRng {
    StdRng::from_seed(bytemuck::cast([seed, number, 0, 0]))
}

/// Replaces a file in one step, so that a kill or a power cut leaves the old one or the new.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension(PARTIAL);
    File::create(&partial)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn fraction(text: &str) -> Result<f32> {
    let number = text.parse()?;
    ensure!((0.0..=1.0).contains(&number), "it must be from 0 to 1");
    Ok(number)
}
