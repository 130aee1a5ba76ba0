//! What `position` needs from the system, as JavaScript gives it.

use anyhow::{Result, ensure};
use backrank::BackRank;
use backrank::study::{Analyst, Observer};
use jiff::Timestamp;
use jiff::tz::Offset;

pub use crate::host::entropy;
use crate::study::Reporter;

pub fn today() -> BackRank {
    let now = Timestamp::from_millisecond(crate::host::milliseconds_since_1970() as i64);
    let day = Offset::UTC.to_datetime(now.unwrap_or_default());
    BackRank::daily(day.year(), day.month(), day.day()).expect("today is a date")
}

pub fn analyst(threads: Option<usize>) -> Result<Analyst> {
    ensure!(threads.unwrap_or(1) == 1, "this build has only one thread");
    Ok(Analyst::new()?)
}

pub fn stopwatch() -> impl Observer {
    Reporter(None)
}
