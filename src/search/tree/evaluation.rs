//! What the search makes of a position or move without looking ahead.

use fearless_simd::Simd;

use super::Search;
use super::node::Evaluation;
use crate::chess::{Move, Position};
use crate::eval::endings;
use crate::search::table::Entry;
use crate::search::value::{MAX_EVAL, is_decisive};

impl Search<'_> {
    /// Evaluates a position that is not in check, using its table entry if it has one.
    #[inline(always)]
    pub(super) fn evaluate<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        ply: usize,
        entry: Option<Entry>,
    ) -> Evaluation {
        let raw = match entry {
            Some(entry) => entry.eval,
            None => {
                let judged = self.accumulators.evaluate(simd, self.network, position, ply);
                endings::judge(position, judged).clamp(-MAX_EVAL, MAX_EVAL)
            }
        };
        let faded = self.params.fade(raw, position);
        let correction = if self.params.is_bare(position) {
            0
        } else {
            self.corrections.get(self.likeness(position, ply), &self.params)
        };
        let error = self.job.handicap.map_or(0, |handicap| handicap.error(position));
        let corrected = (faded + correction + error).clamp(-MAX_EVAL, MAX_EVAL);
        let estimate = match entry {
            Some(Entry { score, bound, .. })
                if !is_decisive(score) && bound.settles(score, corrected) =>
            {
                score
            }
            _ => corrected,
        };
        Evaluation { raw, corrected, estimate, doubt: correction.abs() }
    }

    /// Whether a weakened player misses this move. Nobody misses the way out of a check.
    #[inline(always)]
    pub(super) fn overlooks(&self, position: &Position, mv: Move) -> bool {
        self.job.handicap.is_some_and(|handicap| !position.is_check() && handicap.overlooks(mv))
    }
}
