//! Games as JSON: all that the page needs in order to draw them without knowing the rules.

use backrank::{BackRank, Color, Move, Outcome, Position};
use serde::Serialize;

use super::error::Result;
use super::leaderboard::points_for;
use super::record::{GameId, Record};
use super::words::word;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    id: GameId,
    position: u16,
    back_rank: String,
    date: String,
    level: Option<String>,
    color: Option<String>,
    white: String,
    black: String,
    ply: usize,
    result: Option<GameResult>,
}

#[derive(Serialize)]
struct GameResult {
    winner: Option<String>,
    reason: &'static str,
    points: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    #[serde(flatten)]
    summary: Summary,
    daily: bool,
    start_fen: String,
    moves: Vec<Step>,
    /// What a person may play now.
    legal_moves: Vec<Step>,
}

/// A move and the position after it, which the page can show before the server has answered.
#[derive(Serialize)]
struct Step {
    uci: String,
    san: String,
    fen: String,
}

impl Summary {
    pub fn of(record: &Record) -> Summary {
        let [white, black] = Color::ALL.map(|color| record.name_of(color));
        Summary {
            id: record.id,
            position: record.back_rank.number(),
            back_rank: record.back_rank.to_string(),
            date: record.date.clone(),
            level: record.challenge.map(|challenge| word(challenge.level)),
            color: record.challenge.map(|challenge| word(challenge.color)),
            white,
            black,
            ply: record.game.moves().len(),
            result: record.is_over().then(|| GameResult::of(record)),
        }
    }
}

impl GameResult {
    fn of(record: &Record) -> GameResult {
        let winner = record.winner();
        let beaten = record.challenge.filter(|challenge| winner == Some(challenge.color));
        let reason = match record.game.outcome() {
            None => "resignation",
            Some(Outcome::Checkmate { .. }) => "checkmate",
            Some(Outcome::Stalemate) => "stalemate",
            Some(Outcome::Repetition) => "repetition",
            Some(Outcome::FiftyMoves) => "fiftyMoves",
            Some(Outcome::DeadMaterial) => "deadMaterial",
            Some(_) => "rule",
        };
        let points = beaten.map_or(0, |challenge| points_for(challenge.level));
        GameResult { winner: winner.map(word), reason, points }
    }
}

impl GameView {
    pub fn of(record: &Record) -> Result<GameView> {
        let mut position = *record.game.start();
        let moves = record.game.moves().iter().map(|&mv| Step::take(&mut position, mv));
        let moves = moves.collect::<Result<_>>()?;
        let is_persons_turn = !record.is_over() && record.level_to_move().is_none();
        let choices = if is_persons_turn { position.legal_moves() } else { Vec::new() };
        let legal_moves = choices.into_iter().map(|mv| Step::take(&mut { position }, mv));
        Ok(GameView {
            summary: Summary::of(record),
            daily: record.back_rank == BackRank::today(),
            start_fen: record.game.start().fen(),
            moves,
            legal_moves: legal_moves.collect::<Result<_>>()?,
        })
    }
}

impl Step {
    fn take(position: &mut Position, mv: Move) -> Result<Step> {
        let san = position.san(mv)?;
        *position = position.play(mv)?;
        Ok(Step { uci: mv.to_string(), san, fen: position.fen() })
    }
}
