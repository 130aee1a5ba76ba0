//! Games as JSON: all that the page needs in order to draw them.

use serde::Serialize;

use super::clock::Clock;
use super::leaderboard::points_for;
use super::record::Record;
use super::step::Step;
use super::terms::Challenge;
use super::words::{day_of, word};
use super::{GameId, Moment, Result, start};
use crate::{BackRank, Color};

/// A game in a list.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    id: GameId,
    position: Option<u16>,
    back_rank: Option<String>,
    start: String,
    title: String,
    date: String,
    day: String,
    level: Option<String>,
    elo: Option<u32>,
    color: Option<String>,
    player: Option<String>,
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

/// One page of games.
#[derive(Serialize)]
pub struct History {
    pub(super) games: Vec<Summary>,
    /// What to ask for the games before, if there are more.
    pub(super) next: Option<GameId>,
}

/// A game on the table.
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
    begun: bool,
    helped: bool,
    /// The points that a win earns.
    stake: u64,
    clock: Option<Clock>,
}

impl Summary {
    pub(super) fn of(record: &Record) -> Result<Summary> {
        let [white, black] = Color::ALL.map(|color| record.name_of(color));
        let back_rank = start::back_rank(record.game.start());
        Ok(Summary {
            id: record.id,
            position: back_rank.map(BackRank::number),
            back_rank: back_rank.map(|back_rank| back_rank.to_string()),
            start: start::spelling(record.game.start()),
            title: start::title(record.game.start()),
            date: day_of(record.dealt_at, 0)?.to_string(),
            day: record.day()?,
            level: record.challenge.map(Challenge::level_word),
            elo: record.challenge.and_then(Challenge::elo),
            color: record.challenge.map(|challenge| word(challenge.color)),
            player: record.player.as_ref().map(|player| player.name.clone()),
            white,
            black,
            ply: record.game.moves().len(),
            result: record.ending().map(|ending| GameResult {
                winner: record.winner().map(word),
                reason: ending.word(),
                points: record.level_beaten().map_or(0, points_for),
            }),
        })
    }
}

impl GameView {
    pub(super) fn of(record: &Record, now: Moment) -> Result<GameView> {
        let (start, position) = (record.game.start(), record.game.position());
        let is_persons_turn = !record.is_over() && !record.is_computers_turn();
        let choices = if is_persons_turn { position.legal_moves() } else { Vec::new() };
        Ok(GameView {
            summary: Summary::of(record)?,
            daily: start::back_rank(start) == Some(start::daily(now)?),
            start_fen: start.fen(),
            moves: Step::line(start, record.game.moves())?,
            legal_moves: Step::each(position, choices)?,
            begun: record.has_begun(),
            helped: record.helped,
            stake: record.level_at_stake().map_or(0, points_for),
            clock: record.clock.clone(),
        })
    }
}
