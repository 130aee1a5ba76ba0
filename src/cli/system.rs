//! What `position` needs from the system. The npm package's program has its own version of this.

use std::thread;
use std::time::Instant;

use anyhow::Result;
use backrank::BackRank;
use backrank::study::{Analyst, Observer};

pub fn today() -> BackRank {
    BackRank::today()
}

pub fn entropy() -> u64 {
    rand::random()
}

/// On all cores, unless a number is given.
pub fn analyst(threads: Option<usize>) -> Result<Analyst> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    Ok(Analyst::with_threads(threads.unwrap_or_else(cores))?)
}

pub fn stopwatch() -> impl Observer {
    Instant::now()
}
