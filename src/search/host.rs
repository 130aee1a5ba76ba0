//! What a search needs from the program around it.

use std::time::Duration;

use super::{Pulse, Report};

/// Gives a [`Searcher`](super::Searcher) the time and the word to stop, and takes its news.
///
/// The search calls it on its own thread about once a millisecond, so each answer must be quick.
/// An [`Instant`](std::time::Instant) is the simplest host: it only tells the time since then.
pub trait Host {
    /// The time since the search was asked for.
    fn elapsed(&self) -> Duration;

    /// Whether the search should return now, with the best move so far.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// For a search with [`Limits::ponder`](super::Limits::ponder): the elapsed time at which the
    /// opponent played the expected move, once that has happened.
    fn ponder_hit(&self) -> Option<Duration> {
        None
    }

    /// Takes the lines of an iteration that has ended.
    fn progress(&mut self, _report: Report) {}

    /// Takes a bound on the best line's score, when that has jumped within an iteration. None comes
    /// in a search's first second.
    fn swing(&mut self, _report: Report) {}

    /// Takes a sign of life, so that there is some news at least once a second.
    fn pulse(&mut self, _pulse: Pulse) {}

    /// A host that ignores all three can say so, which speeds up searches of a few hundred nodes.
    fn wants_progress(&self) -> bool {
        true
    }
}

#[cfg(not(target_os = "unknown"))]
impl Host for std::time::Instant {
    fn elapsed(&self) -> Duration {
        std::time::Instant::elapsed(self)
    }

    fn wants_progress(&self) -> bool {
        false
    }
}
