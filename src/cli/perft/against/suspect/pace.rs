//! How long the engine takes, judged by its answers so far.

use std::time::Duration;

/// A count may be this many times the largest so far before its time is a mere guess.
const TRUSTED_GROWTH: u64 = 32;

#[derive(Default)]
pub struct Pace {
    quickest: Option<Duration>,
    /// The leaves and the time of the largest count.
    largest: (u64, Duration),
}

impl Pace {
    pub fn record(&mut self, leaves: u64, time: Duration) {
        self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        if leaves >= self.largest.0 {
            self.largest = (leaves, time);
        }
    }

    /// The time of an answer with nothing to count.
    pub fn latency(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    pub fn seconds_for(&self, leaves: u64) -> f64 {
        self.latency().as_secs_f64() + leaves as f64 * self.seconds_per_leaf()
    }

    /// How many leaves it counts in this time, beyond its latency.
    pub fn leaves_in(&self, time: Duration) -> u64 {
        let leaves = time.as_secs_f64() / self.seconds_per_leaf();
        (leaves as u64).min(self.largest.0.saturating_mul(TRUSTED_GROWTH))
    }

    fn seconds_per_leaf(&self) -> f64 {
        let (leaves, time) = self.largest;
        (time - self.latency()).as_secs_f64() / leaves.max(1) as f64
    }
}
