//! One game as it is kept: who plays it, and what each of them may do next.

use backrank::{BackRank, Color, Game, Level, Move};

use super::error::{Error, Result};

pub type GameId = i64;

/// The terms of a game against the computer.
#[derive(Clone, Copy)]
pub struct Challenge {
    pub level: Level,
    /// The person's colour.
    pub color: Color,
}

pub struct Record {
    pub id: GameId,
    pub back_rank: BackRank,
    /// Absent when two people play.
    pub challenge: Option<Challenge>,
    /// The profile that a win counts for, unless a guest plays.
    pub player: Option<String>,
    /// The UTC day on which the game began, as `YYYY-MM-DD`.
    pub date: String,
    pub game: Game,
    pub resigned: Option<Color>,
}

impl Record {
    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.outcome().is_some()
    }

    pub fn winner(&self) -> Option<Color> {
        self.resigned.map(|loser| !loser).or_else(|| self.game.outcome()?.winner())
    }

    /// The level that has to move now, if it is the computer's turn.
    pub fn level_to_move(&self) -> Option<Level> {
        let challenge = self.challenge.filter(|_| !self.is_over())?;
        (challenge.color != self.game.position().turn()).then_some(challenge.level)
    }

    /// Plays a person's move, written in any notation.
    pub fn play(&mut self, ply: usize, text: &str) -> Result<()> {
        self.expect_in_play()?;
        self.expect_ply(ply)?;
        if self.level_to_move().is_some() {
            return Err(Error::conflict("it is the computer's turn"));
        }
        Ok(self.game.play(self.game.position().parse_move(text)?)?)
    }

    /// The level that is to answer this ply.
    pub fn expect_computers_turn(&self, ply: usize) -> Result<Level> {
        self.expect_in_play()?;
        self.expect_ply(ply)?;
        self.level_to_move().ok_or_else(|| Error::conflict("it is not the computer's turn"))
    }

    /// Plays the computer's move, unless the game has ended or moved on during its search.
    pub fn play_reply(&mut self, ply: usize, mv: Move) -> Result<()> {
        if self.expect_computers_turn(ply).is_ok() {
            self.game.play(mv)?;
        }
        Ok(())
    }

    /// Takes back a resignation, or else the last move.
    pub fn undo(&mut self, ply: usize) -> Result<()> {
        if self.challenge.is_some() {
            return Err(Error::conflict("games against the computer have no undo"));
        }
        self.expect_ply(ply)?;
        if self.resigned.take().is_none() && self.game.undo().is_none() {
            return Err(Error::conflict("there is no move to undo"));
        }
        Ok(())
    }

    pub fn resign(&mut self, color: Color) -> Result<()> {
        self.expect_in_play()?;
        if self.challenge.is_some_and(|challenge| challenge.color != color) {
            return Err(Error::conflict("you cannot resign for the computer"));
        }
        self.resigned = Some(color);
        Ok(())
    }

    pub fn pgn(&self) -> String {
        let event = format!("Chess960 position {}", self.back_rank.number());
        let date = self.date.replace('-', ".");
        let [white, black] = Color::ALL.map(|color| self.name_of(color));
        let mut tags = vec![
            ("Event", event.as_str()),
            ("Site", "backrank play"),
            ("Date", &date),
            ("Round", "-"),
            ("White", &white),
            ("Black", &black),
        ];
        tags.extend(self.resigned.map(|loser| match loser {
            Color::White => ("Result", "0-1"),
            Color::Black => ("Result", "1-0"),
        }));
        self.game.pgn(&tags)
    }

    pub fn name_of(&self, color: Color) -> String {
        match self.challenge {
            None => color.to_string(),
            Some(challenge) if challenge.color != color => format!("backrank {}", challenge.level),
            Some(_) => self.player.clone().unwrap_or_else(|| "Guest".into()),
        }
    }

    fn expect_in_play(&self) -> Result<()> {
        if self.is_over() { Err(Error::conflict("the game is over")) } else { Ok(()) }
    }

    /// A request names the ply that it answers, so a repeated or outdated one does nothing.
    fn expect_ply(&self, ply: usize) -> Result<()> {
        match self.game.moves().len() {
            current if current == ply => Ok(()),
            current => Err(Error::conflict(format!("the game is at ply {current}, not {ply}"))),
        }
    }
}
