//! What the plies of the current line leave for each other.

use arrayvec::ArrayVec;

use crate::chess::{Move, Piece};
use crate::search::ordering::history::{Arrival, Context};
use crate::search::value::MAX_PLY;

/// Blank frames before the root, so that looking back needs no test.
const BEFORE_ROOT: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The corrected static evaluation; none in check.
    pub eval: Option<i32>,
    pub context: Context,
    /// The move being searched from here; [`Arrival::NONE`] for a pass.
    pub arrival: Arrival,
    /// That move and its piece, if it is quiet.
    pub quiet_move: Option<(Piece, Move)>,
    /// Cutoffs at this ply since the grandparent was entered.
    pub cutoffs: i32,
}

pub(super) struct Frames([Frame; BEFORE_ROOT + MAX_PLY + 3]);

impl Frames {
    pub fn new() -> Frames {
        Frames([Frame::default(); _])
    }

    #[inline(always)]
    pub fn at(&mut self, ply: usize) -> &mut Frame {
        &mut self.0[BEFORE_ROOT + ply]
    }

    /// The frame `distance` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, distance: usize) -> &Frame {
        &self.0[BEFORE_ROOT + ply - distance]
    }
}

/// The principal variation found from each ply.
pub(super) struct Variations(Vec<ArrayVec<Move, MAX_PLY>>);

impl Variations {
    pub fn new() -> Variations {
        Variations(vec![ArrayVec::new(); MAX_PLY + 2])
    }

    pub fn from(&self, ply: usize) -> &[Move] {
        &self.0[ply]
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes `mv` and the best line after it the best line from `ply`.
    #[inline(always)]
    pub fn extend(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}
