//! One thread's walk through the tree. Each technique extends [`Search`] in a file of its own.

mod corrections;
mod deepening;
mod evaluation;
mod feedback;
mod frames;
mod move_loop;
mod move_pruning;
mod negamax;
mod node;
mod probing;
mod pruning;
mod quiescence;
mod reductions;
mod repetitions;
mod singularity;
mod steps;

use corrections::Corrections;
use fearless_simd::dispatch;
use frames::{Frames, Variations};
use node::Iteration;
use repetitions::Repetitions;

use super::Host;
use super::control::{Job, Promise, Standing, Verdict, Watch};
use super::mate::Quest;
use super::ordering::history::History;
use super::params::Params;
use super::table::Table;
use super::value::MAX_PLY;
use crate::eval::{Accumulators, Network};

/// One thread's memory from search to search.
pub(crate) struct Thinker {
    history: Box<History>,
    corrections: Box<Corrections>,
    accumulators: Accumulators,
    variations: Variations,
    promise: Option<Promise>,
    /// That of the last search, in case it is resumed.
    quest: Option<Quest>,
    /// The last earlier one that proved a mate, which has an answer to every defence.
    fulfilled: Option<Quest>,
}

impl Default for Thinker {
    fn default() -> Thinker {
        Thinker {
            history: bytemuck::zeroed_box(),
            corrections: bytemuck::zeroed_box(),
            accumulators: Accumulators::default(),
            variations: Variations::new(),
            promise: None,
            quest: None,
            fulfilled: None,
        }
    }
}

impl Thinker {
    /// Forgets all that earlier searches taught.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
        (self.promise, self.quest, self.fulfilled) = (None, None, None);
    }

    /// Keeps the answer to a job, if it announces a mate.
    pub fn remember(&mut self, job: &Job, answer: &Verdict) {
        self.promise = Promise::of(job, answer);
    }

    /// Does one thread's part of a job, from where that stands. Thread 0 decides when enough has
    /// been done; the others run until they are stopped.
    pub fn think(
        &mut self,
        job: &Job,
        thread: usize,
        standing: &mut Standing,
        host: &mut dyn Host,
    ) {
        // A weakened move depends on nothing but the game and the seed.
        if job.handicap.is_some() && standing.finished_depth == 0 {
            self.clear();
        }
        if standing.finished_depth == 0 {
            self.fulfilled =
                self.quest.take().filter(Quest::has_found_mate).or(self.fulfilled.take());
            let promised = self.promise.as_ref().and_then(|promise| promise.redeem(job));
            let proved = self.fulfilled.as_ref().and_then(|quest| quest.recall(job));
            standing.known_mate =
                promised.into_iter().chain(proved).max_by_key(|line| line.score.abs());
        }
        let mut quest = self.quest.take();
        self.begin(job, thread, host).deepen(standing, (thread == 0).then_some(&mut quest));
        self.quest = quest;
    }

    fn begin<'a>(&'a mut self, job: &'a Job, thread: usize, host: &'a mut dyn Host) -> Search<'a> {
        let network = &job.options.network;
        dispatch!(job.options.vector_level, simd => {
            self.accumulators.reset(simd, network, &job.root.position, MAX_PLY);
        });
        Search {
            job,
            table: &job.table,
            network,
            params: job.options.params,
            watch: Watch::new(job, thread, host),
            history: &mut self.history,
            corrections: &mut self.corrections,
            accumulators: &mut self.accumulators,
            variations: &mut self.variations,
            frames: Frames::new(),
            repetitions: Repetitions::new(&job.root.recent_keys),
            iteration: Iteration::default(),
            passes_from_ply: 0,
        }
    }
}

/// One thread's search.
struct Search<'a> {
    job: &'a Job,
    // The job's own, one step nearer for the nodes that all use them.
    table: &'a Table,
    network: &'a Network,
    params: Params,
    watch: Watch<'a>,

    history: &'a mut History,
    corrections: &'a mut Corrections,
    accumulators: &'a mut Accumulators,
    variations: &'a mut Variations,

    frames: Frames,
    repetitions: Repetitions,
    iteration: Iteration,
    /// No pass is tried nearer to the root than this.
    passes_from_ply: usize,
}
