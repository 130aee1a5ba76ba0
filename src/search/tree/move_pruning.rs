//! Ways to tell that one move is not worth searching.

use super::Search;
use super::node::{Candidate, Node};
use crate::chess::Bitboard;
use crate::search::margins::{PLY, percent};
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
        // A king and pawns have few moves, and often just one that holds.
        if node.position.board().has_only_pawns() {
            return false;
        }
        let params = &self.params;
        if candidate.number >= params.late_move_count(node.depth, node.improving) {
            picker.skip_quiets();
        }
        let depth = (node.depth - candidate.base_reduction / PLY).max(0);
        let affordable_loss = if candidate.is_quiet {
            if self.is_futile(node, depth, alpha) {
                picker.skip_quiets();
                return true;
            }
            let is_hopeless = candidate.history < -params.hopeless_history_per_ply() * node.depth;
            if is_hopeless && !node.position.is_check() {
                return true;
            }
            // A piece that leaves an unattacked square uncovers no attacker either.
            let route = Bitboard::of(candidate.mv.from()) | Bitboard::of(candidate.mv.to());
            if (route & self.frames.earlier(node.ply, 0).context.threats).is_empty() {
                return false;
            }
            params.quiet_loss_per_ply() * depth * depth
        } else {
            let credit = candidate.history / params.noisy_history_per_unit();
            let gain = if picker.is_past_good_noisy() {
                0
            } else {
                exchange::gain(params, node.position, candidate.mv)
            };
            if self.is_futile_capture(node, depth, alpha - gain - credit)
                && !node.position.after(candidate.mv).is_check()
            {
                return true;
            }
            // The picker has held it to a higher bar already.
            if !picker.is_past_good_noisy() {
                return false;
            }
            params.noisy_loss_per_ply() * node.depth + credit
        };
        !exchange::nets_at_least(params, node.position, candidate.mv, -affordable_loss)
    }

    /// Whether no quiet move, searched this deep, can be hoped to reach alpha.
    #[inline(always)]
    pub(super) fn is_futile(&self, node: &Node, depth: i32, alpha: i32) -> bool {
        let hope = self.params.futility_margin(depth);
        depth <= self.params.futility_depth()
            && node.eval.is_some_and(|eval| eval.corrected + hope <= alpha)
    }

    /// The same for a capture, whose gain is already taken off `alpha`.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node, depth: i32, alpha: i32) -> bool {
        let hope = percent(self.params.futility_margin(depth), self.params.noisy_futility_share());
        depth <= self.params.noisy_futility_depth()
            && node.eval.is_some_and(|eval| eval.corrected + hope <= alpha)
    }
}
