//! History and correction updates: what a node's result teaches the nodes after it.

use arrayvec::ArrayVec;

use super::Search;
use super::node::{Best, Node};
use crate::chess::Move;
use crate::search::Bound;
use crate::search::margins::percent;
use crate::search::ordering::history::Context;
use crate::search::value::is_decisive;

/// Later failures than these were expected anyway, and teach nothing.
const REMEMBERED_FAILURES: usize = 32;

/// The moves that were searched and did not raise alpha.
#[derive(Default)]
pub(super) struct Failures {
    quiet: ArrayVec<Move, REMEMBERED_FAILURES>,
    noisy: ArrayVec<Move, REMEMBERED_FAILURES>,
}

impl Failures {
    #[inline(always)]
    pub fn add(&mut self, mv: Move, is_quiet: bool) {
        let moves = if is_quiet { &mut self.quiet } else { &mut self.noisy };
        if !moves.is_full() {
            moves.push(mv);
        }
    }
}

impl Search<'_> {
    /// Rewards the move that cut off, at the cost of those tried before it.
    #[inline(always)]
    pub(super) fn learn_from_cutoff(
        &mut self,
        node: &Node,
        context: &Context,
        mv: Move,
        failures: &Failures,
    ) {
        let position = node.position;
        // A cutoff that the evaluation did not promise says more about the move.
        let is_surprise = node.trails_by(0, node.window.alpha);
        let depth = node.depth + i32::from(is_surprise);
        let (reward, penalty) = (self.params.reward(depth), self.params.penalty(depth));
        if position.is_noisy(mv) {
            self.history.nudge_noisy(position, mv, reward);
        } else {
            self.history.nudge_quiet(context, position.mover(mv), mv, reward);
            let half_life = self.params.penalty_half_life();
            for (place, &failure) in (0..).zip(&failures.quiet) {
                let penalty = penalty * half_life / (half_life + place);
                self.history.nudge_quiet(context, position.mover(failure), failure, -penalty);
            }
        }
        for &failure in &failures.noisy {
            self.history.nudge_noisy(position, failure, -penalty);
        }
    }

    /// Judges the quiet move that led here by how it changed the static evaluation.
    #[inline(always)]
    pub(super) fn learn_from_gain(&mut self, node: &Node) {
        let parent = *self.frames.earlier(node.ply, 1);
        if let (Some((piece, mv)), Some(before), Some(eval)) =
            (parent.quiet_move, parent.eval, node.eval)
        {
            let cap = self.params.gain_reward_cap();
            let change = ((-eval.corrected - before) * self.params.gain_reward()).clamp(-cap, cap);
            self.history.nudge_route(&parent.context, piece, mv, change);
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_result(&mut self, node: &Node, best: &Best, bound: Bound) {
        // The parent did not count on this move being unanswerable.
        let parent = *self.frames.earlier(node.ply, 1);
        if let (Bound::Upper, Some((piece, mv)), true) =
            (bound, parent.quiet_move, node.expects_cutoff)
        {
            let reward = percent(self.params.reward(node.depth), self.params.unanswered_reward());
            self.history.nudge_quiet(&parent.context, piece, mv, reward);
        }
        // A static evaluation is not meant to foresee captures or mates.
        if let Some(eval) = node.eval
            && bound.settles(best.score, eval.corrected)
            && !is_decisive(best.score)
            && !best.mv.is_some_and(|mv| node.position.is_noisy(mv))
        {
            let likeness = self.likeness(node.position, node.ply);
            self.corrections.learn(likeness, best.score - eval.corrected, node.depth, &self.params);
        }
    }
}
