//! Who does a study's searches, and how much each one gets.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::finding::Finding;
use crate::chess::Move;
use crate::game::Game;
use crate::pgn::Fault;
use crate::search::{EngineError, Host, Limits, Report, Searcher};

/// The table is emptied before every search, so it is no larger than a search can fill.
const NODES_PER_MEGABYTE: f64 = 50_000.0;
const MOST_MEGABYTES: usize = 64;
/// Only for choosing the table's size.
const USUAL_NODES_PER_SECOND: f64 = 1e6;

/// How much a study searches: a review for each position, and a briefing in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Positions to visit. The result is then the same on any machine and any number of threads.
    Nodes(u64),
    /// Time to take.
    Time(Duration),
}

impl Effort {
    /// What reviews a game of 40 moves in about ten seconds on two cores.
    pub const REVIEW: Effort = Effort::Nodes(200_000);
    /// What a briefing usually gets.
    pub const BRIEFING: Effort = Effort::Time(Duration::from_secs(2));

    pub(super) fn times(self, factor: f64) -> Effort {
        match self {
            Effort::Nodes(nodes) => Effort::Nodes((nodes as f64 * factor).ceil() as u64),
            Effort::Time(time) => Effort::Time(
                Duration::try_from_secs_f64(time.as_secs_f64() * factor).unwrap_or(Duration::MAX),
            ),
        }
    }

    fn limits(self) -> Limits {
        match self {
            Effort::Nodes(nodes) => Limits::nodes(nodes),
            Effort::Time(time) => Limits::move_time(time),
        }
    }

    fn megabytes(self) -> usize {
        let nodes = match self {
            Effort::Nodes(nodes) => nodes as f64,
            Effort::Time(time) => time.as_secs_f64() * USUAL_NODES_PER_SECOND,
        };
        ((nodes / NODES_PER_MEGABYTE) as usize).clamp(1, MOST_MEGABYTES)
    }
}

/// Gives a study the time and the word to stop, and takes its progress. Each of the study's threads
/// calls it. An [`Instant`](std::time::Instant) is the simplest one.
pub trait Observer: Sync {
    /// The time since any fixed moment.
    fn elapsed(&self) -> Duration;

    /// Whether to give the study up. It is asked about once a millisecond, and a yes must stand.
    fn should_stop(&self) -> bool {
        false
    }

    /// Takes the share of the work that is done, from 0 to 1, after each search.
    fn progress(&self, _share: f64) {}
}

#[cfg(not(target_os = "unknown"))]
impl Observer for std::time::Instant {
    fn elapsed(&self) -> Duration {
        std::time::Instant::elapsed(self)
    }
}

/// Why a study has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// Its observer said to stop.
    #[error("the study was stopped")]
    Stopped,
    /// The game holds a move that cannot be played.
    #[error(transparent)]
    Game(#[from] Fault),
    /// The system refused memory or a thread.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Sets some or all of the searchers to the same work, and waits for them.
type Dispatch = fn(&mut [Searcher], &(dyn Fn(&mut Searcher) + Sync)) -> Result<(), EngineError>;

/// Reviews games and briefs positions, with searchers of its own.
pub struct Analyst {
    searchers: Vec<Searcher>,
    dispatch: Dispatch,
}

/// What is best in a game's position, apart from a move that may be ruled out.
pub(super) struct Question {
    pub game: Game,
    pub except: Option<Move>,
}

/// Searches that do not depend on each other.
pub(super) struct Round<'a> {
    /// For each search.
    pub effort: Effort,
    /// The part of the study's progress that they make up.
    pub span: Range<f64>,
    pub observer: &'a dyn Observer,
}

impl Analyst {
    /// An analyst that searches on the caller's thread, with as much stack as a [`Searcher`] needs.
    pub fn new() -> Result<Analyst, EngineError> {
        Analyst::with_dispatch(1, |searchers, work| {
            work(&mut searchers[0]);
            Ok(())
        })
    }

    pub(crate) fn with_dispatch(count: usize, dispatch: Dispatch) -> Result<Analyst, EngineError> {
        let mut searchers =
            (0..count).map(|_| Searcher::with_hash(1)).collect::<Result<Vec<_>, _>>()?;
        searchers.iter_mut().for_each(|searcher| searcher.set_move_overhead(Duration::ZERO));
        Ok(Analyst { searchers, dispatch })
    }

    /// A round of this many searches that takes the given part of a whole effort.
    pub(super) fn share<'a>(
        &self,
        whole: Effort,
        searches: usize,
        span: Range<f64>,
        observer: &'a dyn Observer,
    ) -> Round<'a> {
        let in_turn = match whole {
            Effort::Nodes(_) => searches,
            Effort::Time(_) => searches.div_ceil(self.searchers.len()),
        };
        Round {
            effort: whole.times((span.end - span.start) / in_turn.max(1) as f64),
            span,
            observer,
        }
    }

    /// Answers a question on each subject. Every search starts afresh, so their order plays no part.
    pub(super) fn ask<T: Sync>(
        &mut self,
        Round { effort, span, observer }: Round,
        subjects: &[T],
        question: impl Fn(&T) -> Question + Sync,
    ) -> Result<Vec<Finding>, StudyError> {
        let busy = subjects.len().clamp(1, self.searchers.len());
        let searchers = &mut self.searchers[..busy];
        searchers.iter_mut().try_for_each(|searcher| searcher.set_hash(effort.megabytes()))?;
        let findings: Vec<_> = subjects.iter().map(|_| OnceLock::new()).collect();
        let (begun, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        (self.dispatch)(searchers, &|searcher| {
            while let index = begun.fetch_add(1, Relaxed)
                && index < subjects.len()
                && !observer.should_stop()
            {
                let question = question(&subjects[index]);
                findings[index].get_or_init(|| question.put_to(searcher, effort, observer));
                let share = (done.fetch_add(1, Relaxed) + 1) as f64 / subjects.len() as f64;
                observer.progress(span.start + (span.end - span.start) * share);
            }
        })?;
        let findings: Option<Vec<_>> = findings.into_iter().map(OnceLock::into_inner).collect();
        findings.filter(|_| !observer.should_stop()).ok_or(StudyError::Stopped)
    }
}

impl Question {
    fn put_to(&self, searcher: &mut Searcher, effort: Effort, observer: &dyn Observer) -> Finding {
        let mut host = Attendant { start: observer.elapsed(), observer, finished: Vec::new() };
        let mut limits = effort.limits();
        if let Some(except) = self.except {
            limits.search_moves = self.game.position().legal_moves();
            limits.search_moves.retain(|&mv| mv != except);
        }
        searcher.new_game();
        let best = searcher.search(&self.game, limits, &mut host).variations.swap_remove(0);
        // An iteration that was cut off may know only the start of its line.
        let moves = if host.finished.starts_with(&best.moves) { host.finished } else { best.moves };
        Finding { score: best.score, moves }
    }
}

/// The observer, as one search's host.
struct Attendant<'a> {
    observer: &'a dyn Observer,
    start: Duration,
    /// The best line of the last iteration that ended.
    finished: Vec<Move>,
}

impl Host for Attendant<'_> {
    fn elapsed(&self) -> Duration {
        self.observer.elapsed().saturating_sub(self.start)
    }

    fn should_stop(&mut self) -> bool {
        self.observer.should_stop()
    }

    fn progress(&mut self, mut report: Report) {
        self.finished = report.variations.swap_remove(0).moves;
    }
}
