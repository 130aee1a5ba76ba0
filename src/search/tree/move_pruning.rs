//! Ways to tell that one move is not worth searching.

use super::Search;
use super::node::{Candidate, Node};
use crate::search::margins::PLY;
use crate::search::ordering::Picker;
use crate::search::ordering::exchange;

impl Search<'_> {
    /// Whether the move is too unpromising to search. May give up on all later quiet moves.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        candidate: &Candidate,
        alpha: i32,
        picker: &mut Picker,
    ) -> bool {
        let params = &self.params;
        if candidate.number >= params.late_move_count(node.depth, node.improving) {
            picker.skip_quiets();
        }
        let affordable_loss = if candidate.is_quiet {
            let depth = (node.depth - candidate.base_reduction / PLY).max(0);
            if self.is_futile(node, depth, alpha) {
                picker.skip_quiets();
                return true;
            }
            params.quiet_loss_per_ply() * depth * depth
        } else {
            params.noisy_loss_per_ply() * node.depth
                + candidate.history / params.noisy_history_per_unit()
        };
        !exchange::nets_at_least(params, node.position, candidate.mv, -affordable_loss)
    }

    /// Whether no quiet move, searched this deep, can be hoped to reach alpha.
    #[inline(always)]
    pub(super) fn is_futile(&self, node: &Node, depth: i32, alpha: i32) -> bool {
        let hope = self.params.futility_base() + self.params.futility_per_ply() * depth;
        depth <= self.params.futility_depth()
            && node.eval.is_some_and(|eval| eval.corrected + hope <= alpha)
    }
}
