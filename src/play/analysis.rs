//! The searches of the analysis board. They share neither an engine nor a lock with the opponent.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use backrank::club::Result;
use backrank::club::analysis::{Inspection, Lines, LinesRequest};
use backrank::study::{Analyst, Observer};
use backrank::{Engine, Event};

use super::computer::lock;
use super::feed::Feed;

/// How soon a search ends after its listener has left, and how often it may send lines.
const PACE: Duration = Duration::from_millis(50);
const MAX_STUDY_THREADS: usize = 8;

pub struct Analysis {
    engine: Mutex<Engine>,
}

impl Analysis {
    pub fn new() -> Result<Analysis> {
        Ok(Analysis { engine: Mutex::new(Engine::new()?) })
    }

    /// Feeds lines until the search is done, its listener has left, or another takes the engine.
    pub fn lines(&self, request: LinesRequest, feed: &Feed) -> Result<Lines> {
        let inspection = Inspection::new(&request)?;
        let mut search = {
            let mut engine = lock(&self.engine);
            engine.set_multi_pv(inspection.lines)?;
            engine.search(&inspection.game, inspection.limits.clone())
        };
        let (mut unsent, mut due) = (None, Instant::now());
        loop {
            match search.next_timeout(PACE) {
                Some(Event::Finished(report)) => return inspection.show(&report),
                Some(Event::Progress(report)) => unsent = Some(report),
                _ => {}
            }
            if feed.is_deserted() {
                search.stop();
            } else if let Some(report) = unsent.take_if(|_| Instant::now() >= due) {
                feed.progress(inspection.show(&report)?);
                due = Instant::now() + PACE;
            }
        }
    }
}

/// Runs a review or a briefing, and leaves one processor to the opponent.
pub fn study<T>(
    feed: &Feed,
    work: impl FnOnce(&mut Analyst, &dyn Observer) -> Result<T>,
) -> Result<T> {
    let processors = thread::available_parallelism().map_or(1, NonZero::get);
    let mut analyst = Analyst::with_threads((processors - 1).clamp(1, MAX_STUDY_THREADS))?;
    work(&mut analyst, &Reporter { feed, start: Instant::now() })
}

struct Reporter<'a> {
    feed: &'a Feed,
    start: Instant,
}

impl Observer for Reporter<'_> {
    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.feed.is_deserted()
    }

    fn progress(&self, share: f64) {
        self.feed.progress(share);
    }
}
