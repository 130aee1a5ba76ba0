//! A running search, as its caller follows it.

use std::time::Duration;

use crossbeam_channel::Receiver;

use super::Stopper;
use crate::search::{Event, Report};

/// A running search. Iterating waits for its events; dropping it stops it.
#[must_use = "dropping a search stops it"]
pub struct Search {
    pub(super) events: Receiver<Event>,
    pub(super) stopper: Stopper,
}

impl Search {
    /// Asks the search to finish now, with the best move so far.
    pub fn stop(&self) {
        self.stopper.stop();
    }

    /// A handle with which another thread can stop this search.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Says that the move being pondered on was played, which starts the engine's clock.
    pub fn ponder_hit(&self) {
        self.stopper.ponder_hit();
    }

    /// The next event, if one is there already.
    pub fn try_next(&mut self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// The next event, if one comes within this time. After [`Event::Finished`] none is awaited.
    pub fn next_timeout(&mut self, timeout: Duration) -> Option<Event> {
        self.events.recv_timeout(timeout).ok()
    }

    /// Waits for the search to end and returns its last report.
    ///
    /// # Panics
    /// If [`Event::Finished`] has already been taken.
    pub fn wait(mut self) -> Report {
        let last = self.find_map(|event| match event {
            Event::Finished(report) => Some(report),
            _ => None,
        });
        last.expect("the search's last event was already taken")
    }
}

impl Iterator for Search {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.events.recv().ok()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}
