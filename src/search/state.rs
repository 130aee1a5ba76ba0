//! What one thread keeps between searches and during one, and the steps that every node takes.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use fearless_simd::{Simd, dispatch};

use super::budget::Budget;
use super::corrections::{Corrections, Likeness};
use super::history::{Arrival, Context, History, SEQUEL_DISTANCES};
use super::job::Counters;
use super::node::{Abort, Searched};
use super::score::MAX_PLY;
use super::trail::Trail;
use super::{Job, Line, Params, Table, Verdict};
use crate::chess::{Move, Piece, Position};
use crate::eval::{Accumulators, Network};

/// Nodes between looks at the clock and the stop signal: well under a millisecond.
const POLL_INTERVAL: u64 = 1024;
/// Blank frames before the root, so that looking back needs no test.
const FRAMES_BEFORE_ROOT: usize = 4;
const FRAMES: usize = FRAMES_BEFORE_ROOT + MAX_PLY + 3;

/// One thread's memory from search to search.
pub struct Searcher {
    history: Box<History>,
    corrections: Box<Corrections>,
    accumulators: Accumulators,
    /// The best line found from each ply.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher {
            history: bytemuck::zeroed_box(),
            corrections: bytemuck::zeroed_box(),
            accumulators: Accumulators::default(),
            variations: vec![ArrayVec::new(); MAX_PLY + 2],
        }
    }
}

impl Searcher {
    /// Forgets all that earlier searches taught.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.corrections);
    }

    /// Does this thread's part of a job, telling `report` of each finished iteration.
    /// Thread 0 decides when enough has been done; the others run until they are stopped.
    pub fn run(&mut self, job: &Job, thread: usize, report: &mut dyn FnMut(&Verdict)) -> Verdict {
        // A weakened move depends on nothing but the game and the seed.
        if job.handicap.is_some() {
            self.clear();
        }
        dispatch!(job.vector_level, simd => {
            self.accumulators.reset(simd, &job.network, &job.position, MAX_PLY);
        });
        let mut search = Search {
            job,
            table: &job.table,
            network: &job.network,
            accumulators: &mut self.accumulators,
            params: job.params,
            budget: Budget::new(&job.limits, job.move_overhead, &job.params),
            counters: &job.counters[thread],
            is_leader: thread == 0,
            history: &mut self.history,
            corrections: &mut self.corrections,
            variations: &mut self.variations,
            frames: [Frame::default(); FRAMES],
            trail: Trail::new(&job.recent_keys),
            passes_from_ply: 0,
            root: RootState::default(),
            nodes: 0,
            next_poll: POLL_INTERVAL,
            selective_depth: 0,
        };
        let verdict = search.deepen(report);
        search.publish_nodes();
        verdict
    }
}

/// What one ply of the current line leaves for the plies around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The corrected static evaluation; none in check.
    pub eval: Option<i32>,
    pub context: Context,
    /// The move being searched from here; [`Arrival::NONE`] for a pass.
    pub arrival: Arrival,
    /// That move and its piece, if it is quiet.
    pub quiet_move: Option<(Piece, Move)>,
    /// Cutoffs at this ply since the grandparent was entered.
    pub cutoffs: i32,
}

/// What the root keeps beyond an ordinary node.
#[derive(Default)]
pub(super) struct RootState {
    pub depth: i32,
    /// The moves that may head the line being searched.
    pub moves: Vec<Move>,
    pub first_move: Option<Move>,
    /// The best line of the running iteration so far.
    pub candidate: Option<Line>,
    /// The nodes spent below each of the job's root moves.
    pub effort: Vec<(Move, u64)>,
}

/// One thread's search.
pub(super) struct Search<'a> {
    pub job: &'a Job,
    pub table: &'a Table,
    pub network: &'a Network,
    pub accumulators: &'a mut Accumulators,
    pub params: Params,
    pub budget: Budget,
    pub counters: &'a Counters,
    pub is_leader: bool,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub variations: &'a mut [ArrayVec<Move, MAX_PLY>],
    frames: [Frame; FRAMES],
    pub trail: Trail,
    /// No pass is tried nearer to the root than this.
    pub passes_from_ply: usize,
    pub root: RootState,
    pub nodes: u64,
    next_poll: u64,
    pub selective_depth: usize,
}

impl Search<'_> {
    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[FRAMES_BEFORE_ROOT + ply]
    }

    /// The frame `distance` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, distance: usize) -> &Frame {
        &self.frames[FRAMES_BEFORE_ROOT + ply - distance]
    }

    #[inline(always)]
    pub fn context<S: Simd>(&self, simd: S, position: &Position, ply: usize) -> Context {
        let earlier = SEQUEL_DISTANCES.map(|distance| self.earlier(ply, distance).arrival);
        Context { threats: position.board().threats(simd), earlier }
    }

    #[inline(always)]
    pub fn likeness(&self, position: &Position, ply: usize) -> Likeness {
        Likeness::of(position, [self.earlier(ply, 1).arrival, self.earlier(ply, 2).arrival])
    }

    /// Plays a legal move from `ply` and counts the node.
    #[inline(always)]
    pub fn descend<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        ply: usize,
        mv: Move,
    ) -> Position {
        let child = position.after(mv);
        let (piece, frame) = (position.mover(mv), self.frame(ply));
        frame.arrival = Arrival::new(piece, mv);
        frame.quiet_move = (!position.is_noisy(mv)).then_some((piece, mv));
        self.corrections.prefetch(self.likeness(&child, ply + 1));
        self.accumulators.play(simd, self.network, (position, mv, &child), ply + 1);
        self.trail.visit(&child, ply + 1);
        self.nodes += 1;
        child
    }

    /// Passes from `ply`. The returned mark goes to [`Search::end_pass`] afterwards.
    #[inline(always)]
    pub fn begin_pass(&mut self, position: &Position, ply: usize) -> (Position, usize) {
        let child = position.after_pass();
        self.table.prefetch(child.key());
        let frame = self.frame(ply);
        (frame.arrival, frame.quiet_move) = (Arrival::NONE, None);
        self.accumulators.pass(self.network, ply + 1);
        self.trail.visit(&child, ply + 1);
        self.nodes += 1;
        (child, self.trail.hide_before(ply + 1))
    }

    #[inline(always)]
    pub fn end_pass(&mut self, mark: usize) {
        self.trail.reveal(mark);
    }

    #[inline(always)]
    pub fn is_draw(&self, position: &Position, ply: usize) -> bool {
        position.has_run_out_of_moves()
            || position.has_dead_material()
            || self.trail.is_repetition(position, ply)
    }

    /// Makes `mv` and the best line after it the best line from `ply`.
    #[inline(always)]
    pub fn extend_variation(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.variations[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    #[inline(always)]
    pub fn poll_if_due(&mut self) -> Searched<()> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Every thread looks for itself, since the leader may be waiting for a processor.
    #[cold]
    pub fn poll(&mut self) -> Searched<()> {
        self.publish_nodes();
        let job = self.job;
        let nodes_left =
            job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(job.nodes()));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let must_stop = nodes_left == 0
            || job.signals.is_stopped()
            || self.budget.is_past_deadline(&job.signals);
        if must_stop { Err(Abort) } else { Ok(()) }
    }

    pub fn publish_nodes(&self) {
        self.counters.nodes.store(self.nodes, Relaxed);
    }
}
