//! Probing tablebases below the root.

use fearless_simd::Simd;

use super::Search;
use super::node::Query;
use crate::chess::Position;
use crate::search::Bound;
use crate::search::control::proof_score;
use crate::search::table::Entry;
use crate::search::value::{MAX_PLY, TABLEBASE_WIN};
use crate::tablebase;

/// How much deeper than its node a proof is stored, so that later iterations can use it.
const PROOF_PLIES: i32 = 8;

impl Search<'_> {
    /// The tables' score, if they have the position and that settles the node.
    #[inline(always)]
    pub(super) fn tablebase_cutoff<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        entry: Option<Entry>,
        query: Query,
    ) -> Option<i32> {
        let (probing, Query { window, depth, ply, .. }) = (self.job.root.probing.as_ref()?, query);
        // The largest tables are the slowest to read.
        let pieces = probing.pieces.saturating_sub((depth < probing.least_depth).into());
        if position.halfmove_clock() != 0 || !tablebase::is_in_reach(position, pieces) {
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
        if needs_mate {
            return None;
        }
        // The entry spares the next visit the disk.
        let eval =
            if position.is_check() { 0 } else { self.evaluate(simd, position, ply, entry).raw };
        let entry = Entry {
            mv: None,
            score,
            bound,
            eval,
            depth: (depth + PROOF_PLIES).min(MAX_PLY as i32),
            was_pv: false,
        };
        self.table.store(position.key(), ply, entry, &self.params);
        Some(score)
    }
}
