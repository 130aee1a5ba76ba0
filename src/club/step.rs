//! Moves as the page gets them: with all that it needs to show one without knowing the rules.

use serde::{Deserialize, Serialize};

use super::Result;
use crate::{Move, Position};

/// A move and the position after it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub uci: String,
    pub san: String,
    pub fen: String,
}

impl Step {
    pub fn of(position: &Position, mv: Move) -> Result<Step> {
        Ok(Step { uci: mv.to_string(), san: position.san(mv)?, fen: position.play(mv)?.fen() })
    }

    /// Moves that follow each other.
    pub fn line(start: &Position, moves: &[Move]) -> Result<Vec<Step>> {
        let mut position = *start;
        let take = |&mv| {
            let step = Step::of(&position, mv)?;
            position = position.play(mv)?;
            Ok(step)
        };
        moves.iter().map(take).collect()
    }

    /// Moves from one position.
    pub fn each(position: &Position, moves: Vec<Move>) -> Result<Vec<Step>> {
        moves.into_iter().map(|mv| Step::of(position, mv)).collect()
    }
}

/// A position, and perhaps a move that someone has typed in it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoicesRequest {
    fen: String,
    text: Option<String>,
}

/// Moves to choose from.
#[derive(Serialize)]
pub struct Choices {
    moves: Vec<Step>,
}

/// The legal moves, or those that a text means: one, or all four if it leaves a promotion open.
pub fn choices(request: ChoicesRequest) -> Result<Choices> {
    let position = Position::from_fen(&request.fen)?;
    let mut moves = position.legal_moves();
    if let Some(text) = request.text {
        let meant = position.parse_move(&text)?;
        let names_a_piece =
            text.chars().rfind(|sign| sign.is_alphanumeric()).is_some_and(char::is_alphabetic);
        let shares_squares = |mv: Move| (mv.from(), mv.to()) == (meant.from(), meant.to());
        moves.retain(|&mv| mv == meant || !names_a_piece && shares_squares(mv));
    }
    Ok(Choices { moves: Step::each(&position, moves)? })
}
