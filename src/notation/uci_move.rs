//! Moves as UCI writes them: two squares and perhaps a promotion letter.

use super::MoveError;
use crate::chess::{Move, Position, Role, Square, Wing};

/// How to write castling in UCI notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CastlingStyle {
    /// `e1h1`, as Chess960 clients expect.
    KingTakesRook,
    /// `e1g1` when king and rook stand on their classical squares, and otherwise king takes rook.
    Classical,
    /// `O-O` and `O-O-O`.
    Letters,
}

impl Move {
    /// The move in UCI notation.
    pub fn uci(self, style: CastlingStyle) -> String {
        let on_classical_squares = self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        match (self.castling_wing(), style) {
            (Some(wing), CastlingStyle::Letters) => wing.symbol().to_owned(),
            (Some(_), CastlingStyle::Classical) if on_classical_squares => {
                format!("{}{}", self.from(), self.destination())
            }
            _ => self.to_string(),
        }
    }

    /// Castling is written as going to the rook or, if the king leaps, to where it lands.
    pub(super) fn is_written_as_going_to(self, square: Square) -> bool {
        let is_leap = self.from().file().abs_diff(square.file()) >= 2;
        self.to() == square || is_leap && self.destination() == square
    }
}

impl Position {
    /// Reads a move in UCI notation, with castling as `e1h1`, `e1g1`, `O-O` or `0-0`.
    /// A king's step of one square to an empty one is never castling.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let illegal = || MoveError::Illegal(text.into());
        if let Some(wing) = Wing::from_symbol(text) {
            return self.castling_move(wing).ok_or_else(illegal);
        }
        let (from, to, promotion) =
            split(text).ok_or_else(|| MoveError::Unreadable(text.into()))?;
        let mut moves = self.legal_moves();
        moves.retain(|mv| mv.from() == from && mv.is_written_as_going_to(to));
        match moves.iter().find(|mv| mv.promotion() == promotion) {
            Some(&mv) => Ok(mv),
            None if promotion.is_none() && !moves.is_empty() => {
                Err(MoveError::MissingPromotion(text.into()))
            }
            None => Err(illegal()),
        }
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let (from, to) = (text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?);
    match text.as_bytes()[4..] {
        [] => Some((from, to, None)),
        [letter] => Some((from, to, Some(Role::from_letter(letter.into())?))),
        _ => None,
    }
}
