//! One game: who plays it, and what each of them may do next.

mod ending;
mod pgn;
#[cfg(test)]
mod tests;
mod timing;

use std::time::Duration;

pub use ending::Ending;

use super::ErrorKind::{Conflict, Invalid, Stale};
use super::clock::Clock;
use super::terms::Challenge;
use super::words::day_of;
use super::{GameId, Moment, Profile, Result, start};
use crate::{Color, Game, Level, Move, Position};

#[derive(Clone)]
pub struct Record {
    pub id: GameId,
    pub dealt_at: Moment,
    /// When a person last moved.
    pub played_at: Moment,
    /// The day of the first move that a person made, where they were, as `YYYY-MM-DD`.
    pub day: Option<String>,
    /// Absent when two people play.
    pub challenge: Option<Challenge>,
    /// Whom a win counts for, unless a guest plays.
    pub player: Option<Profile>,
    pub game: Game,
    /// The side that resigned or ran out of time.
    pub forfeit: Option<(Ending, Color)>,
    /// Whether the person had a hint, a takeback or the engine's view of the unfinished game.
    pub helped: bool,
    pub clock: Option<Clock>,
}

impl Record {
    /// A game that the store has not numbered yet.
    pub fn new(start: Position, challenge: Option<Challenge>, now: Moment) -> Result<Record> {
        let game = Game::new(start);
        if let Some(outcome) = game.outcome() {
            return Err(Invalid.because(format!("no game can start here: {outcome}")));
        }
        Ok(Record {
            id: 0,
            dealt_at: now,
            played_at: now,
            day: None,
            challenge,
            player: None,
            game,
            forfeit: None,
            helped: false,
            clock: None,
        })
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    pub fn moves_by(&self, color: Color) -> usize {
        (self.game.moves().len() + usize::from(color == self.game.start().turn())) / 2
    }

    /// Whether a person has moved.
    pub fn has_begun(&self) -> bool {
        self.moves_by(self.challenge.map_or(self.game.start().turn(), |terms| terms.color)) > 0
    }

    pub fn is_computers_turn(&self) -> bool {
        self.challenge.is_some_and(|terms| terms.color != self.turn()) && !self.is_over()
    }

    /// The level whose points a win earns, if it earns any.
    pub fn level_at_stake(&self) -> Option<Level> {
        let is_fair = !self.helped && start::back_rank(self.game.start()).is_some();
        self.challenge?.level.filter(|_| is_fair)
    }

    /// The level whose points the person has earned.
    pub fn level_beaten(&self) -> Option<Level> {
        self.level_at_stake().filter(|_| self.winner() == self.challenge.map(|terms| terms.color))
    }

    pub fn name_of(&self, color: Color) -> String {
        match self.challenge {
            None => color.to_string(),
            Some(challenge) if challenge.color != color => challenge.computer_name(),
            Some(_) => self.player.as_ref().map_or("Guest", |player| &player.name).into(),
        }
    }

    /// The day of the first move or, before it, the UTC day of the deal.
    pub fn day(&self) -> Result<String> {
        self.day.clone().map_or_else(|| Ok(day_of(self.dealt_at, 0)?.to_string()), Ok)
    }

    /// Plays a person's move, written in any notation.
    pub fn play(&mut self, ply: usize, text: &str, now: Moment, utc_offset: i16) -> Result<()> {
        self.expect_persons_turn(ply)?;
        let (mv, today) = (self.game.position().parse_move(text)?, day_of(now, utc_offset)?);
        if !self.has_begun() {
            self.day = Some(today.to_string());
        }
        self.played_at = now;
        self.make_move(mv)
    }

    /// Plays the computer's move, which pays for its search and for nothing else.
    pub fn play_reply(&mut self, mv: Move, search_time: Duration) -> Result<()> {
        self.charge_mover(search_time);
        if self.is_over() { Ok(()) } else { self.make_move(mv) }
    }

    fn make_move(&mut self, mv: Move) -> Result<()> {
        let mover = self.turn();
        self.game.play(mv)?;
        if let Some(clock) = &mut self.clock {
            clock.press(mover);
        }
        Ok(())
    }

    /// As [`Record::take_back`], but it never costs points.
    pub fn undo(&mut self, ply: usize) -> Result<()> {
        if self.challenge.is_some() {
            return Err(Conflict.because("games against the computer have no undo"));
        }
        self.take_back(ply)
    }

    /// Takes back a resignation or a loss on time, or else the last move that a person made.
    pub fn take_back(&mut self, ply: usize) -> Result<()> {
        self.expect_ply(ply)?;
        match self.forfeit.take() {
            Some((Ending::Time, _)) => self.clock = None,
            Some(_) => {}
            None if !self.has_begun() => return Err(Conflict.because("there is no move to undo")),
            None => while self.game.undo().is_some() && self.is_computers_turn() {},
        }
        self.accept_help();
        Ok(())
    }

    /// A finished game keeps what it has earned.
    pub fn accept_help(&mut self) {
        self.helped |= self.challenge.is_some() && !self.is_over();
    }

    pub fn resign(&mut self, color: Color) -> Result<()> {
        self.expect_in_play()?;
        if self.challenge.is_some_and(|challenge| challenge.color != color) {
            return Err(Conflict.because("you cannot resign for the computer"));
        }
        self.forfeit = Some((Ending::Resignation, color));
        Ok(())
    }

    pub fn expect_persons_turn(&self, ply: usize) -> Result<()> {
        self.expect_in_play()?;
        self.expect_ply(ply)?;
        if self.is_computers_turn() {
            return Err(Conflict.because("it is the computer's turn"));
        }
        Ok(())
    }

    pub fn expect_computers_turn(&self, ply: usize) -> Result<Challenge> {
        self.expect_in_play()?;
        self.expect_ply(ply)?;
        if self.clock.as_ref().is_some_and(Clock::is_studying) {
            return Err(Conflict.because("the study time is not over"));
        }
        let challenge = self.challenge.filter(|_| self.is_computers_turn());
        challenge.ok_or_else(|| Conflict.because("it is not the computer's turn"))
    }

    fn expect_in_play(&self) -> Result<()> {
        if self.is_over() { Err(Conflict.because("the game is over")) } else { Ok(()) }
    }

    /// A request names the ply that it answers, so a repeated or outdated one does nothing.
    fn expect_ply(&self, ply: usize) -> Result<()> {
        match self.game.moves().len() {
            current if current == ply => Ok(()),
            current => Err(Stale.because(format!("the game is at ply {current}, not {ply}"))),
        }
    }
}
