//! The steps that every node takes: down a move or a pass, and a look at how it got here.

use fearless_simd::Simd;

use super::Search;
use super::corrections::Likeness;
use crate::chess::{Move, Position};
use crate::search::ordering::history::{Arrival, Context, SEQUEL_DISTANCES};

impl Search<'_> {
    #[inline(always)]
    pub(super) fn context<S: Simd>(&self, simd: S, position: &Position, ply: usize) -> Context {
        let earlier = SEQUEL_DISTANCES.map(|distance| self.frames.earlier(ply, distance).arrival);
        let structure = position.keys().pawns as u8;
        Context { threats: position.board().threats(simd), earlier, structure }
    }

    #[inline(always)]
    pub(super) fn likeness(&self, position: &Position, ply: usize) -> Likeness {
        Likeness::of(
            position,
            [self.frames.earlier(ply, 1).arrival, self.frames.earlier(ply, 2).arrival],
        )
    }

    /// Plays a legal move from `ply` and counts the node.
    #[inline(always)]
    pub(super) fn descend<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        ply: usize,
        mv: Move,
    ) -> Position {
        let child = position.after(mv);
        let (piece, frame) = (position.mover(mv), self.frames.at(ply));
        frame.arrival = Arrival::new(piece, mv);
        frame.quiet_move = (!position.is_noisy(mv)).then_some((piece, mv));
        self.corrections.prefetch(self.likeness(&child, ply + 1));
        self.accumulators.play(simd, self.network, (position, mv, &child), ply + 1);
        self.repetitions.visit(&child, ply + 1);
        self.watch.count_node();
        child
    }

    /// Passes from `ply`. The returned mark goes to [`Search::end_pass`] afterwards.
    #[inline(always)]
    pub(super) fn begin_pass(&mut self, position: &Position, ply: usize) -> (Position, usize) {
        let child = position.after_pass();
        self.table.prefetch(child.key());
        let frame = self.frames.at(ply);
        (frame.arrival, frame.quiet_move) = (Arrival::NONE, None);
        self.accumulators.pass(self.network, ply + 1);
        self.repetitions.visit(&child, ply + 1);
        self.watch.count_node();
        (child, self.repetitions.hide_before(ply + 1))
    }

    #[inline(always)]
    pub(super) fn end_pass(&mut self, mark: usize) {
        self.repetitions.reveal(mark);
    }

    #[inline(always)]
    pub(super) fn is_draw(&self, position: &Position, ply: usize) -> bool {
        position.has_run_out_of_moves()
            || position.has_dead_material()
            || self.repetitions.is_repetition(position, ply)
    }
}
