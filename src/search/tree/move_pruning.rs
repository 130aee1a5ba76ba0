//! Ways to tell that one move is not worth searching.

use super::Search;
use super::node::{Best, Candidate, Kind, Node};
use crate::chess::Bitboard;
use crate::search::margins::{PLY, percent};
use crate::search::ordering::Picker;
use crate::search::ordering::exchange;
use crate::search::value::is_loss;

/// Until some move escapes mate, every move must be searched. And a king and pawns have few moves,
/// often with just one that holds.
#[inline(always)]
pub(super) fn may_prune<N: Kind>(node: &Node, best: &Best) -> bool {
    !N::ROOT && !is_loss(best.score) && !node.position.board().has_only_pawns()
}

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
        // Ways out of check are few, so none is late. Worth 9 ± 9 Elo.
        let is_check = node.position.is_check();
        if !is_check && candidate.number >= params.late_move_count(node.depth, node.improving) {
            picker.skip_quiets();
        }
        let depth = (node.depth - candidate.base_reduction / PLY).max(0);
        let affordable_loss = if candidate.is_quiet {
            if self.is_quiet_futile(node, depth, alpha) {
                picker.skip_quiets();
                return true;
            }
            let is_hopeless = candidate.history < -params.hopeless_history_per_ply() * node.depth;
            if is_hopeless && !is_check {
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
            let hope = percent(params.futility_margin(depth), params.noisy_futility_share());
            if depth <= params.noisy_futility_depth()
                && node.trails_by(gain + credit + hope, alpha)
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
    pub(super) fn is_quiet_futile(&self, node: &Node, depth: i32, alpha: i32) -> bool {
        depth <= self.params.futility_depth()
            && node.trails_by(self.params.futility_margin(depth), alpha)
    }
}
