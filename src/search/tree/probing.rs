//! Probing tablebases below the root.

use super::Search;
use super::node::Window;
use crate::chess::Position;
use crate::search::Bound;
use crate::search::control::proof_score;
use crate::search::value::TABLEBASE_WIN;
use crate::tablebase;

impl Search<'_> {
    /// The tables' score, if they have the position and that settles the node.
    #[inline(always)]
    pub(super) fn tablebase_cutoff(
        &self,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> Option<i32> {
        let probing = self.job.root.probing.as_ref()?;
        if position.halfmove_clock() != 0 || !tablebase::is_in_reach(position, probing.pieces) {
            return None;
        }
        let (score, bound) = proof_score(probing.tablebase.probe(position)?, ply);
        self.watch.count_tablebase_hit();
        // Only a window that already lies among the mates needs more than the proof.
        let needs_mate = match bound {
            Bound::Exact => false,
            Bound::Lower => window.alpha > TABLEBASE_WIN,
            Bound::Upper => window.beta < -TABLEBASE_WIN,
        };
        (!needs_mate).then_some(score)
    }
}
