//! One thread's look at the world outside the tree: its limits, and its host.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::budget::{Budget, Confidence};
use super::job::{Counters, Job};
use super::verdict::Verdict;
use crate::chess::Move;
use crate::search::{Host, Pulse};

/// Nodes between looks at the clock and the host: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// The longest silence: under a second, with room for a busy machine.
const PULSE_INTERVAL: Duration = Duration::from_millis(750);
/// Fast games end their searches before this, and are spared the news of swings.
const SWINGS_FROM: Duration = Duration::from_secs(1);

/// The search was cut off. It travels by `?`, so no half-searched score reaches the table.
pub(crate) struct Abort;

pub(crate) struct Watch<'a> {
    job: &'a Job,
    host: &'a mut dyn Host,
    counters: &'a Counters,
    budget: Budget,
    nodes: u64,
    next_poll: u64,
    has_reached_limit: bool,
    last_news: Duration,
    depth: u32,
    current_move: Option<(Move, u32)>,
}

impl<'a> Watch<'a> {
    pub fn new(job: &'a Job, thread: usize, host: &'a mut dyn Host) -> Watch<'a> {
        let budget = Budget::new(&job.limits, job.options.move_overhead, &job.options.params);
        let counters = &job.counters[thread];
        let nodes = counters.nodes.load(Relaxed);
        // A new search always gets one interval. A resumed one keeps to what is left of its nodes.
        let allowance = if nodes == 0 { POLL_INTERVAL } else { nodes_left(job).min(POLL_INTERVAL) };
        Watch {
            job,
            host,
            counters,
            budget,
            nodes,
            next_poll: nodes + allowance,
            has_reached_limit: false,
            last_news: Duration::ZERO,
            depth: 0,
            current_move: None,
        }
    }

    /// Those of this thread.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
    }

    pub fn count_tablebase_hit(&self) {
        self.counters.tablebase_hits.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    pub fn poll_if_due(&mut self) -> Result<(), Abort> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Every thread looks for itself, since the leader may be waiting for a processor.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Abort> {
        self.counters.nodes.store(self.nodes, Relaxed);
        let nodes_left = nodes_left(self.job);
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let now = self.host.elapsed();
        self.has_reached_limit = nodes_left == 0 || self.budget.is_past_deadline(self.host, now);
        if now.saturating_sub(self.last_news) >= PULSE_INTERVAL && self.host.wants_progress() {
            self.pulse(now);
        }
        if self.has_reached_limit || self.host.should_stop() { Err(Abort) } else { Ok(()) }
    }

    /// Whether the last abort came from a limit, and not from the host.
    pub fn has_reached_limit(&self) -> bool {
        self.has_reached_limit
    }

    /// Whether another iteration is not worth starting.
    pub fn is_spent(&self, confidence: &Confidence) -> bool {
        self.job.limits.soft_nodes.is_some_and(|limit| self.nodes >= limit)
            || self.budget.is_spent(self.host, confidence, &self.job.options.params)
    }

    /// Notes the root move that is being searched, for the next pulse.
    pub fn focus(&mut self, depth: u32, mv: Move, number: u32) {
        (self.depth, self.current_move) = (depth, Some((mv, number)));
    }

    pub fn report(&mut self, verdict: impl FnOnce() -> Verdict) {
        if self.host.wants_progress() {
            self.last_news = self.host.elapsed();
            self.host.progress(self.job.report(&verdict(), self.last_news));
        }
    }

    pub fn report_swing(&mut self, verdict: impl FnOnce() -> Verdict) {
        if self.host.wants_progress()
            && let now = self.host.elapsed()
            && now >= SWINGS_FROM
        {
            self.last_news = now;
            self.host.swing(self.job.report(&verdict(), now));
        }
    }

    fn pulse(&mut self, time: Duration) {
        let Watch { job, depth, current_move, .. } = *self;
        let (nodes, tablebase_hits, hash_permille) =
            (job.nodes(), job.tablebase_hits(), job.table.permille_full());
        self.last_news = time;
        self.host.pulse(Pulse { depth, current_move, nodes, tablebase_hits, hash_permille, time });
    }
}

fn nodes_left(job: &Job) -> u64 {
    job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(job.nodes()))
}
