//! The main search of one node, phase by phase.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Search;
use super::node::{Best, Kind, Node, Query, Searched, Window};
use crate::chess::{FIFTY_MOVES, Position};
use crate::search::table::{Bound, Entry};
use crate::search::value::{DRAW, MAX_PLY, mate_distance, mate_in, mated_in, relative_to_node};

impl Search<'_> {
    /// Principal-variation alpha-beta, failing soft.
    #[inline(always)]
    pub(super) fn search<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        position: &Position,
        query: Query,
    ) -> Searched {
        if query.depth <= 0 {
            self.quiesce::<S, N::Heir>(simd, position, query.window, query.ply)
        } else {
            self.negamax::<S, N>(simd, position, query)
        }
    }

    #[simd]
    fn negamax<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        position: &Position,
        query: Query,
    ) -> Searched {
        let Query { mut window, ply, excluded, expects_cutoff, .. } = query;
        let depth = query.depth.min(MAX_PLY as i32);
        if let Some(score) = self.enter::<N>(position, ply)? {
            return Ok(score);
        }
        if !N::ROOT {
            window = self.narrow(window, position, ply);
            if window.alpha >= window.beta {
                return Ok(window.alpha);
            }
        }

        let entry = self.table.probe(position.key(), ply);
        if !N::PV
            && excluded.is_none()
            && let Some(score) = self.table_cutoff(position, entry, depth, ply, window)
        {
            return Ok(score);
        }

        if !N::ROOT
            && let Some(score) =
                self.tablebase_cutoff(simd, position, entry, Query { window, depth, ..query })
        {
            return Ok(score);
        }

        let eval = (!position.is_check()).then(|| self.evaluate(simd, position, ply, entry));
        self.frames.at(ply).eval = eval.map(|eval| eval.corrected);
        self.frames.at(ply + 2).cutoffs = 0;
        let mut node = Node {
            position,
            window,
            depth,
            ply,
            expects_cutoff,
            excluded,
            entry,
            table_move: if N::ROOT { self.iteration.first_move } else { entry.and_then(|e| e.mv) },
            was_pv: N::PV || entry.is_some_and(|entry| entry.was_pv),
            eval,
            improving: self.is_improving(ply),
        };

        if excluded.is_none() {
            self.learn_from_gain(&node);
            if !N::PV
                && let Some(score) = self.prune_node(simd, &node)?
            {
                return Ok(score);
            }
        }
        node.improving |= eval.is_some_and(|eval| eval.corrected >= window.beta);
        // Without a table move the ordering is poor, so a cheaper search finds one first.
        let is_unguided = node.table_move.is_none() && (N::PV || expects_cutoff);
        if !N::ROOT && is_unguided && depth >= self.params.unguided_depth() {
            node.depth -= 1;
        }

        let mut best = self.search_moves::<S, N>(simd, &node)?;
        if !N::ROOT && best.is_conclusive {
            best.score = window.temper(best.score, node.depth);
        }
        if excluded.is_none() && best.is_conclusive {
            self.conclude::<N>(&node, &best);
        }
        Ok(best.score)
    }

    /// What every node does first. Gives a score if the line ends here.
    #[inline(always)]
    pub(super) fn enter<N: Kind>(
        &mut self,
        position: &Position,
        ply: usize,
    ) -> Searched<Option<i32>> {
        self.watch.poll_if_due()?;
        if N::PV {
            self.variations.clear(ply);
            self.iteration.selective_depth = self.iteration.selective_depth.max(ply);
        }
        let has_ended = !N::ROOT && (ply >= MAX_PLY || self.is_draw(position, ply));
        Ok(has_ended.then_some(DRAW))
    }

    /// Leaves out the scores that a node cannot have.
    #[inline(always)]
    fn narrow(&self, window: Window, position: &Position, ply: usize) -> Window {
        let can_draw = window.alpha < DRAW && self.repetitions.can_repeat(position, ply);
        let worst = if can_draw { DRAW } else { mated_in(ply) };
        Window { alpha: window.alpha.max(worst), beta: window.beta.min(mate_in(ply + 1)) }
    }

    #[inline(always)]
    fn is_improving(&self, ply: usize) -> bool {
        let before = self.frames.earlier(ply, 2).eval.or(self.frames.earlier(ply, 4).eval);
        self.frames.earlier(ply, 0).eval.is_some_and(|now| before.is_none_or(|before| now > before))
    }

    /// Keeps what the node's moves showed.
    #[inline(always)]
    fn conclude<N: Kind>(&mut self, node: &Node, best: &Best) {
        let bound = match best.mv {
            None => Bound::Upper,
            Some(_) if best.score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.learn_from_result(node, best, bound);
        // A root that leaves moves out says nothing about the position as a whole.
        if !N::ROOT {
            let (mv, score, depth, was_pv) = (best.mv, best.score, node.depth, node.was_pv);
            let eval = node.eval.map_or(0, |eval| eval.raw);
            let entry = Entry { mv, score, bound, eval, depth, was_pv };
            self.table.store(node.position.key(), node.ply, entry, &self.params);
        }
    }

    /// The stored score, if it is deep enough and answers a null window.
    #[inline(always)]
    pub(super) fn table_cutoff(
        &self,
        position: &Position,
        entry: Option<Entry>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Option<i32> {
        let entry = entry?;
        let is_usable = entry.depth >= depth
            && entry.bound.settles(entry.score, window.beta)
            && position.halfmove_clock() < self.params.stale_score_plies() as u32
            && mate_distance(relative_to_node(entry.score, ply))
                .is_none_or(|moves| self.trusts_mate(position, moves.abs(), entry.depth));
        is_usable.then_some(entry.score)
    }

    /// Aimless moves can lead from one stored mate to another, each longer than the last. Such
    /// bounds are true, but following them never brings the mate nearer. And a mate that was found
    /// earlier in the fifty-move count may now come too late.
    fn trusts_mate(&self, position: &Position, moves: i32, depth: i32) -> bool {
        moves <= depth + self.params.mate_moves_beyond_depth()
            && position.halfmove_clock() + 2 * moves as u32 <= FIFTY_MOVES
    }
}
