//! Playing out captures at the horizon, so that only quiet positions are evaluated.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Search;
use super::node::{Evaluation, Kind, Searched, Window};
use crate::chess::{Move, Position};
use crate::search::Bound;
use crate::search::ordering::Picker;
use crate::search::ordering::history::Context;
use crate::search::table::Entry;
use crate::search::value::{is_loss, mated_in};

impl Search<'_> {
    #[simd]
    pub(super) fn quiesce<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        position: &Position,
        window: Window,
        ply: usize,
    ) -> Searched {
        if let Some(score) = self.enter::<N>(position, ply)? {
            return Ok(score);
        }
        let entry = self.table.probe(position.key(), ply);
        if !N::PV
            && let Some(score) = self.table_cutoff(position, entry, 0, ply, window)
        {
            return Ok(score);
        }

        // Out of check, the side to move may decline every capture.
        let eval = (!position.is_check()).then(|| self.evaluate(simd, position, ply, entry));
        let (score, mv) = match eval {
            Some(eval) if eval.estimate >= window.beta && entry.is_some() => {
                return Ok(window.temper(eval.estimate, 0));
            }
            Some(eval) if eval.estimate >= window.beta => (eval.estimate, None),
            _ => {
                let table_move = entry.and_then(|entry| entry.mv);
                self.search_captures::<S, N>(simd, position, window, ply, eval, table_move)?
            }
        };

        let score = window.temper(score, 0);
        let bound = if score >= window.beta { Bound::Lower } else { Bound::Upper };
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let eval = eval.map_or(0, |eval| eval.raw);
        self.table.store(
            position.key(),
            ply,
            Entry { mv, score, bound, eval, depth: 0, was_pv },
            &self.params,
        );
        Ok(score)
    }

    /// Searches the promising captures or, in check, the evasions.
    #[inline(always)]
    fn search_captures<S: Simd, N: Kind>(
        &mut self,
        simd: S,
        position: &Position,
        mut window: Window,
        ply: usize,
        eval: Option<Evaluation>,
        table_move: Option<Move>,
    ) -> Searched<(i32, Option<Move>)> {
        let (mut best_score, mut best_move) = (eval.map_or(mated_in(ply), |e| e.estimate), None);
        let (threshold, context) = match eval {
            // Far below alpha, only captures that win material are worth a look.
            Some(eval) if eval.corrected + self.params.quiescence_hope() <= window.alpha => {
                best_score = best_score.max(eval.corrected + self.params.quiescence_hope());
                (Some(1), Context::default())
            }
            Some(_) => (Some(-self.params.quiescence_loss()), Context::default()),
            None => (None, self.context(simd, position, ply)),
        };
        window.alpha = window.alpha.max(best_score);
        let (mut picker, mut moves_seen) = (Picker::new(table_move, threshold), 0);

        while let Some(mv) = self.pick(simd, &mut picker, position, &context) {
            if self.overlooks(position, mv) {
                continue;
            }
            moves_seen += 1;
            let is_late = eval.is_some() && moves_seen > self.params.quiescence_moves();
            if is_late && !self.is_recapture(ply, mv) && !position.after(mv).is_check() {
                continue;
            }
            let child = self.descend(simd, position, ply, mv);
            let score = -self.quiesce::<S, N>(simd, &child, window.flipped(), ply + 1)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (Some(mv), score);
                if N::PV {
                    self.variations.extend(ply, mv);
                }
                if score >= window.beta {
                    break;
                }
            }
            // One quiet evasion is enough to show that this is no mate.
            if !is_loss(best_score) {
                picker.skip_quiets();
            }
        }
        Ok((best_score, best_move))
    }

    #[inline(always)]
    fn is_recapture(&self, ply: usize, mv: Move) -> bool {
        self.frames.earlier(ply, 1).arrival.is_on(mv.to())
    }
}
