//! A game as plain data for the store.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::record::{Ending, Record};
use super::terms::Challenge;
use super::words::{parse_color, replay, word, write_moves};
use super::{GameId, Moment, Profile, ProfileId, Result, start};

/// A stored game. The last four fields follow from the others, and are there to be indexed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedGame {
    /// Its number.
    pub id: GameId,
    /// When it was created.
    pub dealt_at: Moment,
    /// When a person last moved.
    pub played_at: Moment,
    /// The local day of a person's first move, as `YYYY-MM-DD`.
    pub day: Option<String>,
    /// The position before the first move.
    pub start_fen: String,
    /// `easy`, `normal`, `expert` or `rated`; none for two players.
    pub level: Option<String>,
    /// The strength of a `rated` opponent.
    pub elo: Option<u32>,
    /// The person's colour; none for two players.
    pub color: Option<String>,
    /// None for a guest.
    pub profile_id: Option<ProfileId>,
    /// In UCI notation, separated by spaces, with castling as king takes rook.
    pub moves: String,
    /// How it ended, in the words of a result's `reason`.
    pub ending: Option<String>,
    /// None for a draw or an unfinished game.
    pub winner: Option<String>,
    /// Whether help has cost it its points.
    pub helped: bool,
    /// The time control, and the time left.
    pub clock: Option<Clock>,
    /// Whether a person has moved.
    pub begun: bool,
    /// Whether it has a Chess960 start, no clock and no `rated` opponent.
    pub plain: bool,
    /// Whether its clock runs.
    pub ticking: bool,
    /// The person's moves, in a win that earns points.
    pub win_moves: Option<u32>,
}

impl SavedGame {
    /// Fills in all that follows from the moves, unless they cannot be played.
    pub fn completed(self) -> SavedGame {
        let profile_id = self.profile_id;
        self.restore(None).map_or(self, |record| SavedGame { profile_id, ..SavedGame::of(&record) })
    }

    pub(super) fn of(record: &Record) -> SavedGame {
        let (challenge, winner) = (record.challenge, record.winner());
        let elo = challenge.and_then(Challenge::elo);
        let is_chess960 = start::back_rank(record.game.start()).is_some();
        SavedGame {
            id: record.id,
            dealt_at: record.dealt_at,
            played_at: record.played_at,
            day: record.day.clone(),
            start_fen: record.game.start().fen(),
            level: challenge.map(Challenge::level_word),
            elo,
            color: challenge.map(|challenge| word(challenge.color)),
            profile_id: record.player.as_ref().map(|player| player.id),
            moves: write_moves(&record.game),
            ending: record.ending().map(|ending| ending.word().into()),
            winner: winner.map(word),
            helped: record.helped,
            clock: record.clock.clone(),
            begun: record.has_begun(),
            plain: is_chess960 && elo.is_none() && record.clock.is_none(),
            ticking: record.clock.as_ref().is_some_and(Clock::is_running),
            win_moves: record.level_beaten().and(winner).map(|side| record.moves_by(side) as u32),
        }
    }

    pub(super) fn restore(&self, player: Option<Profile>) -> Result<Record> {
        let game = replay(&self.start_fen, &self.moves)?;
        let winner = self.winner.as_deref().map(parse_color).transpose()?;
        let loser = winner.map_or(game.position().turn(), |winner| !winner);
        let forfeit = [Ending::Resignation, Ending::Time]
            .into_iter()
            .find(|ending| self.ending.as_deref() == Some(ending.word()))
            .filter(|_| game.outcome().is_none());
        Ok(Record {
            id: self.id,
            dealt_at: self.dealt_at,
            played_at: self.played_at,
            day: self.day.clone(),
            challenge: Challenge::parse(self.level.as_deref(), self.elo, self.color.as_deref())?,
            player,
            game,
            forfeit: forfeit.map(|ending| (ending, loser)),
            helped: self.helped,
            clock: self.clock.clone(),
        })
    }
}
