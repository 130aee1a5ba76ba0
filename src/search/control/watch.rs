//! One thread's look at the world outside the tree: its limits, and its host.

use std::sync::atomic::Ordering::Relaxed;

use super::budget::{Budget, Confidence};
use super::job::{Counters, Job};
use super::verdict::Verdict;
use crate::search::Host;

/// Nodes between looks at the clock and the host: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;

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
}

impl<'a> Watch<'a> {
    pub fn new(job: &'a Job, thread: usize, host: &'a mut dyn Host) -> Watch<'a> {
        let budget = Budget::new(&job.limits, job.options.move_overhead, &job.options.params);
        let counters = &job.counters[thread];
        let nodes = counters.nodes.load(Relaxed);
        Watch {
            job,
            host,
            counters,
            budget,
            nodes,
            next_poll: nodes + POLL_INTERVAL,
            has_reached_limit: false,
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
        let nodes_left =
            self.job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.job.nodes()));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        self.has_reached_limit = nodes_left == 0 || self.budget.is_past_deadline(self.host);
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

    pub fn report(&mut self, verdict: &Verdict) {
        if self.host.wants_progress() {
            self.host.progress(self.job.report(verdict, self.host.elapsed()));
        }
    }
}
