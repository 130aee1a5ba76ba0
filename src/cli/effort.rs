//! The flags that say how hard a study searches.

use std::time::Duration;

use anyhow::{Context, Result};
use backrank::study::Effort;

pub fn choose(nodes: Option<u64>, time: Option<Duration>, usual: Effort) -> Effort {
    nodes.map(Effort::Nodes).or(time.map(Effort::Time)).unwrap_or(usual)
}

pub fn seconds(text: &str) -> Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).context("give seconds above zero, such as 2 or 0.5")
}
