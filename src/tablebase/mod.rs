//! Syzygy endgame tablebases.

#[cfg(feature = "syzygy")]
mod fathom;
#[cfg(feature = "syzygy")]
mod folders;
mod root;

#[cfg(feature = "syzygy")]
pub use fathom::Tablebase;
#[cfg(feature = "syzygy")]
pub use folders::TableSummary;
pub(crate) use root::RootVerdict;

use crate::chess::{Move, Position};

/// The most pieces that any Syzygy table has.
pub(crate) const MAX_PIECES: u32 = 7;

/// The result of best play for the side to move, under the fifty-move rule. Better is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "syzygy"), expect(dead_code, reason = "only probing makes one"))]
pub enum Proof {
    /// Lost.
    Loss,
    /// A loss but for the fifty-move rule.
    SavedLoss,
    /// Drawn.
    Draw,
    /// A win but for the fifty-move rule.
    SpoiltWin,
    /// Won.
    Win,
}

/// What the tables say of one move.
#[derive(Clone, Copy)]
pub(crate) struct MoveProof {
    mv: Move,
    proof: Proof,
    /// Plies from the position before the move to the next capture, pawn move or mate.
    plies_to_zero: u32,
}

/// Without the feature there are never any tables.
#[cfg(not(feature = "syzygy"))]
pub(crate) enum Tablebase {}

#[cfg(not(feature = "syzygy"))]
impl Tablebase {
    pub fn pieces(&self) -> u32 {
        match *self {}
    }

    pub fn probe(&self, _: &Position) -> Option<Proof> {
        match *self {}
    }

    fn probe_moves(&self, _: &Position) -> Option<Vec<MoveProof>> {
        match *self {}
    }
}

/// Whether tables of up to this many pieces could hold the position.
#[inline(always)]
pub(crate) fn is_in_reach(position: &Position, pieces: u32) -> bool {
    position.board().occupied().len() <= pieces && position.board().castling.is_empty()
}
