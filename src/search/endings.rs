//! Using tablebases: ranking the root's moves, and cutting the search short below it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::node::Window;
use super::score::{DRAW, TABLEBASE_WIN, mate_distance};
use super::state::Search;
use super::{Bound, Job, Line};
use crate::chess::{Move, Position};
use crate::game::Game;
use crate::tablebase::{self, Proof, RootVerdict, Tablebase};

/// A proof's score `ply` plies from the root. A win may turn out to be a mate, which scores more.
fn score(proof: Proof, ply: usize) -> (i32, Bound) {
    match proof {
        Proof::Win => (TABLEBASE_WIN - ply as i32, Bound::Lower),
        Proof::Loss => (ply as i32 - TABLEBASE_WIN, Bound::Upper),
        Proof::SpoiltWin | Proof::Draw | Proof::SavedLoss => (DRAW, Bound::Exact),
    }
}

impl Job {
    /// Lets the search use tables of up to `pieces`, and probes the root now.
    pub(crate) fn use_tablebase(&mut self, tablebase: &Arc<Tablebase>, pieces: u32, game: &Game) {
        let pieces = pieces.min(tablebase.pieces());
        let is_in_reach = tablebase::is_in_reach(&self.position, pieces);
        if let Some(verdicts) = is_in_reach.then(|| tablebase.judge_moves(game)).flatten() {
            // The root's result is safe now. Probing below it would only hide the way to mate.
            self.counters[0].tablebase_hits.store(verdicts.len() as u64, Relaxed);
            self.root_verdicts = verdicts;
            let mut moves = std::mem::take(&mut self.root_moves);
            moves.sort_by_key(|&mv| std::cmp::Reverse(self.root_rank(mv)));
            self.root_moves = moves;
        } else {
            (self.tablebase, self.tablebase_pieces) = (Some(Arc::clone(tablebase)), pieces);
        }
    }

    fn root_verdict(&self, mv: Move) -> Option<&RootVerdict> {
        self.root_verdicts.iter().find(|verdict| verdict.mv == mv)
    }

    /// Orders root moves by what the tables say; without tables they are all equal.
    pub(super) fn root_rank(&self, mv: Move) -> impl Ord + Copy + use<> {
        self.root_verdict(mv).map(|verdict| verdict.rank)
    }

    /// A line's score for the world: what the tables prove, unless the search has found the mate.
    pub(crate) fn proven_score(&self, line: &Line) -> Option<i32> {
        let (proven, _) = score(self.root_verdict(*line.moves.first()?)?.proof, 0);
        let has_mate =
            mate_distance(line.score).is_some() && line.score.signum() == proven.signum();
        (!has_mate).then_some(proven)
    }
}

impl Search<'_> {
    /// The tables' score, if they have the position and that settles the node.
    #[inline(always)]
    pub(super) fn tablebase_cutoff(
        &self,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> Option<i32> {
        if position.halfmove_clock() != 0
            || !tablebase::is_in_reach(position, self.job.tablebase_pieces)
        {
            return None;
        }
        let (score, bound) = score(self.job.tablebase.as_ref()?.probe(position)?, ply);
        self.counters.tablebase_hits.fetch_add(1, Relaxed);
        // Only a window that already lies among the mates needs more than the proof.
        let needs_mate = match bound {
            Bound::Exact => false,
            Bound::Lower => window.alpha > TABLEBASE_WIN,
            Bound::Upper => window.beta < -TABLEBASE_WIN,
        };
        (!needs_mate).then_some(score)
    }
}
