//! A running search: sharing it among the workers, and following it from outside.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::Report;
use super::pool::Pool;
use crate::search::{Job, Searcher, Signals, Verdict, is_decisive};

/// News from a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// An iteration has ended.
    Progress(Report),
    /// The search has ended. This comes exactly once, and last.
    Finished(Report),
}

/// A running search. Iterating waits for its events; dropping it stops it.
#[must_use = "dropping a search stops it"]
pub struct Search {
    events: Receiver<Event>,
    signals: Arc<Signals>,
}

/// Stops a search from any thread.
#[derive(Clone)]
pub struct Stopper(pub(super) Arc<Signals>);

impl Stopper {
    /// Asks the search to finish now. It does nothing to a later search.
    pub fn stop(&self) {
        self.0.stop();
    }
}

impl Search {
    /// Asks the search to finish now, with the best move so far.
    pub fn stop(&self) {
        self.signals.stop();
    }

    /// A handle with which another thread can stop this search.
    pub fn stopper(&self) -> Stopper {
        Stopper(Arc::clone(&self.signals))
    }

    /// Says that the move being pondered on was played, which starts the engine's clock.
    pub fn ponder_hit(&self) {
        self.signals.ponder_hit();
    }

    /// Waits for the search to end and returns its last report.
    ///
    /// # Panics
    /// If iterating has already taken [`Event::Finished`].
    pub fn wait(mut self) -> Report {
        let last = self.find_map(|event| match event {
            Event::Finished(report) => Some(report),
            Event::Progress(_) => None,
        });
        last.expect("the search's last event was already taken")
    }

    pub(crate) fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    pub(super) fn start(pool: &Pool, job: Job) -> Search {
        let job = Arc::new(job);
        let ((news, events), (votes, ballot)) = (unbounded(), unbounded());
        let search = Search { events, signals: Arc::clone(&job.signals) };
        let leader_job = Arc::clone(&job);
        pool.assign(0, move |searcher| lead(searcher, &leader_job, &ballot, &news));
        for thread in 1..job.threads() {
            let (job, votes) = (Arc::clone(&job), votes.clone());
            pool.assign(thread, move |searcher| {
                let _ = votes.send(searcher.run(&job, thread, &mut |_| {}));
            });
        }
        search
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

/// The first worker's part: it reports, stops and awaits the others, and has the last word.
fn lead(searcher: &mut Searcher, job: &Job, ballot: &Receiver<Verdict>, news: &Sender<Event>) {
    let mut latest = Verdict::first_guess(job);
    // Even after a panic the client gets the best move so far.
    let finished = catch_unwind(AssertUnwindSafe(|| {
        searcher.run(job, 0, &mut |verdict| {
            latest.clone_from(verdict);
            let _ = news.send(Event::Progress(Report::new(job, verdict)));
        })
    }));
    job.signals.stop();
    let choose = |best, rival| if overrules(job, &rival, &best) { rival } else { best };
    let verdict = ballot.iter().fold(finished.unwrap_or(latest), choose);
    let _ = news.send(Event::Finished(Report::new(job, &verdict)));
}

/// Whether another thread's result is more to be trusted than the best so far.
fn overrules(job: &Job, rival: &Verdict, best: &Verdict) -> bool {
    let (score, best_score) = (rival.best().score, best.best().score);
    if job.multi_pv > 1 || rival.depth == 0 {
        false
    } else if is_decisive(score) || is_decisive(best_score) {
        // Only a longer proof is replaced by a shorter one, and a proof never by an estimate.
        is_decisive(score) && score.abs() > best_score.abs()
    } else {
        rival.depth > best.depth || rival.depth == best.depth && score > best_score
    }
}
