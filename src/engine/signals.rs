//! How the outside world reaches a running search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// The clock and flags of one search. No flag is ever cleared, so none can be lost or reused.
pub(super) struct Signals {
    pub asked: Instant,
    pub stop: AtomicBool,
    pub ponder_hit: OnceLock<Duration>,
}

/// Stops a search from any thread.
#[derive(Clone)]
pub struct Stopper(pub(super) Arc<Signals>);

impl Stopper {
    pub(super) fn new(asked: Instant) -> Stopper {
        Stopper(Arc::new(Signals {
            asked,
            stop: AtomicBool::new(false),
            ponder_hit: OnceLock::new(),
        }))
    }

    /// Asks the search to finish now. It does nothing to a later search.
    pub fn stop(&self) {
        self.0.stop.store(true, Ordering::Relaxed);
    }

    /// Says that the move being pondered on was played, which starts the engine's clock.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(|| self.0.asked.elapsed());
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }
}
