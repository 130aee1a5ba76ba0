//! Syzygy endgame tablebases.

#[cfg_attr(fathom, path = "fathom.rs")]
#[cfg_attr(not(fathom), path = "absent.rs")]
mod backend;
#[cfg(fathom)]
mod folders;
mod root;

pub use backend::Tablebase;
pub(crate) use root::RootVerdict;

use crate::chess::{Move, Position};

/// The most pieces that any Syzygy table has.
pub(crate) const MAX_PIECES: u32 = 7;

/// What loading tablebases found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSummary {
    /// Usable tables of wins, draws and losses (`.rtbw`).
    pub wdl_tables: usize,
    /// Usable tables of distances to a capture or pawn move (`.rtbz`).
    pub dtz_tables: usize,
    /// The most pieces in any usable table.
    pub pieces: u32,
    /// A sentence for each folder or file that was passed over.
    pub problems: Vec<String>,
}

/// The result of best play for the side to move, under the fifty-move rule. Better is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(fathom), allow(dead_code, reason = "only probing makes one"))]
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

#[cfg(feature = "internals")]
impl Tablebase {
    /// The result, and the plies until best play captures, moves a pawn or mates.
    pub fn probe_distance(&self, position: &Position) -> Option<(Proof, u32)> {
        let proofs = self.probe_moves(position)?;
        let proof = proofs.iter().map(|mv| mv.proof).max()?;
        let plies = proofs.iter().filter(|mv| mv.proof == proof).map(|mv| mv.plies_to_zero);
        Some((proof, if proof > Proof::Draw { plies.min() } else { plies.max() }?))
    }
}

/// Whether tables of up to this many pieces could hold the position.
#[inline(always)]
pub(crate) fn is_in_reach(position: &Position, pieces: u32) -> bool {
    position.board().occupied().len() <= pieces && position.board().castling.is_empty()
}
