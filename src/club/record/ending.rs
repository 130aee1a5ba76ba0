//! How a game ends, and who wins it.

use super::Record;
use crate::{Color, Outcome, Position, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Board(Outcome),
    Resignation,
    Time,
}

impl Ending {
    pub fn word(self) -> &'static str {
        match self {
            Ending::Board(Outcome::Checkmate { .. }) => "checkmate",
            Ending::Board(Outcome::Stalemate) => "stalemate",
            Ending::Board(Outcome::Repetition) => "repetition",
            Ending::Board(Outcome::FiftyMoves) => "fiftyMoves",
            Ending::Board(Outcome::DeadMaterial) => "deadMaterial",
            Ending::Resignation => "resignation",
            Ending::Time => "time",
        }
    }
}

impl Record {
    pub fn ending(&self) -> Option<Ending> {
        self.forfeit.map(|(ending, _)| ending).or_else(|| self.game.outcome().map(Ending::Board))
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn winner(&self) -> Option<Color> {
        match self.forfeit {
            Some((Ending::Time, loser)) if !could_mate(self.game.position(), !loser) => None,
            Some((_, loser)) => Some(!loser),
            None => self.game.outcome()?.winner(),
        }
    }
}

/// Whether the material allows a mate by this side, with the other's help.
fn could_mate(position: &Position, color: Color) -> bool {
    let men = |color| {
        let pieces = Square::all().filter_map(|square| Some((square, position.piece_at(square)?)));
        let men = pieces.filter(|(_, piece)| piece.color == color && piece.role != Role::King);
        men.map(|(square, piece)| (piece.role, (square.file() + square.rank()) % 2)).collect()
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = (men(color), men(!color));
    // A minor piece mates only a king that its own men hem in, and cannot save.
    match ours[..] {
        [] => false,
        [(Role::Knight, _)] => theirs.iter().any(|&(role, _)| role != Role::Queen),
        [bishop @ (Role::Bishop, _), ..] if ours.iter().all(|&man| man == bishop) => {
            theirs.iter().any(|&man| man != bishop && !matches!(man.0, Role::Rook | Role::Queen))
        }
        _ => true,
    }
}
