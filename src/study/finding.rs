//! What a search found, and how it is shown.

use serde::Serialize;

use super::chances::{chances, to_tenths};
use crate::chess::{Color, Move, Position};
use crate::notation::CastlingStyle;
use crate::search::Score;

/// The end of a longer line is seldom sound, and nobody reads it.
const SHOWN_PLIES: usize = 8;

/// The best line from a position, and its score for the side to move.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub score: Score,
    pub moves: Vec<Move>,
}

/// A line of best play.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Continuation {
    /// Its moves.
    #[serde(skip)]
    pub moves: Vec<Move>,
    /// The same in UCI notation.
    pub uci: Vec<String>,
    /// The same in SAN.
    pub san: Vec<String>,
    /// The same as one text, with move numbers.
    pub text: String,
    /// Its score for White.
    pub score: Score,
    /// White's [`chances`].
    pub chances: f64,
}

impl Finding {
    pub const DRAW: Finding = Finding { score: Score::Centipawns(0), moves: Vec::new() };

    pub fn best_move(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    /// The finding as seen before the move that led to its position.
    pub fn behind(&self, mv: Move) -> Finding {
        let score = match self.score {
            Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
            score => -score,
        };
        Finding { score, moves: [&[mv], &self.moves[..]].concat() }
    }

    /// The rest of the line after some of its plies.
    pub fn beyond(&self, plies: usize) -> Finding {
        let pass_on = |score, _| match score {
            Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
            score => -score,
        };
        let moves = self.moves.iter().copied().skip(plies).collect();
        Finding { score: (0..plies).fold(self.score, pass_on), moves }
    }

    /// White's score and chances, given the side to move.
    pub fn for_white(&self, turn: Color) -> (Score, f64) {
        let own = chances(self.score);
        let is_kept = turn == Color::White || self.score == Score::Mate(0);
        (if is_kept { self.score } else { -self.score }, to_tenths(turn.pick(own, 100.0 - own)))
    }

    pub fn show(&self, from: &Position, style: CastlingStyle) -> Continuation {
        let moves: Vec<Move> = self.moves.iter().copied().take(SHOWN_PLIES).collect();
        let (score, chances) = self.for_white(from.turn());
        Continuation {
            uci: moves.iter().map(|mv| mv.uci(style)).collect(),
            san: steps(from, &moves).map(|(position, mv)| san(&position, mv)).collect(),
            text: san_line(from, &moves),
            moves,
            score,
            chances,
        }
    }
}

/// Each of some legal moves, with the position before it.
pub(super) fn steps(from: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
    moves.iter().scan(*from, |position, &mv| {
        let next = position.after(mv);
        Some((std::mem::replace(position, next), mv))
    })
}

pub(super) fn san(position: &Position, mv: Move) -> String {
    position.san_leading_to(mv, &position.after(mv))
}

pub(super) fn san_line(from: &Position, moves: &[Move]) -> String {
    from.san_line(moves).expect("a search gives legal moves")
}
