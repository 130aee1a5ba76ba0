//! Lazy SMP: every worker searches the same job, and a vote picks the result.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, unbounded};

use super::Stopper;
use super::pool::Pool;
use crate::search::Event;
use crate::search::{Host, Job, Pulse, Report, Standing, Thinker, Verdict, is_decisive};

/// The host of one worker. Only the leader has a listener.
struct Post<'a> {
    stopper: &'a Stopper,
    listener: Option<&'a mut dyn FnMut(Event)>,
}

impl Post<'_> {
    fn tell(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }
}

impl Host for Post<'_> {
    fn elapsed(&self) -> Duration {
        self.stopper.0.asked.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.stopper.is_stopped()
    }

    fn ponder_hit(&self) -> Option<Duration> {
        self.stopper.0.ponder_hit.get().copied()
    }

    fn progress(&mut self, report: Report) {
        self.tell(Event::Progress(report));
    }

    fn swing(&mut self, report: Report) {
        self.tell(Event::Swing(report));
    }

    fn pulse(&mut self, pulse: Pulse) {
        self.tell(Event::Pulse(pulse));
    }

    fn wants_progress(&self) -> bool {
        self.listener.is_some()
    }
}

pub(super) fn start(
    pool: &Pool,
    job: Job,
    stopper: &Stopper,
    mut listener: impl FnMut(Event) + Send + 'static,
) {
    let (job, (votes, ballot)) = (Arc::new(job), unbounded());
    let (own_job, own_stopper) = (Arc::clone(&job), stopper.clone());
    pool.assign(0, move |thinker| lead(thinker, &own_job, &own_stopper, &ballot, &mut listener));
    for thread in 1..job.counters.len() {
        let (job, stopper, votes) = (Arc::clone(&job), stopper.clone(), votes.clone());
        pool.assign(thread, move |thinker| {
            let mut standing = Standing::new(&job);
            thinker.think(
                &job,
                thread,
                &mut standing,
                &mut Post { stopper: &stopper, listener: None },
            );
            let _ = votes.send(standing.verdict);
        });
    }
}

/// The first worker's part: it reports, stops and awaits the others, and has the last word.
fn lead(
    thinker: &mut Thinker,
    job: &Job,
    stopper: &Stopper,
    ballot: &Receiver<Verdict>,
    listener: &mut dyn FnMut(Event),
) {
    let (mut standing, mut post) = (Standing::new(job), Post { stopper, listener: Some(listener) });
    // Even after a panic the client gets the best move so far.
    let _ = catch_unwind(AssertUnwindSafe(|| thinker.think(job, 0, &mut standing, &mut post)));
    stopper.stop();
    let has_one_line = job.options.multi_pv == 1;
    let verdict = ballot.iter().filter(|_| has_one_line).fold(standing.answer(), prefer);
    thinker.remember(job, &verdict);
    let report = job.report(&verdict, post.elapsed());
    listener(Event::Finished(report));
}

/// The best result so far, unless another thread's is more to be trusted.
fn prefer(best: Verdict, rival: Verdict) -> Verdict {
    let (score, best_score) = (rival.best().score, best.best().score);
    let overrules = if is_decisive(score) || is_decisive(best_score) {
        // Only a longer proof is replaced by a shorter one, and a proof never by an estimate.
        is_decisive(score) && score.abs() > best_score.abs()
    } else {
        (rival.depth, score) > (best.depth, best_score)
    };
    if overrules && rival.depth > 0 { rival } else { best }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::search::{Limits, Settings};

    /// The winner among threads' depths and scores, the leader's first.
    fn vote(results: &[(u32, i32)]) -> (u32, i32) {
        let job = Settings::new(1).unwrap().begin(&Game::default(), Limits::default(), 1);
        let verdicts = results.iter().map(|&(depth, score)| {
            let mut verdict = Standing::new(&job).verdict;
            (verdict.depth, verdict.lines[0].score) = (depth, score);
            verdict
        });
        verdicts.reduce(prefer).map(|winner| (winner.depth, winner.best().score)).unwrap()
    }

    #[test]
    fn the_deepest_estimate_wins_and_then_the_highest() {
        assert_eq!(vote(&[(9, 80), (10, -20), (8, 500)]), (10, -20));
        assert_eq!(vote(&[(9, 10), (9, 30), (9, 20)]), (9, 30));
        assert_eq!(vote(&[(0, -5), (0, 0)]), (0, -5));
    }

    #[test]
    fn a_proof_beats_any_estimate_and_the_shortest_proof_wins() {
        assert_eq!(vote(&[(20, 900), (5, 31_990), (30, 950)]), (5, 31_990));
        assert_eq!(vote(&[(9, 31_990), (7, 31_994), (12, 31_992)]), (7, 31_994));
        assert_eq!(vote(&[(20, 0), (5, -31_990), (6, -31_994)]), (6, -31_994));
    }
}
