//! How a game has ended, in words.

use backrank::{Color, Outcome};
use serde::Serialize;

#[derive(Serialize)]
pub struct Ending {
    reason: &'static str,
    winner: Option<char>,
    text: String,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        let reason = match outcome {
            Outcome::Checkmate { .. } => "checkmate",
            Outcome::Stalemate => "stalemate",
            Outcome::DeadMaterial => "insufficientMaterial",
            Outcome::FiftyMoves => "fiftyMoves",
            Outcome::Repetition => "threefoldRepetition",
            _ => "other",
        };
        Ending { reason, winner: outcome.winner().map(color_letter), text: outcome.to_string() }
    }
}

pub fn color_letter(color: Color) -> char {
    if color == Color::White { 'w' } else { 'b' }
}
