//! Searching a node's moves in turn, the later ones less deeply.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Search;
use super::feedback::Failures;
use super::move_pruning::may_prune;
use super::node::{Best, Candidate, Kind, Node, NonPv, Pv, Searched, Window};
use super::singularity::Singularity;
use crate::chess::{Move, Position};
use crate::search::margins::PLY;
use crate::search::ordering::Picker;
use crate::search::ordering::history::Context;
use crate::search::value::{DRAW, INFINITY, mated_in};

impl Search<'_> {
    #[inline(always)]
    pub(super) fn search_moves<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        node: &Node,
    ) -> Searched<Best> {
        let (position, ply) = (node.position, node.ply);
        let context = self.context(simd, position, ply);
        self.frames.at(ply).context = context;
        let mut picker = Picker::new(node.table_move, None);
        let mut best = Best { score: -INFINITY, mv: None, is_conclusive: true };
        let (mut window, mut failures, mut moves_seen) = (node.window, Failures::default(), 0);

        while let Some(mv) = self.pick(simd, &mut picker, position, &context) {
            if Some(mv) == node.excluded || N::ROOT && !self.iteration.moves.contains(&mv) {
                continue;
            }
            if !N::ROOT && self.overlooks(position, mv) {
                continue;
            }
            moves_seen += 1;
            if N::ROOT {
                self.watch.focus(
                    self.iteration.depth as u32,
                    mv,
                    (self.iteration.lines.len() as i32 + moves_seen) as u32,
                );
            }
            let candidate = self.candidate(node, &context, mv, moves_seen);
            if may_prune::<N>(node, &best)
                && self.prune_move(node, &candidate, window.alpha, &mut picker)
            {
                continue;
            }
            let extension = match self.test_singularity::<S, N>(simd, node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::SecondCutoff(score) => return Ok(Best::inconclusive(score)),
            };

            let (nodes_before, depth) = (self.watch.nodes(), node.depth - 1 + extension);
            let score =
                self.search_move::<S, N>(simd, node, &candidate, window, depth, best.score)?;
            if N::ROOT {
                self.note_root_move(mv, score, window, self.watch.nodes() - nodes_before);
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                (best.mv, window.alpha) = (Some(mv), score);
                if N::PV {
                    self.variations.extend(ply, mv);
                }
                if score >= window.beta {
                    self.frames.at(ply).cutoffs += 1;
                    self.learn_from_cutoff(node, &context, mv, &failures);
                    break;
                }
            } else {
                failures.add(mv, candidate.is_quiet);
            }
            // Deciding this now may save listing the quiet moves at all.
            if may_prune::<N>(node, &best) && self.is_quiet_futile(node, node.depth, window.alpha) {
                picker.skip_quiets();
            }
        }

        Ok(match moves_seen {
            0 if node.excluded.is_some() => Best::inconclusive(node.window.alpha),
            0 if position.is_check() => Best::inconclusive(mated_in(ply)),
            0 if position.is_stalemate() => Best::inconclusive(DRAW),
            // Every move was overlooked.
            0 => Best::inconclusive(node.eval.map_or(DRAW, |eval| eval.corrected)),
            _ => best,
        })
    }

    /// Out of line, so that the move generator is compiled once for each vector level.
    #[simd]
    pub(super) fn pick<S: Simd>(
        &self,
        simd: S,
        picker: &mut Picker,
        position: &Position,
        context: &Context,
    ) -> Option<Move> {
        let mv = picker.next(simd, position, context, self.history, &self.params)?;
        // Memory takes longer to answer than judging and playing the move does.
        self.table.prefetch(position.likely_key_after(mv));
        Some(mv)
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, context: &Context, mv: Move, number: i32) -> Candidate {
        let is_quiet = !node.position.is_noisy(mv);
        let history = if is_quiet {
            self.history.quiets(context, node.position.turn()).get(node.position.mover(mv).role, mv)
        } else {
            self.history.noisy(node.position, mv)
        };
        let base_reduction = self.params.late_move_reduction(node.depth, number, is_quiet)
            - history * PLY / self.params.history_per_ply();
        Candidate { mv, is_quiet, number, history, base_reduction }
    }

    /// Later moves first get a cheap look, and more only if they beat alpha in it.
    #[inline(always)]
    fn search_move<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        node: &Node,
        candidate: &Candidate,
        window: Window,
        mut depth: i32,
        best_score: i32,
    ) -> Searched {
        let child = self.descend(simd, node.position, node.ply, candidate.mv);
        let (null_window, is_first) = (Window::reaching(window.alpha + 1), candidate.number == 1);
        let (mut score, mut needs_null_search) = (-INFINITY, !(N::PV && is_first));

        if !is_first && node.depth >= self.params.reduction_depth() {
            let reduction = self.reduction::<N>(node, candidate, &child, window.alpha) / PLY;
            let deepest = depth + i32::from(N::PV) * self.params.pv_late_extension();
            let reduced = (depth - reduction).min(deepest).max(1);
            let query = node.ask_child(null_window, reduced, true);
            score = -self.search::<S, NonPv>(simd, &child, query)?;
            if score > window.alpha && reduced < depth && !N::ROOT {
                depth += i32::from(score > best_score + self.params.deeper_margin());
                depth -= i32::from(score < best_score + self.params.shallower_margin());
            }
            needs_null_search = score > window.alpha && reduced < depth;
        }
        if needs_null_search {
            let query = node.ask_child(null_window, depth, !node.expects_cutoff);
            score = -self.search::<S, NonPv>(simd, &child, query)?;
        }
        if N::PV && (is_first || score > window.alpha) {
            score = -self.search::<S, Pv>(simd, &child, node.ask_child(window, depth, false))?;
        }
        Ok(score)
    }
}
