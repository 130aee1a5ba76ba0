//! How the outside world reaches a running search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Tells the time since a search was asked for.
pub trait Clock: Send + Sync {
    /// The time so far.
    fn elapsed(&self) -> Duration;
}

impl Clock for Instant {
    fn elapsed(&self) -> Duration {
        Instant::elapsed(self)
    }
}

/// The clock and flags of one search. No flag is ever cleared, so none can be lost or reused.
pub struct Signals {
    clock: Box<dyn Clock>,
    stop: AtomicBool,
    ponder_hit: OnceLock<Duration>,
}

impl Signals {
    /// Signals for a search timed by this clock.
    pub fn new(clock: impl Clock + 'static) -> Signals {
        Signals {
            clock: Box::new(clock),
            stop: AtomicBool::new(false),
            ponder_hit: OnceLock::new(),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    pub(crate) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(crate) fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(|| self.elapsed());
    }

    /// When the opponent played the expected move, if that has happened.
    pub(crate) fn ponder_hit_time(&self) -> Option<Duration> {
        self.ponder_hit.get().copied()
    }
}
