//! How much less deeply a late move gets its first look.

use super::Search;
use super::node::{Candidate, Kind, Node};
use crate::chess::Position;
use crate::search::margins::percent;

impl Search<'_> {
    /// The move's own reduction, and what the node's circumstances add or take off.
    #[inline(always)]
    pub(super) fn reduction<N: Kind>(
        &self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        alpha: i32,
    ) -> i32 {
        let params = &self.params;
        let when = |applies: bool, amount: i32| i32::from(applies) * amount;
        let table_move_is_noisy = node.table_move.is_some_and(|mv| node.position.is_noisy(mv));
        let is_often_refuted =
            self.frames.earlier(node.ply + 1, 0).cutoffs >= params.refuted_count();
        let promise = node.entry.map_or(0, |entry| {
            i32::from(entry.depth >= node.depth) + i32::from(entry.score > node.window.alpha) - 1
        });
        let reduction = candidate.base_reduction
            + when(node.expects_cutoff, params.cut_node_reduction())
            + when(node.expects_cutoff && node.table_move.is_none(), params.unguided_reduction())
            + when(alpha > node.window.alpha, params.raised_alpha_reduction())
            + when(!node.improving, params.worsening_reduction())
            + when(table_move_is_noisy && candidate.is_quiet, params.noisy_table_move_reduction())
            + when(is_often_refuted, params.refuted_reduction())
            - when(N::PV, params.pv_relief())
            - when(node.was_pv, params.former_pv_relief() + promise * params.promise_relief())
            - when(child.is_check(), params.check_relief())
            - node.eval.map_or(0, |eval| eval.doubt * params.doubt_relief());
        let share = when(!N::PV && !node.expects_cutoff, params.all_node_reduction());
        reduction + percent(reduction, share) / (node.depth + 1)
    }
}
