//! Ways to settle a node without searching all of its moves in full.

use fearless_simd::Simd;

use super::Search;
use super::node::{Evaluation, Node, NonPv, Searched, Window};
use crate::search::margins::percent;
use crate::search::ordering::Picker;
use crate::search::ordering::history::{Arrival, Context};
use crate::search::table::{Bound, Entry};
use crate::search::value::{is_decisive, is_win};

impl Search<'_> {
    /// A score for a null-window node, if a shortcut finds one.
    #[inline(always)]
    pub(super) fn prune_node<S: Simd>(&mut self, simd: S, node: &Node) -> Searched<Option<i32>> {
        // Estimates prove nothing about mates, and a side in check has none worth trusting.
        let Some(eval) = node.eval.filter(|_| !is_decisive(node.window.beta)) else {
            return Ok(None);
        };
        if let Some(score) = self.reverse_futility(node, eval) {
            self.keep_evaluation(node, eval);
            return Ok(Some(score));
        }
        if let Some(score) = self.razor(simd, node, eval)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.try_pass(simd, node, eval)? {
            return Ok(Some(score));
        }
        self.probcut(simd, node, eval)
    }

    /// A large lead will not be lost in the few plies that remain.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node, eval: Evaluation) -> Option<i32> {
        let margin = self.params.reverse_futility_margin(node.depth, node.improving, eval.doubt);
        let lead = eval.estimate - node.window.beta;
        let is_safe =
            !node.was_pv && node.depth <= self.params.reverse_futility_depth() && lead >= margin;
        is_safe.then(|| node.window.beta + percent(lead, self.params.reverse_futility_claim()))
    }

    /// Spares the network the next visit. The bound is that of declining every capture.
    #[inline(always)]
    fn keep_evaluation(&self, node: &Node, eval: Evaluation) {
        if node.entry.is_none() {
            let (score, eval, bound) = (eval.corrected, eval.raw, Bound::Lower);
            let entry = Entry { mv: None, score, bound, eval, depth: 0, was_pv: false };
            self.table.store(node.position.key(), node.ply, entry, &self.params);
        }
    }

    /// Only a capture could make up a large deficit, and quiescence tries those.
    #[inline(always)]
    fn razor<S: Simd>(&mut self, simd: S, node: &Node, eval: Evaluation) -> Searched<Option<i32>> {
        let hope = eval.estimate + self.params.razoring_per_ply() * node.depth;
        if node.depth > self.params.razoring_depth() || hope >= node.window.alpha {
            return Ok(None);
        }
        let score = self.quiesce::<S, NonPv>(simd, node.position, node.window, node.ply)?;
        Ok((score <= node.window.alpha).then_some(score))
    }

    /// Null-move pruning: a side that stays ahead after passing would surely do so after moving.
    #[inline(always)]
    fn try_pass<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        eval: Evaluation,
    ) -> Searched<Option<i32>> {
        let (board, beta) = (node.position.board(), node.window.beta);
        // With only pawns to move, having to move is often the problem.
        let is_worth_trying = node.depth >= self.params.pass_depth()
            && node.expects_cutoff
            && eval.estimate >= beta
            && !board.has_only_pawns()
            && node.ply >= self.passes_from_ply
            && self.frames.earlier(node.ply, 1).arrival != Arrival::NONE;
        if !is_worth_trying {
            return Ok(None);
        }

        let depth = self.params.depth_after_pass(node.depth, eval.estimate - beta);
        let (child, mark) = self.begin_pass(node.position, node.ply);
        let score =
            -self.search::<S, NonPv>(simd, &child, node.ask_child(node.window, depth, false))?;
        self.end_pass(mark);
        if score < beta {
            return Ok(None);
        }
        if node.depth >= self.params.pass_verification_depth() && self.passes_from_ply == 0 {
            self.passes_from_ply = node.ply + depth.max(1) as usize;
            let query = node.ask_again(node.window, depth, None);
            let verified = self.search::<S, NonPv>(simd, node.position, query)?;
            self.passes_from_ply = 0;
            if verified < beta {
                return Ok(None);
            }
        }
        Ok(Some(if is_win(score) { beta } else { score }))
    }

    /// A capture that lands far above beta in a shallow search will reach beta in a deep one.
    #[inline(always)]
    fn probcut<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        eval: Evaluation,
    ) -> Searched<Option<i32>> {
        let margin = self.params.probcut_margin()
            - i32::from(node.improving) * self.params.probcut_improving();
        let target = node.window.beta + margin;
        let depth = node.depth - self.params.probcut_reduction();
        let is_ruled_out =
            node.entry.is_some_and(|entry| entry.depth > depth && entry.score < target);
        if node.depth < self.params.probcut_depth() || is_ruled_out || is_decisive(target) {
            return Ok(None);
        }
        let (position, window) = (node.position, Window::reaching(target));
        let mut picker = Picker::new(node.table_move, Some(target - eval.corrected));
        while let Some(mv) = self.pick(simd, &mut picker, position, &Context::default()) {
            if self.overlooks(position, mv) {
                continue;
            }
            let child = self.descend(simd, position, node.ply, mv);
            let mut score =
                -self.quiesce::<S, NonPv>(simd, &child, window.flipped(), node.ply + 1)?;
            if score >= target {
                let query = node.ask_child(window, depth, !node.expects_cutoff);
                score = -self.search::<S, NonPv>(simd, &child, query)?;
            }
            if score >= target {
                let (mv, bound, was_pv) = (Some(mv), Bound::Lower, node.was_pv);
                let entry = Entry { mv, score, bound, eval: eval.raw, depth: depth + 1, was_pv };
                self.table.store(position.key(), node.ply, entry, &self.params);
                return Ok(Some(if is_decisive(score) { score } else { score - margin }));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use fearless_simd::{Level, dispatch};

    use super::super::Thinker;
    use super::super::node::Query;
    use super::*;
    use crate::game::Game;
    use crate::search::params::Params;
    use crate::search::{Limits, Settings};

    /// Whether Black seems to reach `beta` after Ra6, where every move allows mate but a pass does not.
    fn seems_to_hold(beta: i32, depth: i32) -> bool {
        let game = Game::new("kbK5/pp6/1P6/8/8/8/8/R7 w".parse().unwrap());
        // A network that never changes, so that the same bounds fool the search.
        let mut settings = Settings::new(1).unwrap();
        settings.load_network(Some("tests/released/5bf4577/tiny.nnue".as_ref())).unwrap();
        let job = settings.begin(&game, Limits::default(), 1);
        let (mut thinker, mut host) = (Thinker::default(), Instant::now());
        let mut search = thinker.begin(&job, 0, &mut host);
        let query = Query {
            window: Window::reaching(beta),
            depth,
            ply: 1,
            expects_cutoff: true,
            excluded: None,
        };
        dispatch!(Level::new(), simd => {
            let child = search.descend(simd, game.position(), 0, game.position().parse_move("Ra6").unwrap());
            search.search::<_, NonPv>(simd, &child, query).is_ok_and(|score| score >= beta)
        })
    }

    #[test]
    fn verifying_a_null_move_exposes_a_zugzwang() {
        let depth = Params::DEFAULT.pass_verification_depth();
        let mut fooled = (-3000..1000).step_by(10).filter(|&beta| seems_to_hold(beta, depth - 1));
        assert!(fooled.any(|beta| !seems_to_hold(beta, depth)));
    }
}
