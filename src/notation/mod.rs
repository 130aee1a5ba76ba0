//! Positions and moves as text: FEN, diagrams, UCI moves and SAN.

mod diagram;
mod fen;
mod san;
mod strict;
mod uci_move;

pub use fen::FenError;
pub(crate) use strict::DASHES;
pub use uci_move::CastlingStyle;

use crate::chess::{Move, Position, Wing};

/// Why a text gives no move. Each variant holds the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not written like a move.
    #[error("'{0}' is not written like a move")]
    Unreadable(String),
    /// No legal move fits it.
    #[error("'{0}' is not a legal move here")]
    Illegal(String),
    /// Several legal moves fit it.
    #[error("'{0}' fits several moves: name the piece's file or rank")]
    Ambiguous(String),
    /// A pawn reaches the last rank, and the text does not say what it becomes.
    #[error("'{0}' must say what the pawn becomes, as in '{0}q'")]
    MissingPromotion(String),
}

impl Position {
    /// Reads a move as a person would type it: in UCI notation or SAN, in either letter case,
    /// with castling in any spelling. A promotion that names no piece gives a queen.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        // `B1c2` moves a bishop from the first rank; `b1c2` and `B1C2` move what stands on b1.
        if text.starts_with('B') && text.contains(char::is_lowercase) {
            return self.parse_san(text);
        }
        match self.parse_uci(text) {
            Err(MoveError::Unreadable(_) | MoveError::MissingPromotion(_)) => self.parse_san(text),
            result => result,
        }
    }

    fn castling_move(&self, wing: Wing) -> Option<Move> {
        self.legal_moves().into_iter().find(|mv| mv.castling_wing() == Some(wing))
    }
}

impl Wing {
    fn symbol(self) -> &'static str {
        match self {
            Wing::Kingside => "O-O",
            Wing::Queenside => "O-O-O",
        }
    }

    fn from_symbol(text: &str) -> Option<Wing> {
        let text = text.replace(['0', 'o'], "O");
        Wing::ALL.into_iter().find(|wing| wing.symbol() == text)
    }
}
